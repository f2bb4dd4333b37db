"""Which sets of enemy territories can be the duty of which troops. Only the map matters here.

A set has a bit for each of the question's enemies. Each duty that can arise gets a row in the
search's table of chances, and two rows stand for all the rest.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._positions import Chances
from ..limits import MOST_TARGETS
from .question import Question

Sets: TypeAlias = NDArray[np.int32]
Rows: TypeAlias = NDArray[np.int32]
AnySets: TypeAlias = NDArray[np.signedinteger[Any]]

IMPOSSIBLE = 0  # some target is out of reach
DONE = 1  # there is no target in it
FIRST_ROW = 2

_SUBSETS_AT_ONCE = 2**18
_CHANCES_AT_ONCE = 2**19


class Duties(NamedTuple):
    """Those of the troops in one place."""

    sets: Sets
    """The duties that can arise. They have a target, and nothing that is out of reach."""
    rows: Rows
    """For every set, its row, once what is out of reach but need not be taken is dropped."""
    exact_rows: Rows
    """The same, but IMPOSSIBLE if anything would be dropped, so that each duty counts once."""


class Splits(NamedTuple):
    """Ways to divide some sets between two parties, as parallel arrays."""

    whole: NDArray[np.intp]
    """Which of the sets is divided. Ascending."""
    part: Sets
    """What the first party takes on."""
    first: Rows
    second: Rows

    def where(self, kept: NDArray[np.bool_]) -> "Splits":
        return Splits(self.whole[kept], self.part[kept], self.first[kept], self.second[kept])


class Region:
    """The enemy territories, and the borders between them."""

    def __init__(self, question: Question) -> None:
        enemies = question.enemies
        self.everything = 2 ** len(enemies) - 1
        self.targets = sum(enemy.is_target << i for i, enemy in enumerate(enemies))
        self._sets = np.arange(self.everything + 1, dtype=np.int32)
        self._beside = np.zeros(1, np.int32)  # for every set, the territories that touch it
        for enemy in enemies:
            self._beside = np.append(
                self._beside, self._beside | question.enemies_beside(enemy.name)
            )
        self._reached = lru_cache(2)(self._reached_from)

    def duties(self, beside: int, others_beside: int, first_row: int, within: int = 0) -> Duties:
        """Those of troops that border the set `beside`, and stand `within` the region if taken.

        All else is left to stacks that border the set `others_beside`.
        """
        reached = self._reached(beside)
        reached_around = self._reached(others_beside)[::-1]  # without passing through each set
        # Troops must get here, and others to the other targets, without crossing this duty.
        owed = self.targets & ~self._sets | within
        is_exact = reached == self._sets
        arises = is_exact & (self._sets & self.targets > 0) & (owed & ~reached_around == 0)
        sets = self._sets[arises]

        exact_rows = np.full_like(self._sets, IMPOSSIBLE)
        exact_rows[sets] = first_row + np.arange(sets.size)
        exact_rows[0] = DONE
        rows = exact_rows[reached]
        rows[self._sets & self.targets == 0] = DONE
        rows[self._sets & ~reached & self.targets > 0] = IMPOSSIBLE
        return Duties(sets, rows, exact_rows)

    def _reached_from(self, beside: int) -> Sets:
        return self.reached(self._sets, beside)

    def reached(self, sets: AnySets, beside: AnySets | int) -> AnySets:
        """The part of each set that can be taken by starting with one of `beside`."""
        reached: AnySets = sets & beside
        while ((grown := reached | self._beside.take(reached) & sets) != reached).any():
            reached = grown
        return reached


class Holders:
    """The places to attack from: each enemy once taken, then each stack, and last `nobody`."""

    def __init__(self, question: Question) -> None:
        self.region = region = Region(question)
        self.names = [enemy.name for enemy in question.enemies] + list(question.stacks)
        self.nobody = len(self.names)
        beside = [*map(question.enemies_beside, self.names), 0]
        self.beside = np.array(beside)
        self.duties: list[Duties] = []
        rows, front = FIRST_ROW, union(beside[len(question.enemies) :])
        for holder, neighbours in enumerate(beside):
            within = 1 << holder & region.everything
            self.duties.append(region.duties(neighbours, front, rows, within))
            rows += self.duties[-1].sets.size
        self.rows = np.array([duties.rows for duties in self.duties])
        self.exact_rows = np.array([duties.exact_rows for duties in self.duties])
        self.sets = np.concatenate([np.zeros(FIRST_ROW, np.int32), *(d.sets for d in self.duties)])
        """The duty of each row."""


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def unsolved(rows: int, most_troops: int) -> Chances:
    """A table of chances by [row, troops], in which only the two fixed rows are filled in."""
    chances = np.zeros((rows, most_troops + 1))
    chances[DONE] = 1.0
    return chances


def batches(sets: AnySets, most_troops: int = 0) -> Iterator[NDArray[np.intp]]:
    """Places in `sets`, in groups of one size whose splits fit in memory."""
    sizes = np.bitwise_count(sets)
    for size in np.flatnonzero(np.bincount(sizes)).tolist():
        places = np.flatnonzero(sizes == size)
        step = min(_SUBSETS_AT_ONCE >> size, _CHANCES_AT_ONCE // (most_troops + 64))
        for start in range(0, places.size, step):
            yield places[start : start + step]


def subsets(sets: AnySets, largest: int = MOST_TARGETS) -> Sets:
    """By [set, subset], for sets of one size."""
    parts, rest = np.zeros((sets.size, 1), np.int32), sets[:, None].astype(np.int32)
    while rest.size and rest[0, 0]:
        lowest, has_room = rest & -rest, np.bitwise_count(parts[0]) < largest
        grown = (parts if has_room.all() else parts[:, has_room]) | lowest
        parts, rest = np.hstack((parts, grown)), rest ^ lowest
    return parts


def splits(sets: Sets, first: Duties, second_rows: Rows, second_of: NDArray[np.intp]) -> Splits:
    """Every division of sets of one size in which both parties can reach their part.

    For set `i`, the second party's rows are `second_rows[second_of[i]]`.
    """
    parts = subsets(sets)
    whole, place = np.nonzero(first.exact_rows.take(parts))
    part = parts[whole, place]
    second = second_rows[second_of[whole], sets[whole] ^ part]
    return Splits(whole, part, first.exact_rows[part], second).where(second != IMPOSSIBLE)
