"""Mean losses with fair dice, without any distribution. docs/risk-method.md has the formulas."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..internal.risk.datasets import ArraysWithMeans, diagonal_start
from ._diagonals import Carried, Diagonals

if TYPE_CHECKING:
    from ._batches import Troops
    from ._finish import Chances


class MeanLosses:
    """Every array here is by [side, battle], with the attacker's side first."""

    def __init__(self, arrays: ArraysWithMeans, diagonals: Diagonals) -> None:
        self._small, self._diagonals = arrays.small_mean_losses, diagonals
        self._slopes, self._intercepts = arrays.endless_baselines.T[:, :, None]
        self._shortfalls = np.pad(arrays.endless_shortfalls, ((0, 0), (0, 1)))
        self._carried = Carried(diagonals, self._adjusted_survivors, self._shortfalls.shape[1])
        # For each side as plain numbers, which one battle is quicker with.
        self._endless = list(
            zip(arrays.endless_baselines.tolist(), self._shortfalls.tolist(), strict=True)
        )

    def _baseline(self, troops: Troops) -> Chances:
        """The straight line that an endless army's mean loss comes to follow."""
        return np.asarray(self._slopes * troops[::-1] + self._intercepts)

    def _shortfall(self, troops: Troops) -> Chances:
        """How far that loss is below its baseline."""
        enemies = troops[::-1].clip(0, self._shortfalls.shape[1] - 1)
        return np.array([self._shortfalls[side][enemies[side]] for side in (0, 1)])

    def _adjusted_survivors(self, total: int, attackers: Troops) -> Chances:
        """Mean survivors less the shortfall, whose mean no roll of full dice changes."""
        troops = np.array([attackers, total - attackers])
        lost = self._small[:, diagonal_start(total) + attackers.clip(0, total)]
        fought = np.where(troops > 0, troops - lost, 0) - self._shortfall(troops)
        return np.where(troops[::-1] > 0, fought, troops - self._baseline(troops))

    def one(self, attackers: int, defenders: int) -> tuple[float, float]:
        """For a battle with troops on both sides."""
        diagonals, total = self._diagonals, attackers + defenders
        if total < diagonals.stored:
            place = diagonal_start(total) + attackers
            return self._small.item(0, place), self._small.item(1, place)
        survivors = self._carried.one(attackers, total) if total < diagonals.reached else None
        losses = []
        for side, troops, enemies in ((0, attackers, defenders), (1, defenders, attackers)):
            (slope, intercept), shortfalls = self._endless[side]
            # Out of doubt, a side loses all that it has, or else what an endless army would.
            loss = troops - survivors[side] if survivors else slope * enemies + intercept
            if total >= diagonals.reached:
                rolls, diagonal = divmod(total - diagonals.base, diagonals.per_roll)
                dip = diagonals.full_dice.gaussian.dip(attackers, rolls, side, diagonal)
                loss = min(loss, troops) - dip
            elif not survivors and loss > troops:
                loss = troops
            if enemies < len(shortfalls):
                loss -= shortfalls[enemies]
            losses.append(loss if loss < troops else float(troops))
        return losses[0], losses[1]

    def many(self, attackers: Troops, defenders: Troops) -> Chances:
        """`one` for flat arrays of equal length."""
        diagonals, totals = self._diagonals, attackers + defenders
        if totals.max() < diagonals.stored:
            return np.asarray(self._small[:, diagonal_start(totals) + attackers])
        troops = np.array([attackers, defenders])
        losses: Chances = np.minimum(troops, self._baseline(troops))
        if totals.min() < diagonals.reached:
            places, survivors = self._carried.in_doubt(attackers, totals)
            losses[:, places] = troops[:, places] - survivors
        for places, attacking, rolls, diagonal in diagonals.beyond(attackers, totals):
            for side in (0, 1):
                dips = diagonals.full_dice.gaussian.dips(attacking, rolls, side, diagonal)
                losses[side, places] -= dips
        losses -= self._shortfall(troops)
        small = np.flatnonzero(totals < diagonals.stored)
        losses[:, small] = self._small[:, diagonal_start(totals[small]) + attackers[small]]
        np.minimum(losses, troops, out=losses)
        return losses
