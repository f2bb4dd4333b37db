import dataclasses
import operator
import re

import pytest

import battleodds_planner as planner
from battleodds import risk
from battleodds_frontend.planner.advice import advice_text, roll_first_hint
from battleodds_frontend.planner.defence import defence_text
from battleodds_frontend.planner.plan import plan_text

FORKS = [tuple(pair) for pair in ["ab", "ac", "cd", "be", "bf", "ag", "bc"]]
NUMBERS = ["", "one", "two", "three", "four"]
RANKS = ["highest", "second", "third", "fourth"]


def applies(clause, roll):
    """What a player makes of a clause of the defence rule."""
    condition, _, spared = clause.partition(" if ")[2].partition("(but not")

    def rolls(text):
        found = re.findall(r"(?:\(-\d+\)|\d+)(?:-(?:\(-\d+\)|\d+))+", text)
        return [tuple(map(int, re.findall(r"(?<=\()-\d+|\d+", each))) for each in found]

    if roll in rolls(spared):
        return False
    if "die for die" in condition:
        return any(all(map(operator.ge, roll, least)) for least in rolls(condition))
    floors = re.findall(r"(\w+) die is (-?\d+) or more", condition)
    return all(roll[RANKS.index(rank)] >= int(least) for rank, least in floors)


def read_step(step, survivors, stack):
    """What a player makes of a printed step: the troops to move in, and the steps that follow."""
    move_in, then = step.after, step.after
    if step.rows:
        ((_, move_in, then),) = (
            row
            for row in step.rows
            for ends in [row.survivors.split(" to ")]
            if int(ends[0]) <= survivors + stack <= int(ends[-1])
        )
    sequels = [int(number) - 1 for number in re.findall(r"step (\d+)", then)]
    if not sequels or "all you can" in move_in:
        return survivors, sequels
    number = int(re.search(r"\d+", move_in)[0])
    return survivors + stack - number if "all but" in move_in else number, sequels


@pytest.mark.parametrize(("balanced", "stack"), [(False, False), (False, True), (True, False)])
def test_a_printed_plan_gives_every_move(odds, balanced, stack):
    targets = dict(zip("bcdefg", [4, 4, 8, 10, 6, 2], strict=True))
    plan = planner.conquest(odds, {"a": 48}, targets, FORKS, balanced=balanced)
    text = plan_text(plan, stack, full=True)
    assert text.is_complete
    assert any(step.rows for step in text.steps)
    for attack, step in zip(plan.attacks, text.steps, strict=True):
        assert step.attack.startswith(f"From {attack.source}, attack {attack.target} ")
        for move in attack.moves:
            sequels = [place for place in (move.ahead, move.behind) if place is not None]
            if move.chance:
                assert read_step(step, move.survivors, stack) == (move.move_in, sequels)


def test_a_long_plan_drops_rare_cases_and_says_so(odds):
    tree = [tuple(pair) for pair in ["ab", "bc", "bd", "ae", "ef", "eg"]]
    plan = planner.conquest(odds, {"a": 150}, dict.fromkeys("bcdefg", 20), tree)
    short, whole = plan_text(plan), plan_text(plan, full=True)
    rows = [sum(len(step.rows) for step in text.steps) for text in (short, whole)]
    assert rows[0] <= 40 < rows[1]
    assert not short.is_complete
    assert re.search(r"cover (at least 9|>99)", short.notes[0])
    named = {int(n) for step in short.steps for n in re.findall(r"step (\d+)", str(step))}
    assert named | {1} == {step.number for step in short.steps}


@pytest.mark.parametrize(
    ("troops", "balanced", "chance"),
    [(1, False, "0%"), (2, True, "0%"), (200, False, ">99.99%"), (200, True, "100%")],
)
def test_only_what_is_certain_shows_as_certain(odds, troops, balanced, chance):
    plan = planner.conquest(odds, {"Peru": troops}, {"bra": 8, "n af": 3}, balanced=balanced)
    assert plan_text(plan).chance == chance


def test_advice_lists_only_switches_within_reach(odds):
    text = advice_text(odds, planner.blitz_or_roll(odds, 5, 10), stack=True)
    assert text.switch_rows == [("4", "6"), ("3", "5"), ("2", "4"), ("1", "3")]
    assert advice_text(odds, planner.blitz_or_roll(odds, 1, 3)).switch.startswith("Never blitz")


def test_advice_names_its_exceptions(odds):
    advice = dataclasses.replace(planner.blitz_or_roll(odds, 5, 10), exceptions=((5, 2),))
    assert advice_text(odds, advice, stack=True).notes == ["But keep rolling at 6 v 2."]


def test_long_advice_goes_in_steps_unless_full(odds):
    advice = planner.blitz_or_roll(odds, 100, 120)
    rows = [advice_text(odds, advice, full=full).switch_rows for full in (False, True)]
    assert len(rows[0]) <= 31 < len(rows[1])
    assert set(rows[0]) < set(rows[1])


@pytest.mark.parametrize(
    "armies",
    [
        (1, 1),
        (5, 10),
        (10, 10),
        (13, 10),
        (30, 5),
        (400, 700),
        *((a, 600) for a in range(505, 560, 9)),
    ],
)
def test_the_hint_shows_just_when_rolling_first_is_better(odds, armies):
    advice = planner.blitz_or_roll(odds, *armies)
    assert (roll_first_hint(odds, *armies) is None) == advice.blitz_now


def test_the_hint_for_a_large_battle_solves_only_a_small_one(odds, monkeypatch):
    solved, solve = [], planner.blitz_or_roll
    monkeypatch.setattr(
        planner, "blitz_or_roll", lambda *question, **_: solved.append(question) or solve(*question)
    )
    for defenders in (5000, 10**9):
        assert "wins more often" in roll_first_hint(
            odds, odds.troops_needed(defenders, 0.7), defenders
        )
    assert solved == [(odds, 1, 500)] * 2


def test_a_rule_with_gaps_names_them():
    rule = defence_text(planner.best_defence(risk.load(capital=True), 10, 10)).rule
    assert rule[0] == (
        "Against 3 dice: one die if the attacker's dice are, die for die, at least 3-3-3, 5-5-2, "
        "6-4-2 or 6-6-1 (but not 4-3-3 or 5-3-3); otherwise three dice."
    )


def test_a_printed_rule_gives_the_dice_for_every_roll(any_odds):
    defence = planner.best_defence(any_odds, 6, 6)
    dice = any_odds.rules.attack_dice, any_odds.rules.defend_dice
    sentence = defence_text(defence, full=True).rule[0]
    for roll, chosen in defence.rule[dice].items():
        clause = next(each for each in sentence.split("; otherwise ") if applies(each, roll))
        assert re.search(r"(one|two|three|four) di", clause)[1] == NUMBERS[chosen]


def test_printed_exceptions_are_all_the_exceptions(odds):
    defence = planner.best_defence(odds, 12, 11)
    text = defence_text(defence, stack=True, full=True)
    printed = {
        (roll, attackers - 1, defenders)
        for roll, _, positions in text.exceptions
        for a, a_end, d, d_end in re.findall(r"(\d+)–?(\d*) v (\d+)–?(\d*)", positions)
        for attackers in range(int(a), int(a_end or a) + 1)
        for defenders in range(int(d), int(d_end or d) + 1)
    }
    assert printed == {
        ("-".join(map(str, each.roll)), attackers, each.defenders)
        for each in defence.exceptions
        for attackers in range(each.fewest_attackers, each.most_attackers + 1)
    }
    assert text.is_complete
    assert not defence_text(defence).is_complete
