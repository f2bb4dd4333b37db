"""Dividing troops between two parties that must both succeed.

A party is a row of chances by its troops. With `n` troops between them, the best division
succeeds with the greatest `first[k] * second[n - k]`: a convolution with max in place of the sum.
"""

import numpy as np
from numpy.typing import NDArray

from .._positions import Chances
from .duties import Splits

# Plans whose chances agree to this share of their size differ only by rounding, unless one
# of them is certain.
_TIE = 1e-14
_CACHED_CHANCES = 2**15


def shared(first: Chances, second: Chances) -> Chances:
    """For each pair of rows, the chance of the best division of each number of troops."""
    first, second = first.T.copy(), second.T.copy()  # so that the innermost loop is the long one
    best, both = np.zeros_like(first), np.empty_like(first)
    size = len(first)
    for troops in np.flatnonzero(first.any(axis=1)).tolist():
        np.multiply(first[troops], second[: size - troops], out=both[troops:])
        np.maximum(best[troops:], both[troops:], out=best[troops:])
    return best.T


def raise_to_best(best: Chances, splits: Splits, first: Chances, second: Chances) -> None:
    """Raise each row of `best` to that of its best split. Splits name rows of the two tables."""
    step = _CACHED_CHANCES // best.shape[1]
    for start in range(0, splits.whole.size, step):
        whole, _, first_rows, second_rows = (array[start : start + step] for array in splits)
        chances = shared(first[first_rows], second[second_rows])
        starts = np.flatnonzero(np.diff(whole, prepend=-1))
        wholes = whole[starts]
        best[wholes] = np.maximum(best[wholes], np.maximum.reduceat(chances, starts))


def best_share(first: Chances, second: Chances, troops: int) -> int:
    """The first party's share of `troops`.

    Of equal shares, one that needs no troops gets the least. Otherwise both get a margin.
    """
    good = np.flatnonzero(_is_best(first[: troops + 1] * second[troops::-1]))
    return good.item(-1 if second[0] == 1 else 0 if first[0] == 1 else good.size // 2)


def steady_choice(chances: Chances) -> NDArray[np.intp]:
    """For chances by [option, troops], a best option for each count, changing as seldom as can be.

    Once several options are certain, this keeps to the one that became so with the fewest troops.
    """
    good = np.column_stack((_is_best(chances), np.zeros(len(chances), np.bool_)))
    chosen = np.empty(chances.shape[1], np.intp)
    start = 0
    while start < chosen.size:
        lasts = good[:, start:].argmin(axis=1)
        chosen[start:] = lasts.argmax()
        start += lasts.max()
    return chosen


def _is_best(chances: Chances) -> NDArray[np.bool_]:
    best = chances.max(axis=0)
    is_best: NDArray[np.bool_] = chances >= np.where(best == 1, 1.0, best * (1 - _TIE))
    return is_best
