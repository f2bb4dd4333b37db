"""Seeded random battles with best losses, against a minimax that weighs every legal choice."""

from collections import Counter

import pytest

import battleodds_allies as allies
from battleodds_allies._solving import best_play
from battleodds_allies.internal import NOT_WITH_BEST_LOSSES, figure

from ..brute_force import named
from ..comparing import RULESETS, TOLERANCE, seeded
from ..minimax import Minimax
from ..random_battles import LANDINGS, random_battle

SIDES = ["attacker", "defender"]


def random_play(rng, ruleset, most):
    attacker, defender, sea, options = random_battle(rng, ruleset, most)
    options = {name: value for name, value in options.items() if name not in NOT_WITH_BEST_LOSSES}
    has_lives = any(u.hit_points > 1 and u.domain == "land" for u in ruleset.units.values())
    if has_lives and LANDINGS & options.keys():  # then the twin also picks whose damage it is
        options = {name: value for name, value in options.items() if "retreat" not in name}
    goals = ["swing"] if "best_retreat" in options else ["win", "swing", *["sink"] * sea]
    options |= {"best_losses": rng.choice([*SIDES, "both", "both"]), "goal": rng.choice(goals)}
    return attacker, defender, sea, options


def worth(result):
    options = result.options
    if options["goal"] == "swing":
        return result.ipc_swing.mean() + options["territory_value"] * result.attacker_captures
    return getattr(result, figure(options["goal"], sea=result.sea))


@pytest.mark.parametrize("size", ["as small", "as large"])
@pytest.mark.parametrize("name", RULESETS)
def test_battles(name, size, request, tmp_path, monkeypatch):
    if size == "as large":  # so that worse units are skipped wherever that is thought safe
        monkeypatch.setattr(best_play, "_MOST_SUBSETS_WEIGHED", 0)
    count, most = (100, 4) if name == "random units" else (20, 5)
    for rng, ruleset in seeded(name, count, request, tmp_path):
        case = attacker, defender, sea, options = random_play(rng, ruleset, most)
        result = allies.battle(attacker, defender, ruleset=ruleset, sea=sea, **options)
        twin = Minimax(ruleset.to_dict(), attacker, defender, sea, **options)
        assert result.exact_play, case
        assert worth(result) == pytest.approx(twin.value(), rel=0, abs=TOLERANCE), case


def random_hits(rng, twin, who, surprise):
    """Some that the other side can score: for the twin, and by scorer."""
    start = twin.at_the_first_throw(twin.start)
    enemy = start[1 - who]
    shots = twin.strike_and_fire(start)[0 if surprise else 1](start)
    hits = rng.choice(list(twin.volleys(tuple(shots[1 - who]))))
    scorers = {}
    for man in twin.present(enemy):
        is_submarine = twin.has(man, "first_strike") or not twin.has(man, "hits_aircraft")
        scorer = "submarines" if is_submarine else "other"
        scorer = "aircraft" if twin.has(man, "domain") == "air" else scorer
        dice = twin.shots(man, dict(twin.values(enemy, 1 - who)).get(man, 0), 1 - who)
        if bool(twin.has(man, "first_strike")) == surprise or twin.detects(start[who]):
            scorers.setdefault(twin.targets(man, enemy, start[who]), []).extend(
                [scorer] * len(dice)
            )
    return hits, Counter(scorers[targets].pop() for targets in hits)


@pytest.mark.parametrize("name", allies.editions())
def test_casualties(name, request, tmp_path):
    asked = 0
    for rng, ruleset in seeded(name, 80, request, tmp_path):
        attacker, defender, sea, options = random_play(rng, ruleset, 5)
        # A counted order starts afresh with each choice, which the twin's does not.
        left_out = {*LANDINGS, "attacker_order", "defender_order", "keep_land_unit"}
        options = {name: value for name, value in options.items() if name not in left_out}
        twin, who = Minimax(ruleset.to_dict(), attacker, defender, sea, **options), rng.randrange(2)
        surprise = sea and rng.random() < 0.3
        try:
            hits, scored = random_hits(rng, twin, who, surprise)
        except (KeyError, IndexError):  # a unit that strikes first only when it attacks
            continue
        if surprise and not hits:
            continue
        case = attacker, defender, scored, SIDES[who], surprise, options
        best = allies.casualties(*case[:4], surprise=surprise, ruleset=ruleset, sea=sea, **options)
        values = {
            frozenset(named(left, twin.rules).items()): value
            for left, value in twin.after_hits(who, hits, surprise).items()
        }
        ranked = sorted(values.values(), reverse=not who)[:5]
        assert [c.value for c in best.choices] == pytest.approx(ranked, rel=0, abs=TOLERANCE), case
        for choice in best.choices:
            assert abs(values[frozenset(choice.left.items())] - choice.value) < TOLERANCE, case
        asked += len(values) > 1
    assert asked > 10


@pytest.mark.parametrize("name", RULESETS)
def test_many_and_rounds_follow_the_same_play(name, request, tmp_path):
    for rng, ruleset in seeded(name, 8, request, tmp_path):
        attacker, defender, sea, options = random_play(rng, ruleset, 5)
        options = {name: value for name, value in options.items() if name not in LANDINGS}
        options |= {"ruleset": ruleset, "sea": sea}
        attackers = [attacker, dict.fromkeys(list(attacker)[:2], 1)]
        together = allies.many(attackers, defender, **options)
        for place, force in enumerate(attackers):
            alone = allies.battle(force, defender, **options)
            for figure_name in ("attacker_wins", "attacker_captures", "fleet_sunk"):
                assert getattr(together, figure_name)[place] == pytest.approx(
                    getattr(alone, figure_name), rel=0, abs=TOLERANCE
                ), (force, defender, options)
        last = allies.by_round(force, defender, **options)[-1]
        assert last.attacker_wins == pytest.approx(alone.attacker_wins, rel=0, abs=TOLERANCE)
        assert together.exact_play.all()
