"""The answer about waves."""

from __future__ import annotations

from dataclasses import dataclass, field

from .._results.result import Result
from .._series.result import SeriesResult


@dataclass(frozen=True, kw_only=True)
class WavesResult(SeriesResult):
    """The odds of several attacks in turn.

    Wave `i` is fought with the chance `fought[i]`, and ends the attack by winning with the chance
    `won[i]`. `waves[i]` holds its odds given that it is fought, or None if it never is. Everything
    else is about all the waves together.

    >>> from battleodds_allies import waves
    >>> result = waves(["1 tank", "1 tank"], "1 tank")
    >>> [round(chance, 4) for chance in result.won], round(result.attacker_captures, 4)
    ([0.3333, 0.4444], 0.7778)
    """

    defender_destroyed: float
    defender_survivors: dict[str, float] = field(repr=False)
    defender_wiped_out: dict[str, float] = field(default_factory=dict, repr=False)
    fought: tuple[float, ...]
    won: tuple[float, ...] = ()
    waves: tuple[Result | None, ...] = field(repr=False)
