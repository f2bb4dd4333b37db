"""The full-dice walk past the end of the table: a Gaussian times its Edgeworth series."""

from __future__ import annotations

import math
from bisect import bisect_left
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from .datasets import Arrays, ArraysWithMeans

if TYPE_CHECKING:
    from numpy.typing import NDArray

Real = TypeVar("Real", float, "NDArray[np.float64]")

_ROOT_TAU = math.sqrt(math.tau)
_NEGLIGIBLE_TERM = 2e-17
# A Gaussian holds under 1e-17 beyond this many standard deviations.
_LEAST_REACH = 8.5
# A multiple of this, times any number of rolls, is still exact in a double.
_COARSE_STEP = Fraction(1, 2**15)


class _Series:
    """Σ rolls^(−n/2) · polynomial_n(z), taken only as far as its terms matter."""

    def __init__(self, coefficients: NDArray[np.float64]) -> None:
        # Each polynomial is even or odd, so Horner's rule can run in z².
        self._terms = []
        for polynomial in coefficients:
            odd = bool(polynomial[1::2].any())
            powers = polynomial[odd::2]
            kept = powers[: 1 + max(np.flatnonzero(powers), default=0)][::-1].tolist()
            self._terms.append((odd, kept[0], kept[1:]))

        z = np.linspace(-6, 6, 49)
        weighted_powers = np.vander(z, coefficients.shape[1], True).T * np.exp(-z * z / 2)
        sizes = abs(coefficients[1:] @ weighted_powers).max(axis=1) / _ROOT_TAU
        needed_up_to = (sizes / _NEGLIGIBLE_TERM) ** (2 / np.arange(1, len(coefficients)))
        # Ascending: from how many rolls on the last term can go, then the one before it, …
        self._dropped_from = np.maximum.accumulate(needed_up_to[::-1]).tolist()
        self._terms.reverse()

    def __call__(self, z: Real, inverse_root: Real, fewest_rolls: float) -> Real:
        square = z * z
        total = 0.0 * z
        for odd, term, lower in self._terms[bisect_left(self._dropped_from, fewest_rolls) :]:
            for coefficient in lower:
                term *= square
                term += coefficient
            total *= inverse_root
            total += term * z if odd else term
        return total


class _Shifted(NamedTuple):
    """The series for the walk together with a stored diagonal, and what that adds to the walk."""

    series: _Series
    added_mean: float
    added_rolls: float


class _Doubt(NamedTuple):
    """Whether the attacker is `ahead`, and for the battles `where` that is in doubt, the rest."""

    ahead: NDArray[np.bool_]
    where: NDArray[np.bool_]
    z: NDArray[np.float64]
    inverse_root: NDArray[np.float64]
    density: NDArray[np.float64]
    correction: NDArray[np.float64]


