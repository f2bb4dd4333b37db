"""The engine's forces, read back as units."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from .._arrays import Chances, Counts, Mask
from .._parsing.forces import Piece
from .force_table import ForceTable
from .roster import Roster


class ForceFacts:
    """Facts about each of some `forces` (force, slot) of one side.

    If aircraft need carriers, `scrambled` of them have another place to land. The others that are
    left without one are *stranded*, and with `stranded_lost` they count as destroyed.
    """

    def __init__(
        self,
        roster: Roster,
        forces: Counts,
        scrambled: int | None = None,
        *,
        stranded_lost: bool = False,
    ) -> None:
        self.roster, self.forces, self._scrambled = roster, forces, scrambled
        self.pieces: list[Piece] = roster.pieces
        self.counts = self.alive = roster.piece_counts(forces)
        """(force, piece); `alive` has any stranded aircraft too."""
        if stranded_lost:
            self.counts = self.lasting
        self.ipc, units = self.counts.dot(roster.facts).T
        self.is_alive: Mask = units > 0

    @cached_property
    def in_battle(self) -> Counts:
        """(force, slot)"""
        return self.forces * np.array([slot.in_battle for slot in self.roster.slots], np.int64)

    @cached_property
    def staying(self) -> Counts:
        """(force, piece): what is alive and has not withdrawn from a landing."""
        stays = np.array([slot.place != "withdrawn" for slot in self.roster.slots], np.int64)
        return self.roster.piece_counts(self.forces * stays)

    @cached_property
    def units_in_battle(self) -> Counts:
        return self.roster.total(self.forces, lambda slot: slot.in_battle)

    @cached_property
    def aircraft_in_battle(self) -> Counts:
        return self.roster.total(self.forces, lambda s: s.in_battle and s.unit.domain == "air")

    @cached_property
    def aircraft(self) -> Counts:
        return self.roster.total(self.forces, lambda slot: slot.unit.domain == "air")

    @cached_property
    def has_land_unit(self) -> Mask:
        """Whether a unit is there that can capture."""
        ashore = self.roster.total(
            self.forces, lambda slot: slot.unit.domain == "land" and slot.place != "withdrawn"
        )
        return ashore > 0

    @cached_property
    def has_surface_ship(self) -> Mask:
        return self.roster.total(self.forces, lambda slot: slot.unit.is_surface_ship) > 0

    @cached_property
    def has_retreated(self) -> Mask:
        """Whether, in a landing, some units have left the others to fight on."""
        return self.roster.total(self.forces, lambda slot: slot.place == "withdrawn") > 0

    @cached_property
    def lasting(self) -> Counts:
        """(force, piece): without the stranded aircraft, taken in the order of loss."""
        if self._scrambled is None:
            return self.alive
        without_carrier = ForceTable(self.pieces, self.alive).without_carrier()
        counts, stranded = self.alive.copy(), np.maximum(without_carrier - self._scrambled, 0)
        for unit in self.roster.types:
            for damage in reversed(range(unit.hit_points)) if unit.domain == "air" else ():
                column = counts[:, self.pieces.index(Piece(unit, damage))]
                lost = np.minimum(column, stranded)
                column -= lost
                stranded -= lost
        return counts

    def mean(self, chances: Chances) -> dict[str, float]:
        """The mean number of each piece, given the chance of each force."""
        means = (chances @ self.counts).tolist()
        return {piece.name: mean for piece, mean in zip(self.pieces, means, strict=True)}
