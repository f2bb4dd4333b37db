"""The positions in which an attacker has a choice, as a player sees them on the board."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..._arrays import Chances, Counts, Indices, Mask, add_up, distinct
from ..._combat.army import Army
from ..._combat.matchup import LEAST_RULED
from ...engine import StateChances


class BoardForces:
    """The different forces that some `rows` of an army have in the battle."""

    def __init__(self, army: Army, rows: Indices) -> None:
        self._pieces = army.pieces
        used, places = np.unique(rows, return_inverse=True)
        self._counts, force_of_used = distinct(army.roster.piece_counts(army.in_battle[used]))
        self.of_rows: Indices = force_of_used[places]
        self.units: Counts = self._counts.sum(axis=1)
        self.ipc: Counts = self._counts @ np.array([unit.cost for unit, _ in self._pieces])
        is_as_good = [
            [mine.unit is other.unit and mine.damage <= other.damage for other in self._pieces]
            for mine in self._pieces
        ]
        self.strength: Counts = self._counts @ np.array(is_as_good, np.int64)
        """(force, piece): an undamaged unit also counts as each damaged one."""

    def __len__(self) -> int:
        return len(self._counts)

    def named(self, force: int) -> dict[str, int]:
        counts = self._counts[force].tolist()
        return {piece.name: n for piece, n in zip(self._pieces, counts, strict=True) if n}

    def containing(self, forces: Indices) -> Mask:
        """(one of `forces`, force): whether the second has at least the first."""
        return np.asarray((self.strength >= self.strength[forces, None]).all(axis=2))

    def within(self, forces: Indices) -> Mask:
        """(one of `forces`, force): whether the second has at most the first."""
        return np.asarray((self.strength <= self.strength[forces, None]).all(axis=2))


class Positions(NamedTuple):
    """The attacker retreats with force `leaving[i]` from `feared[i]`, with `chances[i]`.

    It presses on wherever `pressed[attacking force, defending force]`. Between them, these are all
    the positions that a player who follows the rules is at all likely to meet.
    """

    attackers: BoardForces
    defenders: BoardForces
    leaving: Indices
    feared: Indices
    chances: Chances
    pressed: Mask


def positions(
    attackers: Army, defenders: Army, departures: StateChances, pressed: Indices
) -> Positions | None:
    """`pressed` are the states that the attacker fights on from. None if it never retreats."""
    is_likely = departures.chances > LEAST_RULED
    if not (count := int(is_likely.sum())):
        return None
    rows, columns = np.divmod(pressed, len(defenders.counts))
    attacking = BoardForces(attackers, np.append(departures.rows[is_likely], rows))
    defending = BoardForces(defenders, np.append(departures.columns[is_likely], columns))
    is_pressed = np.zeros((len(attacking), len(defending)), np.bool_)
    is_pressed[attacking.of_rows[count:], defending.of_rows[count:]] = True
    pairs = attacking.of_rows[:count] * len(defending) + defending.of_rows[:count]
    pairs, places = np.unique(pairs, return_inverse=True)
    leaving, feared = np.divmod(pairs, len(defending))
    chances = add_up(places, departures.chances[is_likely])
    return Positions(attacking, defending, leaving, feared, chances, is_pressed)
