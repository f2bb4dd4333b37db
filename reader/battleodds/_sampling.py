"""Drawing outcomes from a list of chances."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from ._checks import refusal, whole_number

if TYPE_CHECKING:
    from numpy.typing import NDArray

Size: TypeAlias = int | tuple[int, ...]
Seed: TypeAlias = "int | np.random.Generator | None"

MOST_DRAWS = 10**8


def draw(chances: NDArray[np.float64], size: Size | None, rng: Seed) -> NDArray[np.intp]:
    """Pick positions in `chances`, with one random number each. The total counts as 1."""
    lengths = () if size is None else size if isinstance(size, tuple) else (size,)
    shape = tuple(whole_number("size", length, 0, MOST_DRAWS) for length in lengths)
    if math.prod(shape) > MOST_DRAWS:
        raise refusal("size", size, f"at most {MOST_DRAWS:,} draws")
    try:
        generator = np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise refusal("rng", rng, "a seed of 0 or more, or a NumPy Generator") from None
    cumulative = chances.cumsum()
    cumulative /= cumulative[-1]
    return np.asarray(cumulative.searchsorted(generator.random(shape), side="right"))
