"""The answer for the position on the board."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..record import Record
from ..result import Result


@dataclass(frozen=True, kw_only=True)
class Advice(Record):
    """Whether the attacker's rules say to `retreat` now, and what each choice is worth.

    A worth is the mean IPC swing from here on, with the territory's value and any later battle.
    `retreating_worth` is None if nothing can retreat, or the battle is `over`. `pressing_on` holds
    the odds of fighting one more round and then following the rules. `retreating` holds those of
    the units that must stay, in a landing, and is None otherwise.

    >>> from battleodds_allies import advise
    >>> advice = advise("1 tank", "1 tank")
    >>> advice.next_round_wipes_out, advice.next_round_costs_aircraft
    (0.5, 0.0)
    """

    retreat: bool
    over: bool
    pressing_worth: float
    retreating_worth: float | None
    next_round_wipes_out: float
    next_round_costs_aircraft: float
    pressing_on: Result = field(repr=False)
    retreating: Result | None = field(default=None, repr=False)
    counter: dict[str, int] = field(default_factory=dict, repr=False)
    reinforcements: dict[str, int] = field(default_factory=dict, repr=False)
    counter_options: dict[str, Any] = field(default_factory=dict, repr=False)
