"""The final combination: both sides' endings, joined into every outcome of a battle."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from ._finish import NO_CHANCES, NO_ENDING, Chances, Finish
from ._full_dice import Brink, FullDice

if TYPE_CHECKING:
    from ..internal.risk.datasets import Arrays

# One side's least loss, and its chance of winning with each loss from there up.
Victories: TypeAlias = "tuple[int, Chances]"

NO_VICTORIES: Victories = (0, NO_CHANCES)


class Combiner:
    def __init__(self, arrays: Arrays, full_dice: FullDice) -> None:
        self._attack_dice, self._defend_dice = arrays.attack_dice, arrays.defend_dice
        roll = arrays.roll_counts[-1, -1] / arrays.roll_counts[-1, -1].sum()
        self._by_attacker = Finish(
            Brink(full_dice, of_attacker=False),
            roll,
            arrays.short_defender_settled,
            arrays.short_defender_close,
            both_short=True,
        )
        self._by_defender = Finish(
            Brink(full_dice, of_attacker=True),
            roll[::-1],
            arrays.short_attacker_settled,
            arrays.short_attacker_close,
            both_short=False,
        )

    def victories(self, attackers: int, defenders: int) -> tuple[Victories, Victories]:
        """The attacker's victories and the defender's. Together they are all the outcomes."""
        attack = defence = NO_ENDING
        if defenders < self._defend_dice:
            attack = self._by_attacker.from_short_loser(attackers, defenders)
        elif attackers < self._attack_dice:
            defence = self._by_defender.from_short_loser(defenders, attackers)
        else:
            attack = self._by_attacker.from_full_dice(attackers, defenders)
            defence = self._by_defender.from_full_dice(defenders, attackers)

        attacker_loss, wins, close = attack
        defender_loss, holds, more_close = defence
        if more_close is not None:
            close = more_close if close is None else close + more_close
        if close is None:
            close = NO_CHANCES
        split = self._attack_dice - 1
        return (
            _join(attackers, attacker_loss, wins, close[:split]),
            _join(defenders, defender_loss, holds, close[split:]),
        )


def _join(troops: int, least_loss: int, chances: Chances, close: Chances) -> Victories:
    if close.size:
        if not chances.size:
            least_loss, chances = troops - close.size, close
        # Where the other victories end early, the close ones are below the table's cutoff.
        elif least_loss + chances.size + close.size == troops:
            chances = np.concatenate((chances, close))
    return (least_loss, chances) if least_loss >= 0 else (0, chances[-least_loss:])
