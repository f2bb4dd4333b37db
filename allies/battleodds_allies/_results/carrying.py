"""Carrying what survives one battle into the next."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from battleodds import InputError

from .._arrays import Counts, Indices, distinct
from .._combat.matchup import Matchup
from .._limits import MOST_STATES
from .._request.forces import Piece, Pieces

MOST_STATES_IN_ALL = 4 * MOST_STATES


def next_forces(
    pieces: Sequence[Piece], counts: Counts, *, repair: bool
) -> tuple[list[Pieces], Indices]:
    """The different forces among `counts` (force, piece), and the place of each row among them.

    Each lists every piece, if only with a count of 0, so that every kind is in later results.
    """
    if repair:
        becomes = [[piece == Piece(unit) for piece in pieces] for unit, _ in pieces]
        counts = counts @ np.array(becomes, np.int64)
    forces, places = distinct(counts)
    return [dict(zip(pieces, force, strict=True)) for force in forces.tolist()], places


def states(matchup: Matchup) -> int:
    return len(matchup.attackers.counts) * len(matchup.defenders.counts)


def check_work(count: int, battles: str, argument: str) -> None:
    """Refuse `battles` that have `count` states in all."""
    if count > MOST_STATES_IN_ALL:
        raise InputError(
            f"{battles} are too large together: they have {count:,} states (pairs of forces that "
            f"the two sides can be reduced to), and the limit is {MOST_STATES_IN_ALL:,}. "
            "Use fewer units, or fewer kinds of unit",
            argument,
        )
