"""A survivor selector for games with an order of loss."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from .._arrays import Counts
from . import _kernel as kernel
from ._game import Hit, Unit


def lose_in_order(units: Sequence[Unit], forces: Counts, hits: Mapping[Hit, Counts]) -> Counts:
    """Place as many hits as possible, a unit a hit, losing the earliest columns first.

    A unit is lost if the hits, rearranged freely, can pay for it and for every earlier loss. By
    Hall's theorem they can unless some group of kinds has fewer hits than there are losses which
    only that group can strike, so it is enough to keep count of what each group has to spare.

    >>> units, torpedo = [Unit("plane"), Unit("ship")], Hit("torpedo", frozenset({"ship"}))
    >>> lose_in_order(units, np.array([[2, 2]]), {torpedo: np.array([1])}).tolist()
    [[2, 1]]
    """
    left = np.array(forces, np.int64, order="C")
    if left.shape[1:] != (len(units),):
        raise ValueError(f"forces need a column for each of {len(units)} units, not {left.shape}")
    order, numbers = (
        kernel_order(tuple(units), tuple(hits)),
        np.empty((len(hits), len(left)), np.int64),
    )
    for kind, number in enumerate(hits.values()):
        numbers[kind] = number
    spare = kernel.scratch(order.groups * kernel.WORD)
    kernel.library().lose_in_order(
        order, kernel.counts(left), len(left), kernel.counts(numbers), spare
    )
    return left


@lru_cache(maxsize=1024)
def kernel_order(units: tuple[Unit, ...], hits: tuple[Hit, ...]) -> Any:
    """The groups of kinds that can run short, and for each unit the groups that pay for it."""
    strikers = [frozenset(hit for hit in hits if hit.strikes(unit)) for unit in units]
    groups: list[frozenset[Hit]] = []
    for kinds in filter(None, strikers):
        groups = list(dict.fromkeys([*groups, kinds, *(kinds | group for group in groups)]))
    has = [[hit in group for group in groups] for hit in hits]
    pays = [[bool(kinds) and kinds <= group for group in groups] for kinds in strikers]
    tables = (kernel.indices(np.array(table, np.intp)) for table in (has, pays))
    return kernel.Order(len(units), len(hits), len(groups), *tables)
