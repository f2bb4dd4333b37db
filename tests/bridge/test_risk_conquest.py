import pytest

import battleodds_planner as planner
from battleodds import risk

from ..frontend.tools import figures
from .tools import answer, problems, reply

PLAN = "risk.conquest.plan"
TYPED = {"borders": "Fort-Ford-Hill, Ford-Marsh", "stacks": "Fort 12", "through": "Ford 1"}


def conquest(*board, **fields):
    held = [dict(zip(("name", "role", "troops"), each, strict=True)) for each in board]
    dice = {"modifiers": {}, "dice": {}, "balanced": False, "stack": False}
    blank = {"typed": None, "place": "", "full": False, "patient": False}
    return {"board": held, **dice, **blank, **fields}


def test_a_tapped_position_is_planned_as_the_library_plans_it():
    board = (
        ("Brazil", "stack", "9"),
        ("North Africa", "through", "2"),
        ("Congo", "target", "3:wall"),
    )
    plan = answer(PLAN, conquest(*board, place="4", stack=True, balanced=True))["plan"]
    targets, through = {"Congo": risk.Territory(3, wall=True)}, {"North Africa": 2}
    best = planner.conquest(risk.load(), {"Brazil": 8}, targets, "classic", 4, through, True)
    assert (figures(plan)["conquest_chance"], plan["placement"]) == (best.win_chance, {"Brazil": 4})
    assert [attack["defenders"] for attack in plan["attacks"]] == [2, 3]
    fewest = next(move.survivors for move in best.attacks[0].moves if move.chance)
    assert fewest > 1  # a lone survivor cannot go on
    assert plan["attacks"][0]["wins"] == [[fewest, 12, 0, [1]]]


def test_the_page_is_told_what_follows_a_defeat():
    board = ("Brazil", "stack", "4"), ("Egypt", "stack", "4"), ("North Africa", "target", "3")
    first, *later = attacks = answer(PLAN, conquest(*board))["plan"]["attacks"]
    met = {fewest: attacks[then]["defenders"] for fewest, _, _, (then,) in first["defeats"]}
    assert met == {1: 1, 2: 2, 3: 3}
    assert [attack["defeats"] for attack in later] == [[]] * 3


def test_another_map_is_typed():
    plan = answer(PLAN, conquest(typed=TYPED | {"targets": "hill 4:capital, Marsh 2"}))["plan"]
    borders = [("Fort", "Ford"), ("Ford", "Hill"), ("Ford", "Marsh")]
    targets = {"Hill": risk.Territory(4, capital=True), "Marsh": 2}
    best = planner.conquest(risk.load(), {"Fort": 12}, targets, borders, through={"Ford": 1})
    assert figures(plan)["conquest_chance"] == best.win_chance


@pytest.mark.parametrize(
    ("question", "invitation"),
    [
        (conquest(), "Enter a stack of your own and a target."),
        (conquest(("Peru", "stack", "5"), ("Brazil", "target", "")), "Enter the troops in Brazil."),
        (conquest(typed=TYPED | {"targets": " "}), "Enter the targets."),
        (
            conquest(typed=dict.fromkeys([*TYPED, "targets"], "")),
            "Enter the borders, your stacks and the targets.",
        ),
    ],
)
def test_an_unfinished_position_invites(question, invitation):
    assert reply(PLAN, question) == {"refusal": {"problems": [], "invitation": invitation}}


def test_every_wrong_territory_is_named():
    board = ("Peru", "stack", "0"), ("Brazil", "target", "x"), ("Congo", "through", "2:moat")
    found = problems(PLAN, conquest(*board, place="-1", stack=True))
    assert set(found) == {"board.0", "board.1", "board.2.kind", "place"}
    typed = {"borders": "Fort", "stacks": "Fort", "targets": "Hill x", "through": "Ford 1:moat"}
    assert set(problems(PLAN, conquest(typed=typed))) == set(typed)
    cut_off = conquest(("Peru", "stack", "5"), ("Japan", "target", "1"))
    assert "Japan" in problems(PLAN, cut_off)["targets"]


def test_a_slow_plan_waits_to_be_asked_for_and_reports_its_progress():
    asia = [(name, "target", "2") for name in planner.CLASSIC_CONTINENTS["Asia"]]
    question, shares = conquest(("Alaska", "stack", "70"), *asia), []
    assert answer(PLAN, question) == {"plan": None}
    replied = reply(PLAN, question | {"patient": True}, shares.append)
    assert figures(replied)["conquest_chance"] > 0.9
    assert shares[0] < shares[-1] == 1

    shares.clear()
    in_full = reply(PLAN, question | {"full": True}, shares.append)
    assert not in_full["answer"]["plan"]["report"]["abridged"]
    assert shares == []  # it was not planned again
