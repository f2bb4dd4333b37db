"""An enemy who needs any one territory. Its first win ends the matter, so each stack attacks once.

The chance of holding is worked out for a whole box of garrisons at a time, in an array with an axis
for each holding. Stacks that share no holding, directly or through others, are separate *fronts*.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from typing import NamedTuple

import numpy as np

from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds.internal.risk.legs import success

from .._conquest.duties import union
from .._conquest.question import Question
from .._conquest.work import STEPS_PER_BATTLE, TooMuchWork
from .._endings import Battles
from .._positions import Chances, Counts
from .._shares import every_share, share_count
from ..limits import MOST_FORTIFY_STEPS

_STEPS_PER_ATTACK = 60_000
_STEPS_PER_CHANCE = 25
_MOST_CHANCES = 2 * 10**8

Waiting = tuple[tuple[int, int], ...]  # the stacks that are yet to attack, each with its troops


class _Front(NamedTuple):
    holdings: list[int]
    troops: list[int]
    beside: list[list[int]]
    """For each stack, the places in `holdings` that it borders."""


class Breach:
    def __init__(self, question: Question) -> None:
        self._question, self._battles = question, Battles(question.balanced)
        self._fronts = list(_fronts(question))
        self._defenders = np.array([enemy.defenders for enemy in question.enemies])
        self._matrix = lru_cache(256)(self._holding_matrix)
        self.steps = 0.0

    def hold_chance(
        self, placement: Counts, progress: Progress, effort: float = 1.0
    ) -> tuple[float, bool]:
        """With less `effort`, each front's share of the enemy's new troops goes on one stack."""
        try:
            self._work(placement[None], MOST_FORTIFY_STEPS, True)  # which is needed in the end
        except TooMuchWork:
            raise InputError(
                "these stacks can attack in so many ways that weighing one placement would take "
                "too long; ask about one front at a time, or with fewer stacks or enemy_place",
                "stacks",
            ) from None
        return self.hold_chances(placement[None], math.inf, progress, effort == 1).item(), True

    def hold_chances(
        self, placements: Counts, most_steps: float, progress: Progress, spreads: bool = True
    ) -> Chances:
        attacks, steps = self._work(placements, most_steps, spreads)
        self.steps += steps
        garrisons, place = self._defenders + placements, self._question.place
        low, high = garrisons.min(axis=0), garrisons.max(axis=0)
        made = itertools.count()

        total = np.ones((len(placements), place + 1))  # by the enemy's new troops so far
        for front in self._fronts:
            box = low[front.holdings], high[front.holdings]
            hold = self._holding(front, *box, lambda: progress(min(next(made) / attacks, 1)))
            at = tuple((garrisons[:, front.holdings] - box[0]).T)
            worst = np.ones_like(total)
            for placed in self._enemy_placements(len(front.troops), spreads).tolist():
                chances = hold(tuple(enumerate(np.add(front.troops, placed).tolist())))
                chances = np.broadcast_to(chances, box[1] - box[0] + 1)[at]
                np.minimum(worst[:, sum(placed)], chances, out=worst[:, sum(placed)])
            total = np.array(
                [(total[:, : n + 1] * worst[:, n::-1]).min(axis=1) for n in range(place + 1)]
            ).T
        return total[:, place]

    def _enemy_placements(self, stacks: int, spreads: bool) -> Counts:
        """Those on one front. It gets all the new troops, unless there is another."""
        place, is_only = self._question.place, len(self._fronts) == 1
        if spreads:
            return every_share(place, stacks if is_only else stacks + 1)[:, :stacks]
        shares = [place] if is_only else range(place + 1)
        return np.vstack([share * np.eye(stacks, dtype=np.int64) for share in shares])

    def _holding(
        self, front: _Front, low: Counts, high: Counts, report: Callable[[], object]
    ) -> Callable[[Waiting], Chances]:
        """The chance of holding against some stacks, by the defenders in each holding.

        An axis ends at `high`. It has one entry if none of these stacks can attack there.
        """

        @cache
        def hold(waiting: Waiting) -> Chances:
            sizes = _axes(front, [stack for stack, _ in waiting], low, high)
            chances = [np.ones((1,) * len(sizes))]
            for place, (stack, troops) in enumerate(waiting):
                later = hold(waiting[:place] + waiting[place + 1 :])
                for axis in front.beside[stack]:
                    report()
                    kept = (
                        slice(None if i == axis else -size, None) for i, size in enumerate(sizes)
                    )
                    after = np.moveaxis(later[tuple(kept)], axis, -1)
                    holds, falls = self._matrix(
                        front.holdings[axis], troops, high.item(axis), sizes[axis]
                    )
                    if after.shape[-1] == 1:
                        holds = holds.sum(axis=0, keepdims=True)
                    before = success(after @ holds, (1 - after) @ holds + falls)
                    chances.append(np.moveaxis(before, -1, axis))
            return reduce(np.minimum, chances)

        return hold

    def _holding_matrix(
        self, holding: int, troops: int, most: int, count: int
    ) -> tuple[Chances, Chances]:
        """For the `count` garrisons up to `most`: the chances by [defenders left - 1, garrison].

        The second array has those that none is left.
        """
        garrisons = np.arange(most - count + 1, most + 1)
        holds, falls = np.zeros((most, count)), np.zeros(count)
        if not troops:
            holds[garrisons - 1, np.arange(count)] = 1.0
            return holds, falls
        odds = self._question.enemies[holding].odds
        for before, margins, chances in self._battles.by_defenders(odds, troops, garrisons):
            columns = before - garrisons[0]
            holds[-margins[margins < 0, None] - 1, columns] = chances[:, margins < 0].T
            falls[columns] = chances[:, margins > 0].sum(axis=1)
        return holds, falls

    def _work(self, placements: Counts, most: float, spreads: bool) -> tuple[int, float]:
        """The attacks to weigh, and about the steps that they take: at the `most` so many."""
        garrisons = self._defenders + placements
        low, high = garrisons.min(axis=0), garrisons.max(axis=0)
        parts = [
            self._work_at(front, low[front.holdings], high[front.holdings], most, spreads)
            for front in self._fronts
        ]
        steps = sum(steps for _, steps in parts)
        steps += 3 * len(placements) * len(parts) * (self._question.place + 1) ** 2
        if steps > most:
            raise TooMuchWork
        return sum(attacks for attacks, _ in parts), steps

    def _work_at(
        self, front: _Front, low: Counts, high: Counts, most: float, spreads: bool
    ) -> tuple[int, float]:
        place, stacks = self._question.place, range(len(front.troops))
        if 2 ** len(stacks) * len(stacks) * _STEPS_PER_ATTACK > 2 * most:
            raise TooMuchWork
        attacks, steps, kept = 0, 0.0, 0
        for count in range(1, len(stacks) + 1):
            shares = 1 if len(self._fronts) == 1 else place
            variants = share_count(place, count + 1) if spreads else 1 + count * min(shares, place)
            for waiting in itertools.combinations(stacks, count):
                sizes = _axes(front, waiting, low, high)
                axes = [axis for stack in waiting for axis in front.beside[stack]]
                each = sum(_STEPS_PER_CHANCE + high.item(axis) / 4 for axis in axes)
                attacks += variants * len(axes)
                steps += variants * (len(axes) * _STEPS_PER_ATTACK + math.prod(sizes) * each)
                kept += variants * math.prod(sizes)
        for stack, beside in enumerate(front.beside):
            sizes = _axes(front, [stack], low, high)
            steps += (place + 1) * sum(sizes[axis] for axis in beside) * STEPS_PER_BATTLE
            kept += (place + 1) * sum(sizes[axis] * high.item(axis) for axis in beside)
        return attacks, steps if kept <= _MOST_CHANCES else math.inf


def _axes(front: _Front, waiting: Sequence[int], low: Counts, high: Counts) -> list[int]:
    """How many garrisons each holding may have, as far as the stacks `waiting` can tell."""
    sizes = [1] * len(front.holdings)
    for axis in {axis for stack in waiting for axis in front.beside[stack]}:
        beside = (stack for stack, axes in enumerate(front.beside) if axis in axes)
        is_wounded = any(stack not in waiting for stack in beside)
        sizes[axis] = high.item(axis) - (0 if is_wounded else low.item(axis) - 1)
    return sizes


def _fronts(question: Question) -> Iterator[_Front]:
    groups: dict[int, list[str]] = {}  # the stacks of each front, by the set of its holdings
    for name, troops in question.stacks.items():
        if (beside := question.enemies_beside(name)) and troops + question.place:
            joined = [holdings for holdings in groups if holdings & beside]
            stacks = [stack for holdings in joined for stack in groups.pop(holdings)]
            groups[union([beside, *joined])] = [*stacks, name]
    for members, stacks in groups.items():
        holdings = [place for place in range(members.bit_length()) if members >> place & 1]
        yield _Front(
            holdings,
            [question.stacks[name] for name in stacks],
            [
                [axis for axis, place in enumerate(holdings) if each >> place & 1]
                for each in map(question.enemies_beside, stacks)
            ],
        )
