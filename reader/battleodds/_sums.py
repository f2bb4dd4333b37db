"""The sum of two independent quantities."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ._errors import InputError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Values = NDArray[np.int64]
    Chances = NDArray[np.float64]

MOST_PAIRS = 10**10
MOST_SCATTERED_PAIRS = 10**7


def add_independent(
    values: Values, chances: Chances, others: Values, other_chances: Chances
) -> tuple[Values, Chances]:
    """The sums and their chances. No term is negative, so small tails keep their digits."""
    spans = [int(each[-1]) - int(each[0]) + 1 for each in (values, others)]
    pairs = len(values) * len(others)
    # Convolving costs about a thousandth as much a pair as sorting does, but pays for the gaps too.
    if spans[0] * spans[1] <= min(MOST_PAIRS, pairs * (MOST_PAIRS // MOST_SCATTERED_PAIRS)):
        totals = np.convolve(
            np.bincount((values - values[0]).astype(np.intp), chances),
            np.bincount((others - others[0]).astype(np.intp), other_chances),
        ).astype(np.float64)
        return totals.nonzero()[0] + values[0] + others[0], totals[totals > 0]
    if pairs > MOST_SCATTERED_PAIRS:
        raise InputError(
            f"these distributions are too wide to add: they hold {len(values):,} and "
            f"{len(others):,} values; add their means or their samples instead",
            "other",
        )
    sums, places = np.unique(np.add.outer(values, others).ravel(), return_inverse=True)
    totals = np.bincount(places, np.outer(chances, other_chances).ravel()).astype(np.float64)
    return sums[totals > 0], totals[totals > 0]
