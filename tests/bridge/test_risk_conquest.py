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
    blank = {"typed": None, "place": "", "full": False, "patient": False, "played": []}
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
    assert [attack["defenders"] for attack in plan["ahead"]] == [2, 3]
    assert plan["ahead"][0]["attackers"] == 12


def test_the_plan_goes_on_from_the_battles_that_were_played():
    board = ("Brazil", "stack", "4"), ("Egypt", "stack", "4"), ("North Africa", "target", "5:wall")
    first = planner.conquest(
        risk.load(), {"Brazil": 4, "Egypt": 4}, {"North Africa": risk.Territory(5, wall=True)}
    )
    for played, holding in (([-2], 2), ([0], 5), ([-2, 9], 2)):  # 9 are more than there were
        plan = answer(PLAN, conquest(*board, played=played))["plan"]
        assert figures(plan)["conquest_chance"] == first.after(0, holding).win_chance
        assert [each["moved_in"] for each in plan["fought"]] == [0]
        assert plan["board"][-1]["troops"] == str(holding)
        assert plan["board"][-1]["kind"] == "wall"
    for played, chance in (([-2, 3], 1), ([-2, -1], 0)):
        plan = answer(PLAN, conquest(*board, played=played))["plan"]
        assert (figures(plan)["conquest_chance"], plan["ahead"]) == (chance, [])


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


def test_a_defence_has_no_territory_to_go_through():
    board = ("Brazil", "target", "2"), ("Peru", "through", "1"), ("Argentina", "stack", "9")
    wrong = problems("risk.garrison.placement", conquest(*board, lose="", enemy_place="x"))
    assert wrong["board.1"] == "Peru must be yours or the enemy’s."
    assert wrong["enemy_place"].startswith("The troops that the enemy adds must be")
