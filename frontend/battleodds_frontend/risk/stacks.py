"""Attackers as they are typed, perhaps with the troop left behind."""

import re

from battleodds.internal.checks import refusal, whole_number
from battleodds.internal.limits import MOST_TROOPS
from battleodds.internal.risk.troops import checked_stop

from ..typed import parse_count

_BETWEEN_STACKS = re.compile(r"(?<=[^eE])\+")  # but not the sign of +12 or 1e+3


def attacking(
    typed: int, stack: bool, least: int = 1, most: int = MOST_TROOPS, name: str = "attackers"
) -> int:
    """The library's count for one that, with `stack`, includes the troop left behind."""
    if stack and not least < typed <= most + 1:
        allowed = f"from {least + 1} to {most + 1:,}, as one stays behind"
        raise refusal(name, typed, allowed)
    return whole_number(name, typed - stack, least, most)


def parse_attackers(argument: str, text: str) -> list[int]:
    """Read one stack, or several joined by plus signs.

    >>> parse_attackers("attackers", "12+1,000 + 1e+2")
    [12, 1000, 100]
    """
    stacks = _BETWEEN_STACKS.split(text.strip())
    if len(stacks) > 1 and not all(stacks):
        raise refusal(argument, text, "a count, or counts joined by plus signs, such as 12+8")
    return [parse_count(argument, stack) for stack in stacks]


def held_back(stop_until: int | None, attackers: int, stack: bool) -> int:
    """The library's `stop_until` for a limit that is counted in the same way as `attackers`."""
    return checked_stop(stop_until, attackers) - stack if stop_until else 0
