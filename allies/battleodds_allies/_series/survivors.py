"""Carrying what survives one battle into the next."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .._arrays import Counts, Indices, distinct
from .._request.forces import Piece, Pieces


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
