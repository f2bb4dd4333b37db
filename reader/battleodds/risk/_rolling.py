"""Drawing the ends of many battles with fair dice, by rolling them in leaps."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from ..internal.risk.datasets import Arrays
    from ._batches import Troops


def rolled_losses(
    arrays: Arrays, attackers: Troops, defenders: Troops, rng: np.random.Generator
) -> Troops:
    """[side, battle]. Rolls that are sure to be of full dice are made at once, as one draw."""
    attack_dice, defend_dice, per_roll = arrays.attack_dice, arrays.defend_dice, arrays.per_roll
    chances = arrays.roll_counts / arrays.roll_counts.sum(axis=2, keepdims=True)
    left = np.array([attackers, defenders])

    def still(places: Troops, least_attackers: int, least_defenders: int) -> Troops:
        return places.compress(
            (left[0, places] >= least_attackers) & (left[1, places] >= least_defenders)
        )

    fighting = everyone = np.arange(attackers.size)
    while (fighting := still(fighting, attack_dice, defend_dice)).size:
        spare = np.minimum(left[0, fighting] - attack_dice, left[1, fighting] - defend_dice)
        rolls = spare // per_roll + 1
        lost = rng.multinomial(rolls, chances[-1, -1]) @ np.arange(per_roll + 1)
        left[0, fighting] -= lost
        left[1, fighting] -= rolls * per_roll - lost

    # [loss, defence dice − 1, attack dice − 1]: the chance of that loss or less
    at_most = (arrays.roll_counts.cumsum(axis=2) / arrays.roll_counts.sum(axis=2, keepdims=True)).T
    fighting = everyone
    while (fighting := still(fighting, 1, 1)).size:
        attack = np.minimum(left[0, fighting], attack_dice)
        defence = np.minimum(left[1, fighting], defend_dice)
        lost = (at_most[:-1, defence - 1, attack - 1] <= rng.random(fighting.size)).sum(axis=0)
        left[0, fighting] -= lost
        left[1, fighting] -= np.minimum(attack, defence) - lost
    return np.array([attackers, defenders]) - left
