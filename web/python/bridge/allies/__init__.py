"""The page's Axis & Allies questions. src/allies/protocol.ts gives their shapes."""

from battleodds_allies.internal import OPTIONS

# What the form calls the library's keywords, for messages.
FIELD_NAMES = {name: f"“{option.label}”" for name, option in OPTIONS.items()} | {
    "aa_gun": "AA gun",
    "counter_options": "the counterattack",
    "most_units": "the number of units to buy",
    "sea_battle": "“Fight at sea in any case”",
    "sea_options": "at sea",
}

# The armies whose battles the library has in arguments of their own.
_ARMIES = {"counter_options": "counter", "sea_options": "fleet"}


def field_at(path: tuple[str | int, ...]) -> str:
    """The form's name for the place of an `InputError`, such as "wave2-rounds"."""
    match path:
        case ("attackers" | "attacker", int(place), *rest):
            army = f"wave{place + 1}"
        case (str(argument), *rest) if argument in _ARMIES:
            army = _ARMIES[argument]
        case _:
            return str(path[0])
    return f"{army}-{rest[0]}" if rest and rest[0] in (*OPTIONS, "joining", "leaving") else army
