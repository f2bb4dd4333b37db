"""Balanced Blitz, after SMG Studio's published v3.3 algorithm. See docs/risk-method.md."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..internal.checks import real_number, refusal
from ._combine import NO_VICTORIES, Victories

if TYPE_CHECKING:
    from numpy.typing import NDArray

# An outcome that a cut ends on exactly must not survive as a rounding error.
_ROUNDING = 1e-14
# Up to this power the largest chance of any battle cannot underflow.
SAFE_POWER = 16


@dataclass(frozen=True)
class Balance:
    """The constants of Balanced Blitz: 0 ≤ cutoff < 0.5, and 1 ≤ power.

    >>> from battleodds import risk
    >>> gentle = risk.Balance(outcome_cutoff=0.02)
    >>> [round(risk.load().win_chance(10, 8, dice), 2) for dice in (False, gentle, True)]
    [0.72, 0.79, 0.85]
    """

    win_cutoff: float = 0.05
    win_power: float = 1.3
    outcome_cutoff: float = 0.1
    outcome_power: float = 1.8

    def __post_init__(self) -> None:
        for name in ("win_cutoff", "outcome_cutoff"):
            cutoff = real_number(name, getattr(self, name))
            if not 0 <= cutoff < 0.5:
                raise refusal(name, cutoff, "at least 0 and below 0.5")
            object.__setattr__(self, name, cutoff)
        for name in ("win_power", "outcome_power"):
            object.__setattr__(self, name, real_number(name, getattr(self, name), least=1))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return asdict(self)


_THE_GAMES = Balance()


def as_balance(balanced: object) -> Balance | None:
    """The constants that a `balanced` argument stands for, or None for fair dice."""
    if balanced is False or balanced is np.False_:
        return None
    if balanced is True or balanced is np.True_:
        return _THE_GAMES
    if isinstance(balanced, Balance):
        return balanced
    raise refusal("balanced", balanced, "False, True or a risk.Balance")


def sharpen(balance: Balance, fair: float) -> float:
    """The win chance after the win cutoff and the win power."""
    if fair <= balance.win_cutoff:
        return 0.0
    if fair >= 1 - balance.win_cutoff:
        return 1.0
    # The underdog's odds are at most 1, so no power overflows.
    if fair > 0.5:
        return 1 / (1 + float(((1 - fair) / fair) ** balance.win_power))
    odds = float((fair / (1 - fair)) ** balance.win_power)
    return odds / (1 + odds)


def cut(balance: Balance, sharpened: float) -> float:
    """A side's chance once the outcome cutoff has taken its share from both ends."""
    cutoff = balance.outcome_cutoff
    if sharpened <= cutoff:
        return 0.0
    return 1.0 if sharpened >= 1 - cutoff else (sharpened - cutoff) / (1 - 2 * cutoff)


def sharpen_all(balance: Balance, fair: NDArray[np.float64]) -> NDArray[np.float64]:
    """`sharpen` for arrays."""
    odds = (np.minimum(fair, 1 - fair) / np.maximum(fair, 1 - fair)) ** balance.win_power
    sharpened = np.where(fair > 0.5, 1.0, odds) / (1 + odds)
    sharpened[fair <= balance.win_cutoff] = 0.0
    sharpened[fair >= 1 - balance.win_cutoff] = 1.0
    return sharpened


def cut_all(balance: Balance, sharpened: NDArray[np.float64]) -> NDArray[np.float64]:
    """`cut` for arrays."""
    cutoff = balance.outcome_cutoff
    chances = np.maximum(sharpened - cutoff, 0.0) / (1 - 2 * cutoff)
    chances[sharpened >= 1 - cutoff] = 1.0
    return chances


def balanced_victories(
    balance: Balance, victories: Victories, sharpened: float, final: float
) -> Victories:
    """Reshape one side's victories, which weigh `sharpened` before the cut and `final` after.

    Each side's victories start at its own end of the line of outcomes, so both are cut alike:
    keep what lies from `cutoff` to `1 − cutoff` along the line.
    """
    least_loss, chances = victories
    if not final or not chances.size:
        return NO_VICTORIES
    cumulative = np.add.accumulate(chances)
    total = cumulative.item(-1)
    if not total:
        return NO_VICTORIES
    low = balance.outcome_cutoff * total / sharpened
    high = (1 - balance.outcome_cutoff) * total / sharpened

    last = chances.size - 1
    if high < total:
        last = int(cumulative.searchsorted(high * (1 - _ROUNDING)))
    first = min(int(cumulative.searchsorted(low * (1 + _ROUNDING), "right")), last)
    if first == last:
        return least_loss + first, np.array([final])

    kept = chances[first : last + 1].copy()
    kept[0] = cumulative.item(first) - low
    if high < total:
        kept[-1] = high - cumulative.item(last - 1)
    if balance.outcome_power > SAFE_POWER or total < _ROUNDING:
        kept /= kept.max()
    kept **= balance.outcome_power
    kept *= final / float(np.add.reduce(kept))
    return least_loss + first, kept
