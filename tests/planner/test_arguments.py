"""What all the calls have in common."""

import pickle
from functools import partial

import pytest

import battleodds_planner as planner

from .tools import refused

BATTLE_CALLS = [planner.blitz_or_roll, partial(planner.retreat, at=0), planner.best_defence]


def conquer(odds, attackers, defenders, **options):
    stacks = {"Brazil": attackers, "Ukraine": 5, "Congo": 5}
    targets = dict.fromkeys(["North Africa", "Egypt", "Southern Europe"], defenders)
    return planner.conquest(odds, stacks, targets, place=4, **options)


@pytest.mark.parametrize("call", BATTLE_CALLS)
@pytest.mark.parametrize("count", [0, 5001, 2.5, True, "3"])
def test_armies_are_from_1_to_5000(odds, call, count):
    assert "from 1 to 5,000" in refused("attackers", call, odds, count, 3)
    assert "from 1 to 5,000" in refused("defenders", call, odds, 3, count)


@pytest.mark.parametrize("call", BATTLE_CALLS)
def test_the_limit_itself_is_answered(odds, call):
    assert call(odds, 5000, 2).win_chance == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("call", [*BATTLE_CALLS, conquer])
def test_odds_and_progress_are_checked(odds, call):
    assert "risk.load()" in refused("odds", call, odds.rules, 3, 3)
    refused("progress", call, odds, 3, 3, progress=True)


@pytest.mark.parametrize("call", [*BATTLE_CALLS, conquer])
def test_progress_rises_to_1(odds, call):
    shares = []
    call(odds, 100, 100, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[len(shares) // 2] < shares[-1] == 1


@pytest.mark.parametrize("call", [*BATTLE_CALLS, conquer])
def test_results_can_be_pickled(odds, call):
    result = call(odds, 6, 3)
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
