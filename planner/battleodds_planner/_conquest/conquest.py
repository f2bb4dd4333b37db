"""The call that plans a conquest, and planning on once its first attack is over."""

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from battleodds import InputError, risk
from battleodds.internal.checks import whole_number
from battleodds.internal.progress import Progress, checked_progress, stretch, unwatched

from .._endings import Battles
from ..limits import MOST_RELAY_STEPS, RELAY_STEPS, RELAY_STEPS_PER_TROOP
from .boards import Board
from .chart import Chart
from .narrowing import Narrowing, Opening, alone
from .plan import Plan
from .policy import NO_STEP, Policy, Step
from .question import Question, checked_question


class _Course(NamedTuple):
    """A plan before it is written out."""

    question: Question
    placement: dict[str, int]
    steps: list[Step]
    firsts: list[int]

    @property
    def stacks(self) -> dict[str, int]:
        """With the troops placed."""
        stacks = self.question.stacks
        return {name: troops + self.placement.get(name, 0) for name, troops in stacks.items()}


def conquest(
    odds: risk.Odds,
    stacks: Mapping[str, int],
    targets: Mapping[str, int | risk.Territory],
    borders: str | Iterable[Sequence[str]] = "classic",
    place: int = 0,
    through: Mapping[str, int | risk.Territory] | Collection[str] | None = None,
    balanced: bool | risk.Balance = False,
    *,
    progress: Progress | None = None,
) -> Plan:
    """The best plan for taking every one of `targets` in one turn.

    `stacks` gives the troops free to attack, and `place` more may be added to them first.
    `through` is territories that may be taken on the way but need not be: with their defenders, or
    as names from `targets`. `borders` is "classic" or pairs of names. `progress` is called with
    the share of the work done.

    Each battle is fought to its end. Stacks take turns, and each takes over what the last one left
    undone, so one can weaken a territory for another.

    >>> plan = conquest(risk.load(), {"Brazil": 10, "Egypt": 10}, {"North Africa": 15})
    >>> round(plan.win_chance, 4)
    0.8291
    >>> steps = [plan.attacks[step] for step in plan.main_line]
    >>> [(attack.source, attack.target, attack.defenders) for attack in steps]
    [('Brazil', 'North Africa', 15), ('Egypt', 'North Africa', 5)]
    """
    question = checked_question(odds, stacks, targets, borders, place, through, balanced)
    return _planned(question, checked_progress(progress))


def _planned(question: Question, progress: Progress) -> Plan:
    battles = Battles(question.balanced)
    opening = best_opening(question, battles, stretch(progress, 0, 0.85))
    course = _course(question, opening, stretch(progress, 0.85, 0.95))
    plan = _written_out(course, battles, opening.win_chance, opening.exhaustive)
    progress(1.0)
    return plan


def best_opening(
    question: Question, battles: Battles, progress: Progress, effort: float = 1.0
) -> Opening:
    """It keeps to a budget, times `effort`, but spends more rather than do without a relay."""
    steps = effort * (RELAY_STEPS + RELAY_STEPS_PER_TROOP * question.most_troops)
    plain = alone(question, battles, stretch(progress, 0, 0.3 if len(question.stacks) > 1 else 1))
    if plain.exhaustive:
        return plain
    narrowing = Narrowing(plain)
    narrowing.widen(steps, stretch(progress, 0.3, 0.7))
    narrowing.insist(effort * MOST_RELAY_STEPS / 4, stretch(progress, 0.7, 0.85))
    if narrowing.has_searched or not plain.win_chance:
        return narrowing.best

    fewer_borders = replace(question, board=_main_borders(question, battles, plain))
    thinned = Narrowing(alone(fewer_borders, battles, unwatched))
    thinned.widen(steps, stretch(progress, 0.85, 0.9))
    thinned.insist(effort * MOST_RELAY_STEPS, stretch(progress, 0.9, 1))
    best = max(plain, thinned.best, key=lambda opening: opening.win_chance)
    return best._replace(exhaustive=False, steps=narrowing.best.steps + thinned.best.steps)


