"""One phase of a battle, in which both sides fire at once."""

from __future__ import annotations

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Chances, Indices, either
from ._dice_table import DiceTable
from ._forces import Forces
from ._loss_table import LossTable


class PhaseTable:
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
        self.width, self.once = len(defenders), once
        self.attack = DiceTable(phase, attackers, defenders)
        self.defence = DiceTable(phase, defenders, attackers)
        self.on_defender = LossTable(self.attack, prune, progress, once=once)
        self.on_attacker = LossTable(self.defence, prune, progress, once=once)
        self.remnants = self.on_attacker.remnants, self.on_defender.remnants


class Transitions:
    """The fire in some states.

    In each the two sides' losses are independent, so all of them move by one matrix product.
    `stays` is the chance that each is left as it is.
    """

    def __init__(self, fire: PhaseTable, states: Indices) -> None:
        rows, columns = np.divmod(states, fire.width)
        attack = fire.attack.handful[fire.attack.view[columns], rows]
        defence = fire.defence.handful[fire.defence.view[rows], columns]
        self._states = states
        # States without dice are passed on as they are, unless the phase numbers them anew.
        self._firing = firing = (attack + defence + fire.once).nonzero()[0]
        self.stays = np.ones(len(states))
        if not len(firing):
            return
        attack, defence = attack[firing], defence[firing]
        self._attackers = attackers = fire.on_attacker.moves(rows[firing], defence)
        self._defenders = defenders = fire.on_defender.moves(columns[firing], attack)
        self._reached = np.add.outer(attackers.remnants * len(fire.remnants[1]), defenders.remnants)
        self._trimmed = either(fire.on_attacker.trimmed[defence], fire.on_defender.trimmed[attack])
        self.stays[firing] = attackers.unhurt * defenders.unhurt

    def push(self, chances: Chances, after: Chances) -> float:
        """Add what becomes of the states' `chances` to `after`. Gives the chance trimmed."""
        if len(self._firing) < len(chances):
            idle = chances.copy()
            idle[self._firing] = 0.0
            after[self._states] += idle
        if not len(self._firing):
            return 0.0
        chances = chances[self._firing]
        moved = self._attackers.chances.T @ (self._defenders.chances * chances[:, None])
        np.add.at(after, self._reached.ravel(), moved.ravel())
        return float(chances @ self._trimmed)

    def pull(self, worth: Chances) -> Chances:
        """The mean `worth` of the state that each one leads to."""
        means = worth[self._states]
        if len(self._firing):
            by_defender = self._attackers.chances @ worth.take(self._reached)
            means[self._firing] = np.einsum("ij,ij->i", by_defender, self._defenders.chances)
        return means
