"""A conquest's work is judged before the search, and refused if it is too much."""

import itertools
import random
import string
from contextlib import suppress

import pytest

import battleodds_planner as planner
from battleodds import InputError
from battleodds_planner._conquest import placing, search, work
from battleodds_planner._conquest.duties import DONE
from battleodds_planner._conquest.narrowing import alone
from battleodds_planner._conquest.question import checked_question
from battleodds_planner._endings import Battles

from .tools import refused

HONEYCOMB = [
    (f"{row} {column}", f"{row + down} {column + right}")
    for row, column in itertools.product(range(6), repeat=2)
    for down, right in ((0, 1), (1, 0), (1, 1))
]
CLASSIC = sorted({name for border in planner.CLASSIC_BORDERS for name in border})


def judged(odds, targets, borders, place):
    """With a stack on every territory next door, which is the most work."""
    near = {name for border in borders if set(border) & set(targets) for name in border}
    stacks, targets = dict.fromkeys(sorted(near - set(targets)), 0), dict.fromkeys(targets, 3)
    begun = search.Search(
        checked_question(odds, stacks, targets, borders, place, None, False), Battles(False)
    )
    return begun, placing.Placing(begun)


@pytest.mark.parametrize(("targets", "troops"), [(14, 300), (16, 30)])
def test_targets_that_all_touch_are_refused_before_the_search(odds, targets, troops):
    names = string.ascii_lowercase[: targets + 1]
    question = {"a": troops}, dict.fromkeys(names[1:], 5), itertools.combinations(names, 2)
    message = refused("borders", planner.conquest, odds, *question, progress=pytest.fail)
    assert "times the time that is allowed; plan for fewer targets" in message


def test_too_much_memory_is_refused():
    half = work.Work(steps=1, chances=planner.limits.MOST_CONQUEST_CHANCES * 0.6)
    assert "1.2 times the memory" in refused("borders", work.refuse_too_much, half + half)


@pytest.mark.parametrize(
    ("targets", "borders"),
    [
        ([f"{row} {column}" for row in range(1, 5) for column in range(1, 5)], HONEYCOMB),
        (CLASSIC[::2][:16], planner.CLASSIC_BORDERS),
    ],
)
def test_a_real_map_is_within_the_limits_at_their_largest(odds, targets, borders):
    parts = [part.work() for part in judged(odds, targets, borders, 300)]
    assert sum(part.steps for part in parts) < planner.limits.MOST_CONQUEST_STEPS
    assert sum(part.chances for part in parts) < planner.limits.MOST_CONQUEST_CHANCES


def test_the_estimate_is_near_the_work_that_is_done(odds, monkeypatch):
    monkeypatch.setattr(work, "_STEPS_PER_SUBSET", 0)
    begun, teams = judged(odds, planner.CLASSIC_CONTINENTS["Asia"], planner.CLASSIC_BORDERS, 9)
    monkeypatch.setattr(search, "work_to_fight", lambda *_: work.Work(0, 0))
    for module, part, do, kept in (
        (search, begun, begun.solve, lambda ways: (ways.first != DONE) & (ways.second != DONE)),
        (placing, teams, teams.best_orders, lambda ways: slice(None)),
    ):
        splits = []
        monkeypatch.setattr(
            module,
            "raise_to_best",
            lambda _, ways, *tables, seen=splits, kept=kept: seen.extend(ways.whole[kept(ways)]),
        )
        do(lambda share: None)
        divisions = sum(troops + 1 for troops in range(9 + 1))
        assert part.work().steps == pytest.approx(len(splits) * divisions, rel=0.3)


def chance_alone(question):
    return alone(question, Battles(False), lambda share: None).win_chance


def test_skipping_duties_that_strand_the_later_stacks_loses_nothing(odds, monkeypatch):
    rng, questions = random.Random(3), []
    while len(questions) < 12:
        names = rng.sample(planner.CLASSIC_CONTINENTS["Asia"], 12)
        stacks, targets, through = (
            {name: rng.randint(1, most) for name in part}
            for part, most in ((names[:5], 6), (names[5:10], 3), (names[10:], 2))
        )
        with suppress(InputError):  # a target is out of reach
            question = checked_question(odds, stacks, targets, "classic", 6, through, False)
            questions.append((question, chance_alone(question)))
    monkeypatch.setattr(placing, "union", lambda sets: 2**7 - 1)  # as if all could reach all
    for question, chance in questions:
        assert 0 < chance == pytest.approx(chance_alone(question), abs=1e-15)
