"""What all the calls have in common."""

import json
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


def join(odds, attackers, defenders, **options):
    return planner.combined(odds, [attackers, 5, 4], defenders, counter=3, **options)


def march(odds, attackers, defenders, **options):
    return planner.blitz_or_roll(odds, attackers, [5, defenders, 2], **options)


def fortify(odds, attackers, defenders, **options):
    holdings, stacks = {"Brazil": defenders, "Peru": 1}, {"North Africa": attackers, "ven": 3}
    return planner.fortify(odds, holdings, stacks, place=4, **options)


def survive(odds, attackers, defenders, **options):
    return fortify(odds, attackers // 4, defenders // 3, lose="all", **options)


CALLS = [*BATTLE_CALLS, conquer, join, march, fortify, survive]


@pytest.mark.parametrize("call", BATTLE_CALLS)
@pytest.mark.parametrize("count", [0, 5001, 2.5, True, "3"])
def test_armies_are_from_1_to_5000(odds, call, count):
    assert "from 1 to 5,000" in refused("attackers", call, odds, count, 3)
    assert "from 1 to 5,000" in refused("defenders", call, odds, 3, count)


@pytest.mark.parametrize("call", BATTLE_CALLS)
def test_the_limit_itself_is_answered(odds, call):
    assert call(odds, 5000, 2).win_chance == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("call", CALLS)
def test_odds_and_progress_are_checked(odds, call):
    assert "risk.load()" in refused("odds", call, odds.rules, 3, 3)
    refused("progress", call, odds, 3, 3, progress=True)


@pytest.mark.parametrize("call", CALLS)
def test_progress_rises_to_1(odds, call):
    shares = []
    call(odds, 40, 30, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[len(shares) // 2] < shares[-1] == 1


@pytest.mark.parametrize("call", CALLS)
def test_results_can_be_pickled(odds, call):
    result = call(odds, 6, 3)
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()


@pytest.mark.parametrize("call", CALLS)
def test_results_are_plain_data_and_show_themselves_in_a_notebook(odds, call):
    result = call(odds, 6, 3)
    data, shown = result.to_dict(), result._repr_html_()
    assert json.loads(json.dumps(data)) == data
    assert f"{data.get('win_chance', data.get('hold_chance')):.2%}" in shown
    assert [name for name in data if name not in shown or name not in dir(result)] == []


def test_a_notebook_shows_the_likeliest_course_and_names_stay_text(odds):
    plan = planner.conquest(odds, {"<b>": 5}, {"c": 2}, [("<b>", "c")])
    assert "&lt;b&gt; attacks c (2)" in plan._repr_html_()
    assert "<b>" not in plan._repr_html_()
