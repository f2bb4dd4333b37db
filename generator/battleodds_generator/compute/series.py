"""Coefficients of the Edgeworth series that correct the Gaussian. See docs/risk-method.md.

Decimal arithmetic is exactly specified, so these too are the same on every platform.
"""

from collections.abc import Sequence
from decimal import Context, Decimal, localcontext
from itertools import pairwise
from math import comb, factorial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

TERMS = 16
_POWERS = 3 * TERMS + 1
_ORDERS = TERMS + 3  # term n involves cumulants up to order n + 2
_PRECISION = Context(prec=100)


class Series(NamedTuple):
    density: NDArray[np.float64]  # [term, power of z]
    win: NDArray[np.float64]  # [diagonal, term, power of z]
    win_shifts: NDArray[np.float64]  # [diagonal, (added mean, added rolls)]


def series(counts: Sequence[int], last_diagonals: list[list[int]]) -> Series:
    with localcontext(_PRECISION):
        roll = _cumulants(counts)
        hermite = _hermite_polynomials()
        density = _expansion(roll, [Decimal(0)] * _ORDERS) @ hermite
        win, shifts = [], []
        for diagonal in last_diagonals:
            # Read as a distribution function, the diagonal is one more variable in the sum.
            steps = [after - before for before, after in pairwise([0, *diagonal])]
            added = [a - b for a, b in zip(_cumulants(steps), _lattice_cumulants(), strict=True)]
            added_rolls = added[2] / roll[2]
            remainder = [a - added_rolls * r for a, r in zip(added, roll, strict=True)]
            # The integral of He_m(z) φ(z) is −He_(m−1)(z) φ(z).
            win.append(-_expansion(roll, remainder)[:, 1:] @ hermite[:-1])
            shifts.append((added[1], added_rolls))
        return Series(*(np.array(part, dtype=np.float64) + 0.0 for part in (density, win, shifts)))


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
        for order in range(3, _ORDERS)
        for n, cumulants in ((order - 2, roll), (order, remainder))
    ]
    weights = np.zeros((TERMS + 1, _POWERS), dtype=object)
    weights[0, 0] = Decimal(1)
    for term in range(1, TERMS + 1):  # the exponential of a power series, term by term
        for n, order, weight in logarithm:
            if n <= term:
                weights[term, order:] += weights[term - n, :-order] * (weight * n / term)
    return weights


def _hermite_polynomials() -> NDArray[Any]:
    """[m, power of z]: the integer coefficients of He_m."""
    hermite = np.zeros((_POWERS, _POWERS), dtype=object)
    hermite[0, 0] = hermite[1, 1] = 1
    for m in range(2, _POWERS):
        hermite[m, 1:] = hermite[m - 1, :-1]
        hermite[m] -= (m - 1) * hermite[m - 2]
    return hermite
