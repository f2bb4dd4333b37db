"""The IPC that each side loses, as distributions."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from battleodds import Distribution, InputError
from battleodds.internal.distributions import Deferred, unchecked
from battleodds.internal.progress import Progress, unwatched

from .._arrays import Chances, Counts, Indices, add_up
from .._parsing.forces import Pieces

END = -1
"""What follows the last battle of a series."""

_SHORT_SPAN = 4_096


class Losses(NamedTuple):
    """The distributions that every answer has, under these names."""

    attacker_ipc_lost: Distribution
    defender_ipc_lost: Distribution
    ipc_swing: Distribution


class Branches(NamedTuple):
    """The ways in which a battle can go from one start, and the start that `follows` each."""

    attacker_lost: Counts
    defender_lost: Counts
    chances: Chances
    follows: Indices | int = END

    def losses(self) -> Losses:
        return Losses(*(distribution(values, self.chances) for values in self.measures()))

    def measures(self) -> tuple[Counts, Counts, Counts]:
        return self.attacker_lost, self.defender_lost, self.defender_lost - self.attacker_lost

    def swapped(self) -> Branches:
        """As the defender sees them."""
        return self._replace(attacker_lost=self.defender_lost, defender_lost=self.attacker_lost)


def cost(force: Pieces) -> int:
    return sum(unit.cost * count for (unit, _), count in force.items())


def distribution(values: Counts, chances: Chances) -> Distribution:
    """The distribution of a value, given it and its chance in each state."""
    if not np.count_nonzero(chances):
        raise all_pruned()
    least = values.item(values.argmin())
    if values.item(values.argmax()) - least < _SHORT_SPAN:  # counting is then quicker than sorting
        totals = add_up(values - least, chances)
        held = totals.nonzero()[0]
        return unchecked(held + least, totals[held])
    held, places = np.unique(values[chances > 0], return_inverse=True)
    return unchecked(held, add_up(places, chances[chances > 0]))


def all_pruned() -> InputError:
    return InputError("prune is so high that it drops every outcome; lower it", "prune")


def deferred(
    attacker_mean: float,
    defender_mean: float,
    work_out: Callable[[Progress], Losses],
    at_once: Progress | None = None,
) -> Losses:
    """Losses of which the means are known. The rest is worked out `at_once`, or when first read."""
    found = cache(partial(work_out, at_once or unwatched))
    if at_once:
        found()

    def later(place: int, mean: float) -> Distribution:
        return Deferred(mean, lambda: found()[place])

    means = attacker_mean, defender_mean, defender_mean - attacker_mean
    return Losses(*map(later, range(len(means)), means))
