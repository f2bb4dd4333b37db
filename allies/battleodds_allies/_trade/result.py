"""The answer about a trade."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .._results.result import Result
from .._series.result import SeriesResult


@dataclass(frozen=True, kw_only=True)
class TradeResult(SeriesResult):
    """The odds of an attack and the reply to it. The losses and the swing cover both battles.

    `attack` holds the odds of the first. `counterattack` holds those of the second, given that it
    is fought, with the enemy as its attacker; it is None if it never is.

    >>> from battleodds_allies import trade
    >>> result = trade("1 tank", "1 tank", "1 tank")
    >>> round(result.attacker_captures, 4), round(result.attacker_holds, 4)
    (0.3333, 0.2222)
    """

    attacker_holds: float
    counter: dict[str, int]
    reinforcements: dict[str, int]
    counter_options: dict[str, Any] = field(repr=False)
    attack: Result = field(repr=False)
    counterattack: Result | None = field(repr=False)
