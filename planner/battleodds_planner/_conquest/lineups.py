"""The stacks that are yet to move. Each line-up has a number, and 0 is the empty one."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from .._positions import Counts
from .duties import Holders, union
from .work import TooMuchWork

Lineup: TypeAlias = tuple[tuple[int, int], ...]  # each stack's holder and troops

LINEUP_BITS = 13


def lineup_of(holders: Holders, stacks: dict[str, int], placed: Sequence[int]) -> Lineup:
    """Where the order is fixed, the small stacks clear the way for the large."""
    sizes = [troops + more for troops, more in zip(stacks.values(), placed, strict=True)]
    lineup = zip(map(holders.names.index, stacks), sizes, strict=True)
    return tuple(sorted((stack for stack in lineup if stack[1]), key=lambda stack: stack[1]))


class Lineups:
    def __init__(self, holders: Holders) -> None:
        self._beside: list[int] = holders.beside.tolist()
        self._size = holders.region.everything.bit_length()
        self._numbers: dict[Lineup, int] = {(): 0}
        self._lineups: list[Lineup] = [()]
        self.sizes, self.beside = np.zeros((2, 2**LINEUP_BITS), np.int64)
        """By number: the stacks in it, and the enemies that they border."""
        self._touching = cache(self._those_touching)

    def number(self, lineup: Lineup) -> int:
        if lineup not in self._numbers:
            number = len(self._lineups)
            if number == self.sizes.size:
                raise TooMuchWork
            self._numbers[lineup] = number
            self._lineups.append(lineup)
            self.sizes[number] = len(lineup)
            self.beside[number] = union(self._beside[holder] for holder, _ in lineup)
        return self._numbers[lineup]

    def touching(self, numbers: Counts, sets: Counts) -> Counts:
        """Each line-up without the stacks that border none of a set of enemies."""
        pairs = numbers << self._size | sets & self.beside.take(numbers)
        pairs, inverse = np.unique(pairs, return_inverse=True)
        return np.array(list(map(self._touching, pairs.tolist())))[inverse]

    def _those_touching(self, pair: int) -> int:
        number, enemies = divmod(pair, 1 << self._size)
        lineup = self._lineups[number]
        return self.number(tuple(stack for stack in lineup if self._beside[stack[0]] & enemies))

    def next_stacks(self, number: int, in_any_order: bool) -> list[tuple[int, int, int]]:
        """The holder and troops of each stack that may move next, and the line-up after it."""
        lineup = self._lineups[number]
        return [
            (*stack, self.number(lineup[:place] + lineup[place + 1 :]))
            for place, stack in enumerate(lineup if in_any_order else lineup[:1])
        ]
