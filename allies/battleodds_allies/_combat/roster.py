"""One side's units as columns for the engine."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Counts
from .._request.forces import Piece, Pieces
from .._rulesets.model import UnitType
from ..engine import Unit


class Slot(NamedTuple):
    """A column. It counts the units of a type that have at least `level` hit points left.

    So a hit always takes one from a column, and level 1 counts the units that are alive.
    """

    unit: UnitType
    level: int = 1
    kept: bool = False  # the one land unit that is saved for last
    submerged: bool = False

    @property
    def in_battle(self) -> bool:
        return self.unit.takes_hits and not self.submerged

    def as_column(self) -> Unit:
        name = f"{self.unit.name} {self.level}{' kept' * self.kept}{' submerged' * self.submerged}"
        return Unit(name, int(self.in_battle))


class Roster:
    """The slots of some types of unit, in the order in which they take hits."""

    def __init__(
        self,
        units: Iterable[UnitType],
        order: Sequence[str],
        *,
        keep_land_unit: bool = False,
        submerge: bool = False,
    ) -> None:
        self.types = sorted(set(units), key=lambda unit: (unit.lost_last, order.index(unit.name)))
        slots = [
            Slot(unit, level) for unit in self.types for level in range(unit.hit_points, 0, -1)
        ]
        on_land = [unit for unit in self.types if unit.domain == "land"]
        if keep_land_unit and on_land:
            slots.append(Slot(on_land[-1], kept=True))
        slots.sort(key=lambda slot: (slot.unit.lost_last, slot.level == 1, slot.kept))

        self.divers = [
            place
            for place, slot in enumerate(slots)
            if submerge and slot.in_battle and slot.unit.submerges
        ]
        """The slots that submerge. Each has a twin, and the twins are the last columns."""
        self.slots = slots + [slots[place]._replace(submerged=True) for place in self.divers]
        self.columns = tuple(slot.as_column() for slot in self.slots)

        self.pieces = [Piece(unit, hits) for unit in self.types for hits in range(unit.hit_points)]
        self._to_pieces = np.array(
            [[_share(slot, piece) for piece in self.pieces] for slot in self.slots], np.int64
        )
        self._to_fighting = np.array(
            [
                [slot.in_battle and slot.level == 1 and slot.unit is unit for unit in self.types]
                for slot in self.slots
            ],
            np.int64,
        )

    def force(self, pieces: Pieces) -> Counts:
        """Some pieces as a row of slots."""
        row = np.zeros(len(self.slots), np.int64)
        for place, slot in enumerate(self.slots):
            if slot.kept and not slot.submerged:
                row[place] = 1
                row[self.slots.index(slot._replace(kept=False))] -= 1
            elif not slot.submerged:
                row[place] += sum(
                    count
                    for (unit, damage), count in pieces.items()
                    if unit is slot.unit and unit.hit_points - damage >= slot.level
                )
        return row

    def piece_counts(self, forces: Counts) -> Counts:
        """(force, piece): what is alive, submerged or not."""
        return forces @ self._to_pieces

    def fighting(self, forces: Counts) -> dict[UnitType, Counts]:
        """How many units of each type each force has in the battle."""
        return dict(zip(self.types, (forces @ self._to_fighting).T, strict=True))

    def total(self, forces: Counts, weight: Callable[[Slot], int]) -> Counts:
        """The sum of a weight over the living units of each force."""
        weights = [weight(slot) if slot.level == 1 else 0 for slot in self.slots]
        return forces @ np.array(weights, np.int64)

    def alive(self, forces: Counts, types: Collection[UnitType]) -> Counts:
        """How many units of those types each force has."""
        return self.total(forces, lambda slot: slot.unit in types)

    def submerged(self, forces: Counts, diving: Counts) -> Counts:
        """The forces after those marked `diving` have submerged."""
        moved = forces[:, self.divers] * (diving > 0)[:, None]
        forces = forces.copy()
        forces[:, self.divers] -= moved
        forces[:, -len(self.divers) :] += moved
        return forces


def _share(slot: Slot, piece: Piece) -> int:
    """Units with exactly n hit points are those with at least n, less those with more."""
    left = piece.unit.hit_points - piece.damage
    return (slot.level == left) - (slot.level == left + 1) if slot.unit is piece.unit else 0
