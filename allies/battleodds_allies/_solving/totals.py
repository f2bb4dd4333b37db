"""The distributions of the losses over battles that follow one another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from battleodds import Distribution, InputError

from .._arrays import Chances, Counts, Indices, add_up
from .._limits import MOST_STATES
from .._results.losses import Branches, Losses, distribution

_MOST_UNMERGED = 2_000_000


class _Totals(NamedTuple):
    """With `chances[i]`, the total so far is `values[i]` and start `follows[i]` comes next."""

    values: Counts
    follows: Indices
    chances: Chances


def total_losses(battles: Sequence[Mapping[int, Branches]]) -> Losses:
    """Given each battle's branches from each of its starts. All the starts are numbered in turn."""

    def total(measure: int) -> Distribution:
        totals = _Totals(np.zeros(1, np.int64), np.array([min(battles[0])], np.intp), np.ones(1))
        for battle in battles:
            totals = _after(totals, battle, measure)
        return distribution(totals.values, totals.chances)

    return Losses(*map(total, range(len(Losses._fields))))


def _after(totals: _Totals, battle: Mapping[int, Branches], measure: int) -> _Totals:
    """Add a battle to the totals, which are sorted by what follows."""
    passes_by = ~np.isin(totals.follows, list(battle))
    parts, unmerged = [_Totals._make(column[passes_by] for column in totals)], 0
    for number, branches in battle.items():
        first, last = totals.follows.searchsorted([number, number + 1]).tolist()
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
