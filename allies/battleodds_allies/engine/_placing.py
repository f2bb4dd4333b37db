"""A survivor selector for games with an order of loss."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce

import numpy as np

from .._arrays import Counts
from ._game import Hit, Unit


def lose_in_order(units: Sequence[Unit], forces: Counts, hits: Mapping[Hit, Counts]) -> Counts:
    """Place as many hits as possible, a unit a hit, losing the earliest columns first.

    A unit is lost if the hits, rearranged freely, can pay for it and for every earlier loss. By
    Hall's theorem they can unless some group of kinds has fewer hits than there are losses which
    only that group can strike, so it is enough to keep count of what each group has to spare.
    """
    groups, payers = _groups(tuple(units), tuple(hits))
    spare = [reduce(np.add, (hits[hit] for hit in group)) for group in groups]
    left = forces.T.copy()
    for column, paying in zip(left, payers, strict=True):
        if paying:
            lost = reduce(np.minimum, (spare[group] for group in paying), column)
            column -= lost
            for group in paying:
                spare[group] = spare[group] - lost
    return left.T


@lru_cache(maxsize=256)
def _groups(
    units: tuple[Unit, ...], hits: tuple[Hit, ...]
) -> tuple[list[frozenset[Hit]], list[list[int]]]:
    """The groups of kinds that can run short, and for each unit the groups that pay for it."""
    strikers = [frozenset(hit for hit in hits if hit.strikes(unit)) for unit in units]
    groups: list[frozenset[Hit]] = []
    for kinds in filter(None, strikers):
        groups = list(dict.fromkeys([*groups, kinds, *(kinds | group for group in groups)]))
    payers = [
        [number for number, group in enumerate(groups) if kinds and kinds <= group]
        for kinds in strikers
    ]
    return groups, payers
