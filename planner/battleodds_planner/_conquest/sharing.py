"""Dividing troops between two parties that must both succeed.

A party is a row of chances by its troops. With `n` troops between them, the best division
succeeds with the greatest `first[k] * second[n - k]`: a convolution with max in place of the sum.
"""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._positions import Chances, Counts
from .duties import DONE, Rows

# Plans whose chances agree to this share of their size differ only by rounding, unless one
# of them is certain.
_TIE = 1e-14
_CACHED_CHANCES = 2**15


class Ways(NamedTuple):
    """Pairs of parties, as parallel arrays."""

    whole: Counts
    """Which task the pair would fulfil. Ascending."""
    first: Rows
    second: Rows


def shared(first: Chances, second: Chances) -> Chances:
    """For each pair of rows, the chance of the best division of each number of troops."""
    # Once a party has all the troops that it can use, giving it more need not be weighed.
    (ample, first), (_, second) = sorted(
        ((_ample(rows), rows) for rows in (first, second)), key=itemgetter(0)
    )
    first, second = first.T.copy(), second.T.copy()  # so that the innermost loop is the long one
    best, both = np.zeros_like(first), np.empty_like(first)
    size = len(first)
    best[ample:] = first[ample] * np.maximum.accumulate(second[: size - ample])
    for troops in np.flatnonzero(first[:ample].any(axis=1)).tolist():
        np.multiply(first[troops], second[: size - troops], out=both[troops:])
        np.maximum(best[troops:], both[troops:], out=best[troops:])
    return best.T


def _ample(chances: Chances) -> int:
    """The troops from which on no row changes."""
    return int(np.flatnonzero((chances != chances[:, -1:]).any(axis=0)).max(initial=-1)) + 1


def divided(first: Chances, second: Chances, first_rows: Rows, second_rows: Rows) -> Chances:
    """`shared` for rows of two tables. Where one party has nothing to do, it needs no search."""
    chances = np.empty((first_rows.size, first.shape[1]))
    is_lone = (first_rows == DONE) | (second_rows == DONE)
    lone, forks = np.flatnonzero(is_lone), np.flatnonzero(~is_lone)
    chances[lone] = np.maximum.accumulate(first[first_rows[lone]] * second[second_rows[lone]], 1)
    for part in _cached_parts(forks, first.shape[1]):
        chances[part] = shared(first[first_rows[part]], second[second_rows[part]])
    return chances


def raise_to_best(best: Chances, ways: Ways, first: Chances, second: Chances) -> None:
    """Raise each row of `best` to that of its best way. Ways name rows of the two tables."""
    for part in _cached_parts(np.arange(ways.whole.size), best.shape[1] // 8):
        chances = divided(first, second, ways.first[part], ways.second[part])
        starts = np.flatnonzero(np.diff(ways.whole[part], prepend=-1))
        wholes = ways.whole[part[starts]]
        best[wholes] = np.maximum(best[wholes], np.maximum.reduceat(chances, starts))


def _cached_parts(places: Counts, columns: int) -> Iterator[Counts]:
    step = _CACHED_CHANCES // (columns + 1) + 1
    return (places[start : start + step] for start in range(0, places.size, step))


def best_shares(first: Chances, second: Chances, troops: Counts) -> Counts:
    """For each pair of rows, the first party's share of its `troops`.

    Of equal shares, one that needs no troops gets the least. Otherwise both get a margin.
    """
    left = troops[:, None] - np.arange(first.shape[1])
    chances = np.where(left < 0, -1.0, first * np.take_along_axis(second, left.clip(0), axis=1))
    good = is_best(chances, chances.max(axis=1, keepdims=True)).cumsum(axis=1)
    count = good[:, -1]
    wanted = np.where(second[:, 0] == 1, count, np.where(first[:, 0] == 1, 1, count // 2 + 1))
    shares: Counts = (good >= wanted[:, None]).argmax(axis=1)
    return shares


def steady_choices(whole: Counts, chances: Chances) -> Counts:
    """For chances by [option, troops], a best option by [whole, troops]. Each whole must have one.

    Of equals it takes the one that is best over all troops, so that the choice seldom changes.
    """
    order = np.lexsort((-chances.sum(axis=1).astype(np.float32), whole))
    ranked, starts = chances[order], np.flatnonzero(np.diff(whole, prepend=-1))
    good = is_best(ranked, np.maximum.reduceat(ranked, starts)[whole])
    ranks = np.where(good, np.arange(order.size)[:, None], order.size)
    return order[np.minimum.reduceat(ranks, starts)]


def is_best(chances: Chances, best: Chances | float) -> NDArray[np.bool_]:
    return chances >= np.where(best == 1, 1.0, best * (1 - _TIE))
