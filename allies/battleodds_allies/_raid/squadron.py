"""One side's aircraft in a raid: the dice that they throw, and the hits that they take."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from .._arrays import Chances, Counts, Indices, distinct
from .._request.forces import Piece, Pieces
from .._rulesets.model import UnitType


class Squadron:
    """A *force* is a row of counts, with a column for each of `pieces`.

    Each kind has a column for every number of hits, the last for its wrecks, so a hit moves an
    aircraft one column to the right.
    """

    def __init__(self, force: Pieces, order: Sequence[UnitType]) -> None:
        self.pieces = [Piece(unit, hits) for unit in order for hits in range(unit.hit_points + 1)]
        self.start: Counts = np.array([[force.get(piece, 0) for piece in self.pieces]], np.int64)
        self._hits_left = np.array([unit.hit_points - hits for unit, hits in self.pieces], np.int64)
        self.hit_points = int(self.start[0] @ self._hits_left)
        self.flying: list[int] = np.flatnonzero(self._hits_left).tolist()

    def after_hits(self, forces: Counts, hits: Counts | Indices) -> Counts:
        """Spare hits are taken first, and then aircraft are lost in order."""
        forces, left = forces.copy(), hits
        for column in sorted(self.flying, key=lambda column: bool(self._hits_left[column] == 1)):
            taken = np.minimum(left, forces[:, column])
            strike(forces, column, taken)
            left = left - taken
        return forces

    def totals(
        self, forces: Counts, throw: Callable[[UnitType], Chances], most: int
    ) -> tuple[Chances, Indices]:
        """The chances (row, total) of the sum of every aircraft's `throw`, and each force's row.

        A total above `most` counts as `most`.
        """
        throws = {column: throw(self.pieces[column].unit) for column in self.flying}
        columns = [column for column, chances in throws.items() if chances[0] < 1]
        different, rows = distinct(forces[:, columns])
        sums = [
            repeated(throws[column], int(counts.max()), most)
            for column, counts in zip(columns, different.T, strict=True)
        ]
        table = np.zeros((len(different), most + 1))
        for row, counts in zip(table, different.tolist(), strict=True):
            parts = [by_count[count] for by_count, count in zip(sums, counts, strict=True)]
            total = _capped(reduce(np.convolve, parts, np.ones(1)), most)
            row[: len(total)] = total
        return table, rows

    def ipc_lost(self, forces: Counts) -> Counts:
        costs = np.array([unit.cost for unit, _ in self.pieces], np.int64)
        lost: Counts = forces @ (costs * (self._hits_left == 0))
        return lost

    def mean_survivors(self, forces: Counts, chances: Chances) -> dict[str, float]:
        means = (chances @ forces).tolist()
        return {
            self.pieces[column].name: means[column]
            for column in self.flying
            if means[column] or self.start[0, column]
        }


def strike(forces: Counts, column: int, hits: Counts | Indices) -> None:
    """Hit so many of a column's aircraft in each force, in place."""
    forces[:, column] -= hits
    forces[:, column + 1] += hits


def repeated(throw: Chances, times: int, most: int) -> list[Chances]:
    """The chances of each total, capped at `most`, of none, one, … and `times` such throws."""
    sums = [np.ones(1)]
    for _ in range(times):
        sums.append(_capped(np.convolve(sums[-1], throw), most))
    return sums


def _capped(chances: Chances, most: int) -> Chances:
    return np.append(chances[:most], chances[most:].sum()) if len(chances) > most else chances
