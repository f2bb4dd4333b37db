"""A bounded store of the battles of a real game, each worked out when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from .._sampling import running_total

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._batches import Troops
    from ._battle import Battle
    from ._finish import Chances

MOST_A_SIDE = 64
_LINE = 2 * MOST_A_SIDE  # a power of two, for the binary search


class SmallBattles:
    """The battles of 1 to `MOST_A_SIDE` troops a side, under one kind of dice.

    Each has a row for its *line* of outcomes: wins with 0, 1, … attackers lost, and then defeats
    with 1, 2, … defenders left. Threads that fill a row together write the same numbers.
    """

    def __init__(self, battle: Callable[[int, int], Battle]) -> None:
        self._battle = battle
        self._is_filled = np.zeros(MOST_A_SIDE**2, bool)
        self._cumulative = np.empty((MOST_A_SIDE**2, _LINE))
        self._means = np.empty((2, MOST_A_SIDE**2))

    def mean_loss(self, attackers: int, defenders: int) -> tuple[float, float]:
        row = (attackers - 1) * MOST_A_SIDE + (defenders - 1)
        if not self._is_filled.item(row):
            self._fill(row)
        return self._means.item(0, row), self._means.item(1, row)

    def mean_losses(self, attackers: Troops, defenders: Troops) -> Chances:
        return self._means.take(self._rows(attackers, defenders), axis=1)

    def sample(self, attackers: Troops, defenders: Troops, levels: Chances) -> Troops:
        """The outcome that each of `levels`, from 0 to below 1, picks in its battle."""
        starts = self._rows(attackers, defenders) * _LINE
        places, step = starts.copy(), _LINE
        while step := step // 2:
            places += step * (self._cumulative.take(places + (step - 1)) <= levels)
        return _losses_at(places - starts, attackers, defenders)

    def _rows(self, attackers: Troops, defenders: Troops) -> NDArray[np.intp]:
        rows = ((attackers - 1) * MOST_A_SIDE + (defenders - 1)).astype(np.intp)
        for row in set(rows[~self._is_filled.take(rows)].tolist()):
            self._fill(row)
        return rows

    def _fill(self, row: int) -> None:
        attackers, defenders = (count + 1 for count in divmod(row, MOST_A_SIDE))
        lost, killed, chances = self._battle(attackers, defenders).outcomes
        line = np.zeros(_LINE)
        line[lost + (defenders - killed) - (killed < defenders)] = chances
        self._cumulative[row] = running_total(line)
        self._means[:, row] = chances @ lost, chances @ killed
        self._is_filled[row] = True


def _losses_at(places: NDArray[np.intp], attackers: Troops, defenders: Troops) -> Troops:
    holding = np.maximum(places - attackers + 1, 0)
    return np.array([np.minimum(places, attackers), defenders - holding])
