"""Cheaper ways to make a `Distribution`, for code that knows its numbers to be sound; and draws."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .._distribution import Distribution
from .._sampling import Seed as Seed
from .._sampling import Size as Size
from .._sampling import generator_of as generator_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def unchecked(values: NDArray[np.int64], weights: NDArray[np.float64]) -> Distribution:
    """Adopt ascending values and their weights, which the caller must not change afterwards."""
    distribution = Distribution.__new__(Distribution)
    distribution._adopt(values, weights)
    return distribution


class Deferred(Distribution):
    """A distribution whose mean is known, and whose chances are worked out when first asked for."""

    __slots__ = ("_mean", "_work_out")

    def __init__(self, mean: float, work_out: Callable[[], Distribution]) -> None:
        self._mean, self._work_out = mean, work_out

    def mean(self) -> float:
        return self._mean

    def __getattr__(self, name: str) -> Any:
        if name not in Distribution.__slots__:
            raise AttributeError(f"'Distribution' object has no attribute {name!r}")
        found = self._work_out()
        self._adopt(found.values, found.chances)
        return getattr(self, name)

    def __repr__(self) -> str:
        return f"<Distribution with mean {self._mean:.6g}>"
