import dataclasses
import operator
import re

import pytest

import battleodds_planner as planner
from battleodds import risk
from battleodds_frontend.planner.advice import advice_report, roll_first_hint
from battleodds_frontend.planner.defence import defence_report
from battleodds_frontend.planner.plan import plan_report
from battleodds_frontend.planner.steps import merged
from battleodds_frontend.report import Table
from battleodds_frontend.risk.game import Game
from tests.frontend.tools import rows, texts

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


def steps_of(report):
    """By its number: each step's attack, what follows it, and its rows."""
    steps = {}
    for part in report.sections[0].parts:
        if isinstance(part, Table):
            steps[max(steps)][2].extend(part.rows)
        elif part.lead:
            number, attack = part.lead.split(". ", 1)
            steps[int(number)] = attack, part.text, []
    return steps


def read_step(step, survivors, stack):
    """What a player makes of a printed step: the troops to move in, and the steps that follow."""
    _, after, cases = step
    move_in, then = after, after
    if cases:
        ((_, move_in, then),) = (
            row
            for row in cases
            for ends in [row[0].split(" to ")]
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
    report = plan_report(Game(odds, balanced, stack), plan, full=True)
    assert not report.abridged
    assert rows(report)
    for attack, step in zip(plan.attacks, steps_of(report).values(), strict=True):
        assert step[0].startswith(f"From {attack.source}, attack {attack.target} ")
        for move in attack.moves:
            sequels = [place for place in (move.ahead, move.behind) if place is not None]
            if move.chance:
                assert read_step(step, move.survivors, stack) == (move.move_in, sequels)


def test_a_printed_relay_says_who_goes_next_after_every_ending(odds):
    targets = {"North Africa": 5, "East Africa": 3, "Congo": 2}
    plan = planner.conquest(odds, {"Brazil": 6, "Egypt": 7, "Madagascar": 3}, targets)
    steps, step_of = merged(plan)
    assert len(steps) < len(plan.attacks)
    for attack, step in zip(plan.attacks, map(steps.__getitem__, step_of), strict=True):
        assert (step.source, step.target) == (attack.source, attack.target)
        for move in filter(lambda move: move.chance, attack.moves):
            (run,) = (run for run in step.wins if run.first <= move.survivors <= run.last)
            assert run.sequels == tuple(step_of[n] for n in (move.ahead, move.behind) if n)
            moved = run.move_in if run.move_in > 0 else move.survivors + run.move_in
            assert moved == move.move_in or not run.sequels
        for left, then, *_ in attack.defeats:
            (run,) = (run for run in step.defeats if run.first <= left <= (run.last or left))
            assert run.sequels == (step_of[then],)
    printed = steps_of(plan_report(Game(odds), plan, full=True))
    assert list(printed) == list(range(1, len(steps) + 1))


def test_two_stacks_on_one_territory_take_two_steps(odds):
    plan = planner.conquest(odds, {"Brazil": 10, "Egypt": 10, "Japan": 3}, {"North Africa": 15})
    assert texts(plan_report(Game(odds), plan))[:3] == [
        "The troops in Japan are not needed.",
        "1. From Brazil, attack North Africa (15). A win ends this line. If beaten, go to step 2.",
        "2. From Egypt, attack North Africa (what is left). That ends this line.",
    ]
    narrowed = plan_report(Game(odds), dataclasses.replace(plan, exhaustive=False))
    assert "too many plans" in texts(narrowed)[-1]


def test_a_long_plan_drops_rare_cases_and_says_so(odds):
    tree = [tuple(pair) for pair in ["ab", "bc", "bd", "ae", "ef", "eg"]]
    plan = planner.conquest(odds, {"a": 150}, dict.fromkeys("bcdefg", 20), tree)
    short, whole = (plan_report(Game(odds), plan, full) for full in (False, True))
    assert len(rows(short)) <= 30 < len(rows(whole))
    assert short.abridged
    assert re.search(r"cover (at least 9|>99)", texts(short)[-1])
    named = {int(n) for n in re.findall(r"step (\d+)", str(steps_of(short)))}
    assert named | {1} == set(steps_of(short))


@pytest.mark.parametrize(
    ("troops", "balanced", "chance"),
    [(1, False, "0%"), (2, True, "0%"), (200, False, ">99.99%"), (200, True, "100%")],
)
def test_only_what_is_certain_shows_as_certain(odds, troops, balanced, chance):
    plan = planner.conquest(odds, {"Peru": troops}, {"bra": 8, "n af": 3}, balanced=balanced)
    assert plan_report(Game(odds, balanced), plan).headline[0].figures[0].text == chance


def test_advice_lists_only_switches_within_reach(odds):
    report = advice_report(Game(odds, stack=True), planner.blitz_or_roll(odds, 5, 10))
    assert rows(report) == [("4", "6"), ("3", "5"), ("2", "4"), ("1", "3")]
    hopeless = advice_report(Game(odds), planner.blitz_or_roll(odds, 1, 3))
    assert texts(hopeless)[-1].startswith("Never blitz")


def test_advice_names_its_exceptions(odds):
    advice = dataclasses.replace(planner.blitz_or_roll(odds, 5, 10), exceptions=((5, 2),))
    assert texts(advice_report(Game(odds, stack=True), advice))[-1] == "But keep rolling at 6 v 2."


def test_long_advice_goes_in_steps_unless_full(odds):
    advice = planner.blitz_or_roll(odds, 100, 120)
    short, whole = (advice_report(Game(odds), advice, full) for full in (False, True))
    assert len(rows(short)) <= 31 < len(rows(whole))
    assert set(rows(short)) < set(rows(whole))
    assert (short.abridged, whole.abridged) == (True, False)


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
    assert (roll_first_hint(odds, armies[0], armies[1:]) is None) == advice.blitz_now


def test_the_hint_for_a_large_battle_solves_only_a_small_one(odds, monkeypatch):
    solved, solve = [], planner.blitz_or_roll
    monkeypatch.setattr(
        planner, "blitz_or_roll", lambda *question, **_: solved.append(question) or solve(*question)
    )
    for defenders in (5000, 10**9):
        assert "wins more often" in roll_first_hint(
            odds, odds.troops_needed(defenders, 0.7), [defenders]
        )
    assert solved == [(odds, 1, 500)] * 2


def test_a_rule_with_gaps_names_them():
    odds = risk.load(capital=True)
    rule = texts(defence_report(Game(odds), planner.best_defence(odds, 10, 10)))
    assert rule[0] == (
        "Against 3 dice: one die if the attacker's dice are, die for die, at least 3-3-3, 5-5-2, "
        "6-4-2 or 6-6-1 (but not 4-3-3 or 5-3-3); otherwise three dice."
    )


def test_a_printed_rule_gives_the_dice_for_every_roll(any_odds):
    defence = planner.best_defence(any_odds, 6, 6)
    dice = any_odds.rules.attack_dice, any_odds.rules.defend_dice
    sentence = texts(defence_report(Game(any_odds), defence, full=True))[0]
    for roll, chosen in defence.rule[dice].items():
        clause = next(each for each in sentence.split("; otherwise ") if applies(each, roll))
        assert re.search(r"(one|two|three|four) di", clause)[1] == NUMBERS[chosen]


def test_printed_exceptions_are_all_the_exceptions(odds):
    defence = planner.best_defence(odds, 12, 11)
    report = defence_report(Game(odds, stack=True), defence, full=True)
    printed = {
        (roll, attackers - 1, defenders)
        for roll, _, positions in rows(report)
        for a, a_end, d, d_end in re.findall(r"(\d+)–?(\d*) v (\d+)–?(\d*)", positions)
        for attackers in range(int(a), int(a_end or a) + 1)
        for defenders in range(int(d), int(d_end or d) + 1)
    }
    assert printed == {
        ("-".join(map(str, each.roll)), attackers, each.defenders)
        for each in defence.exceptions
        for attackers in range(each.fewest_attackers, each.most_attackers + 1)
    }
    assert not report.abridged
    assert defence_report(Game(odds), defence).abridged
