"""One phase of a battle, in which both sides fire at once.

A battle's state is a matrix of chances, with a row for each force of the attacker and a column for
each force of the defender.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ._arrays import Chances, Indices, Mask, either
from ._casualties import Casualties
from ._forces import Forces
from ._progress import Progress
from ._throws import Throws

# With so few columns it is quicker to use them all, and keep the matrices, than to choose.
FEW_COLUMNS = 56
_MOST_KEPT_ROWS = 1_000


class Exchange(NamedTuple):
    """The fire between one row and some columns, whose two results are independent."""

    row: int
    columns: Indices
    attackers: Indices
    attacker_moves: Chances  # (column, place in `attackers`)
    defenders: slice
    defender_moves: Chances  # (column, place in `defenders`)
    trimmed: Chances  # (column,)

    def push(self, chances: Chances, state: Chances) -> float:
        """Add what becomes of the columns' `chances` to `state`. Gives the chance trimmed."""
        moved = (self.attacker_moves.T * chances) @ self.defender_moves
        state[self.attackers, self.defenders] += moved
        return float(chances @ self.trimmed)

    def pull(self, worth: Chances) -> Chances:
        """The mean `worth` of the state that each column leads to."""
        by_defender = self.attacker_moves @ worth[self.attackers, self.defenders]
        return np.asarray(np.einsum("ij,ij->i", by_defender, self.defender_moves))

    @property
    def can_stay(self) -> bool:
        """Whether the attacker may come through unhurt."""
        return bool(self.attackers[0] == self.row)

    def stays(self) -> Chances:
        """(column, column): the chance of that move with the attacker unhurt."""
        if not self.can_stay:
            return np.zeros((len(self.columns), len(self.columns)))
        among_columns: Chances = self.defender_moves.take(self.columns - self.defenders.start, 1)
        among_columns *= self.attacker_moves[:, :1]
        return among_columns


class Fire:
    """A phase, tabulated for all the forces that can meet in it."""

    def __init__(
        self,
        phase: str,
        forces: tuple[Forces, Forces],
        prune: float,
        progress: Progress,
        *,
        once: bool = False,
    ) -> None:
        attackers, defenders = forces
        self._attack = Throws(phase, attackers, defenders)
        self._defence = Throws(phase, defenders, attackers)
        self._on_defender = Casualties(self._attack, prune, progress, once=once)
        self._on_attacker = Casualties(self._defence, prune, progress, once=once)
        self.remnants = self._on_attacker.remnants, self._on_defender.remnants
        self._once = once
        is_small = len(defenders) <= FEW_COLUMNS and len(attackers) <= _MOST_KEPT_ROWS
        self._every_column = np.arange(len(defenders)) if is_small else None
        self._kept: dict[int, Exchange | None] = {}

    def threats(self) -> Mask:
        """(row, column): whether either side can harm the other."""
        return self._attack.threats() | self._defence.threats().T

    def columns(self, likely: Mask) -> Indices:
        """The columns to work on: the `likely` ones at least."""
        return likely.nonzero()[0] if self._every_column is None else self._every_column

    def exchange(self, row: int, columns: Indices) -> Exchange | None:
        """The fire between a row and some columns, or None if that leaves them as they are."""
        if self._every_column is None:
            return self._exchange(row, columns)
        if row not in self._kept:
            self._kept[row] = self._exchange(row, columns)
        return self._kept[row]

    def _exchange(self, row: int, columns: Indices) -> Exchange | None:
        attack = self._attack.handful[:, row][self._attack.view[columns]]
        defence = self._defence.handful[self._defence.view[row]][columns]
        if not (self._once or attack.any() or defence.any()):
            return None
        attackers, attacker_moves, first = self._on_attacker.of_one_target(row, defence)
        defenders, defender_moves, second = self._on_defender.of_many_targets(columns, attack)
        trimmed = either(first, second)
        return Exchange(row, columns, attackers, attacker_moves, defenders, defender_moves, trimmed)
