"""Carrying what is known on the last stored diagonals up to larger battles, many at a time.

A *diagonal* is all the battles with one total of troops. Rolls of full dice take a large battle
down to one of the last stored ones, so its answer is a row of the table times that diagonal.
docs/risk-method.md says why.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._batches import Troops
    from ._finish import Chances
    from ._full_dice import FullDice

# Few enough numbers for the temporaries to stay in the processor's cache.
_NUMBERS_AT_ONCE = 30_000
_SERIES_AT_ONCE = 16_384


class Diagonals:
    """Totals below `stored` are looked up. Rows serve those below `reached`; series, the rest."""

    def __init__(self, full_dice: FullDice) -> None:
        self.full_dice = full_dice
        self.per_roll = full_dice.per_roll
        self.stored = full_dice.arrays.diagonals
        self.base = self.stored - self.per_roll  # the first of the last diagonals
        self.reached = self.base + self.per_roll * (full_dice.depth + 1)
        self.widest = int(full_dice.widths.max())
        # Plain lists, because indexing an array costs as much as a single battle's dot product.
        places = full_dice.first_losses, full_dice.widths, full_dice.starts
        self.rows = [
            (first, width, full_dice.chances[start : start + width])
            for first, width, start in zip(*(each.tolist() for each in places), strict=True)
        ]

    def descent(self, totals: Troops) -> tuple[Troops, Troops]:
        """The rolls that lead to a last diagonal, and which of them it is."""
        return np.divmod(totals - self.base, self.per_roll)

    @cached_property
    def padded_rows(self) -> Chances:
        """[rolls, loss − first loss]: the table's rows, filled with zeros to one width."""
        full_dice = self.full_dice
        rows = np.zeros((full_dice.depth + 1, self.widest))
        for rolls, (start, width) in enumerate(
            zip(full_dice.starts, full_dice.widths, strict=True)
        ):
            rows[rolls, :width] = full_dice.chances[start : start + width]
        return rows

    def beyond(
        self, attackers: Troops, totals: Troops
    ) -> Iterator[tuple[NDArray[np.intp], Chances, Chances, int]]:
        """The places of battles past the table in groups, with their attackers, rolls, diagonal."""
        past = np.flatnonzero(totals >= self.reached)
        for start in range(0, past.size, _SERIES_AT_ONCE):
            part = past[start : start + _SERIES_AT_ONCE]
            rolls, diagonals = self.descent(totals[part])
            for diagonal in range(self.per_roll):
                chosen = diagonals == diagonal
                places = part[chosen]
                yield places, attackers[places].astype(float), rolls[chosen].astype(float), diagonal


class Carried:
    """Some functions on the last diagonals, which run straight `reach` troops past either end."""

    def __init__(
        self, diagonals: Diagonals, values: Callable[[int, Troops], Chances], reach: int = 0
    ) -> None:
        """`values(total, attackers)` is by [function, attackers], however many or few they are."""
        self._diagonals, self._reach = diagonals, reach
        margin = reach + diagonals.widest
        self._top = diagonals.stored + margin
        descending = np.arange(self._top, -margin - 1, -1)
        totals = range(diagonals.base, diagonals.stored)
        self._length = descending.size
        self._laid_out = np.hstack([values(total, descending) for total in totals])
        self._windows = sliding_window_view(self._laid_out, diagonals.widest, axis=1)

    def one(self, attackers: int, total: int) -> list[float] | None:
        """The values of a battle that the rows reach, or None as for `in_doubt`."""
        diagonals = self._diagonals
        rolls, diagonal = divmod(total - diagonals.base, diagonals.per_roll)
        first_loss, width, row = diagonals.rows[rolls]
        most_left = attackers - first_loss
        if not -self._reach < most_left < diagonals.base + diagonal + self._reach + width - 1:
            return None
        start = diagonal * self._length + self._top - most_left
        values: list[float] = self._laid_out[:, start : start + width].dot(row).tolist()
        return values

    def in_doubt(self, attackers: Troops, totals: Troops) -> tuple[NDArray[np.intp], Chances]:
        """The places of the battles that the rows reach, and their values by [function, place].

        It leaves out those whose whole row falls where the functions run straight.
        """
        diagonals, full_dice = self._diagonals, self._diagonals.full_dice
        places = np.flatnonzero((totals >= diagonals.stored) & (totals < diagonals.reached))
        rolls, diagonal = diagonals.descent(totals[places])
        most_left = attackers[places] - full_dice.first_losses[rolls]
        fewest_left = most_left - full_dice.widths[rolls] + 1
        doubtful = (most_left > -self._reach) & (
            fewest_left < diagonals.base + diagonal + self._reach
        )

        # In order of rolls, neighbours have rows of much the same width.
        order = np.flatnonzero(doubtful)
        order = order[rolls[order].astype(np.int16).argsort(kind="stable")]
        rolls = rolls[order]
        starts = diagonal[order] * self._length + self._top - most_left[order]
        values = np.empty((len(self._windows), order.size))
        step = _NUMBERS_AT_ONCE // diagonals.widest + 1
        firsts = range(0, order.size, step)
        widths = np.maximum.reduceat(full_dice.widths[rolls], firsts).tolist() if firsts else []
        for first, width in zip(firsts, widths, strict=True):
            part = slice(first, first + step)
            rows = diagonals.padded_rows[rolls[part], :width]
            for windows, found in zip(self._windows, values, strict=True):
                np.vecdot(rows, windows[starts[part], :width], out=found[part])
        return places[order], values
