"""The answers of `purchase` and `best_order`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .record import Record
from .result import Result


@dataclass(frozen=True)
class Buy(Record):
    """Some `units` to add, their `cost` in IPC, and the buyer's `chance` with them."""

    units: dict[str, int]
    cost: int
    chance: float


@dataclass(frozen=True, kw_only=True)
class Purchase(Buy):
    """The best buy, of the `tried` that could have been.

    `ladder` climbs from buying nothing to this buy. It has a rung at each price that buys a better
    chance than any lower one, so the best use of a sum is the last rung that it pays for. Only the
    top rung of a budget's ladder can be no likelier than the one below.
    `attacker` and `defender` are the forces before the purchase, and `options` the other keywords
    that were given. `result` is the battle after it, or None if the buyer is left with no units.
    """

    buyer: str
    ruleset: str
    ruleset_file: str | None = field(repr=False, compare=False)
    sea: bool
    attacker: dict[str, int]
    defender: dict[str, int]
    options: dict[str, Any] = field(repr=False)
    tried: int
    ladder: tuple[Buy, ...] = field(repr=False)
    result: Result | None = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class BestOrder(Record):
    """The best `order` of loss for `side`, its `chance`, and the `result` of the battle with it.

    If `exhaustive`, every order of whole kinds was among the `tried`. Otherwise no single kind can
    be moved to improve it. The three `default_` attributes are for the ruleset's own order. A swing
    is the attacker's gain, whichever side chooses.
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
