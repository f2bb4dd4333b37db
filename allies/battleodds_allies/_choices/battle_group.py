"""Battles that share their rules of combat, put in the terms of the sweeps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Counts, Indices, Mask
from .._combat.army import Army
from .._combat.matchup import rosters_for
from .._combat.rules import Combat
from .._request.setting import Forces, Setting
from ..engine import Side
from .loss_lines import Forest, Starts, after_opening, grow, is_fought_in_lines

# Together these bound the memory of a sweep: its starts, their states, and their forces' counts.
_MOST_STARTS = 12_000
_MOST_STATES = 3_000_000
_MOST_COUNTS = 2_500_000


class Remnants(NamedTuple):
    """All that one side's forces can be reduced to, and which of those each starts as."""

    forest: Forest
    ipc: Counts
    has_land_unit: Mask
    starts: Indices

    @classmethod
    def joined(cls, parts: Sequence[Remnants]) -> Remnants:
        forests, ipcs, land_units, starts = zip(*parts, strict=True)
        lengths, after_hits, tables = zip(*forests, strict=True)
        *firsts, forces = np.cumsum([0, *map(len, lengths)])
        hits = np.zeros((max(map(len, tables)), forces))
        for first, table in zip(firsts, tables, strict=True):
            hits[: len(table), first : first + table.shape[1]] = table

        def renumbered(numbers: Sequence[Indices]) -> Indices:
            return np.concatenate(list(map(np.add, numbers, firsts)))

        forest = Forest(np.concatenate(lengths), renumbered(after_hits), hits)
        return cls(forest, np.concatenate(ipcs), np.concatenate(land_units), renumbered(starts))


class BattleGroup:
    """Battles of one setting. Each side has a unit in at least one of them."""

    def __init__(self, setting: Setting, attackers: Forces, defenders: Forces) -> None:
        self._forces = attackers, defenders
        attack = setting.attack(dict.fromkeys(attackers.pieces, 1))
        self._rosters = rosters_for(
            attack, *([piece.unit for piece in forces.pieces] for forces in self._forces)
        )
        self._combat = Combat(attack, self._rosters)
        self.battles = len(attackers.counts)
        self.longest = max(int(forces.hit_points().max()) for forces in self._forces)
        counts = (self.longest + 1) * max(len(roster.columns) for roster in self._rosters)
        self.most_starts = 1 + min(
            _MOST_STARTS, _MOST_STATES // self.longest**2, _MOST_COUNTS // counts
        )

    @classmethod
    def if_suited(
        cls, setting: Setting, attackers: Forces, defenders: Forces
    ) -> BattleGroup | None:
        """The group, unless these battles need the ordinary solver."""
        if not setting.is_only_combat:
            return None
        group = cls(setting, attackers, defenders)
        return group if is_fought_in_lines(group._combat) else None

    def ipc(self, side: Side) -> Counts:
        """What that side starts each battle with."""
        pieces, counts = self._forces[side]
        return counts @ np.array([piece.unit.cost for piece in pieces], np.int64)

    def starts(self) -> Iterator[Starts]:
        """The ways in which the battles start, in parts that are small enough to sweep."""
        attackers, defenders = map(self._slots, Side)
        certain = Starts(np.arange(self.battles), attackers, defenders, np.ones(self.battles))
        return after_opening(self._combat, certain, self.most_starts)

    def remnants(self, side: Side, starts: Counts) -> Remnants:
        forest, forces, numbers = grow(self._combat, side, starts, self.longest)
        army = Army(self._rosters[side], forces)
        return Remnants(forest, army.ipc, army.has_land_unit, numbers)

    def _slots(self, side: Side) -> Counts:
        roster, (pieces, counts) = self._rosters[side], self._forces[side]
        every_piece = np.zeros((len(counts), len(roster.pieces)), np.int64)
        every_piece[:, [roster.pieces.index(piece) for piece in pieces]] = counts
        return roster.forces(every_piece)
