"""Drawing the ends of many Balanced Blitzes at once, without the distribution of any.

A winner that never runs short of dice loses what an endless army would. So a side's victories are
the start of one row of a table, and then a few close ones. Running totals of that row, and of its
powers, give the weight of all that a cut leaves whole. docs/risk-method.md has more.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..internal.limits import MOST_TROOPS
from ._balance import SAFE_POWER, Balance, cut_all, sharpen_all

if TYPE_CHECKING:
    from ..internal.risk.datasets import Arrays
    from ._batches import Troops
    from ._combine import Combiner
    from ._finish import Chances

MOST_A_SIDE = 512  # a power of two, for the binary search

_LEAST_CUTOFF = 1e-6


def can_draw(balance: Balance) -> bool:
    """Running totals would lose a winner with next to no chance, or with a huge power."""
    return balance.win_cutoff >= _LEAST_CUTOFF and balance.outcome_power <= SAFE_POWER


class Blitzes:
    """Arrays of results are by [side, battle], with the attacker's side first."""

    def __init__(self, arrays: Arrays, combiner: Combiner) -> None:
        self._dice = np.array([arrays.attack_dice, arrays.defend_dice])
        endless = np.zeros((2, MOST_A_SIDE + 1, MOST_A_SIDE))  # [winner, loser's troops, loss]
        for troops in range(1, MOST_A_SIDE + 1):
            wins = combiner.victories(MOST_TROOPS, troops)[0]
            holds = combiner.victories(troops, MOST_TROOPS)[1]
            for row, (least, chances) in zip(endless[:, troops], (wins, holds), strict=True):
                kept = chances[: max(MOST_A_SIDE - least, 0)]
                row[least : least + kept.size] = kept
        self._endless = endless.reshape(-1, MOST_A_SIDE)
        self._totals = _running(self._endless)
        self._powers = 1.0, self._totals
        self._close = _close_victories(arrays)

    def sample(
        self, armies: Troops, fair: Chances, balance: Balance, rng: np.random.Generator
    ) -> Troops:
        """`fair` is the attacker's chance with fair dice."""
        battles, power = np.arange(fair.size), balance.outcome_power
        sharpened = sharpen_all(balance, fair)
        side = (rng.random(fair.size) >= cut_all(balance, sharpened)).astype(np.intp)
        total, share = np.where(side, 1 - fair, fair), np.where(side, 1 - sharpened, sharpened)
        low = balance.outcome_cutoff * total / share
        high = np.minimum((1 - balance.outcome_cutoff) * total / share, total)

        troops, enemies = armies[side, battles], armies[1 - side, battles]
        starts = (side * (MOST_A_SIDE + 1) + enemies) * (MOST_A_SIDE + 1)
        close_from = np.maximum(troops - self._dice[side] + 1, 0)  # the least loss that is close
        first = np.minimum(_last_within(self._totals, starts, low), close_from)
        last = np.minimum(_last_within(self._totals, starts, high), close_from)

        # The losses on which the cuts fall and the close ones each have a weight of their own.
        survivors = np.arange(len(self._close[0]), 0, -1)[:, None]
        close = self._close[side, survivors - 1, *armies]
        ends = self._totals.take(starts + close_from) + close.cumsum(axis=0)
        cut_on = starts + np.array([first, last])
        below = np.vstack((self._totals.take(cut_on), ends - close))
        above = np.vstack((self._totals.take(cut_on + 1, mode="clip"), ends))
        kept = (np.minimum(above, high) - np.maximum(below, low)).clip(0)
        kept[:2] *= [first < close_from, (first < last) & (last < close_from)]

        powers = self._running_powers(power)
        whole_from = powers.take(starts + np.minimum(first + 1, last))
        weights = np.vstack((powers.take(starts + last) - whole_from, kept**power)).cumsum(axis=0)
        level = rng.random(fair.size) * weights[-1]
        whole = np.minimum(_last_within(powers, starts, whole_from + level), last - 1)
        options = np.vstack((whole, first, last, troops - survivors))
        losses = armies.copy()
        losses[side, battles] = options[(weights[:-1] <= level).sum(axis=0), battles]
        return losses

    def _running_powers(self, power: float) -> Chances:
        known, totals = self._powers
        if known != power:
            totals = _running(self._endless**power)
            self._powers = power, totals
        return totals


def _running(rows: Chances) -> Chances:
    """Flat [row, n]: the total of the first n entries."""
    return np.pad(rows.cumsum(axis=1), ((0, 0), (1, 0))).ravel()


def _last_within(totals: Chances, starts: Troops, levels: Chances) -> Troops:
    """In each row, the loss whose chance takes the running total past a level."""
    places, step = starts.copy(), MOST_A_SIDE
    while step := step // 2:
        places += step * (totals.take(places + step) <= levels)
    return places - starts


def _close_victories(arrays: Arrays) -> Chances:
    """By [winner, survivors - 1, attackers, defenders], for survivors that are short of dice."""
    most = arrays.attack_dice, arrays.defend_dice
    chances = np.zeros((MOST_A_SIDE + 1, MOST_A_SIDE + 1, 2, max(most) - 1))
    for survivors in range(1, max(most)):
        chances[survivors, 0, 0, survivors - 1] = survivors < most[0]
        chances[0, survivors, 1, survivors - 1] = survivors < most[1]
    rolls = arrays.roll_counts / arrays.roll_counts.sum(axis=2, keepdims=True)
    lost = np.arange(rolls.shape[2])
    flat = chances.reshape((MOST_A_SIDE + 1) ** 2, chances[0, 0].size)
    for total in range(2, 2 * MOST_A_SIDE + 1):
        attackers = np.arange(max(1, total - MOST_A_SIDE), min(total, MOST_A_SIDE + 1))
        attack, defence = np.minimum(attackers, most[0]), np.minimum(total - attackers, most[1])
        places = attackers * MOST_A_SIDE + total
        after = (places - np.minimum(attack, defence))[:, None] - lost * MOST_A_SIDE
        roll = rolls[attack - 1, defence - 1, None]
        flat[places] = (roll @ flat.take(after, axis=0, mode="clip"))[:, 0]
    return chances.transpose(2, 3, 0, 1)
