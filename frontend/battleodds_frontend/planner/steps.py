"""A plan's attacks in few instructions: endings that are played alike, and attacks that are."""

import itertools
import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import battleodds_planner as planner


class Run(NamedTuple):
    """One instruction, for when the winner of a battle has from `first` to `last` troops left."""

    first: int
    last: int
    move_in: int
    """Above 0, the troops to move in. Otherwise all move in but minus this many."""
    sequels: tuple[int, ...]
    share: float


@dataclass
class Step:
    """Attacks that differ only in the defenders that they meet, or in nothing that matters."""

    source: str
    target: str
    defenders: set[int]
    wins: list[Run]
    defeats: list[Run]


def _winning_runs(attack: planner.Attack, step_of: Callable[[int], int]) -> Iterator[Run]:
    """Cover the moves that have a chance with few runs, each as long as it can be."""
    if len(attack.duty) == 1:  # all are alike, and there may be thousands
        won = attack.share - sum(defeat.share for defeat in attack.defeats)
        yield Run(1, len(attack.moves), 0, (), max(won, 0.0))
        return

    move_in, ahead, behind, chances, shares = (column.tolist() for column in attack.moves.columns)
    start = 0
    for (hopeful, *places), group in itertools.groupby(
        zip(map(bool, chances), ahead, behind, strict=True)
    ):
        end = start + len(list(group))
        sequels = tuple(step_of(place) for place in places if place is not None)
        survivors = range(start + 1, end + 1)
        moved = move_in[start:end] if sequels else list(survivors)
        for part, troops in _steady_parts(survivors, moved, places[1] is not None) * hopeful:
            yield Run(part[0], part[-1], troops, sequels, sum(shares[part[0] - 1 : part[-1]]))
        start = end


def _steady_parts(survivors: range, moved: list[int], is_fixed: bool) -> list[tuple[range, int]]:
    """Stretches in which equally many move in, or stay, each with its `Run.move_in`."""
    left = list(map(operator.sub, moved, survivors))
    parts, start = [], 0
    while start < len(moved):
        same_move, same_stay = _leading(moved, start), _leading(left, start)
        length = max(same_move, same_stay)
        is_fixed = same_move > same_stay if length > 1 else is_fixed  # a lone row is as the last
        parts.append((survivors[start : start + length], (moved if is_fixed else left)[start]))
        start += length
    return parts


def _losing_runs(attack: planner.Attack, step_of: Callable[[int], int]) -> Iterator[Run]:
    """The same for its defeats. Nobody moves in."""
    for (then, _), group in itertools.groupby(
        enumerate(attack.defeats), lambda each: (step_of(each[1].then), each[1].defenders - each[0])
    ):
        run = [defeat for _, defeat in group]
        yield Run(run[0].defenders, run[-1].defenders, 0, (then,), sum(d.share for d in run))


def _leading(numbers: list[int], start: int) -> int:
    """How many are equal from `start` on."""
    _, equal = next(itertools.groupby(itertools.islice(numbers, start, None)))
    return len(list(equal))


def merged(plan: planner.Plan) -> tuple[list[Step], list[int]]:
    """The steps of a plan, and the step that each of its attacks is part of."""
    steps: list[Step] = []
    numbers: dict[object, int] = {}

    @cache
    def step_of(place: int) -> int:
        attack = plan.attacks[place]
        wins, defeats = _joined(_winning_runs(attack, step_of)), list(_losing_runs(attack, step_of))
        if len({run.sequels for run in defeats}) == 1:  # however many are left
            defeats = [Run(0, 0, 0, defeats[0].sequels, sum(run.share for run in defeats))]
        orders = (tuple(run[:-1] for run in runs) for runs in (wins, defeats))
        number = numbers.setdefault((attack.source, attack.target, *orders), len(steps))
        if number == len(steps):
            steps.append(Step(attack.source, attack.target, {attack.defenders}, wins, defeats))
            return number
        step = steps[number]
        step.defenders.add(attack.defenders)
        step.wins, step.defeats = _added(step.wins, wins), _added(step.defeats, defeats)
        return number

    return steps, list(map(step_of, range(len(plan.attacks))))


def _joined(runs: Iterable[Run]) -> list[Run]:
    """Neighbours are one, if the attacks that they lead to have become one step."""
    joined: list[Run] = []
    for run in runs:
        if joined and joined[-1].last + 1 == run.first and joined[-1][2:4] == run[2:4]:
            joined[-1] = joined[-1]._replace(last=run.last, share=joined[-1].share + run.share)
        else:
            joined.append(run)
    return joined


def _added(runs: list[Run], others: list[Run]) -> list[Run]:
    pairs = zip(runs, others, strict=True)
    return [run._replace(share=run.share + other.share) for run, other in pairs]
