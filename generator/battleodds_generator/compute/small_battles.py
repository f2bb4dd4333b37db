"""The win chance and the mean losses of every small battle, by direct recursion."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds.internal.progress import Progress
from battleodds.risk import Rules

from .dice import counts_with
from .fixed_point import ONE, mix


class Diagonal(NamedTuple):
    """The battles with one total of troops, by attackers, in fixed point."""

    win_chances: NDArray[Any]
    mean_losses: NDArray[Any]  # [side, attackers]


def small_battles(rules: Rules, count: int, progress: Progress) -> list[Diagonal]:
    """The diagonals for 0, 1, … `count - 1` troops in all."""
    # [(win chance, mean attackers left, mean defenders left), attackers]
    solved = [np.zeros((3, total + 1), dtype=object) for total in range(count)]
    diagonals = []
    for total, values in enumerate(solved):
        if total:
            values[:, 0], values[:, total] = (0, 0, total * ONE), (ONE, total * ONE, 0)
        for start, stop in _with_the_same_dice(rules, total):
            counts = counts_with(rules, start, total - start)
            after = solved[total - len(counts) + 1]
            following = [after[:, start - loss : stop - loss] for loss in range(len(counts))]
            values[:, start:stop] = mix(counts, following)
        attackers = np.arange(total + 1, dtype=object) * ONE
        diagonals.append(Diagonal(values[0], np.array([attackers, attackers[::-1]]) - values[1:]))
        progress(((total + 1) / count) ** 2)
    return diagonals


def _with_the_same_dice(rules: Rules, total: int) -> Iterator[tuple[int, int]]:
    """Ranges of attackers: one for each side that is short of dice, and one for all the rest."""
    edges = {*range(1, rules.attack_dice + 1), *range(total - rules.defend_dice + 1, total + 1)}
    return pairwise(sorted(edge for edge in edges if 1 <= edge <= total))
