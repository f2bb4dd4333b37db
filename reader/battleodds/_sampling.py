"""Drawing outcomes from a list of chances."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .internal.checks import refusal, whole_number

if TYPE_CHECKING:
    from numpy.typing import NDArray

Size: TypeAlias = int | tuple[int, ...]
Seed: TypeAlias = "int | np.random.Generator | None"

MOST_DRAWS = 10**8
# Many searches of a long list are faster in ascending order, which stays in the cache.
_WORTH_SORTING = 2000
_BATCH = 2**20


def running_total(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    """The cumulative chances, with the total counted as 1."""
    cumulative = chances.cumsum()
    cumulative /= cumulative[-1]
    return cumulative


def generator_of(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise refusal("rng", rng, "a seed of 0 or more, or a NumPy Generator") from None


def draw_values(
    cumulative: NDArray[np.float64], size: Size | None, rng: Seed, *columns: NDArray[np.int64]
) -> tuple[Any, ...]:
    """Pick places in a running total, with one random number each, and read `columns` there.

    With no `size`, each column gives a plain number.
    """
    if size is None:
        place = cumulative.searchsorted(generator_of(rng).random(), side="right")
        return tuple(column.item(place) for column in columns)
    lengths = size if isinstance(size, tuple) else (size,)
    shape = tuple(whole_number("size", length, 0, MOST_DRAWS) for length in lengths)
    if (count := math.prod(shape)) > MOST_DRAWS:
        raise refusal("size", size, f"at most {MOST_DRAWS:,} draws")
    generator, drawn = generator_of(rng), [np.empty(count, np.int64) for _ in columns]
    for start in range(0, count, _BATCH):
        places = _places(cumulative, generator.random(min(_BATCH, count - start)))
        for values, column in zip(drawn, columns, strict=True):
            values[start : start + _BATCH] = column[places]
    return tuple(values.reshape(shape) for values in drawn)


def _places(cumulative: NDArray[np.float64], levels: NDArray[np.float64]) -> NDArray[np.intp]:
    if min(levels.size, cumulative.size) < _WORTH_SORTING:
        return cumulative.searchsorted(levels, side="right")
    order = levels.argsort()
    places = np.empty(levels.size, np.intp)
    places[order] = cumulative.searchsorted(levels[order], side="right")
    return places
