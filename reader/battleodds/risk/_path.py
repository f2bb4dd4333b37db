"""How an attack along a row of territories may end."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .._distribution import Distribution
from ..internal.results import Result
from ..internal.risk.rules import Rules
from ._balance import Balance

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Path(Result):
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

    def _attributes(self) -> dict[str, bool]:
        return super()._attributes() | {"win_chance": True}
