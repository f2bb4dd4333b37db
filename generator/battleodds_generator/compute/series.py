"""Coefficients of the Edgeworth series that correct the Gaussian. See docs/risk-method.md.

Decimal arithmetic is exactly specified, so these too are the same on every platform.
"""

from collections.abc import Sequence
from decimal import Context, Decimal, localcontext
from functools import cache
from math import comb, factorial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

TERMS = 16
_POWERS = 3 * TERMS + 1
_ORDERS = TERMS + 3  # term n involves cumulants up to order n + 2
_PRECISION = Context(prec=100)


class Summed(NamedTuple):
    coefficients: NDArray[np.float64]  # [diagonal, term, power of z]
    shifts: NDArray[np.float64]  # [diagonal, (added mean, added rolls)]


def density(counts: Sequence[int]) -> NDArray[np.float64]:
    """[term, power of z], for the chance of each loss after many rolls."""
    with localcontext(_PRECISION):
        weights = _expansion(_cumulants(counts), [Decimal(0)] * _ORDERS)
        return _rounded(_in_powers(weights))


def summed(
    counts: Sequence[int],
    diagonals: list[tuple[int, list[int]]],
    times: int,
    like: Summed | None = None,
) -> Summed:
    """The series for the walk plus one more variable, summed up from below so many `times`.

    Each of `diagonals` is such a variable: its least value, and its weights from there up. Once
    summed, the steps of a diagonal give a win chance, and twice summed its bends give a mean.

    Its variance is counted as added rolls. Bends may be negative, so that their variance is a poor
    guide to their spread, and the series converges far sooner with the rolls of one that is `like`.
    """
    with localcontext(_PRECISION):
        roll, lattice = _cumulants(counts), _lattice_cumulants()
        coefficients, shifts = [], []
        for diagonal, (least, weights) in enumerate(diagonals):
            added = [a - times * b for a, b in zip(_cumulants(weights), lattice, strict=True)]
            added_rolls = Decimal(like.shifts[diagonal, 1]) if like else added[2] / roll[2]
            remainder = [a - added_rolls * r for a, r in zip(added, roll, strict=True)]
            if not like:
                remainder[2] = Decimal(0)  # which it is, but for rounding
            # The integral of He_m(z) φ(z) is −He_(m−1)(z) φ(z).
            coefficients.append((-1) ** times * _in_powers(_expansion(roll, remainder)[:, times:]))
            shifts.append((added[1] + least, added_rolls))
        return Summed(_rounded(coefficients), _rounded(shifts))


def _rounded(numbers: Any) -> NDArray[np.float64]:
    return np.array(numbers, dtype=np.float64) + 0.0  # no −0, whose bytes differ from those of 0


def _in_powers(weights: NDArray[Any]) -> NDArray[Any]:
    """From weights of He_0, He_1, … to coefficients of the powers of z."""
    return np.asarray(weights @ _hermite_polynomials()[: weights.shape[1]])


def _from_moments(moments: list[Decimal]) -> list[Decimal]:
    cumulants = [Decimal(0)]
    for n in range(1, len(moments)):
        lower = sum(comb(n - 1, m - 1) * cumulants[m] * moments[n - m] for m in range(1, n))
        cumulants.append(moments[n] - lower)
    return cumulants


def _cumulants(weights: Sequence[int]) -> list[Decimal]:
    """By order, for a variable that takes the values 0, 1, … in proportion to `weights`."""
    sums = [sum(w * value**n for value, w in enumerate(weights)) for n in range(_ORDERS)]
    return _from_moments([Decimal(moment) / sums[0] for moment in sums])


def _lattice_cumulants() -> list[Decimal]:
    """Those of a uniform variable on [0, 1]: a half step, then Sheppard's corrections B_n / n."""
    return _from_moments([1 / Decimal(n + 1) for n in range(_ORDERS)])


def _expansion(roll: list[Decimal], remainder: list[Decimal]) -> NDArray[Any]:
    """[n, m]: the weight of rolls^(−n/2) He_m(z), for cumulants of rolls × roll + remainder."""
    deviation = roll[2].sqrt()
    # The logarithm of the characteristic function, less its Gaussian part, in the same layout.
    logarithm = [
        (n, order, cumulants[order] / deviation**order / factorial(order))
        for order in range(2, _ORDERS)
        for n, cumulants in ((order - 2, roll), (order, remainder))
        if n and cumulants[order]
    ]
    weights = np.zeros((TERMS + 1, _POWERS), dtype=object)
    weights[0, 0] = Decimal(1)
    for term in range(1, TERMS + 1):  # the exponential of a power series, term by term
        for n, order, weight in logarithm:
            if n <= term:
                weights[term, order:] += weights[term - n, :-order] * (weight * n / term)
    return weights


@cache
def _hermite_polynomials() -> NDArray[Any]:
    """[m, power of z]: the integer coefficients of He_m."""
    hermite = np.zeros((_POWERS, _POWERS), dtype=object)
    hermite[0, 0] = hermite[1, 1] = 1
    for m in range(2, _POWERS):
        hermite[m, 1:] = hermite[m - 1, :-1]
        hermite[m] -= (m - 1) * hermite[m - 2]
    return hermite
