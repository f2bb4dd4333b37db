"""Battles played out with random hits: none is refused, and each comes to an end."""

import random

import pytest

import battleodds_allies as allies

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
