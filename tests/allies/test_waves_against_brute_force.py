"""Seeded random waves, fought by brute force from every force that each may meet."""

from collections import Counter, defaultdict

import pytest

import battleodds_allies as allies

from .brute_force import DEFENDER, BruteForce, named
from .comparing import RULESETS, TOLERANCE, assert_same, seeded
from .in_a_row import assert_losses, carried, losses
from .random_battles import random_battle, random_force, random_options


class Siege:
    def __init__(self, rules, waves, defender, sea):
        self.fought, self.won, self.losses = [], [], defaultdict(float)
        self.survivors, self.wiped_out, self.destroyed = Counter(), Counter(), 0.0
        kinds = {name.replace("damaged_", "") for name in defender}
        scrambled = BruteForce(rules, {}, defender, sea).scrambled
        standing = {(0, 0, frozenset(defender.items())): 1.0}
        for number, (force, options) in enumerate(waves, 1):
            self.fought.append(sum(standing.values()))
            self.won.append(0.0)
            going_on, battles = defaultdict(float), {}
            for (lost, killed, met), before in standing.items():
                if met not in battles:
                    battle = BruteForce(
                        rules, force, dict(met), sea, scrambled=scrambled, **options
                    )
                    battles[met] = battle, battle.solve()
                battle, endings = battles[met]
                for (state, _), more in endings.items():
                    chance, (mine, theirs) = before * more, losses(battle, state)
                    lasting = battle.lasting(state[DEFENDER])
                    wins = not battle.alive(lasting) if sea else battle.captures(state)
                    self.won[-1] += chance * wins
                    out_of_it = named(state[DEFENDER], rules)
                    if wins or number == len(waves):
                        self.losses[lost + mine, killed + theirs] += chance
                        self.destroyed += chance * (not battle.alive(lasting))
                        for kind in kinds - {man.name for man in lasting}:
                            self.wiped_out[kind] += chance
                    else:
                        left = frozenset(carried(lasting, rules).items())
                        going_on[lost + mine, killed + theirs, left] += chance
                        out_of_it -= named(lasting, rules)
                    self.survivors.update({name: chance * n for name, n in out_of_it.items()})
            standing = going_on


@pytest.mark.parametrize("name", RULESETS)
def test_waves(name, request, tmp_path):
    for rng, ruleset in seeded(name, 25, request, tmp_path):
        first, defender, sea, options = random_battle(rng, ruleset, 4)
        plans = [(first, options)]
        for _ in range(rng.randint(0, 2)):
            force = random_force(rng, ruleset, "sea_attack" if sea else "land_attack", 3)
            plans.append((force, random_options(rng, ruleset, force, sea)))
        case = plans, defender, sea
        waves = [allies.Wave(force, **options) for force, options in plans]
        result = allies.waves(waves, defender, ruleset=ruleset, sea=sea)
        siege = Siege(ruleset.to_dict(), plans, defender, sea)

        found = *result.fought, *result.won, result.attacker_captures, result.defender_destroyed
        expected = *siege.fought, *siege.won, 0 if sea else sum(siege.won), siege.destroyed
        assert found == pytest.approx(expected, abs=TOLERANCE), case
        assert_same(result.defender_survivors, siege.survivors, case)
        assert_same(result.defender_wiped_out, siege.wiped_out, case)
        assert_losses(result, siege.losses, case)
        for wave in filter(None, result.waves):
            swing = wave.ipc_swing
            assert swing.mean() == pytest.approx(swing.values @ swing.chances, abs=1e-9), case
