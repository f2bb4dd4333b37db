"""The Axis & Allies form, read as the library's arguments."""

import battleodds_allies as allies
from battleodds_allies.internal import OPTIONS, unit_in_words
from battleodds_frontend.allies.typed import parse_option
from battleodds_frontend.typed import parse_count_within

from ..reading import Reading
from ..shapes import Json
from .house import read_ruleset

MOST_OF_A_KIND = 2_000
_CHANGES = ("joining", "leaving")

Force = dict[str, int]


def read_counts(read: Reading, argument: str, typed: dict[str, str]) -> Force:
    return {
        unit: read.count(
            f"{argument}.{unit}", unit_in_words(unit), text, 0, MOST_OF_A_KIND, blank=0
        )
        for unit, text in typed.items()
    }


def read_force(read: Reading, argument: str, typed: dict[str, str], wanted: str = "") -> Force:
    """The units that have a count above zero. If there must be some, `wanted` asks for them."""
    if wanted and not typed:
        read.want(wanted)
    return {unit: count for unit, count in read_counts(read, argument, typed).items() if count}


def read_options(read: Reading, attack: Json) -> Json:
    """The options of one battle. Its `scope` tells their fields from those of another's."""
    options = dict(attack["options"])
    for name, text in attack["counts"].items():
        option = OPTIONS[name]
        with read.field(attack.get("scope", "") + name):
            called = f"“{option.asks or option.label}”"
            if option.kind == "count":
                options[name] = parse_count_within(called, text, option.least, option.most)
            else:
                options[name] = option.checked(called, parse_option(name, text, called))
    return options


def read_first(read: Reading, question: Json, buyer: str = "") -> Json:
    """The keyword arguments of `allies.battle`. The defender may be empty, and so may a `buyer`."""
    wanted = "" if buyer == "attacker" else "the attacker’s units"
    arguments: Json = {
        "ruleset": read_ruleset(question),
        "sea": question["sea"],
        "attacker": read_force(read, "attacker", question["attacker"], wanted),
        "defender": read_force(read, "defender", question["defender"]),
    }
    if question["bombard"]:
        arguments["bombard"] = read_force(read, "bombard", question["bombard"])
    if "landed" in question:
        arguments["landed"] = _read_landed(read, question["landed"], arguments["attacker"])
        if question["bombard"] and not arguments["landed"]:
            read.want("a unit that comes by sea for the ships to cover")
    return arguments | read_options(read, question)


def _read_landed(read: Reading, typed: dict[str, str], attacker: Force) -> Force:
    """An empty count stands for all of its kind."""
    counts = {
        unit: read.count(f"landed.{unit}", f"{unit} by sea", typed[unit], 0, has, blank=has)
        for unit, has in attacker.items()
        if unit in typed
    }
    return {unit: count for unit, count in counts.items() if count}


def read_battle(question: Json) -> Json:
    with Reading() as read:
        return read_first(read, question)


def read_counter(read: Reading, question: Json) -> Json:
    """The arguments for a counterattack, if there is one."""
    if not (counter := question.get("counter")):
        return {}
    return {
        "counter": read_force(read, "counter", counter["attacker"], "the counterattack’s units"),
        "reinforcements": read_force(read, "reinforcements", counter["defender"]),
        "counter_options": read_options(read, counter),
    }


def read_plan(read: Reading, question: Json, buyer: str = "") -> Json:
    """As `read_first`, with any counterattack. With later waves, `attacker` is a list of them all.

    The attacker's options in the form are then each wave's own, as a wave may be an ally's.
    """
    shared = read_first(read, question, buyer)
    later = [
        allies.Wave(
            read_force(read, wave["name"], wave["attacker"], f"the units of wave {number}"),
            *(read_force(read, f"{wave['name']}-{part}", wave[part]) or None for part in _CHANGES),
            **read_options(read, wave),
        )
        for number, wave in enumerate(question.get("waves", []), 2)
    ]
    if later:
        own = [name for name in shared if name in OPTIONS and OPTIONS[name].side == "attacker"]
        first = allies.Wave(shared["attacker"], **{name: shared.pop(name) for name in own})
        shared["attacker"] = [first, *later]
    return shared | read_counter(read, question)
