"""The best buy, the best order and the position on the board."""

import pytest

import battleodds_allies as allies

from ..frontend.tools import figures, texts
from .allies_forms import form, typed
from .tools import answer, problems

BUY, ORDER, ADVICE = "allies.choices.buy", "allies.choices.order", "allies.position.standing"


def shopping(defender, **fields):
    shop = {"buyer": "defender", "units": {"infantry": "", "fighter": "1"}, "most_units": ""}
    return form({"tank": 4}, defender, **shop | fields)


def position(question, attacker, defender):
    left = {"attacker": typed(attacker), "defender": typed(defender)}
    return question | {"left": left, "withdrawn": {}}


def test_a_buyer_may_start_with_nothing():
    best = allies.purchase("4 tank", {}, chance=0.8, units={"inf": 99, "ftr": 1}, ruleset="1940")
    assert answer(BUY, shopping({}, chance="80"))["units"] == best.units


def test_a_buy_has_no_more_aircraft_than_the_carriers_hold():
    shop = {"buyer": "defender", "units": {"fighter": ""}, "most_units": "", "budget": "20"}
    question = form({"destroyer": 2}, {"carrier": 1, "fighter": 1}, sea=True, **shop)
    assert answer(BUY, question)["report"]["headline"][0]["lead"].startswith("Buy 1 fighter for 10")


def test_every_wrong_field_of_a_purchase_is_marked():
    question = shopping({"tank": 1}, chance="800", units={"tank": "-1"}, most_units="x")
    assert set(problems(BUY, question)) == {"chance", "units.tank", "most_units"}


def test_a_chance_out_of_reach_says_how_near_the_best_comes():
    assert "%" in problems(BUY, shopping({"tank": 1}, chance="99%", most_units="1"))["chance"]


def test_the_best_order_is_found_against_the_enemys_own():
    options = {"attacker_order": ["tank"]}
    question = form({"infantry": 3, "tank": 2}, {"infantry": 3, "bomber": 1}, options=options)
    best = answer(ORDER, question | {"side": "defender", "goal": "win"})
    assert best["order"] == [{"name": "bomber"}, {"name": "infantry"}]


def test_a_best_order_that_splits_a_kind_comes_as_the_forms_turns():
    question = form({"infantry": 3, "fighter": 2}, {"infantry": 4}, counts={"best_losses": "both"})
    best = answer(ORDER, question | {"side": "attacker", "goal": "win"})
    last = {"name": "infantry", "count": 1}
    assert best["order"] == [{"name": "infantry"}, {"name": "fighter"}, last]


def test_in_a_position_the_units_that_came_by_sea_were_lost_first():
    question = form({"infantry": 5}, {"infantry": 4}, landed={"infantry": "3"})
    advice = allies.advise("3 inf", "3 inf", landed="1 inf", ruleset="1940")
    given = answer(ADVICE, position(question, {"infantry": 3}, {"infantry": 3}))["advice"]
    assert figures(given)["retreating_worth"] == advice.retreating_worth != 0


def test_a_position_sets_aside_a_count_of_rounds():
    question = form({"tank": 3}, {"tank": 3}, counts={"rounds": "1"})
    advice = answer(ADVICE, position(question, {"tank": 3}, {"tank": 1}))["advice"]
    assert texts(advice)[0].startswith("Press on")


@pytest.mark.parametrize("left", [{"battleship": 3}, {"battleship": 2, "damaged_battleship": 1}])
def test_a_position_has_no_more_than_the_battle_began_with(left):
    question = position(form({"battleship": 2}, {"cruiser": 2}, sea=True), left, {"cruiser": 1})
    assert "than the 2 that it began with" in problems(ADVICE, question)["attacker_left"]


def test_a_position_with_an_empty_side_is_no_fault():
    question = position(form({"tank": 3}, {"tank": 3}), {"tank": 1}, {"tank": 0})
    assert figures(answer(ADVICE, question)["pinned"])["final_swing"] == 6
