"""The attacker's loss after each number of full-dice rolls."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .fixed_point import CUTOFF, NEGLIGIBLE, ONE, mix, to_floats

# Far enough below the cutoff that what is dropped on the way never reaches a stored digit.
_CARRIED = NEGLIGIBLE >> 64


class Row(NamedTuple):
    first_loss: int
    chances: NDArray[np.float64]


def rows(counts: tuple[int, ...]) -> Iterator[Row]:
    """The rows for 0, 1, 2, … rolls, without end, each cut off on both sides."""
    per_roll = len(counts) - 1
    margin = np.zeros(per_roll, dtype=object)
    least, exact = 0, np.array([ONE], dtype=object)
    first, last = -per_roll, 0
    while True:
        chances = to_floats(exact)
        held = least + np.flatnonzero(chances >= CUTOFF)
        # The reader bisects on each side's greatest loss, so neither may ever fall.
        first = max(min(int(held[0]), first + per_roll), least)
        last = max(int(held[-1]), last)
        yield Row(first, chances[first - least : last - least + 1])

        padded = np.concatenate((margin, exact, margin))
        shifted = [padded[per_roll - loss : padded.size - loss] for loss in range(per_roll + 1)]
        exact = mix(counts, shifted)
        carried = np.flatnonzero(exact > _CARRIED)
        least, exact = least + int(carried[0]), exact[carried[0] : carried[-1] + 1]


def laid_flat(
    stored: list[Row], gap: int
) -> tuple[NDArray[np.float64], NDArray[np.int64], NDArray[np.int64]]:
    """The chances with `gap` zeros around every row, each row's start, and its first loss."""
    starts = np.cumsum([gap] + [row.chances.size + gap for row in stored], dtype=np.int64)
    flat = np.zeros(starts[-1])
    for start, row in zip(starts, stored, strict=False):
        flat[start : start + row.chances.size] = row.chances
    return flat, starts, np.array([row.first_loss for row in stored], dtype=np.int64)
