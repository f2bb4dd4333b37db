"""The attacker's win chance in every position, by [attackers, defenders]."""

from collections.abc import Callable
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from battleodds import risk
from battleodds.internal.progress import Progress

from .._positions import Chances, Dice, finished_battles, runs
from .choices import Choice


def against_best(
    rules: risk.Rules, armies: tuple[int, int], choices: dict[Dice, Choice], progress: Progress
) -> Chances:
    """Each attack roll gets the answer that is worst for the attacker."""

    def roll(dice: Dice, after: list[Chances]) -> Chances:
        seen, losses = choices[dice]
        worst: Chances = reduce(np.minimum, map(np.matmul, losses, after))
        return seen.chances @ worst

    return _win_chances(rules, armies, roll, progress)


def against_rule(
    rules: risk.Rules,
    armies: tuple[int, int],
    choices: dict[Dice, Choice],
    rule: dict[Dice, NDArray[np.int64]],
    progress: Progress,
) -> Chances:
    """Each attack roll gets the rule's answer, so the rolls can be averaged beforehand."""
    averaged = {
        dice: [(seen.chances * (rule[dice] == k)) @ loss for k, loss in enumerate(losses, 1)]
        for dice, (seen, losses) in choices.items()
    }

    def roll(dice: Dice, after: list[Chances]) -> Chances:
        return reduce(np.add, map(np.matmul, averaged[dice], after))

    return _win_chances(rules, armies, roll, progress)


def _win_chances(
    rules: risk.Rules,
    armies: tuple[int, int],
    roll: Callable[[Dice, list[Chances]], Chances],
    progress: Progress,
) -> Chances:
    """For each number of defence dice, `roll` gets the chances after it by [loss, position]."""
    chances = finished_battles(*armies)
    values = chances.reshape(-1)
    for run in runs(rules, *armies, progress):
        attack_dice, most = run.dice
        after = [
            np.array([values[run.after_losing(loss, pairs - loss)] for loss in range(pairs + 1)])
            for pairs in (min(attack_dice, dice) for dice in range(1, most + 1))
        ]
        values[run.before] = roll(run.dice, after)
    return chances
