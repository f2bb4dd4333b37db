"""Battles played out with random hits: none is refused, and each comes to an end."""

import random

import pytest

import battleodds_allies as allies
from battleodds_allies.internal import anti_air_shots

from ..frontend.tools import figures
from .allies_forms import form, typed
from .tools import answer

BATTLES = [
    (
        "1940",
        {"infantry": 2, "artillery": 1, "fighter": 2},
        {"infantry": 2, "aa_gun": 1, "bomber": 1},
    ),
    ("revised", {"tank": 2, "bomber": 1}, {"infantry": 2, "aa_gun": 1}),
    (
        "1940",
        {"submarine": 2, "fighter": 2, "battleship": 1},
        {"destroyer": 1, "carrier": 1, "fighter": 2},
    ),
    ("1942", {"submarine": 2, "destroyer": 1, "bomber": 1}, {"submarine": 2, "transport": 2}),
    ("revised", {"submarine": 2, "fighter": 1}, {"submarine": 1, "destroyer": 1, "transport": 1}),
    ("classic", {"submarine": 2, "battleship": 1}, {"submarine": 2, "carrier": 1, "fighter": 1}),
]

STRANDED = {"ruleset": "1942", "options": {"stranded_lost": True}}
HIT_ONCE = {"fire.attacker": 1}
SUBMERGED = {"options": {"defender_submerge": True}}


@pytest.mark.parametrize(("ruleset", "attacker", "defender"), BATTLES)
def test_any_hits_that_are_offered_can_be_played(ruleset, attacker, defender):
    whole = allies.battle(attacker, defender, ruleset=ruleset)
    start, rng = form(attacker, defender, ruleset=ruleset, sea=whole.sea), random.Random(1)
    for _ in range(4):
        left, is_first = {"attacker": attacker, "defender": defender}, True
        for _ in range(30):
            now = start | {"left": {side: typed(left[side]) for side in left}, "withdrawn": {}}
            if not is_first and not (standing := answer("allies.position.standing", now))["advice"]:
                break
            asked = now | {"is_first": is_first, "hits": {}, "picks": {}}
            for volley in answer("allies.next_round.volleys", asked)["volleys"]:
                for count in volley["counts"]:
                    asked["hits"][count["name"]] = rng.randint(0, count["most"])
            fought = answer("allies.next_round.volleys", asked)
            assert [each["fault"] for each in fought["volleys"] if "fault" in each] == []
            left, is_first = fought["left"], False
        costs = allies.load_ruleset(ruleset).units
        least, most = (sum(costs[u].cost * n for u, n in f.items()) for f in (attacker, defender))
        assert -least <= figures(standing["pinned"])["final_swing"] <= most


def position(attacker, defender, left=None, withdrawn=(), **fields):
    left = dict(
        zip(("attacker", "defender"), map(typed, left or (attacker, defender)), strict=True)
    )
    return form(attacker, defender, **fields) | {"left": left, "withdrawn": typed(dict(withdrawn))}


def first_round(now, hits=()):
    asked = now | {"is_first": True, "hits": dict(hits), "picks": {}}
    fought = answer("allies.next_round.volleys", asked)
    return {each["name"]: each for each in fought["volleys"]}, fought["left"]


def at_the_end(now):
    return answer("allies.position.standing", now)["pinned"]


@pytest.mark.parametrize(("withdrawn", "swing"), [({"cruiser": 1}, 34), ({}, 22)])
def test_stranded_aircraft_count_in_the_final_swing(withdrawn, swing):
    fleet = {"carrier": 1, "fighter": 2, "destroyer": 1}
    left = {}, {"fighter": 2, "destroyer": 1}
    now = position({"cruiser": 1}, fleet, left, withdrawn, sea=True, **STRANDED)
    assert figures(at_the_end(now))["final_swing"] == swing


def test_the_swing_of_the_proposed_losses_stands_beside_the_advice():
    forces = {"infantry": 1, "fighter": 3}, {"infantry": 3}
    shown = figures(answer("allies.position.standing", position(*forces))["advice"])
    to_win = allies.battle(*forces, best_losses="both").ipc_swing.mean()
    assert shown["winning_worth"] == pytest.approx(to_win)
    assert shown["winning_worth"] < 0 < shown["pressing_worth"]


def test_submerged_submarines_neither_fire_nor_sink():
    now = position({"cruiser": 2}, {"submarine": 2, "cruiser": 1}, sea=True, **SUBMERGED)
    volleys, left = first_round(now, {"fire.defender": 1})
    assert list(volleys) == ["fire.defender", "fire.attacker"]
    assert left["defender"] == {"submarine": 2}


def test_no_hits_are_asked_for_that_cannot_be_scored():
    volleys, _ = first_round(position({"fighter": 2}, {"destroyer": 1, "submarine": 2}, sea=True))
    assert list(volleys) == ["fire.defender", "fire.attacker"]
    raiders = {"infantry": 1, "fighter": 5, "bomber": 2}
    assert "anti_air" not in first_round(position(raiders, {"aa_gun": 1}))[0]
    guarded = position(raiders, {"infantry": 2, "aa_gun": 1})
    flak = first_round(guarded, {"anti_air.fighter": 2, "anti_air.bomber": 2})[0]["anti_air"]
    assert sorted(each["most"] for each in flak["counts"]) == [2, 3]
    assert flak["fault"] == "The guns can shoot down 3 at most."


@pytest.mark.parametrize(
    ("attacker", "defender", "fields", "words"),
    [
        ({"cruiser": 2}, {"transport": 2}, {"sea": True}, "The attacker has won"),
        ({"infantry": 2}, {"aa_gun": 1}, {"ruleset": "revised"}, "The attacker has won"),
        ({"fighter": 1}, {}, {}, "no land unit is left to capture"),
    ],
)
def test_an_ending_says_what_happened(attacker, defender, fields, words):
    escort = {"destroyer" if fields.get("sea") else "infantry": 1}
    now = position(attacker, defender | escort, (attacker, defender), **fields)
    assert words in str(at_the_end(now))


def test_aircraft_alone_have_no_chance_at_all_to_capture():
    volleys, _ = first_round(position({"infantry": 1, "fighter": 2}, {"tank": 2}), HIT_ONCE)
    words, worth = volleys["fire.attacker"]["choices"][-1]
    assert (words, worth["text"]) == ("Lose 1 infantry", "0%")
    (odds,) = at_the_end(position({"fighter": 2}, {"tank": 2}))["headline"]
    assert [each["text"] for each in odds["figures"]] == ["0%", "100%"]


@pytest.mark.parametrize(
    ("ruleset", "guns", "most"), [("1942", 1, 3), ("1942", 3, 7), ("revised", 2, 7)]
)
def test_the_guns_shoot_down_no_more_than_they_fire_at(ruleset, guns, most):
    forces = {"fighter": 5, "bomber": 2}, {"infantry": 1, "aa_gun": guns}
    exposed, shots = anti_air_shots(attacker=forces[0], defender=forces[1], ruleset=ruleset)
    assert (exposed, shots) == (forces[0], most)
