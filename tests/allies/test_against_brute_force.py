"""Seeded random battles, compared in full with a solver that shares no code with the engine."""

import random
from collections import defaultdict

import pytest

import battleodds_allies as allies
from battleodds_allies.engine import _battle, _casualties, _rows

from .brute_force import BruteForce, brute_waves, named
from .random_battles import random_battle, random_force, random_options, random_ruleset

RULESETS = [*allies.editions(), "random units"]
VERDICTS = ["attacker_wins", "defender_wins", "both_destroyed", "retreated", "stalemate"]
TOLERANCE = 1e-11


@pytest.fixture(params=["as small", "as large"], autouse=True)
def _method(request, monkeypatch):
    """Brute force only reaches small battles, so also solve those as large ones are solved."""
    if request.param == "as large":
        monkeypatch.setattr(_battle, "_LEAST_BATCH", 4)
        monkeypatch.setattr(_battle, "_CHEAP_PRODUCT", 0)
        monkeypatch.setattr(_rows, "_MOST_SOLVED", 0)
        monkeypatch.setattr(_casualties, "_PRODUCT_COST", -(10**9))
        monkeypatch.setattr(_casualties, "_BATCH", 7)


def seeded(name, count, request, folder):
    """A generator and a ruleset for each of `count` seeds that no other test uses."""
    for seed in range(count):
        rng = random.Random(f"{request.node.name} {seed}")
        yield (
            rng,
            random_ruleset(rng, folder) if name == "random units" else allies.load_ruleset(name),
        )


def assert_same(found, expected, case):
    for key in found.keys() | expected.keys():
        assert abs(found.get(key, 0) - expected.get(key, 0)) < TOLERANCE, (key, case)


def as_dict(distribution):
    return dict(zip(distribution.values.tolist(), distribution.chances.tolist(), strict=True))


def totals(pairs):
    sums = defaultdict(float)
    for key, chance in pairs:
        sums[key] += chance
    return sums


@pytest.mark.parametrize("name", RULESETS)
def test_battles(name, request, tmp_path):
    for rng, ruleset in seeded(name, 300 if name == "random units" else 100, request, tmp_path):
        case = attacker, defender, sea, options = random_battle(rng, ruleset, 6)
        result = allies.battle(attacker, defender, ruleset=ruleset, sea=sea, **options)
        brute = BruteForce(ruleset.to_dict(), attacker, defender, sea, **options)
        endings = [(state, left, chance) for (state, left), chance in brute.solve().items()]

        assert_same(
            {
                (frozenset(o.attackers.items()), frozenset(o.defenders.items())): o.chance
                for o in result.outcomes
            },
            totals(
                (tuple(frozenset(named(side, brute.rules).items()) for side in state), chance)
                for state, _, chance in endings
            ),
            case,
        )
        expected = totals((brute.verdict(state, left), chance) for state, left, chance in endings)
        expected["attacker_captures"] = sum(p for state, _, p in endings if brute.captures(state))
        expected["unresolved"] = expected["retreated"] + expected["stalemate"]
        keys = [*VERDICTS, "attacker_captures", "unresolved"]
        assert_same({key: getattr(result, key) for key in keys}, expected, case)

        before = brute.ipc(brute.start[1]) - brute.ipc(brute.start[0])
        swings = ((before - brute.ipc(d) + brute.ipc(a), p) for (a, d), _, p in endings)
        assert_same(as_dict(result.ipc_swing), totals(swings), case)
        survivors = (
            (unit, p * n) for (a, _), _, p in endings for unit, n in named(a, brute.rules).items()
        )
        assert_same(result.attacker_survivors, totals(survivors), case)


@pytest.mark.parametrize("name", RULESETS)
def test_rounds(name, request, tmp_path):
    for rng, ruleset in seeded(name, 25, request, tmp_path):
        case = attacker, defender, sea, options = random_battle(rng, ruleset, 5)
        summaries = allies.by_round(attacker, defender, ruleset=ruleset, sea=sea, **options)
        brute = BruteForce(ruleset.to_dict(), attacker, defender, sea, **options)
        for summary in summaries[:3]:
            expected = defaultdict(float)
            for (state, left), chance in brute.solve(summary.round).items():
                goes_on = (
                    left and not brute.retreats(state) and summary.round != options.get("rounds")
                )
                expected["fighting" if goes_on else brute.verdict(state, left)] += chance
                expected["attacker_units"] += chance * len(state[0])
                expected["defender_ipc"] += chance * brute.ipc(state[1])
            keys = [*VERDICTS, "fighting", "attacker_units", "defender_ipc"]
            assert_same({key: getattr(summary, key) for key in keys}, expected, case)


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
        endings, fought = brute_waves(ruleset.to_dict(), plans, defender, sea)

        assert result.fought == pytest.approx(fought, abs=TOLERANCE), case
        captures = sum(chance for (_, _, captured), chance in endings.items() if captured)
        assert result.attacker_captures == pytest.approx(captures, abs=TOLERANCE), case
        for found, value in [
            (result.attacker_ipc_lost, lambda lost, killed: lost),
            (result.defender_ipc_lost, lambda lost, killed: killed),
            (result.ipc_swing, lambda lost, killed: killed - lost),
        ]:
            expected = totals((value(lost, killed), p) for (lost, killed, _), p in endings.items())
            assert_same(as_dict(found), expected, case)
        by_wave = zip(result.fought, result.waves, strict=True)
        swing = sum(chance * wave.ipc_swing.mean() for chance, wave in by_wave if wave)
        assert swing == pytest.approx(result.ipc_swing.mean(), abs=1e-9), case
