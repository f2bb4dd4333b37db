"""Checks of troop counts that the library and the front ends both make."""

from ..checks import refusal, whole_number
from ..limits import MOST_TROOPS


def checked_stop(stop_until: object, attackers: int) -> int:
    """Accept a number of troops to hold back, if it leaves some to fight."""
    held_back = whole_number("stop_until", stop_until, 0, MOST_TROOPS)
    if held_back >= attackers:
        allowed = f"from 0 to {attackers - 1:,}, so that somebody is left to attack"
        raise refusal("stop_until", held_back, allowed)
    return held_back
