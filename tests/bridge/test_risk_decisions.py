import pytest

import battleodds_planner as planner
from battleodds import risk

from ..frontend.tools import figures, texts
from .test_risk import form
from .tools import answer, problems

HINT, ADVICE, RETREAT, DEFENCE = (
    f"risk.decisions.{name}" for name in ("hint", "advice", "retreat", "defence")
)


def test_a_hint_is_given_only_if_rolling_first_is_better():
    assert "13.42%" in texts(answer(HINT, form(attackers="6", defenders="10", stack=True)))[0]
    assert texts(answer(HINT, form(attackers="60", defenders="10"))) == []


def test_a_hint_covers_a_short_path():
    best = planner.blitz_or_roll(risk.load(), 12, [5, 5, risk.Territory(3, capital=True)])
    path = {"defenders": "5", "territories": ["5:plain", "3:capital"]}
    assert f"{best.win_chance:.2%}" in texts(answer(HINT, form(attackers="12", **path)))[0]
    for attackers in ("60", "4000"):
        assert texts(answer(HINT, form(attackers=attackers, **path))) == []


@pytest.mark.parametrize("clash", [{"territories": ["20:plain"]}, {"stop_until": "3"}])
def test_no_troops_are_named_beside_stacks_that_are_refused(clash):
    asked = form(defenders="8", others=["5"], **clash)
    assert "cannot go with" in problems("risk.stacks.needed", asked)["others"]


def test_advice_is_for_the_troops_that_the_limit_lets_fight():
    plain = form(attackers="15", defenders="20", full=False)
    limited = answer(ADVICE, plain | {"attackers": "20", "stop_until": "5", "stack": True})
    note = "These counts leave out the 5 that the attack limit holds back."
    assert limited == answer(ADVICE, plain) | {"notes": [note]}
    assert (
        figures(limited)["best_play_chance"]
        == planner.blitz_or_roll(risk.load(), 15, 20).win_chance
    )


def test_a_retreat_counts_the_troop_that_stays_as_the_attackers_do():
    counted = answer(RETREAT, form(attackers="11", defenders="10", retreat_at="3", stack=True))
    ending = planner.retreat(risk.load(), 10, 10, at=2)
    assert figures(counted)["win_chance"] == ending.win_chance
    assert figures(counted)["defender_losses_if_held"] == ending.defender_losses_if_held.mean()


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"balanced": True}, "rolled by hand"),
        ({"stop_until": "2"}, "two ways to stop"),
        ({"territories": ["3:plain"]}, "one battle"),
        ({"retreat_at": "10"}, "The troops to retreat at must be a whole number from 0 to 9"),
        ({"retreat_at": "x"}, "whole number"),
        ({"defenders": "5001"}, "up to 5,000"),
    ],
)
def test_a_retreat_that_cannot_be_is_refused_at_its_field(fields, why):
    question = form(attackers="10", defenders="10", retreat_at="2") | fields
    assert why in problems(RETREAT, question)["retreat_at"]


@pytest.mark.parametrize("kind", [ADVICE, DEFENCE])
def test_an_army_past_the_planners_limit_is_not_marked(kind):
    assert list(problems(kind, form(attackers="6000", defenders="9", full=False))) == [None]
