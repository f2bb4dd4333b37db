"""Numbering rows of counts, which is many times quicker than `np.unique(axis=0)`."""

from __future__ import annotations

import numpy as np

from .._arrays import Counts, Indices
from . import _kernel as kernel

_LEAST_ROOM = 128


class Numbering:
    """The different rows seen so far, in the order in which they came."""

    def __init__(self, width: int, room: int = 0) -> None:
        self.known = kernel.Numbering(width)
        self._allot(max(room, _LEAST_ROOM))

    @property
    def rows(self) -> Counts:
        return self._rows[: self.known.count]

    def numbers(self, rows: Counts, *, add: bool = True) -> Indices:
        """The number of each row. If new ones are not to be added, theirs is -1."""
        rows = np.array(rows, np.int64, order="C")
        count, width = rows.shape
        if width != self.known.width:
            raise ValueError(f"these rows have {width} columns, and not {self.known.width}")
        numbers, number_rows = np.empty(count, np.intp), kernel.library().number_rows
        while (
            number_rows(self.known, kernel.counts(rows), count, add, kernel.indices(numbers))
            and add
        ):
            self.grow()
        return numbers

    def grow(self) -> None:
        seen = self.rows
        self._allot(4 * self.known.room)
        self.numbers(seen)

    def _allot(self, least: int) -> None:
        known = self.known
        known.count, known.room = 0, (room := 1 << (least - 1).bit_length())
        self._rows: Counts = np.empty((room, known.width), np.int64)
        known.rows, known.slots = kernel.counts(self._rows), kernel.scratch(2 * room * kernel.INDEX)


def distinct(rows: Counts) -> tuple[Counts, Indices]:
    """The different rows in order of appearance, and the place of each row among them."""
    numbering = Numbering(rows.shape[1])
    places = numbering.numbers(rows)
    return numbering.rows, places
