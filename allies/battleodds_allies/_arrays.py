"""Array types, and two operations that NumPy lacks."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Counts: TypeAlias = NDArray[np.int64]
Chances: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]


def add_up(places: Indices, chances: Chances, length: int = 0) -> Chances:
    """The total chance in each place."""
    totals = np.bincount(places, chances, length)
    return totals.astype(np.float64, copy=False)  # with no places, it gives integers


def runs(starts: Indices, lengths: Indices) -> Indices:
    """`range(start, start + length)` for each pair, end to end."""
    ends = lengths.cumsum()
    entries: Indices = (starts + lengths - ends).repeat(lengths)
    entries += np.arange(len(entries))
    return entries
