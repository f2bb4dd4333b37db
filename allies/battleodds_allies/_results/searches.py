"""The answers of `many`, `purchase` and `best_order`."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._arrays import Chances
from .record import Record
from .result import Result


@dataclass(frozen=True, eq=False)
class ManyResult:
    """The odds of many battles, as arrays of one shape. The names mean what they do in a `Result`.

    The losses and the swing are means, in IPC.
    """

    attacker_wins: Chances
    defender_wins: Chances
    both_destroyed: Chances
    unresolved: Chances
    attacker_captures: Chances
    attacker_ipc_lost: Chances
    defender_ipc_lost: Chances
    ipc_swing: Chances

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ManyResult):
            return NotImplemented
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))

    __hash__ = None  # type: ignore[assignment]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: nested lists, with the attributes' names for keys."""
        return {key.name: getattr(self, key.name).tolist() for key in dataclasses.fields(self)}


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
