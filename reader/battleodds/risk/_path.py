"""How an attack along a row of territories may end."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .._distribution import Distribution
from ..internal.risk.rules import Rules
from ._balance import Balance, balanced_to_json

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Path:
    """How an attack along a row of territories may end. `Odds.path` makes one.

    >>> from battleodds import risk
    >>> path = risk.load().path(10, [3, 4])
    >>> path.capture_chances.round(2).tolist(), round(path.mean_loss, 1)
    ([0.98, 0.75], 5.2)
    """

    attackers: int
    defenders: tuple[int, ...]
    rules: tuple[Rules, ...]
    """Those in force in each territory, modifiers applied."""
    balanced: bool | Balance
    capture_chances: NDArray[np.float64]
    """The chance of taking each territory. Read-only."""
    survivors: Distribution
    """The troops in the last territory; 0 if it is not taken."""
    mean_loss: float = math.nan
    """The attackers that fall, on average over all outcomes. Those left behind are not lost."""

    @property
    def win_chance(self) -> float:
        """The chance of taking every territory."""
        return float(self.capture_chances[-1])

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {
            "attackers": self.attackers,
            "defenders": list(self.defenders),
            "rules": [rules.to_dict() for rules in self.rules],
            "balanced": balanced_to_json(self.balanced),
            "win_chance": self.win_chance,
            "capture_chances": self.capture_chances.tolist(),
            "survivors": self.survivors.to_dict(),
            "mean_loss": self.mean_loss,
        }
