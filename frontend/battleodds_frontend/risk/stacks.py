"""Counts that include the troop left behind."""

from battleodds.internal.checks import refusal, whole_number
from battleodds.internal.limits import MOST_TROOPS
from battleodds.internal.risk.troops import checked_stop


def attacking(typed: int, stack: bool, least: int = 1, most: int = MOST_TROOPS) -> int:
    """The library's count for one that, with `stack`, includes the troop left behind."""
    if stack and not least < typed <= most + 1:
        allowed = f"from {least + 1} to {most + 1:,}, as one stays behind"
        raise refusal("attackers", typed, allowed)
    return whole_number("attackers", typed - stack, least, most)


def held_back(stop_until: int | None, attackers: int, stack: bool) -> int:
    """The library's `stop_until` for a limit that is counted in the same way as `attackers`."""
    return checked_stop(stop_until, attackers) - stack if stop_until else 0
