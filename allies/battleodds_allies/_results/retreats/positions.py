"""The positions in which an attacker has a choice, as a player sees them on the board."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..._arrays import Chances, Counts, Indices, Mask, add_up
from ..._combat.facts import ForceFacts
from ...engine import States, distinct

# A retreat rule covers states likelier than this. Nearer to `prune`, their futures are cut short.
LEAST_RULED = 1e-9


class BoardForces:
    """The different forces that some `rows` of a side have in the battle."""

    def __init__(self, side: ForceFacts, rows: Indices) -> None:
        self._pieces = side.pieces
        used, places = np.unique(rows, return_inverse=True)
        self._counts, force_of_used = distinct(side.roster.piece_counts(side.in_battle[used]))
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


def positions(attackers: ForceFacts, defenders: ForceFacts, decisions: States) -> Positions | None:
    """None if the attacker never retreats."""
    departures = decisions.part(decisions.left)
    if not (count := len(departures.chances)):
        return None
    # Once a part has left a landing, the rest has no choice.
    pressed = decisions.part(~decisions.left & ~attackers.has_retreated[decisions.attackers])
    attacking = BoardForces(attackers, np.append(departures.attackers, pressed.attackers))
    defending = BoardForces(defenders, np.append(departures.defenders, pressed.defenders))
    is_pressed = np.zeros((len(attacking), len(defending)), np.bool_)
    is_pressed[attacking.of_rows[count:], defending.of_rows[count:]] = True
    pairs = attacking.of_rows[:count] * len(defending) + defending.of_rows[:count]
    pairs, places = np.unique(pairs, return_inverse=True)
    leaving, feared = np.divmod(pairs, len(defending))
    chances = add_up(places, departures.chances)
    return Positions(attacking, defending, leaving, feared, chances, is_pressed)
