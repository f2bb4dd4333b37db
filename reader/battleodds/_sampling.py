"""Drawing outcomes from a list of chances."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from .internal.checks import refusal, whole_number

if TYPE_CHECKING:
    from numpy.typing import NDArray

Size: TypeAlias = int | tuple[int, ...]
Seed: TypeAlias = "int | np.random.Generator | None"

MOST_DRAWS = 10**8
# Many searches of a long list are faster in ascending order, which stays in the cache.
_WORTH_SORTING = 2000


def running_total(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    """The cumulative chances, with the total counted as 1."""
    cumulative = chances.cumsum()
    cumulative /= cumulative[-1]
    return cumulative


def draw(cumulative: NDArray[np.float64], size: Size | None, rng: Seed) -> NDArray[np.intp]:
    """Pick positions in a running total, with one random number each."""
    lengths = () if size is None else size if isinstance(size, tuple) else (size,)
    shape = tuple(whole_number("size", length, 0, MOST_DRAWS) for length in lengths)
    if math.prod(shape) > MOST_DRAWS:
        raise refusal("size", size, f"at most {MOST_DRAWS:,} draws")
    try:
        generator = np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise refusal("rng", rng, "a seed of 0 or more, or a NumPy Generator") from None
    levels = generator.random(shape)
    if min(levels.size, cumulative.size) < _WORTH_SORTING:
        return np.asarray(cumulative.searchsorted(levels, side="right"))
    order = levels.argsort(axis=None)
    drawn = np.empty(levels.size, np.intp)
    drawn[order] = cumulative.searchsorted(levels.ravel()[order], side="right")
    return drawn.reshape(shape)
