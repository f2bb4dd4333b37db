"""The mean loss of an endless army, which carries mean losses to battles of any size.

docs/risk-method.md says how. All numbers here are in a finer fixed point than elsewhere.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds.risk import Rules

from .endgame import Side, lopsided, most_dice, winners_counts
from .fixed_point import NEGLIGIBLE, ONE, mix, to_floats
from .small_battles import Diagonal

# The shortfalls swing from sign to sign, so their high moments nearly cancel. The series needs
# those, and gets them right only if the shortfalls are followed much further than they are stored.
_FINER = 1 << 128
_ONE = ONE * _FINER
_VANISHED = _ONE >> 200
_MOST_SHORTFALLS = 50_000


class Endless(NamedTuple):
    """Against n troops it loses `slope × n + intercept − shortfalls[n]`, and those die away."""

    slope: int
    intercept: int
    shortfalls: list[int]

    def baseline(self, enemies: int) -> int:
        return self.slope * enemies + self.intercept

    @property
    def stored_shortfalls(self) -> list[int]:
        matter = [n for n, each in enumerate(self.shortfalls) if abs(each) >= NEGLIGIBLE * _FINER]
        return self.shortfalls[: max(matter, default=0) + 1]


def fine_to_floats(numbers: Any) -> NDArray[np.float64]:
    return to_floats(np.array(numbers, dtype=object) // _FINER)


def endless(rules: Rules, loser: Side) -> Endless:
    winner_dice, loser_dice = most_dice(rules, loser)

    def by_kills(losers: int) -> tuple[int, ...]:
        return winners_counts(rules, loser, winner_dice, losers)[::-1]

    losses = [0]

    def add_a_loser() -> None:
        """A roll that kills nobody leads back to the same battle, so it only adds its losses."""
        counts = by_kills(len(losses))
        lost = sum(count * (len(counts) - 1 - kills) for kills, count in enumerate(counts))
        later = sum(count * losses[-kills] for kills, count in enumerate(counts) if kills)
        losses.append((lost * _ONE + later) // sum(counts[1:]))

    while len(losses) < loser_dice:
        add_a_loser()

    # With full dice, this weighted mean of the last few `loss − slope × n` never changes.
    counts = by_kills(loser_dice)
    per_roll = len(counts) - 1
    weights = [sum(counts[kills + 1 :]) for kills in range(per_roll)]
    slope = (per_roll * sum(counts) - sum(weights)) * _ONE // sum(weights)
    recent = range(loser_dice - 1, loser_dice - 1 - per_roll, -1)
    intercept = mix(weights, [losses[n] - slope * n for n in recent])

    shortfalls = [slope * n + intercept - loss for n, loss in enumerate(losses)]
    while max(map(abs, shortfalls[-per_roll:])) >= _VANISHED:
        if len(losses) > _MOST_SHORTFALLS:
            raise lopsided(rules, "nearly every roll has the same result")
        add_a_loser()
        shortfalls.append(slope * (len(losses) - 1) + intercept - losses[-1])
    return Endless(slope, intercept, shortfalls)


def bends(army: Endless, side: int, diagonal: Diagonal) -> tuple[int, list[int]]:
    """The second differences of a side's mean survivors, less the shortfall, along a diagonal.

    The diagonal is continued past both ends, until it runs straight. Gives the number of attackers
    at the first difference too, which is negative.
    """
    total, margin = diagonal.win_chances.size - 1, len(army.shortfalls) + 2

    def value(attackers: int) -> int:
        troops = total - attackers if side else attackers
        enemies = total - troops
        if enemies <= 0:
            return troops * _ONE - army.baseline(enemies)
        left = troops * ONE - diagonal.mean_losses[side, attackers] if troops > 0 else 0
        return int(left) * _FINER - (
            army.shortfalls[enemies] if enemies < len(army.shortfalls) else 0
        )

    values = [value(attackers) for attackers in range(-margin - 2, total + margin + 1)]
    return -margin, [a - 2 * b + c for a, b, c in zip(values, values[1:], values[2:], strict=False)]
