"""Seeded random battles, compared in full with a solver that shares no code with the engine."""

from collections import defaultdict

import pytest

import battleodds_allies as allies
from battleodds_allies.engine import _graph, _job, _layout

from ..brute_force import BruteForce, named
from ..comparing import RULESETS, as_dict, assert_same, seeded, totals
from ..random_battles import random_battle

VERDICTS = ["attacker_wins", "defender_wins", "both_destroyed", "retreated", "stalemate"]


@pytest.fixture(params=["as small", "as large"], autouse=True)
def _method(request, monkeypatch):
    """Brute force only reaches small battles, so also solve those as large ones are solved."""
    if request.param == "as large":
        for module in (_layout, _job):
            monkeypatch.setattr(module, "MOST_UNPRUNED", 0)
        monkeypatch.setattr(_job, "_WORK_A_PAUSE", 0)
        monkeypatch.setattr(_graph, "_ROWS_A_STEP", 0)
        monkeypatch.setattr(_graph, "_BATCH", 7)


@pytest.mark.parametrize("name", RULESETS)
def test_battles(name, request, tmp_path):
    for rng, ruleset in seeded(name, 300 if name == "random units" else 70, request, tmp_path):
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
    for rng, ruleset in seeded(name, 40, request, tmp_path):
        case = attacker, defender, sea, options = random_battle(rng, ruleset, 5)
        summaries = allies.by_round(attacker, defender, ruleset=ruleset, sea=sea, **options)
        brute = BruteForce(ruleset.to_dict(), attacker, defender, sea, **options)
        for summary, chances in zip(summaries, brute.by_round(3), strict=False):
            expected = defaultdict(float)
            for (state, left, goes_on), chance in chances.items():
                expected["fighting" if goes_on else brute.verdict(state, left)] += chance
                expected["attacker_units"] += chance * len(state[0])
                expected["defender_ipc"] += chance * brute.ipc(state[1])
            keys = [*VERDICTS, "fighting", "attacker_units", "defender_ipc"]
            assert_same({key: getattr(summary, key) for key in keys}, expected, case)
