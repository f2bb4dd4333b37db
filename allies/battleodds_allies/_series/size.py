"""How large battles in a row may be together."""

from __future__ import annotations

from battleodds import InputError

from .._combat.matchup import Matchup
from .._limits import MOST_STATES

MOST_STATES_IN_ALL = 4 * MOST_STATES


def states(matchup: Matchup) -> int:
    return len(matchup.attackers.counts) * len(matchup.defenders.counts)


def check_work(count: int, battles: str, argument: str) -> None:
    """Refuse `battles` that have `count` states in all."""
    if count > MOST_STATES_IN_ALL:
        raise InputError(
            f"{battles} are too large together: they have {count:,} states (pairs of forces that "
            f"the two sides can be reduced to), and the limit is {MOST_STATES_IN_ALL:,}. "
            "Use fewer units, or fewer kinds of unit",
            argument,
        )
