"""The IPC that each side loses, in one battle or over several in a row."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from battleodds import Distribution, InputError
from battleodds.internal.distributions import Deferred, unchecked
from battleodds.internal.progress import Progress, unwatched

from .._arrays import Chances, Counts, Indices, add_up
from .._limits import MOST_STATES
from .._request.forces import Pieces

END = -1
"""What follows the last battle of a series."""

_MOST_UNMERGED = 2_000_000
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
    """The distribution of a value, given it and its chance, above 0, in each state."""
    if not len(values):
        raise all_pruned()
    least = values.min()
    if values.max() - least < _SHORT_SPAN:  # counting is then quicker than sorting
        totals = add_up(values - least, chances)
        held = totals.nonzero()[0]
        return unchecked(held + least, totals[held])
    held, places = np.unique(values, return_inverse=True)
    return unchecked(held, add_up(places, chances))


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


class _Totals(NamedTuple):
    """With `chances[i]`, the total so far is `values[i]` and start `follows[i]` comes next."""

    values: Counts
    follows: Indices
    chances: Chances


def total_losses(series: Sequence[Sequence[Branches]]) -> Losses:
    """The losses over battles in a row, given each one's branches from each of its starts."""

    def total(measure: int) -> Distribution:
        totals = _Totals(np.zeros(1, np.int64), np.zeros(1, np.intp), np.ones(1))
        for battle in series:
            totals = _after(totals, battle, measure)
        return distribution(totals.values, totals.chances)

    return Losses(*map(total, range(len(Losses._fields))))


def _after(totals: _Totals, battle: Sequence[Branches], measure: int) -> _Totals:
    """Add a battle to the totals, which are sorted by what follows."""
    ends = totals.follows.searchsorted(np.arange(len(battle) + 1))
    ended = slice(ends[0])
    parts = [_Totals(totals.values[ended], totals.follows[ended], totals.chances[ended])]
    unmerged = 0
    for branches, first, last in zip(battle, ends, ends[1:], strict=False):
        follows = np.broadcast_to(branches.follows, branches.chances.shape)
        step = _merged([_Totals(branches.measures()[measure], follows, branches.chances)])
        stride = 1 + _MOST_UNMERGED // (1 + len(step.values))
        for start in range(first, last, stride):
            some = slice(start, min(start + stride, last))
            values = np.add.outer(totals.values[some], step.values)
            chances = np.outer(totals.chances[some], step.chances)
            parts.append(
                _Totals(values.ravel(), np.tile(step.follows, len(values)), chances.ravel())
            )
            unmerged += values.size
            if unmerged > _MOST_UNMERGED + len(parts[0].values):
                parts, unmerged = [_merged(parts)], 0
    return _merged(parts)


def _merged(parts: Sequence[_Totals]) -> _Totals:
    values, follows, chances = map(np.concatenate, zip(*parts, strict=True))
    least = values.min(initial=0)
    span = values.max(initial=0) - least + 1
    keys, places = np.unique(follows * span + (values - least), return_inverse=True)
    if len(keys) > MOST_STATES:
        raise InputError(
            f"the losses of these battles combine in over {MOST_STATES:,} ways, which is too many "
            "for their distributions; use their means, or raise prune",
            "distributions",
        )
    totals = add_up(places, chances)
    follows, values = np.divmod(keys[totals > 0], span)
    return _Totals(values + least, follows, totals[totals > 0])
