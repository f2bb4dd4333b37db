"""The answers of `purchase`, `allocate`, `best_order` and `casualties`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from battleodds import Distribution

from .record import Record
from .result import Result
from .series import TradeResult, WavesResult


@dataclass(frozen=True)
class Buy(Record):
    """Some `units` to add, their `cost` in IPC, and the buyer's `chance` with them.

    With the goal "swing", `ipc_swing` is the attacker's mean gain, with any territory's value.
    """

    units: dict[str, int]
    cost: int
    chance: float
    ipc_swing: float | None = None


@dataclass(frozen=True, kw_only=True)
class Purchase(Buy):
    """The best buy, of the `tried` that could have been.

    `ladder` climbs from buying nothing to this buy. It has a rung at each price that buys a better
    chance than any lower one, so the best use of a sum is the last rung that it pays for. Only the
    top rung of a budget's ladder can be no likelier than the one below.
    `goal` is what the chance is about, and `best_losses` who was taken to play best for it.
    `attacker` and `defender` are the forces before the purchase, and `options` the other keywords
    that were given. Each of `later_waves` has the arguments of a `Wave`.
    `result` is the plan after it, or None if the buyer is left with no units.
    """

    buyer: str
    goal: str
    best_losses: str | None
    exact_play: bool = field(repr=False)
    ruleset: str
    ruleset_file: str | None = field(repr=False, compare=False)
    sea: bool
    attacker: dict[str, int]
    defender: dict[str, int]
    later_waves: tuple[dict[str, Any], ...] = field(repr=False)
    counter: dict[str, int] = field(repr=False)
    reinforcements: dict[str, int] = field(repr=False)
    counter_options: dict[str, Any] = field(repr=False)
    options: dict[str, Any] = field(repr=False)
    tried: int
    ladder: tuple[Buy, ...] = field(repr=False)
    result: Result | WavesResult | TradeResult | None = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Allocation(Record):
    """The best way to share units among a turn's battles. The mappings are by target.

    `sent` are the units added to each attack, and `scrambled` those that the defender then adds.
    `results` has each battle, or None if nothing attacks; and `chances` that of its success.
    `chance` is that of all succeeding, and `ipc_swing` is over all of them.

    >>> from battleodds_allies import Pool, Target, allocate
    >>> turn = allocate({"Kiev": Target("1 inf", "1 inf")}, [Pool("1 tank", reach=["Kiev"])])
    >>> turn.sent, turn.results["Kiev"].attacker
    ({'Kiev': {'tank': 1}}, {'infantry': 1, 'tank': 1})
    """

    sent: dict[str, dict[str, int]]
    scrambled: dict[str, dict[str, int]]
    at_home: dict[str, int]
    chance: float
    ipc_swing: Distribution
    chances: dict[str, float] = field(repr=False)
    results: dict[str, Result | None] = field(repr=False)
    goal: str
    exact_play: bool = field(repr=False)
    ruleset: str
    ruleset_file: str | None = field(repr=False, compare=False)
    options: dict[str, Any] = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class BestOrder(Record):
    """The best `order` of loss found for `side`, its `chance`, and the `result` of the battle.

    If `exhaustive`, every order of whole kinds was among the `tried`. The three `default_`
    attributes are for the order that the side would have followed. A swing is the attacker's gain,
    whichever side chooses.
    """

    order: tuple[str, ...]
    chance: float
    ipc_swing: float
    side: str
    goal: str
    exhaustive: bool
    tried: int
    default_order: tuple[str, ...]
    default_chance: float
    default_ipc_swing: float
    result: Result = field(repr=False)


@dataclass(frozen=True)
class Choice(Record):
    """A way to take some hits: the units `lost`, those `damaged`, and the force that is `left`.

    Its `value` is the attacker's chance from then on, or its mean swing with these losses.
    """

    lost: dict[str, int]
    damaged: dict[str, int]
    left: dict[str, int]
    value: float


@dataclass(frozen=True, kw_only=True)
class Casualties(Choice):
    """The best way for `side` to take its `hits`. `choices` are the few best, from this one on."""

    choices: tuple[Choice, ...] = field(repr=False)
    side: str
    goal: str
    exact_play: bool = field(repr=False)
    hits: dict[str, int] = field(repr=False)
    surprise: bool = field(repr=False)
    ruleset: str = field(repr=False)
    ruleset_file: str | None = field(repr=False, compare=False)
    sea: bool = field(repr=False)
    attacker: dict[str, int] = field(repr=False)
    defender: dict[str, int] = field(repr=False)
    options: dict[str, Any] = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)
