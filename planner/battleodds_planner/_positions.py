"""The positions of one battle, in an order in which a recursion can take many at a time.

A roll costs the two sides a known number of troops together, so it leads from one diagonal of
the grid [attackers, defenders] to a lower one, and no position depends on its own diagonal.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from battleodds import risk
from battleodds.internal.progress import Progress

Chances: TypeAlias = NDArray[np.float64]
Counts: TypeAlias = NDArray[np.int64]
Dice: TypeAlias = tuple[int, int]  # the attacker's and the defender's

_DIAGONALS_PER_REPORT = 64


class Run(NamedTuple):
    """Neighbours on a diagonal that throw the same dice, as slices of the flattened grid.

    Both slices rise in attackers. If the roll compares `pairs` dice and the attacker loses
    `loss`, position `i` of `before` leads to position `i + pairs - loss` of `after`.
    """

    dice: Dice
    before: slice
    after: slice

    def after_losing(self, attackers: int, defenders: int) -> slice:
        """Where each position of `before` leads if the sides lose so many."""
        shift = attackers * (self.before.step + 1) + defenders
        return slice(self.before.start - shift, self.before.stop - shift, self.before.step)


def roll_chances(odds: risk.Odds) -> dict[Dice, Chances]:
    """For any dice that can be thrown, the chance of each loss for the attacker."""
    return {
        (attack, defend): odds.roll(attack, defend).pmf(np.arange(min(attack, defend) + 1))
        for attack in range(1, odds.rules.attack_dice + 1)
        for defend in range(1, odds.rules.defend_dice + 1)
    }


def finished_battles(attackers: int, defenders: int) -> Chances:
    """A grid of win chances, of which only the edges are filled in."""
    chances = np.zeros((attackers + 1, defenders + 1))
    chances[1:, 0] = 1.0
    return chances


def runs(
    rules: risk.Rules,
    attackers: int,
    defenders: int,
    progress: Progress,
    *,
    forwards: bool = False,
    fewest_attackers: int = 1,
) -> Iterator[Run]:
    """Every position with a roll to make: from the battle's end back, or `forwards` in time."""

    def along(troops: int, first: int, last: int) -> slice:
        return slice(troops + first * defenders, troops + last * defenders + 1, defenders)

    totals = range(fewest_attackers + 1, attackers + defenders + 1)
    for done, troops in enumerate(reversed(totals) if forwards else totals):
        if not done % _DIAGONALS_PER_REPORT:
            progress(done / len(totals))
        first, end = max(fewest_attackers, troops - defenders), min(attackers, troops - 1)
        while first <= end:
            dice = min(first, rules.attack_dice), min(troops - first, rules.defend_dice)
            is_full = dice == (rules.attack_dice, rules.defend_dice)
            last = min(end, troops - rules.defend_dice) if is_full else first
            pairs = min(dice)
            yield Run(dice, along(troops, first, last), along(troops - pairs, first - pairs, last))
            first = last + 1
    progress(1.0)