def _main_borders(question: Question, battles: Battles, plain: Opening) -> Board:
    """The borders that stacks alone would likely cross, and those between their duties."""
    course = _course(question, plain, unwatched)
    chart = Chart(question, battles, course.stacks, course.steps, course.firsts)
    crossed = {
        frozenset((attack.source, attack.target))
        for attack in chart.attacks[: len(chart.main_line)]
    }
    owners = {name: first for first in course.firsts for name in course.steps[first].duty}
    names = [*question.stacks, *(enemy.name for enemy in question.enemies)]
    return Board(
        (one, other)
        for one, other in itertools.combinations(names, 2)
        if other in question.board.neighbours[one]
        and (frozenset((one, other)) in crossed or owners.get(one, one) != owners.get(other, other))
    )


def _course(question: Question, opening: Opening, progress: Progress) -> _Course:
    if not opening.win_chance:
        return _Course(question, opening.placement, [], [])
    policy = Policy(opening.search, opening.keys, opening.troops, progress)
    return _Course(question, opening.placement, policy.steps, policy.firsts)


def _written_out(
    course: _Course, battles: Battles, win_chance: float | None, exhaustive: bool
) -> Plan:
    """If the search has not given the `win_chance`, it is worked out from the steps."""
    question = course.question
    chart = Chart(question, battles, course.stacks, course.steps, course.firsts)
    return Plan(
        dict(question.stacks),
        {enemy.name: enemy.defenders for enemy in question.enemies if enemy.is_target},
        {enemy.name: enemy.defenders for enemy in question.enemies if not enemy.is_target},
        question.place,
        question.balanced,
        {enemy.name: enemy.odds.rules for enemy in question.enemies},
        chart.win_chance if win_chance is None else win_chance,
        dict.fromkeys(question.stacks, 0) | course.placement,
        chart.attacks,
        chart.first_attacks,
        chart.main_line,
        exhaustive,
        question.borders,
        partial(_after, course),
    )


def _after(
    course: _Course, attackers: int, defenders: int, move_in: int | None, progress: Progress | None
) -> Plan:
    """Plan afresh, as troops that have split can now help each other too."""
    progress = checked_progress(progress)
    question, sequels = _ended(course, attackers, defenders, move_in)
    battles = Battles(question.balanced)
    if not any(enemy.is_target for enemy in question.enemies):
        progress(1.0)
        return _written_out(_Course(question, {}, [], []), battles, 1.0, True)
    plan = _planned(question, progress)
    if plan.exhaustive or sequels is None:
        return plan
    # A narrowed search may miss what the last one found.
    firsts = [step for step in (*sequels, *course.firsts[1:]) if step != NO_STEP]
    going_on = _written_out(_Course(question, {}, course.steps, firsts), battles, None, False)
    return max(plan, going_on, key=lambda each: each.win_chance)


def _ended(
    course: _Course, attackers: int, defenders: int, move_in: int | None
) -> tuple[Question, list[int] | None]:
    """The board after the first attack, and the steps that the plan has for it, if it has any."""
    step, stacks = course.steps[course.firsts[0]], course.stacks
    enemies = {enemy.name: enemy for enemy in course.question.enemies}
    source, target = step.source, enemies[step.duty[0]]
    attackers = whole_number("attackers", attackers, 0, stacks[source])
    defenders = whole_number("defenders", defenders, 0, target.defenders)
    if not (attackers or defenders):
        raise InputError("attackers and defenders cannot both be 0: one side survives", "attackers")
    sequels = None
    if defenders:
        if move_in is not None:
            raise InputError(f"nobody can move in while {target.name} is held", "move_in")
        enemies[target.name] = target._replace(defenders=defenders)
        stacks[source] = attackers
        if not attackers:
            sequels = step.defeats.then[step.defeats.holding == defenders].tolist() or None
    else:
        planned, ahead, behind = (int(array[attackers - 1]) for array in step.wins[:3])
        least = min(attackers, target.odds.rules.attack_dice)
        moved = planned if move_in is None else whole_number("move_in", move_in, least, attackers)
        del enemies[target.name]
        stacks |= {source: attackers - moved, target.name: moved - 1}
        if step.wins.chances[attackers - 1] and moved == planned:
            sequels = [ahead, behind]
    return replace(course.question, stacks=stacks, enemies=list(enemies.values()), place=0), sequels
