"""One side's units as columns for the engine."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from .._arrays import Counts
from .._limits import MOST_UNITS
from .._parsing.forces import OrderEntry, Piece
from .._rulesets.model import UnitType
from ..engine import Unit
from .force_table import ForceTable
from .queue import Place, Slot, queue


class Roster:
    """The slots of some types of unit. A force is a row with a count for each.

    First come the slots in the battle, in the order in which they take hits. Types that may
    `submerge`, or be `withdrawn` from a landing, have further slots for when they have left.
    Those that are `remembered` have further slots for their counts at the last recount.
    """

    def __init__(
        self,
        units: Iterable[UnitType],
        order: Sequence[OrderEntry],
        *,
        keep_land_unit: bool = False,
        submerge: bool = False,
        withdrawn: Iterable[UnitType] = (),
        remembered: Collection[UnitType] = (),
    ) -> None:
        self.slots = queue(list(units), order, keep_land_unit)
        self.types = list({s.unit.name: s.unit for s in self.slots if s.level == 1}.values())
        self.divers = [u for u in self.types if submerge and u.submerges and u.takes_hits]
        leavers: dict[Place, Iterable[UnitType]] = {
            "submerged": self.divers,
            "withdrawn": withdrawn,
        }
        self.slots += [
            Slot(unit, level + 1, place=place)
            for place, leaving in leavers.items()
            for unit in leaving
            for level in range(unit.hit_points)
        ]
        copied = [n for n, s in enumerate(self.slots) if s.in_battle and s.unit in remembered]
        self._copied, self._memory = np.array(copied, np.intp), slice(len(self.slots), None)
        self.slots += [Slot(self.slots[column].unit, 0, place="remembered") for column in copied]
        self.can_withdraw = any(slot.place == "withdrawn" for slot in self.slots)
        self.columns = tuple(
            Unit(f"{slot.unit.name} {column}", int(slot.in_battle))
            for column, slot in enumerate(self.slots)
        )
        self.pieces = [Piece(unit, hits) for unit in self.types for hits in range(unit.hit_points)]
        self._places = {
            unit.name: place for place, (unit, hits) in enumerate(self.pieces) if not hits
        }
        # Most often there is a slot for each type and no more, so that nothing needs translating.
        self._is_plain = len(self.slots) == len(self.types)
        self._all_fight = all(unit.takes_hits for unit in self.types)

    def forces(self, table: ForceTable) -> Counts:
        """Rows of slots. Each force gets its own queue."""
        counts = np.zeros((len(table.counts), len(self.pieces)), np.int64)
        places = [self._places[unit.name] + damage for unit, damage in table.pieces]
        counts.T[np.array(places, np.intp)] = table.counts.T
        if self._is_plain:
            return counts
        forces = np.zeros((len(counts), len(self.slots)), np.int64)
        left = {(unit.name, level): n for (unit, level), n in self._at_least(counts).items()}
        for column, slot in enumerate(self.slots):
            if slot.place == "battle" and not slot.kept:
                taken = remaining = left[slot.unit.name, slot.level]
                if slot.entry:
                    taken = np.clip(remaining - slot.entry.spared, 0, slot.entry.number)
                forces[:, column] = taken
                left[slot.unit.name, slot.level] = remaining - taken
        self._keep_last_land_unit(forces)
        return self.recounted(forces)

    def recounted(self, forces: Counts, like: Counts | None = None) -> Counts:
        """The forces, remembering their own counts or those of another.

        The engine takes what is out of the fight to mount up, so the memory holds what is missing.
        """
        if len(self._copied):
            forces = forces.copy()
            forces[:, self._memory] = (
                MOST_UNITS - (forces if like is None else like)[:, self._copied]
            )
        return forces

    def as_remembered(self, forces: Counts) -> Counts:
        earlier = forces.copy()
        earlier[:, self._copied] = MOST_UNITS - forces[:, self._memory]
        return earlier

    def _at_least(self, counts: Counts) -> dict[tuple[UnitType, int], Counts]:
        """How many units of each type have each number of hit points, or more."""
        totals: dict[tuple[UnitType, int], Counts] = {}
        for (unit, damage), count in zip(self.pieces, counts.T, strict=True):
            level = unit.hit_points - damage
            totals[unit, level] = totals[unit, level + 1] + count if damage else count
        return totals

    def _keep_last_land_unit(self, forces: Counts) -> None:
        """Move it, in place, to its type's slot for the unit kept, if there are such slots."""
        kept = {slot.unit.name: column for column, slot in enumerate(self.slots) if slot.kept}
        wanted = np.ones(len(forces), np.int64)
        for column, slot in reversed(list(enumerate(self.slots))) if kept else ():
            if slot.unit.name in kept and slot.level == 1 and slot.in_battle and not slot.kept:
                moved = np.minimum(wanted, forces[:, column])
                forces[:, column] -= moved
                forces[:, kept[slot.unit.name]] += moved
                wanted -= moved

    def piece_counts(self, forces: Counts) -> Counts:
        """(force, piece): what is alive, in the battle or not."""
        return forces if self._is_plain else forces @ self._to_pieces

    @cached_property
    def _to_pieces(self) -> Counts:
        return np.array([[_share(s, piece) for piece in self.pieces] for s in self.slots], np.int64)

    @cached_property
    def facts(self) -> Counts:
        """(piece, its cost and whether it takes hits)"""
        facts = [(unit.cost, unit.takes_hits) for unit, _ in self.pieces]
        return np.array(facts, np.int64).reshape(-1, 2)

    def fighting(self, forces: Counts) -> Counts:
        """(force, type): the units in the battle."""
        return forces if self._is_plain and self._all_fight else forces @ self._to_fighting

    @cached_property
    def _to_fighting(self) -> Counts:
        counted = [s.unit if s.level == 1 and s.in_battle else None for s in self.slots]
        return np.array([[each is unit for unit in self.types] for each in counted], np.int64)

    def total(self, forces: Counts, weight: Callable[[Slot], int]) -> Counts:
        """The sum of a weight over the living units of each force."""
        weights = [weight(slot) if slot.level == 1 else 0 for slot in self.slots]
        return np.asarray(forces.dot(np.array(weights, np.int64)))

    def landed(self, forces: Counts, overland: Mapping[str, int]) -> dict[int, Counts]:
        """By their places among the types, those of some kinds that did not come `overland`.

        Within a kind, the units that came by sea are the first to be lost.
        """
        return {
            place: np.maximum(self.count(forces, [unit]) - overland[unit.name], 0)
            for place, unit in enumerate(self.types)
            if unit.name in overland
        }

    def count(self, forces: Counts, types: Collection[UnitType]) -> Counts:
        """The living units of some types, in the battle or not."""
        return self.total(forces, lambda slot: slot.unit in types)

    def submerged(self, forces: Counts, diving: Counts) -> Counts:
        """The forces after those marked `diving` have submerged."""
        return self._moved(forces, "submerged", lambda slot: forces.sum(axis=1) * (diving > 0))

    def withdrawn(self, forces: Counts, free: Mapping[Piece, int]) -> Counts:
        """The forces after what is left of the pieces `free` to retreat has done so, if not yet."""
        has_stayed = self.total(forces, lambda slot: slot.place == "withdrawn") == 0
        at_least = self._at_least(np.array([[free.get(piece, 0) for piece in self.pieces]]))
        left = self._moved(forces, "withdrawn", lambda s: at_least[s.unit, s.level] * has_stayed)
        return self.recounted(left)

    def _moved(self, forces: Counts, place: Place, most: Callable[[Slot], Counts]) -> Counts:
        """Fill each slot of a `place` with up to `most` units, from the end of the queue."""
        forces = forces.copy()
        for target, slot in enumerate(self.slots):
            if slot.place == place:
                wanted = most(slot)
                for source, other in reversed(list(enumerate(self.slots))):
                    if other.in_battle and other.unit is slot.unit and other.level == slot.level:
                        moved = np.minimum(wanted, forces[:, source])
                        forces[:, source] -= moved
                        forces[:, target] += moved
                        wanted = wanted - moved
        return forces


def _share(slot: Slot, piece: Piece) -> int:
    """Units with exactly n hit points are those with at least n, less those with more."""
    left = piece.unit.hit_points - piece.damage
    return (slot.level == left) - (slot.level == left + 1) if slot.unit is piece.unit else 0
