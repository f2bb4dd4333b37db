"""The answer about an invasion."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from battleodds import Distribution

from .._results.record import Record
from .._results.result import Result
from .._results.retreats.advice import Advice
from .._series.result import SeriesResult


@dataclass(frozen=True, kw_only=True)
class Landing(Record):
    """With this `chance`, the cargo of the first so many `transports` comes ashore.

    `result` holds the odds of the land battle that follows, or None if nothing attacks.

    >>> from battleodds_allies import invasion
    >>> (landing,) = invasion("1 transport", None, ["2 inf"], "1 inf").landings
    >>> landing.transports, landing.chance, landing.result.attacker
    (1, 1.0, {'infantry': 2})
    """

    transports: int
    chance: float
    result: Result | None = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class InvasionResult(SeriesResult):
    """The odds of a sea battle and the landing after it.

    `lands` is the chance that any cargo comes ashore. The losses and the swing cover ships, cargo
    and the land battle; `cargo_ipc_lost` is the part that goes down with its transports.
    With a retreat rule that looks ahead at sea, `sea_advice` is for a sea battle in which a round
    has left these two fleets.

    >>> from battleodds_allies import invasion
    >>> result = invasion("1 destroyer, 1 transport", "1 destroyer", ["2 inf"], "1 inf")
    >>> round(result.lands, 4), round(result.cargo_ipc_lost.mean(), 4)
    (0.6, 2.4)
    """

    lands: float
    cargo_ipc_lost: Distribution
    ruleset: str
    ruleset_file: str | None = field(repr=False, compare=False)
    fleet: dict[str, int]
    enemy_fleet: dict[str, int]
    cargo: tuple[dict[str, int], ...]
    overland: dict[str, int]
    defender: dict[str, int]
    options: dict[str, Any] = field(repr=False)
    sea_options: dict[str, Any] = field(repr=False)
    sea_battle: Result | None = field(repr=False)
    sea_advice: Advice | None = field(repr=False)
    landings: tuple[Landing, ...] = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)
