"""Array types, and a few operations that NumPy does slowly or not at all."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from functools import cache
from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

Counts: TypeAlias = NDArray[np.int64]
Chances: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]


def either(first: Chances, second: Chances | float) -> Chances:
    """The chance of at least one of two independent events."""
    return first + second - first * second


def add_up(places: Indices, chances: Chances, length: int = 0) -> Chances:
    """The total chance in each place."""
    totals = np.bincount(places, chances, length)
    return totals.astype(np.float64, copy=False)  # with no places, it gives integers


def distinct(rows: Counts) -> tuple[Counts, Indices]:
    """The different rows in order of appearance, and the place of each row among them."""
    if not rows.size:
        return rows[:1], np.zeros(len(rows), np.intp)
    keys = packed(rows)
    places = dict(zip(dict.fromkeys(keys), itertools.count()))
    return unpacked(places), np.fromiter(map(places.get, keys), np.intp, len(keys))


def packed(rows: Counts) -> list[bytes]:
    """Rows as dictionary keys, which is many times quicker than `np.unique(axis=0)`."""
    whole_rows = np.ascontiguousarray(rows, np.int64).view(_bytes_type(rows.shape[1]))
    return cast(list[bytes], whole_rows.ravel().tolist())


@cache
def _bytes_type(width: int) -> np.dtype[np.void]:
    return np.dtype(f"V{8 * width}")


def unpacked(keys: Iterable[bytes]) -> Counts:
    rows = list(keys)
    return np.frombuffer(b"".join(rows), np.int64).reshape(len(rows), -1)


def runs(starts: Indices, lengths: Indices) -> Indices:
    """`range(start, start + length)` for each pair, end to end."""
    ends = lengths.cumsum()
    entries: Indices = (starts + lengths - ends).repeat(lengths)
    entries += np.arange(len(entries))
    return entries
