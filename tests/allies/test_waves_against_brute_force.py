"""Seeded random waves, fought by brute force from every force that each may meet."""

from collections import Counter, defaultdict

import pytest

import battleodds_allies as allies

from .brute_force import DEFENDER, BruteForce, named
from .comparing import RULESETS, TOLERANCE, assert_same, seeded
from .in_a_row import BruteTrade, assert_losses, carried, losses
from .random_battles import random_battle, random_force, random_options, random_reply


class Siege:
    def __init__(self, rules, waves, defender, sea, reply):
        self.holds = 0.0
        self.fought, self.won, self.losses = [], [], defaultdict(float)
        self.survivors, self.wiped_out, self.destroyed = Counter(), Counter(), 0.0
        kinds = {
            name.replace("damaged_", "")
            for name in sum((Counter(w.joining) for w in waves), Counter(defender))
        }
        nobody = BruteForce(rules, {}, {}, sea)
        unharmed = nobody.muster(defender)
        standing = {(0, 0, frozenset(defender.items())): 1.0}
        for wave, following in zip(waves, [*waves[1:], None], strict=True):
            self.fought.append(sum(standing.values()))
            self.won.append(0.0)
            going_on, battles = defaultdict(float), {}
            for (lost, killed, met), before in standing.items():
                if met not in battles:
                    options = {
                        "scrambled": nobody.without_carrier(unharmed),
                        "most": [wave.force for wave in waves],
                        **wave.options,
                    }
                    battle = BruteTrade(
                        rules, wave.force, dict(met), sea, reply or ({},) * 3, **options
                    )
                    battles[met] = battle, battle.solve()
                battle, endings = battles[met]
                for (state, _), more in endings.items():
                    chance, (mine, theirs) = before * more, losses(battle, state)
                    lasting = battle.lasting(state[DEFENDER])
                    wins = not battle.alive(lasting) if sea else battle.captures(state)
                    self.won[-1] += chance * wins
                    out_of_it = named(state[DEFENDER], rules)
                    if wins or not following:
                        held, replies = battle.counterattack(
                            battle.holders(state) if reply else None
                        )
                        self.holds += chance * held
                        for (ours, others), share in replies.items():
                            self.losses[lost + mine + ours, killed + theirs + others] += (
                                chance * share
                            )
                        self.destroyed += chance * (not battle.alive(lasting))
                        for kind in kinds - {man.name for man in lasting}:
                            self.wiped_out[kind] += chance
                    else:
                        lasting = without(lasting, battle.muster(following.leaving or {}))
                        left = carried(lasting, rules) + Counter(following.joining)
                        left = frozenset(left.items())
                        going_on[lost + mine, killed + theirs, left] += chance
                        out_of_it -= named(lasting, rules)
                    self.survivors.update({name: chance * n for name, n in out_of_it.items()})
            standing = going_on
            if following:
                unharmed = without(unharmed, nobody.muster(following.leaving or {}))
                unharmed += nobody.muster(following.joining or {})


def without(men, leaving):
    men = list(men)
    for man in leaving:
        if alike := [other for other in men if other.name == man.name]:
            men.remove(max(alike, key=lambda other: other.life))
    return men


def random_change(rng, ruleset, sea):
    role = "sea_defence" if sea else "land_defence"
    joining = random_force(rng, ruleset, role, 2) if rng.random() < 0.4 else None
    return joining, Counter(rng.choices(ruleset.order[role], k=rng.choice([0, 0, 3])))


@pytest.mark.parametrize("name", RULESETS)
def test_waves(name, request, tmp_path):
    for rng, ruleset in seeded(name, 25, request, tmp_path):
        first, defender, sea, options = random_battle(rng, ruleset, 4)
        waves = [allies.Wave(first, **options)]
        for _ in range(rng.randint(0, 2)):
            force = random_force(rng, ruleset, "sea_attack" if sea else "land_attack", 3)
            own = random_options(rng, ruleset, force, sea)
            waves.append(allies.Wave(force, *random_change(rng, ruleset, sea), **own))
        reply = random_reply(rng, ruleset, sea) if rng.random() < 0.5 else ()
        if reply:  # the house rules of the first wave carry over to it
            first_rules = (
                {"low_luck": False, "lone_aa_fires": ruleset.lone_aa_fires} | options | reply[2]
            )
            reply[2].update({name: first_rules[name] for name in ("low_luck", "lone_aa_fires")})
            reply[2]["low_luck_aa"] = first_rules.get("low_luck_aa", first_rules["low_luck"])
        case = waves, defender, sea, reply
        result = allies.waves(waves, defender, *reply, ruleset=ruleset, sea=sea)
        siege = Siege(ruleset.to_dict(), waves, defender, sea, reply)

        assert result.attacker_holds == (
            pytest.approx(siege.holds, abs=TOLERANCE) if reply else None
        ), case
        found = *result.fought, *result.won, result.attacker_captures, result.defender_destroyed
        expected = *siege.fought, *siege.won, 0 if sea else sum(siege.won), siege.destroyed
        assert found == pytest.approx(expected, abs=TOLERANCE), case
        assert_same(result.defender_survivors, siege.survivors, case)
        assert_same(result.defender_wiped_out, siege.wiped_out, case)
        assert_losses(result, siege.losses, case)
        for wave in filter(None, result.waves):
            swing = wave.ipc_swing
            assert swing.mean() == pytest.approx(swing.values @ swing.chances, abs=1e-9), case
