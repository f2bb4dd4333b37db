"""The Axis & Allies form, read as the library's arguments."""

import battleodds_allies as allies
from battleodds import InputError
from battleodds_frontend.typed import parse_count

from ..reading import Reading
from ..shapes import Json
from . import FIELD_NAMES

_MOST_OF_A_KIND = 2_000


def read_force(read: Reading, argument: str, typed: dict[str, str]) -> dict[str, int]:
    """The units that have a count above zero."""
    counts = {
        unit: read.count(f"{argument}.{unit}", unit, text, 0, _MOST_OF_A_KIND, blank=0)
        for unit, text in typed.items()
    }
    return {unit: count for unit, count in counts.items() if count}


def read_battle(question: Json) -> Json:
    """The keyword arguments of `allies.battle`."""
    # The name of a ruleset may be a path, but the page knows the editions alone.
    if question["ruleset"] not in allies.editions():
        raise InputError(f"there is no edition called {question['ruleset']!r}", "ruleset")
    arguments = {**question["options"], "ruleset": question["ruleset"], "sea": question["sea"]}
    with Reading() as read:
        for name in ("attacker", "defender", "bombard"):
            arguments[name] = read_force(read, name, question[name])
        for side in ("attacker", "defender"):
            if not question[side]:
                read.want(f"the {side}’s units")
        for name, text in question["counts"].items():
            with read.field(name):
                arguments[name] = parse_count(FIELD_NAMES.get(name, name), text)
    return arguments
