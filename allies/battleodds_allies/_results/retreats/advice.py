"""The answer for the position on the board."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from battleodds.internal.progress import unwatched

from ..._arrays import Chances
from ..._request.forces import Pieces
from ..record import Record
from ..result import Result
from ..solution import CERTAIN, Solution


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


def advice_at_start(
    pressing: Solution, prize: Chances | None, defender: Pieces, prune: float
) -> Advice:
    """For the first state of a battle that is under way, if a retreat takes every unit out."""
    matchup = pressing.matchup
    fight = matchup.fight(CERTAIN)
    now = fight.standing()
    next(fight.rounds(None, unwatched))
    after = fight.standing()
    flying = matchup.attackers.counts @ [u.domain == "air" for u, _ in matchup.attackers.pieces]
    is_wiped_out = ~matchup.defenders.is_alive[after.columns]
    costs_aircraft = flying[after.rows] < flying.max()
    may_leave = matchup.attack.free_to_retreat and not now.over[0]
    leaving = 0.0 if prize is None else float(prize[now.rows[0], now.columns[0]])
    return Advice(
        retreat=bool(may_leave and now.stopped[0]),
        over=bool(now.over[0]),
        pressing_worth=pressing.worth(matchup.attack.territory_value, prize),
        retreating_worth=leaving if may_leave else None,
        next_round_wipes_out=min(1.0, float(after.chances @ is_wiped_out)),
        next_round_costs_aircraft=min(1.0, float(after.chances @ costs_aircraft)),
        pressing_on=pressing.result(defender, prune),
    )
