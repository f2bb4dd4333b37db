"""One side's force in each of some battles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Chances, Counts, Indices, Mask
from .._parsing.forces import Piece, Pieces
from .._rulesets.model import UnitType
from ..engine import distinct


class ForceTable(NamedTuple):
    pieces: list[Piece]
    counts: Counts  # (battle, piece)

    @classmethod
    def of(cls, force: Pieces, battles: int = 1) -> ForceTable:
        """The same force in each."""
        counts = np.array([list(force.values())], np.int64)
        return cls(list(force), counts if battles == 1 else counts.repeat(battles, axis=0))

    @property
    def units(self) -> list[UnitType]:
        return [unit for unit, _ in self.pieces]

    def over(self, pieces: list[Piece]) -> Counts:
        """The counts, with a column for each of some `pieces` that include its own."""
        counts = np.zeros((len(self.counts), len(pieces)), np.int64)
        counts[:, [pieces.index(piece) for piece in self.pieces]] = self.counts
        return counts

    @classmethod
    def stacked(cls, tables: Sequence[ForceTable]) -> ForceTable:
        pieces = list(dict.fromkeys(piece for table in tables for piece in table.pieces))
        return cls(pieces, np.vstack([table.over(pieces) for table in tables]))

    def joined_by(self, force: Pieces, *, first: bool = False) -> ForceTable:
        """With the same units added to each, and named `first` or last."""
        pieces = list(dict.fromkeys([*force, *self.pieces] if first else [*self.pieces, *force]))
        return ForceTable(pieces, self.over(pieces) + ForceTable.of(force).over(pieces))

    def left_by(self, force: Pieces) -> ForceTable:
        """Without those units, as far as each has them: as damaged as they are, if it can."""
        counts = self.counts.copy()
        for piece, wanted in force.items():
            alike = [n for n, unit in enumerate(self.units) if unit.name == piece.unit.name]
            missing = np.full(len(counts), wanted, np.int64)
            for column in sorted(alike, key=lambda n: abs(self.pieces[n].damage - piece.damage)):
                gone = np.minimum(missing, counts[:, column])
                counts[:, column] -= gone
                missing -= gone
        return ForceTable(self.pieces, counts)

    def different(self, *, repaired: bool) -> tuple[ForceTable, Indices]:
        """The different forces, and the place of each among them.

        Every piece stays in the table, if only with counts of 0, so that it is in later results.
        """
        pieces, counts = self
        if repaired and pieces:
            becomes = [[piece == Piece(unit) for piece in pieces] for unit in self.units]
            counts = counts @ np.array(becomes, np.int64)
        different, places = distinct(counts)
        return ForceTable(pieces, different), places

    def part(self, battles: Indices | Mask | slice) -> ForceTable:
        """The forces of those battles, without the pieces that none of them has."""
        counts = self.counts[battles]
        present = np.flatnonzero(counts.any(axis=0))
        return ForceTable([self.pieces[place] for place in present], counts[:, present])

    def force(self, battle: int) -> Pieces:
        counts = self.counts[battle].tolist()
        return {piece: n for piece, n in zip(self.pieces, counts, strict=True) if n}

    def having(self, is_wanted: list[bool]) -> Mask:
        """Which forces have any of the pieces that are marked."""
        return self.counts @ np.array(is_wanted, np.int64) > 0

    def having_land_units(self) -> Mask:
        return self.having([unit.domain == "land" for unit, _ in self.pieces])

    def hit_points(self) -> Counts:
        each = [unit.hit_points - damage for unit, damage in self.pieces]
        return self.counts @ np.array(each, np.int64)

    def subsets(self) -> Chances:
        """How many forces each could be reduced to by losses of any choice, roughly."""
        lives = [unit.hit_points - damage for unit, damage in self.pieces]
        return np.asarray(np.prod(1 + self.counts * np.array(lives, np.float64), axis=1))

    def without_carrier(self) -> Counts:
        return np.maximum(self.decks_wanted(), 0)

    def decks_wanted(self) -> Counts:
        """How many more aircraft there are than the carriers hold. A damaged one holds none."""
        needs = [
            (unit.domain == "air") - (0 if damage else unit.carries) for unit, damage in self.pieces
        ]
        return self.counts @ np.array(needs, np.int64)


def scrambled_in(defence: Pieces, given: int | None) -> int:
    """The aircraft that need no carrier. Unless `given`, those that have none with nothing lost."""
    return int(ForceTable.of(defence).without_carrier()[0]) if given is None else given
