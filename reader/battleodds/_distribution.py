"""An immutable distribution over integers."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from ._errors import InputError
from ._sampling import Seed, Size, draw_values, running_total
from ._sums import add_independent
from .internal.checks import real_number, refusal, whole_numbers

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from numpy.typing import ArrayLike, NDArray

    Integers = NDArray[np.integer[Any]] | Sequence[int]

_LARGEST_VALUE = 2**62
_BATCH = 2**18
_MOST_BARS = 60
# A total this near to 1 is 1 but for rounding, and scaling would only stir the last digits.
_ROUNDING = 1e-13


class Distribution:
    """The chances of some integers, such as the troops that a side loses.

    The chances given are scaled to a total of 1, so they may be counts. Only the stretch that
    matters is held; any other value has a chance of 0.

    >>> losses = Distribution([0, 1, 4], [2, 1, 1])
    >>> losses.mean(), losses.cdf(3), losses.quantile(0.9)
    (1.25, 0.75, 4)
    """

    __slots__ = ("_chances", "_first", "_last", "_values")

    _chances: NDArray[np.float64]
    _values: NDArray[np.int64] | None
    _first: int
    _last: int

    def __init__(self, values: ArrayLike, chances: ArrayLike) -> None:
        held = whole_numbers("values", values, -_LARGEST_VALUE, _LARGEST_VALUE).copy()
        if held.ndim != 1 or not held.size or (held[1:] <= held[:-1]).any():
            raise refusal("values", values, "one or more integers in ascending order")
        try:
            weights = np.array(chances, dtype=np.float64)
        except (TypeError, ValueError):
            raise refusal("chances", chances, "a list of numbers") from None
        if weights.shape != held.shape:
            raise InputError(f"there are {held.size} values but {weights.size} chances", "chances")
        with np.errstate(over="ignore", invalid="ignore"):
            total = weights.sum()
        if not (weights.min() >= 0 and 0 < total < math.inf):
            raise refusal("chances", chances, "finite, never negative and not all 0")
        self._adopt(held, weights)

    def _adopt(self, values: NDArray[np.int64], weights: NDArray[np.float64]) -> None:
        total = np.add.reduce(weights)
        values.flags.writeable = False
        self._chances = weights if abs(total - 1) <= _ROUNDING else weights / total
        self._values, self._first, self._last = values, values.item(0), values.item(-1)

    @classmethod
    def _of_run(cls, first: int, last: int, chances: NDArray[np.float64]) -> Distribution:
        """Adopt, unchecked, the chances of `first`, `first + 1`, … and, at the end, of `last`."""
        self = cls.__new__(cls)
        self._values = None
        self._chances = chances
        self._first = first
        self._last = last
        return self

    @property
    def values(self) -> NDArray[np.int64]:
        """The values held, ascending, perhaps with gaps. Read-only."""
        if self._values is None:
            values = np.arange(self._first, self._first + self._chances.size, dtype=np.int64)
            values[-1] = self._last
            values.flags.writeable = False
            self._values = values
        return self._values

    @property
    def chances(self) -> NDArray[np.float64]:
        """The chance of each of `values`. Read-only."""
        self._chances.flags.writeable = False
        return self._chances

    @overload
    def pmf(self, k: int) -> float: ...
    @overload
    def pmf(self, k: Integers) -> NDArray[np.float64]: ...
    def pmf(self, k: int | Integers) -> float | NDArray[np.float64]:
        """The chance of exactly `k`.

        >>> Distribution([0, 1, 4], [2, 1, 1]).pmf(4)
        0.25
        """

        def of_points(points: object) -> NDArray[np.float64]:
            checked = _points(points)
            places = np.minimum(self.values.searchsorted(checked), self._chances.size - 1)
            return np.where(self.values[places] == checked, self._chances[places], 0.0)

        chances: float | NDArray[np.float64] = _for_each(of_points, k)
        return chances

    @overload
    def cdf(self, k: int) -> float: ...
    @overload
    def cdf(self, k: Integers) -> NDArray[np.float64]: ...
    def cdf(self, k: int | Integers) -> float | NDArray[np.float64]:
        """The chance of `k` or less.

        >>> Distribution([0, 1, 4], [2, 1, 1]).cdf([0, 3]).tolist()
        [0.5, 0.75]
        """
        return self._look_up(np.append(0.0, running_total(self._chances)), k)

    @overload
    def sf(self, k: int) -> float: ...
    @overload
    def sf(self, k: Integers) -> NDArray[np.float64]: ...
    def sf(self, k: int | Integers) -> float | NDArray[np.float64]:
        """The chance of more than `k`, summed from the top so that a small tail keeps its digits.

        >>> Distribution([0, 1, 4], [2, 1, 1]).sf(0)
        0.5
        """
        return self._look_up(np.append(self._chances[::-1].cumsum()[::-1], 0.0), k)

    def _look_up(self, sums: NDArray[np.float64], k: object) -> float | NDArray[np.float64]:
        np.minimum(sums, 1.0, out=sums)
        chances: float | NDArray[np.float64] = _for_each(
            lambda points: sums[self.values.searchsorted(_points(points), side="right")], k
        )
        return chances

    def mean(self) -> float:
        """The expected value.

        >>> Distribution([0, 1, 4], [2, 1, 1]).mean()
        1.25
        """
        centre, offsets = self._centred()
        return centre + float(offsets @ self._chances / np.add.reduce(self._chances))

    def std(self) -> float:
        """The standard deviation.

        >>> Distribution([0, 2], [1, 1]).std()
        1.0
        """
        _, offsets = self._centred()
        deviations = offsets - np.average(offsets, weights=self._chances)
        return math.sqrt(np.average(deviations**2, weights=self._chances))

    def _centred(self) -> tuple[int, NDArray[np.float64]]:
        """Measure from the likeliest value, or a billion troops would swamp the digits."""
        centre = int(self.values[self._chances.argmax()])
        return centre, (self.values - centre).astype(np.float64)

    @overload
    def quantile(self, q: float) -> int: ...
    @overload
    def quantile(self, q: NDArray[np.float64] | Sequence[float]) -> NDArray[np.int64]: ...
    def quantile(self, q: Any) -> int | NDArray[np.int64]:
        """The least possible value `k` with `cdf(k) >= q`.

        >>> Distribution([0, 1, 4], [2, 1, 1]).quantile(0.75)
        1
        """
        (least, greatest), totals = self.support(), running_total(self._chances)

        def of_levels(given: object) -> NDArray[np.int64]:
            asked = np.asarray(given, dtype=object)
            levels = np.reshape([real_number("q", each, 0, 1) for each in asked.flat], asked.shape)
            found = np.maximum(self.values[totals.searchsorted(levels)], least)
            return np.where(levels == 1, greatest, found)

        values: int | NDArray[np.int64] = _for_each(of_levels, q)
        return values

    def support(self) -> tuple[int, int]:
        """The least and the greatest value held with a chance above zero.

        >>> Distribution([0, 1, 4], [2, 1, 1]).support()
        (0, 4)
        """
        possible = self.values[self._chances > 0]
        return int(possible[0]), int(possible[-1])

    @overload
    def sample(self, size: None = None, rng: Seed = None) -> int: ...
    @overload
    def sample(self, size: Size, rng: Seed = None) -> NDArray[np.int64]: ...
    def sample(self, size: Size | None = None, rng: Seed = None) -> int | NDArray[np.int64]:
        """Draw one value, or an array of them. `rng` is a seed or a NumPy `Generator`.

        >>> Distribution([0, 1, 4], [2, 1, 1]).sample((2, 3), rng=1).shape
        (2, 3)
        """
        totals = running_total(self._chances)
        drawn: int | NDArray[np.int64] = draw_values(totals, size, rng, self.values)[0]
        return drawn

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data.

        >>> Distribution([0, 1, 4], [2, 1, 1]).to_dict()["chances"]
        [0.5, 0.25, 0.25]
        """
        return {
            "values": self.values.tolist(),
            "chances": self._chances.tolist(),
            "mean": self.mean(),
            "std": self.std(),
        }

    def __add__(self, other: Distribution) -> Distribution:
        """The distribution of the sum of two independent quantities.

        >>> coin = Distribution([0, 1], [1, 1])
        >>> (coin + coin).chances.tolist()
        [0.25, 0.5, 0.25]
        """
        if not isinstance(other, Distribution):
            return NotImplemented
        return Distribution(
            *add_independent(self.values, self.chances, other.values, other.chances)
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Distribution):
            return NotImplemented
        return np.array_equal(self.values, other.values) and np.array_equal(
            self._chances, other._chances
        )

    def __hash__(self) -> int:
        return hash(self.values.tobytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return Distribution, (self.values, self._chances)

    def __repr__(self) -> str:
        least, greatest = self.support()
        return f"<Distribution on {least}..{greatest}, mean {self.mean():.6g}>"

    def _repr_html_(self) -> str:
        """For a notebook: its shape, without the thinnest tails, and a few figures."""
        first, low, high, last = self.quantile([0.001, 0.05, 0.95, 0.999]).tolist()
        drawn = (self.values >= first) & (self.values <= last)
        width = (last - first) // _MOST_BARS + 1
        chances = np.bincount((self.values[drawn] - first) // width, self._chances[drawn])
        bars = "".join(
            f'<rect x="{place}" y="{1 - height:.3f}" width=".85" height="{height:.3f}"/>'
            for place, height in enumerate(chances / chances.max())
        )
        return (
            f'{first:,} <svg width="{min(300, 20 * len(chances))}" height="60" fill="currentColor" '
            f'viewBox="0 0 {len(chances)} 1" preserveAspectRatio="none">{bars}</svg> {last:,}<br>'
            f"Distribution with mean {self.mean():,.6g}; 9 in 10 are from {low:,} to {high:,}"
        )


def _points(k: object) -> NDArray[np.int64]:
    return whole_numbers("k", k, -_LARGEST_VALUE, _LARGEST_VALUE)


def _for_each(answer: Callable[[object], NDArray[Any]], asked: object) -> Any:
    """A number for a number, or an array for an array, a batch at a time to bound the memory."""
    if not isinstance(asked, np.ndarray) or asked.size <= _BATCH:
        answers = answer(asked)
        return answers if answers.ndim else answers.item()
    answers = np.empty(asked.size, answer(asked.flat[:1]).dtype)
    for start in range(0, asked.size, _BATCH):
        answers[start : start + _BATCH] = answer(asked.flat[start : start + _BATCH])
    return answers.reshape(asked.shape)
