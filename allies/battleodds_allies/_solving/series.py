"""What battles in a row share: their size, their survivors, and their losses in total."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from battleodds import Distribution, InputError

from .._arrays import Chances, Counts, Indices, add_up
from .._combat.force_table import ForceTable
from .._limits import MOST_STATES
from .._parsing.forces import Piece
from .._results.losses import Branches, Losses, distribution
from ..engine import distinct

MOST_STATES_IN_ALL = 4 * MOST_STATES


def check_work(count: int, battles: str, argument: str) -> None:
    """Refuse `battles` that have `count` states in all."""
    if count > MOST_STATES_IN_ALL:
        raise InputError(
            f"{battles} are too large together: they have {count:,} states (pairs of forces that "
            f"the two sides can be reduced to), and the limit is {MOST_STATES_IN_ALL:,}. "
            "Use fewer units, or fewer kinds of unit",
            argument,
        )


def next_forces(forces: ForceTable, *, repair: bool) -> tuple[ForceTable, Indices]:
    """The different forces among some, and the place of each among them.

    Every piece stays in the table, if only with counts of 0, so that it is in later results.
    """
    pieces, counts = forces
    if repair and pieces:
        becomes = [[piece == Piece(unit) for piece in pieces] for unit, _ in pieces]
        counts = counts @ np.array(becomes, np.int64)
    different, places = distinct(counts)
    return ForceTable(pieces, different), places


_MOST_UNMERGED = 2_000_000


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
