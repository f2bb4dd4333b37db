"""A plan's attacks in few instructions: endings that are played alike, and attacks that are."""

import itertools
from collections.abc import Callable, Iterator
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


def winning_runs(attack: planner.Attack, step_of: Callable[[int], int] = int) -> Iterator[Run]:
    """Cover the moves that have a chance with few runs, each as long as it can be."""
    if len(attack.duty) == 1:  # all are alike, and there may be thousands
        won = attack.share - sum(defeat.share for defeat in attack.defeats)
        yield Run(1, len(attack.moves), 0, (), max(won, 0.0))
        return

    @cache
    def sequels(*places: int | None) -> tuple[int, ...]:
        return tuple(step_of(place) for place in places if place is not None)

    for (hopeful, then), group in itertools.groupby(
        attack.moves, lambda move: (move.chance > 0, sequels(move.ahead, move.behind))
    ):
        moves, start = list(group) if hopeful else [], 0
        is_fixed = bool(moves) and moves[0].behind is not None
        moved = [move.move_in if then else move.survivors for move in moves]
        staying = [move.survivors - troops for move, troops in zip(moves, moved, strict=True)]
        while start < len(moves):
            same_move, same_stay = _leading(moved, start), _leading(staying, start)
            run = moves[start : start + max(same_move, same_stay)]
            is_fixed = (
                same_move > same_stay if len(run) > 1 else is_fixed
            )  # a lone row is as the last
            move_in = moved[start] if is_fixed and then else -staying[start]
            yield Run(run[0].survivors, run[-1].survivors, move_in, then, sum(m.share for m in run))
            start += len(run)


def losing_runs(attack: planner.Attack, step_of: Callable[[int], int] = int) -> Iterator[Run]:
    """The same for its defeats. Nobody moves in."""
    for (then, _), group in itertools.groupby(
        enumerate(attack.defeats), lambda each: (step_of(each[1].then), each[1].defenders - each[0])
    ):
        run = [defeat for _, defeat in group]
        yield Run(run[0].defenders, run[-1].defenders, 0, (then,), sum(d.share for d in run))


def _leading(numbers: list[int], start: int) -> int:
    """How many are equal from `start` on."""
    others = (place for place in range(start, len(numbers)) if numbers[place] != numbers[start])
    return next(others, len(numbers)) - start


def merged(plan: planner.Plan) -> tuple[list[Step], list[int]]:
    """The steps of a plan, and the step that each of its attacks is part of."""
    steps: list[Step] = []
    numbers: dict[object, int] = {}

    @cache
    def step_of(place: int) -> int:
        attack = plan.attacks[place]
        wins, defeats = list(winning_runs(attack, step_of)), list(losing_runs(attack, step_of))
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


def _added(runs: list[Run], others: list[Run]) -> list[Run]:
    pairs = zip(runs, others, strict=True)
    return [run._replace(share=run.share + other.share) for run, other in pairs]
