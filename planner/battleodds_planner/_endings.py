"""How many battles end, laid out as matrices.

An ending is its *margin*: the attackers left after a win, or minus the defenders left after a
defeat. Only the stretch of margins that can come about is held.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from battleodds import risk
from battleodds.internal.risk.legs import End, Leg, end_of

from ._positions import Chances, Counts

_BATTLES_AT_ONCE = 128
_MOST_LAID_OUT = 128
# With fewer attackers, it is quicker to fight each battle than to find out how many are ample.
_FEW_ATTACKERS = 64


class Endings(NamedTuple):
    """Some battles that differ in the troops of one side."""

    troops: Counts
    margins: Counts
    """Ascending, without gaps."""
    chances: Chances
    """By [troops, margin]."""


class Battles:
    """Those of one question, each fought once."""

    def __init__(self, balanced: bool | risk.Balance) -> None:
        self.balanced = balanced
        self.fought = self.chances_kept = 0
        self.end = cache(self._end)
        self._leg = cache(Leg)
        self._of_stacks = lru_cache(_MOST_LAID_OUT)(self._laid_out)

    def _end(self, odds: risk.Odds, attackers: int, defenders: int) -> End:
        if attackers > max(_FEW_ATTACKERS, 2 * defenders):
            end = self._leg(odds, defenders, self.balanced).end(attackers)
        else:
            end = end_of(odds.battle(attackers, defenders, self.balanced))
        self.fought += 1
        self.chances_kept += end.wins.size + end.holds.size
        return end

    def by_attackers(self, odds: risk.Odds, attackers: Counts, defenders: int) -> list[Endings]:
        """`attackers` ascend from 1 or more. Neighbours among them are laid out together."""
        return [
            self._of_stacks(odds, tuple(part.tolist()), defenders) for part in _parts(attackers)
        ]

    def _laid_out(self, odds: risk.Odds, attackers: tuple[int, ...], defenders: int) -> Endings:
        ends = [self.end(odds, stack, defenders) for stack in attackers]
        return _endings(np.array(attackers), ends)

    def by_defenders(self, odds: risk.Odds, attackers: int, defenders: Counts) -> Iterator[Endings]:
        """The same for one stack against each of several garrisons."""
        for part in _parts(defenders):
            yield _endings(part, [self.end(odds, attackers, each) for each in part.tolist()])


def _parts(troops: Counts) -> list[Counts]:
    if not troops.size or troops[0] // _BATTLES_AT_ONCE == troops[-1] // _BATTLES_AT_ONCE:
        return [troops][: troops.size]
    return np.split(troops, np.flatnonzero(np.diff(troops // _BATTLES_AT_ONCE)) + 1)


def _endings(troops: Counts, ends: Sequence[End]) -> Endings:
    runs = [(row, end.fewest_victors, end.wins) for row, end in enumerate(ends)]
    runs += [(row, 1 - end.holding.stop, end.holds[::-1]) for row, end in enumerate(ends)]
    runs = [run for run in runs if run[2].size]
    least = min(first for _, first, _ in runs)
    margins = np.arange(least, max(first + run.size for _, first, run in runs))
    chances = np.zeros((troops.size, margins.size))
    for row, first, run in runs:
        chances[row, first - least : first - least + run.size] = run
    return Endings(troops, margins, chances)
