import itertools
import random
from types import SimpleNamespace

import pytest

import battleodds_planner as planner
from battleodds import risk
from battleodds_planner._fortify import placements

from . import conquest_twins as twins
from .tools import exactly, refused

SOUTH = {"Venezuela": 1, "Brazil": 2, "Peru": 2}


def held(garrison, borders, defenders):
    """The chance of some garrisons, by trying every attack."""
    question = SimpleNamespace(
        **vars(garrison) | {"targets": defenders, "through": {}, "place": garrison.enemy_place}
    )
    if garrison.lose == "any":
        return 1 - twins.unrestricted(question, borders, any)
    return 1 - twins.relay(question, borders)


def assert_is_best(garrison, borders):
    chances = {
        tuple(each.values()): held(garrison, borders, each)
        for each in twins.placements(garrison.holdings, garrison.place)
    }
    chosen = tuple(troops + garrison.placement[name] for name, troops in garrison.holdings.items())
    assert garrison.exhaustive
    assert garrison.hold_chance == exactly(chances[chosen]) == max(chances.values())


# From a plain recursion written apart from this project.
@pytest.mark.parametrize(
    ("stacks", "options", "chance"),
    [
        ({"c am": 4, "n af": 8}, {"place": 9}, 0.23694329057491592),
        ({"c am": 7, "n af": 7}, {"place": 9, "balanced": True}, 0.07643364772173011),
        ({"c am": 11}, {"place": 4, "lose": "all"}, 0.3967146433082912),
    ],
)
def test_known_positions(odds, stacks, options, chance):
    assert planner.fortify(odds, SOUTH, stacks, **options).hold_chance == exactly(chance)


@pytest.mark.parametrize("lose", ["any", "all"])
@pytest.mark.parametrize("seed", range(20))
def test_the_placement_is_the_best_against_the_best_attack(odds, seed, lose):
    rng = random.Random(seed)
    own, hostile = "xyz"[: rng.randint(1, 3)], "ABC"[: rng.randint(1, 3)]
    borders = [(rng.choice(own), name) for name in hostile] + [(name, "far") for name in own]
    borders += [pair for pair in itertools.combinations(own + hostile, 2) if rng.random() < 0.5]
    holdings = {
        name: risk.Territory(2, capital=True) if rng.random() < 0.2 else rng.randint(1, 3)
        for name in own
    }
    stacks = {name: rng.randint(0, 10 // len(hostile)) for name in hostile}
    balanced = rng.choice([False, False, True])
    garrison = planner.fortify(
        odds, holdings, stacks, rng.randint(0, 3), borders, lose, rng.choice([0, 2]), balanced
    )
    assert_is_best(garrison, borders)


@pytest.mark.parametrize("lose", ["any", "all"])
def test_any_dice(any_odds, lose):
    borders = [tuple(pair) for pair in ["Ax", "Ay", "By", "xy"]]
    garrison = planner.fortify(any_odds, {"x": 1, "y": 2}, {"A": 4, "B": 3}, 3, borders, lose)
    assert_is_best(garrison, borders)


def test_among_sure_placements_fair_dice_decide(odds):
    stacks = {"Central America": 3, "North Africa": 6}
    sure, fair = (planner.fortify(odds, SOUTH, stacks, 20, balanced=dice) for dice in (True, False))
    assert (sure.hold_chance, sure.placement) == (1, fair.placement)


def test_a_holding_out_of_reach_cannot_be_wiped_out(odds):
    garrison = planner.fortify(odds, {"Peru": 1, "Japan": 1}, {"Brazil": 50}, 3, lose="all")
    assert (garrison.hold_chance, garrison.out_of_reach) == (1, ("Japan",))
    assert garrison.placement == {"Peru": 3, "Japan": 0}


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize(
    ("holdings", "stacks", "place", "lose"),
    [
        (
            {"ice": 2, "w eur": 1, "s eur": 3, "ukr": 2},
            {"green": 5, "n af": 7, "ural": 4, "m e": 5},
            34,
            "any",
        ),
        (SOUTH, {"c am": 9, "n af": 6}, 5, "all"),
    ],
)
def test_a_search_says_so_and_comes_close(
    odds, monkeypatch, holdings, stacks, place, lose, balanced
):
    question = odds, holdings, stacks, place, "classic", lose, 0, balanced
    best = planner.fortify(*question)
    monkeypatch.setattr(placements, "_MOST_PLACEMENTS", 0)
    found = planner.fortify(*question)
    assert (best.exhaustive, found.exhaustive) == (True, False)
    assert sum(found.placement.values()) == place
    assert 0 < best.hold_chance - 0.002 < found.hold_chance <= best.hold_chance + 1e-12
    placed = {name: troops + found.placement[name] for name, troops in found.holdings.items()}
    assert planner.fortify(odds, placed, stacks, 0, *question[4:]).hold_chance == exactly(
        found.hold_chance
    )


@pytest.mark.parametrize(
    ("changes", "argument", "words"),
    [
        ({"holdings": {"Brasil": 1}}, "holdings", "did you mean Brazil?"),
        ({"holdings": {"Brazil": 0}}, "holdings", "the troops in 'Brazil'"),
        ({"holdings": {"Peru": 1}}, "holdings", "'Peru' is on both sides"),
        ({"holdings": {"Japan": 1}}, "stacks", "no stack borders"),
        ({"stacks": {"Peru": 2.5}}, "stacks", "the troops in 'Peru'"),
        ({"holdings": {"Brazil": 20_001}}, "holdings", "at most 20,000"),
        ({"place": -1}, "place", "not -1"),
        ({"enemy_place": 20_000}, "enemy_place", "at most 20,000"),
        ({"lose": "some"}, "lose", "'any' or 'all'"),
    ],
)
def test_a_wrong_question_is_refused_by_name(odds, changes, argument, words):
    question = {"holdings": {"Brazil": 1}, "stacks": {"Peru": 5}} | changes
    assert words in refused(argument, planner.fortify, odds, **question)


def test_too_many_attacks_are_refused_at_once(odds):
    stacks = {f"s{n}": 5 for n in range(24)}
    borders = list(itertools.product(stacks, "xy"))
    question = odds, {"x": 9, "y": 9}, stacks, 5, borders
    assert "so many ways" in refused("stacks", planner.fortify, *question)
