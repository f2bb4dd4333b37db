"""Chances as integer multiples of 2^−128.

Integers behave alike on every platform, and one final rounding makes the stored double, so a
table's checksum can be published.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

ONE = 1 << 128
CUTOFF = 1e-16  # chances below this are not stored
NEGLIGIBLE = int(Fraction(CUTOFF) * ONE)


def mix(counts: Sequence[int], chances: Sequence[Any]) -> Any:
    """The mean of fixed-point chances, or of arrays of them, weighted by `counts`."""
    return sum(count * chance for count, chance in zip(counts, chances, strict=True)) // sum(counts)


def to_floats(chances: Any) -> NDArray[np.float64]:
    return np.array(np.array(chances, dtype=object) / ONE, dtype=np.float64)
