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

    >>> units, torpedo = [Unit("plane"), Unit("ship")], Hit("torpedo", frozenset({"ship"}))
    >>> lose_in_order(units, np.array([[2, 2]]), {torpedo: np.array([1])}).tolist()
    [[2, 1]]
    """
    if len(hits) == 1:
        ((hit, number),) = hits.items()
        return _lose_to_one_kind(units, forces, hit, number)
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


def _lose_to_one_kind(units: Sequence[Unit], forces: Counts, hit: Hit, number: Counts) -> Counts:
    """Each column is left with what the hits do not reach, counting along the exposed ones."""
    is_exposed = _exposed(tuple(units), hit)
    exposed = forces if is_exposed is None else forces * is_exposed
    beyond = exposed.cumsum(axis=1) - np.asarray(number)[..., None]
    left: Counts = np.minimum(exposed, np.maximum(beyond, 0))
    return left if is_exposed is None else forces - exposed + left


@lru_cache(maxsize=256)
def _exposed(units: tuple[Unit, ...], hit: Hit) -> Counts | None:
    """1 for each unit that the hit can strike, or None if that is every one."""
    strikes = [hit.strikes(unit) for unit in units]
    return None if all(strikes) else np.array(strikes, np.int64)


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
