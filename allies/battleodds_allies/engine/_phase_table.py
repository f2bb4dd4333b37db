"""One phase of a battle, in which both sides fire at once."""

from __future__ import annotations

from battleodds.internal.progress import Progress

from .._arrays import Indices
from ._dice_table import DiceTable
from ._forces import Forces
from ._loss_table import LossTable


class PhaseTable:
    """A phase, tabulated for all the forces that can meet in it."""

    def __init__(
        self,
        phase: str,
        forces: tuple[Forces, Forces],
        trim: float,
        progress: Progress,
        *,
        once: bool = False,
    ) -> None:
        attackers, defenders = forces
        self.width = len(defenders)
        self.attack = DiceTable(phase, attackers, defenders)
        self.defence = DiceTable(phase, defenders, attackers)
        self.on_defender = LossTable(self.attack, trim, progress, once=once)
        self.on_attacker = LossTable(self.defence, trim, progress, once=once)
        self.remnants = self.on_attacker.remnants, self.on_defender.remnants

    def throws(self, rows: Indices, columns: Indices) -> tuple[Indices, Indices]:
        """What is thrown at the attacker in some states, and what at the defender."""
        return self.defence.throws(columns, rows), self.attack.throws(rows, columns)
