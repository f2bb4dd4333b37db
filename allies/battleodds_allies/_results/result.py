"""The answers about one battle."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from battleodds import Distribution

from .outcomes import Outcomes
from .record import OnDemand
from .retreats.rule import RetreatLine
from .retreats.summary import RetreatSummary


@dataclass(frozen=True, kw_only=True)
class _Verdicts(OnDemand):
    attacker_wins: float
    defender_wins: float
    both_destroyed: float
    unresolved: float
    pruned: float
    attacker_captures: float
    retreated: float
    stalemate: float
    complete: bool = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Result(_Verdicts):
    """The odds of a battle.

    `attacker_wins`, `defender_wins`, `both_destroyed`, `unresolved` and `pruned` sum to 1.
    `unresolved` is `retreated` plus `stalemate`. The survivors are means, by unit. Only in a
    result that is `complete` do chances of 0 and 1 mean impossible and certain. With
    best losses, `play` says what they do differently from the orders of loss.

    >>> from battleodds_allies import battle
    >>> result = battle("4 subs", "1 carrier, 2 fighters")
    >>> result.attacker_wins, round(result.defender_wiped_out["carrier"], 4)
    (0.0, 0.9992)
    >>> result == battle(result.attacker, result.defender, **result.options)
    True
    """

    fleet_sunk: float = field(repr=False)
    exact_play: bool = field(repr=False)
    ruleset: str
    ruleset_file: str | None = field(repr=False, compare=False)
    sea: bool
    attacker: dict[str, int]
    defender: dict[str, int]
    attacker_ipc_lost: Distribution
    defender_ipc_lost: Distribution
    ipc_swing: Distribution
    attacker_survivors: dict[str, float] = field(repr=False)
    defender_survivors: dict[str, float] = field(repr=False)
    attacker_wiped_out: dict[str, float] = field(repr=False)
    defender_wiped_out: dict[str, float] = field(repr=False)
    attacker_stranded: float = field(repr=False)
    defender_stranded: float = field(repr=False)
    stranded_ipc: float = field(repr=False)
    outcomes: Outcomes = field(repr=False)
    retreat_rule: tuple[RetreatLine, ...] | None = field(repr=False)
    retreat_summary: RetreatSummary | None = field(repr=False)
    play: tuple[str, ...] = field(repr=False, compare=False)
    options: dict[str, Any] = field(repr=False, compare=False)
    notes: tuple[str, ...] = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class RoundSummary(_Verdicts):
    """Where a battle stands after `round` rounds.

    The chances count all rounds so far, and with `fighting` they sum to 1 as in a `Result`. The
    units and IPC are the means of what is left, whether or not the battle goes on.

    >>> from battleodds_allies import by_round
    >>> first = by_round("1 tank", "1 tank")[0]
    >>> first.round, first.fighting, first.attacker_ipc
    (1, 0.25, 3.0)
    """

    round: int
    fighting: float
    attacker_units: float
    defender_units: float
    attacker_ipc: float
    defender_ipc: float
