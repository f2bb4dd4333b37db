"""Win chances, without any distribution of losses: each is one row times one diagonal."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..internal.risk.datasets import diagonal_start
from ._diagonals import Carried, Diagonals

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import NDArray

    from ._batches import Troops

    _Row = tuple[int, int, NDArray[np.float64]]

# A whole diagonal costs about as much as this many of its battles.
_BATTLES_PER_DIAGONAL = 60
# Arrays have a fixed cost, which is that of about so many single battles.
_FEW = 64
_MOST_LAID_OUT = 4_000_000
_CHUNK = 16_384


class WinChances:
    """Within the table `one` reads copies, as to `check` the file would add half to its time."""

    def __init__(self, diagonals: Diagonals, check: Callable[[], None]) -> None:
        self._diagonals, self._full_dice = diagonals, diagonals.full_dice
        full_dice = diagonals.full_dice
        self._small = full_dice.arrays.small_win_chances.copy()
        # Copied, because a single battle would notice the extra look-ups.
        self._per_roll, self._base = diagonals.per_roll, diagonals.base
        self._small_limit, self._table_limit = diagonals.stored, diagonals.reached
        self._check = check
        self._rows: list[_Row | None] = [None] * len(diagonals.rows)

        # Each last diagonal from most attackers to fewest, extended by sure wins and sure losses.
        self._margin = diagonals.widest
        last_diagonals = [self._stored(total) for total in range(self._base, self._small_limit)]
        self._ramps = [
            np.concatenate((np.ones(self._margin), diagonal[::-1], np.zeros(self._margin)))
            for diagonal in last_diagonals
        ]
        self._steps = [np.diff(diagonal, prepend=0.0) for diagonal in last_diagonals]

    def _stored(self, total: int) -> NDArray[np.float64]:
        return self._small[diagonal_start(total) : diagonal_start(total + 1)]

    def one(self, attackers: int, defenders: int) -> float:
        total = attackers + defenders
        if total < self._small_limit:
            return self._small.item(diagonal_start(total) + attackers)
        rolls, diagonal = divmod(total - self._base, self._per_roll)
        if total >= self._table_limit:
            if not (attackers and defenders):
                return float(attackers > 0)
            self._check()
            return self._full_dice.gaussian.win_chance(attackers, rolls, diagonal)

        first_loss, width, row = self._rows[rolls] or self._copied(rolls)
        if attackers <= first_loss:
            return 0.0
        fewest_defenders = self._base + diagonal - attackers + first_loss
        if fewest_defenders + width <= 1:
            return 1.0
        start = self._margin + fewest_defenders
        chance = float(row.dot(self._ramps[diagonal][start : start + width]))
        return chance if chance < 1.0 else 1.0

    def _copied(self, rolls: int) -> _Row:
        self._check()
        first_loss, width, row = self._diagonals.rows[rolls]
        copy = self._rows[rolls] = first_loss, width, row.copy()
        return copy

    def many(self, attackers: Troops, defenders: Troops) -> NDArray[np.float64]:
        """`one` for flat arrays of equal length."""
        totals = attackers + defenders
        if totals.max(initial=0) < self._table_limit:
            return self._within_table(attackers, totals)
        chances = np.empty(attackers.size)
        within = totals < self._table_limit
        chances[within] = self._within_table(attackers[within], totals[within])
        for places, attacking, rolls, diagonal in self._diagonals.beyond(attackers, totals):
            chances[places] = self._full_dice.gaussian.win_chances(attacking, rolls, diagonal)
        chances[defenders == 0] = 1.0
        chances[attackers == 0] = 0.0
        return chances

    def _within_table(self, attackers: Troops, totals: Troops) -> NDArray[np.float64]:
        if totals.max(initial=0) < self._small_limit:
            return np.asarray(self._small[diagonal_start(totals) + attackers])
        if attackers.size <= _FEW:
            singles = map(self.one, attackers.tolist(), (totals - attackers).tolist())
            return np.fromiter(singles, np.float64, attackers.size)
        totals = totals.astype(np.intp, copy=False)
        present = np.flatnonzero(np.bincount(totals))
        fits = present.size * (self._margin + self._small_limit) <= _MOST_LAID_OUT
        if fits and attackers.size > _BATTLES_PER_DIAGONAL * present.size:
            return self._by_diagonals(attackers, totals, present)
        return self._by_rows(attackers, totals)

    @cached_property
    def _carried(self) -> Carried:
        return Carried(self._diagonals, lambda n, a: self._stored(n)[None, a.clip(0, n)])

    def _by_rows(self, attackers: Troops, totals: Troops) -> NDArray[np.float64]:
        rolls = np.maximum(totals - self._base, 0) // self._per_roll
        chances: NDArray[np.float64] = (attackers > self._full_dice.first_losses[rolls]).astype(
            np.float64
        )
        places, (found,) = self._carried.in_doubt(attackers, totals)
        chances[places] = np.minimum(found, 1.0)
        small = np.flatnonzero(totals < self._small_limit)
        chances[small] = self._small[diagonal_start(totals[small]) + attackers[small]]
        return chances

    def _by_diagonals(
        self, attackers: Troops, totals: Troops, present: NDArray[np.intp]
    ) -> NDArray[np.float64]:
        """Lay the diagonals that are `present` end to end, then look every battle up."""
        fewest, diagonals = zip(*map(self._diagonal, present.tolist()), strict=True)
        lengths = np.array([diagonal.size for diagonal in diagonals])
        starts, ends, origins = np.zeros((3, present[-1] + 1), np.intp)
        starts[present] = lengths.cumsum() - lengths
        ends[present] = starts[present] + lengths - 1
        origins[present] = starts[present] - fewest
        laid_out = np.concatenate(diagonals)

        chances = np.empty(attackers.size)
        for start in range(0, attackers.size, _CHUNK):
            chunk = slice(start, start + _CHUNK)
            total = totals[chunk]
            places = origins.take(total) + attackers[chunk].astype(np.intp, copy=False)
            np.maximum(places, starts.take(total), out=places)
            np.minimum(places, ends.take(total), out=places)
            np.minimum(laid_out.take(places), 1.0, out=chances[chunk])
        return chances

    def _diagonal(self, total: int) -> tuple[int, NDArray[np.float64]]:
        """The most attackers that cannot win, and the win chances from there up to certainty."""
        if total < self._small_limit:
            return 0, self._stored(total)
        rolls, diagonal = divmod(total - self._base, self._per_roll)
        first_loss, row = self._full_dice.arrays.row(rolls)
        chances = np.convolve(row, self._steps[diagonal]).cumsum()
        chances[-1] = 1.0
        return first_loss, chances
