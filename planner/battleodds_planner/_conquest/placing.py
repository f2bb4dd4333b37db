"""Sharing the targets and the new troops among stacks that each act alone."""

import itertools
from typing import NamedTuple

import numpy as np

from battleodds.internal.progress import Progress, stretch

from .._positions import Chances
from .duties import DONE, FIRST_ROW, Duties, Sets, Splits, batches, splits, union, unsolved
from .search import Search
from .sharing import Ways, best_shares, raise_to_best, shared
from .work import Work, steps_to_split


class Order(NamedTuple):
    """What one stack is given."""

    holder: int
    duty: int
    placed: int


class _Party(NamedTuple):
    """One stack, or several together."""

    duties: Duties
    chances: Chances  # by [row of a duty, troops placed]


class Placing:
    """The stacks that border an enemy join a *team* one by one."""

    def __init__(self, search: Search) -> None:
        self._search, self._place = search, search.question.place
        first_stack = len(search.question.enemies)
        self._troops = {
            holder: troops
            for holder, troops in enumerate(search.question.stacks.values(), first_stack)
            if search.holders.beside[holder]
        }
        self._holders = list(self._troops)
        beside = [search.holders.beside.item(holder) for holder in self._holders]
        self._teams = [
            search.holders.region.duties(union(beside[:size]), union(beside[size:]), FIRST_ROW)
            for size in range(len(beside))
        ]
        """The duties of the first 0, 1, 2, … stacks together."""
        self._steps = [self._steps_to_join(size) for size in range(2, len(self._teams))]

    def work(self) -> Work:
        """About what `best_orders` takes."""
        rows = sum(team.sets.size for team in self._teams[2:])
        return Work(sum(self._steps), rows * (self._place + 1))

    def _steps_to_join(self, size: int) -> float:
        others, sets = self._teams[size - 1], self._teams[size].sets
        stack = self._search.holders.duties[self._holders[size - 1]]
        return steps_to_split(
            sets, lambda at: _splits(sets[at], stack, others).whole.size, self._place
        )

    def best_orders(self, progress: Progress) -> tuple[float, list[Order]]:
        """The chance of the whole conquest and each stack's orders, once the search is solved."""
        search = self._search
        stacks = [
            _Party(search.holders.duties[holder], search.chances[:, troops:][:, : self._place + 1])
            for holder, troops in self._troops.items()
        ]
        nobody = _team(self._teams[0], self._place)
        nobody.chances[DONE, 1:] = 0.0  # every troop must be placed
        teams = [nobody, stacks[0]][: len(stacks)]
        shares = np.cumsum([0, *self._steps]) / (sum(self._steps) or 1)
        for size, (start, end) in enumerate(itertools.pairwise(shares.tolist()), 2):
            team = _team(self._teams[size], self._place)
            teams.append(_joined(team, stacks[size - 1], teams[-1], stretch(progress, start, end)))

        orders, chances = [], []
        duty, troops = search.holders.region.everything, self._place
        for holder, stack, team in reversed(list(zip(self._holders, stacks, teams, strict=True))):
            chance, part_taken, placed = _best_split(stack, team, duty, troops)
            orders.append(Order(holder, part_taken, placed))
            chances.append(chance)
            duty, troops = duty ^ part_taken, troops - placed
        return chances[0], orders[::-1]


def _team(duties: Duties, place: int) -> _Party:
    return _Party(duties, unsolved(FIRST_ROW + duties.sets.size, place))


def _joined(team: _Party, stack: _Party, others: _Party, progress: Progress) -> _Party:
    """Fill in the chances of a `team` made of a `stack` and some `others`."""
    sets, done = team.duties.sets, 0
    for batch in batches(sets):
        best = np.zeros((batch.size, team.chances.shape[1]))
        ways = _splits(sets[batch], stack.duties, others.duties)
        raise_to_best(
            best, Ways(ways.whole, ways.first, ways.second), stack.chances, others.chances
        )
        team.chances[FIRST_ROW + batch] = best
        done += batch.size
        progress(done / sets.size)
    return team


def _best_split(stack: _Party, others: _Party, duty: int, troops: int) -> tuple[float, int, int]:
    """The chance of a duty, and the part of it and of the troops that go to `stack`."""
    ways = _splits(np.array([duty], np.int32), stack.duties, others.duties)
    first, second = stack.chances[ways.first], others.chances[ways.second]
    # Of equals, take what would be best with one troop fewer, and so on: it has the most to spare.
    chances = shared(first[:, : troops + 1], second[:, : troops + 1])
    way = np.lexsort(chances.T)[-1]
    placed = best_shares(first[[way]], second[[way]], np.array([troops])).item()
    return chances.item(way, troops), ways.part.item(way), placed


def _splits(sets: Sets, stack: Duties, others: Duties) -> Splits:
    return splits(sets, stack, others.rows[None], np.zeros(sets.size, np.intp))
