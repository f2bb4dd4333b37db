"""Where a phase leads from some states. In each, the two sides' losses are independent."""

from __future__ import annotations

from typing import Protocol

import numpy as np

from .._arrays import Chances, Indices, add_up, either, runs
from ._phase_table import PhaseTable

# With more pairs of scores than this in the mean state, a matrix product is quicker than a list.
_MOST_LISTED = 100


class Transitions(Protocol):
    stays: Chances
    """The chance that each state is left as it is."""

    def push(self, chances: Chances, after: Chances) -> None:
        """Add what becomes of the states' `chances` to `after`, in place."""

    def pull(self, values: Chances) -> Chances:
        """(measure, state): the mean of `values[measure]` over the states that each leads to."""


def transitions(phase: PhaseTable, states: Indices) -> tuple[Transitions, Chances]:
    """The transitions from some states, and the chance that is trimmed from each one's."""
    rows, columns = np.divmod(states, phase.width)
    at_attacker, at_defender = throws = phase.throws(rows, columns)
    pairs = phase.on_attacker.scores[at_attacker] @ phase.on_defender.scores[at_defender]
    kind = _Listed if pairs <= _MOST_LISTED * len(states) else _Factored
    trimmed = either(phase.on_attacker.trimmed[at_attacker], phase.on_defender.trimmed[at_defender])
    return kind(phase, rows, columns, throws), trimmed


class _Listed:
    """For few dice: a list of every pair of the two sides' losses."""

    def __init__(
        self, phase: PhaseTable, rows: Indices, columns: Indices, throws: tuple[Indices, Indices]
    ) -> None:
        attackers = phase.on_attacker.steps(rows, throws[0])
        defenders = phase.on_defender.steps(columns, throws[1])
        lengths = phase.on_defender.scores[throws[1]]
        starts, lengths = (lengths.cumsum() - lengths)[attackers.owners], lengths[attackers.owners]
        partners, width = runs(starts, lengths), len(phase.remnants[1])

        self._owners = attackers.owners.repeat(lengths)
        self._reached = (attackers.results * width).repeat(lengths) + defenders.results[partners]
        self._chances = attackers.chances.repeat(lengths) * defenders.chances[partners]
        self.stays = attackers.unhurt(rows) * defenders.unhurt(columns)

    def push(self, chances: Chances, after: Chances) -> None:
        np.add.at(after, self._reached, self._chances * chances[self._owners])

    def pull(self, values: Chances) -> Chances:
        terms = values.take(self._reached, axis=1) * self._chances
        return np.array([add_up(self._owners, each, len(self.stays)) for each in terms])


class _Factored:
    """For many dice: a matrix of each side's losses, so that all states move by one product."""

    def __init__(
        self, phase: PhaseTable, rows: Indices, columns: Indices, throws: tuple[Indices, Indices]
    ) -> None:
        attackers = phase.on_attacker.moves(rows, throws[0])
        defenders = phase.on_defender.moves(columns, throws[1])
        self._attackers, self._defenders = attackers.chances, defenders.chances
        self._reached = (attackers.remnants * len(phase.remnants[1]))[:, None] + defenders.remnants
        self.stays = attackers.unhurt * defenders.unhurt

    def push(self, chances: Chances, after: Chances) -> None:
        moved = self._attackers.T @ (self._defenders * chances[:, None])
        np.add.at(after, self._reached.ravel(), moved.ravel())

    def pull(self, values: Chances) -> Chances:
        by_defender = self._attackers @ values.take(self._reached, axis=1)
        means: Chances = np.einsum("kij,ij->ki", by_defender, self._defenders)
        return means
