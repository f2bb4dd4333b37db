"""The answers about battles in a row."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from battleodds import Distribution

from .record import Record
from .result import Result
from .retreats.advice import Advice


@dataclass(frozen=True, kw_only=True)
class SeriesResult(Record):
    """`counterattack` holds the odds of any reply, given that it is fought, with the enemy as its
    attacker. The losses and the swing cover it too."""

    attacker_captures: float
    pruned: float
    complete: bool = field(repr=False)
    exact_play: bool = field(repr=False)
    attacker_ipc_lost: Distribution
    defender_ipc_lost: Distribution
    ipc_swing: Distribution
    attacker_holds: float | None
    counter_fought: float = field(repr=False)
    counter: dict[str, int] = field(repr=False)
    reinforcements: dict[str, int] = field(repr=False)
    counter_options: dict[str, Any] = field(repr=False)
    counterattack: Result | None = field(repr=False)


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
    defender_wiped_out: dict[str, float] = field(repr=False)
    fought: tuple[float, ...]
    won: tuple[float, ...]
    waves: tuple[Result | None, ...] = field(repr=False)
    joining: tuple[dict[str, int], ...] = field(repr=False)
    leaving: tuple[dict[str, int], ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class TradeResult(SeriesResult):
    """The odds of an attack and the reply to it. `attack` holds those of the first battle.

    >>> from battleodds_allies import trade
    >>> result = trade("1 tank", "1 tank", "1 tank")
    >>> round(result.attacker_captures, 4), round(result.attacker_holds, 4)
    (0.3333, 0.2222)
    """

    attacker_holds: float
    attack: Result = field(repr=False)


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
    >>> stay = {"retreat_at": 0}
    >>> result = invasion("1 dd, 1 transport", "1 dd", ["2 inf"], "1 inf", None, stay)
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
