"""How far a table's extrapolation is from the truth, one row past its end."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds.internal.risk.gaussian import Gaussian

from .full_dice import Row

WORST_ALLOWED_ERROR = 1e-11
# A mean may be off by this share of the two armies together.
WORST_ALLOWED_MEAN_ERROR = 1e-12
# The error swings a little from row to row, and a battle mixes many rows.
_SAFETY = 4


class LastDiagonal(NamedTuple):
    """What a row is convolved with, to give the exact answers on a diagonal further out."""

    win_steps: NDArray[np.float64]
    bends: list[tuple[int, NDArray[np.float64]]]
    """For each side, as `endless.bends` gives them."""


def error_bound(extrapolation_error: float) -> float:
    """The most by which a fair chance from a table may be off: extrapolation, then rounding."""
    return _SAFETY * extrapolation_error + 2e-14


def extrapolation_error(
    gaussian: Gaussian, rolls: int, row: Row, last_diagonals: list[LastDiagonal]
) -> float:
    """The worst of: a whole row's errors added up, and the win chances and means it leads to."""

    def places(first: int, count: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        return np.arange(count, dtype=np.float64) + first, np.full(count, float(rolls))

    extrapolated = gaussian.chances(*places(row.first_loss, row.chances.size))
    errors = [abs(extrapolated - row.chances).sum(), abs(extrapolated.sum() - 1)]
    for diagonal, last in enumerate(last_diagonals):
        exact = np.convolve(row.chances, last.win_steps).cumsum()
        extrapolated = gaussian.win_chances(*places(row.first_loss, exact.size), diagonal)
        errors.append(abs(extrapolated - exact).max())

        troops = last.win_steps.size - 1 + rolls * len(last_diagonals)
        for side, (first, bends) in enumerate(last.bends):
            spread = np.convolve(row.chances, bends)
            from_below = spread.cumsum().cumsum()[:-2]
            from_above = spread[::-1].cumsum().cumsum()[::-1][2:]
            at = places(row.first_loss + first, from_below.size)
            error = abs(gaussian.dips(*at, side, diagonal) - np.minimum(from_below, from_above))
            errors.append(error.max() / troops * WORST_ALLOWED_ERROR / WORST_ALLOWED_MEAN_ERROR)
    return float(np.nan_to_num(np.max(errors), nan=1.0))
