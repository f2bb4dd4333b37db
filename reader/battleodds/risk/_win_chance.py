"""Win chances, without any distribution of losses.

A battle of `total` troops lies on a diagonal. Full-dice rolls carry it down to one of the last
stored diagonals, so its win chance is one dot product. docs/risk-method.md says why.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..internal.risk.datasets import diagonal_start

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._full_dice import FullDice

# A whole diagonal costs about as much as this many single battles.
_BATTLES_PER_DIAGONAL = 10
_CHUNK = 16_384


class WinChances:
    def __init__(self, small: NDArray[np.float64], full_dice: FullDice) -> None:
        self._small = small
        self._full_dice = full_dice
        self._per_roll = full_dice.per_roll
        self._small_limit = full_dice.arrays.diagonals
        self._base = self._small_limit - self._per_roll
        self._table_limit = self._base + self._per_roll * (full_dice.depth + 1)

        # Plain lists, because indexing an array costs as much as the dot product itself.
        chances = full_dice.chances
        self._rows = [
            (first, width, chances[start : start + width].dot)
            for first, width, start in zip(
                full_dice.first_losses.tolist(),
                full_dice.widths.tolist(),
                full_dice.starts.tolist(),
                strict=True,
            )
        ]
        # Each last diagonal from most attackers to fewest, extended by sure wins and sure losses.
        self._margin = int(full_dice.widths.max())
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
            return self._full_dice.gaussian.win_chance(attackers, rolls, diagonal)

        first_loss, width, dot = self._rows[rolls]
        if attackers <= first_loss:
            return 0.0
        fewest_defenders = self._base + diagonal - attackers + first_loss
        if fewest_defenders + width <= 1:
            return 1.0
        start = self._margin + fewest_defenders
        chance = float(dot(self._ramps[diagonal][start : start + width]))
        return chance if chance < 1.0 else 1.0

    def many(
        self, attackers: NDArray[np.int64], defenders: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        """`one` for flat arrays of equal length."""
        totals = attackers + defenders
        if totals.max(initial=0) < self._table_limit:
            return self._within_table(attackers, totals)
        chances = (attackers > 0).astype(np.float64)
        within = totals < self._table_limit
        chances[within] = self._within_table(attackers[within], totals[within])
        beyond = np.flatnonzero(~within & (attackers > 0) & (defenders > 0))
        for start in range(0, beyond.size, _CHUNK):
            chunk = beyond[start : start + _CHUNK]
            chances[chunk] = self._beyond_table(attackers[chunk], totals[chunk])
        return chances

    def _within_table(
        self, attackers: NDArray[np.int64], totals: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        totals = totals.astype(np.intp, copy=False)
        present = np.flatnonzero(np.bincount(totals))
        if attackers.size <= _BATTLES_PER_DIAGONAL * present.size:
            singles = map(self.one, attackers.tolist(), (totals - attackers).tolist())
            return np.fromiter(singles, np.float64, attackers.size)

        # Lay the diagonals that occur end to end, then look every battle up.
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

    def _beyond_table(
        self, attackers: NDArray[np.int64], totals: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        rolls, diagonals = np.divmod(totals - self._base, self._per_roll)
        chances = np.empty(attackers.size)
        for diagonal in range(self._per_roll):
            chosen = diagonals == diagonal
            chances[chosen] = self._full_dice.gaussian.win_chances(
                attackers[chosen].astype(np.float64), rolls[chosen].astype(np.float64), diagonal
            )
        return chances