class Gaussian:
    """The attacker's loss after any large number of full-dice rolls."""

    def __init__(self, arrays: Arrays) -> None:
        counts = arrays.roll_counts[-1, -1].tolist()
        mean, mean_square = (
            Fraction(sum(count * loss**power for loss, count in enumerate(counts)), sum(counts))
            for power in (1, 2)
        )
        coarse = round(mean / _COARSE_STEP) * _COARSE_STEP
        self.mean = float(mean)
        self._coarse_mean, self._fine_mean = float(coarse), float(mean - coarse)
        self._deviation = math.sqrt(mean_square - mean**2)

        self._density = _Series(arrays.gaussian_density)
        self._win = _shifted_series(arrays.gaussian_win, arrays.gaussian_win_shifts)
        self._arrays = arrays

        # Skew stretches one tail, and never more than in the table's last row.
        depth = arrays.depth
        first, row = arrays.row(depth)
        last = first + row.size - 1
        farthest = max(depth * self.mean - first, last - depth * self.mean)
        self._reach = max(_LEAST_REACH, farthest / self._deviation / math.sqrt(depth))

    def _excess(self, losses: Real, rolls: Real) -> Real:
        """losses − rolls × mean, in two parts so that no digit is lost at 10^10 rolls."""
        return (losses - rolls * self._coarse_mean) - rolls * self._fine_mean

    def rolls_to_lose(self, least: int, most: int, mean: float) -> range:
        """The numbers of rolls after which a side that loses `mean` a roll may be in that range."""
        half_spread = self._reach * self._deviation / 2
        fewest = (math.sqrt(half_spread**2 + mean * max(least, 0)) - half_spread) / mean
        greatest = (math.sqrt(half_spread**2 + mean * most) + half_spread) / mean
        return range(int(fewest**2), int(greatest**2) + 1)

    def chances(
        self, losses: NDArray[np.float64], rolls: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """The chance that the attacker has lost each of `losses` after `rolls` (ascending)."""
        inverse_root = 1 / np.sqrt(rolls)
        scale = inverse_root / self._deviation
        z = self._excess(losses, rolls) * scale
        chances = self._density(z, inverse_root, float(rolls[0]))
        chances *= np.exp(-0.5 * z * z)
        chances *= scale / _ROOT_TAU
        return np.maximum(chances, 0.0, out=chances)

    def win_chance(self, attackers: int, rolls: int, diagonal: int) -> float:
        """The win chance of a battle that is `rolls` rolls above a stored diagonal."""
        series, added_mean, added_rolls = self._win[diagonal]
        inverse_root = 1 / math.sqrt(rolls + added_rolls)
        z = (self._excess(attackers, rolls) - added_mean) * inverse_root / self._deviation
        if abs(z) > self._reach:
            return float(z > 0)
        correction = math.exp(-0.5 * z * z) / _ROOT_TAU * series(z, inverse_root, rolls)
        return min(max(0.5 * math.erfc(-z * math.sqrt(0.5)) + correction, 0.0), 1.0)

    def win_chances(
        self, attackers: NDArray[np.float64], rolls: NDArray[np.float64], diagonal: int
    ) -> NDArray[np.float64]:
        """`win_chance` for arrays."""
        doubt = self._doubt(self._win[diagonal], attackers, rolls)
        chances = doubt.ahead.astype(np.float64)
        chances[doubt.where] = np.clip(_normal_below(doubt.z) + doubt.correction, 0.0, 1.0)
        return chances

    def dip(self, attackers: int, rolls: int, side: int, diagonal: int) -> float:
        """How far a side's mean loss is below both its whole army and an endless army's loss."""
        slope, by_diagonal = self._means[side]
        series, added_mean, added_rolls = by_diagonal[diagonal]
        inverse_root = 1 / math.sqrt(rolls + added_rolls)
        z = (self._excess(attackers, rolls) - added_mean) * inverse_root / self._deviation
        if abs(z) > self._reach:
            return 0.0
        partial_mean = math.exp(-0.5 * z * z) / _ROOT_TAU * (1 + series(z, inverse_root, rolls))
        partial_mean -= abs(z) * 0.5 * math.erfc(abs(z) * math.sqrt(0.5))
        return (1 + slope) * self._deviation * partial_mean / inverse_root

    def dips(
        self, attackers: NDArray[np.float64], rolls: NDArray[np.float64], side: int, diagonal: int
    ) -> NDArray[np.float64]:
        """`dip` for arrays."""
        slope, by_diagonal = self._means[side]
        doubt = self._doubt(by_diagonal[diagonal], attackers, rolls)
        distance = abs(doubt.z)
        partial_mean = doubt.density + doubt.correction - distance * _normal_below(-distance)
        dips = np.zeros(attackers.size)
        dips[doubt.where] = (1 + slope) * self._deviation * partial_mean / doubt.inverse_root
        return dips

    @cached_property
    def _means(self) -> list[tuple[float, list[_Shifted]]]:
        arrays = self._arrays
        assert isinstance(arrays, ArraysWithMeans)
        series = map(_shifted_series, arrays.gaussian_mean, arrays.gaussian_mean_shifts)
        return list(zip(arrays.endless_baselines[:, 0].tolist(), series, strict=True))

    def _doubt(
        self, shifted: _Shifted, attackers: NDArray[np.float64], rolls: NDArray[np.float64]
    ) -> _Doubt:
        series, added_mean, added_rolls = shifted
        inverse_root = 1 / np.sqrt(rolls + added_rolls)
        z = (self._excess(attackers, rolls) - added_mean) * inverse_root / self._deviation
        ahead, where = z > 0, abs(z) <= self._reach
        z, inverse_root = z[where], inverse_root[where]
        density = np.exp(-0.5 * z * z) / _ROOT_TAU
        correction = series(z, inverse_root, float(rolls.min())) * density if z.size else z
        return _Doubt(ahead, where, z, inverse_root, density, correction)


def _shifted_series(
    coefficients: NDArray[np.float64], shifts: NDArray[np.float64]
) -> list[_Shifted]:
    """One for each diagonal."""
    return [
        _Shifted(_Series(series), *shift)
        for series, shift in zip(coefficients, shifts.tolist(), strict=True)
    ]


def _normal_below(z: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 * np.fromiter(map(math.erfc, (-z * math.sqrt(0.5)).tolist()), np.float64, z.size)
