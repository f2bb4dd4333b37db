"""The page's Risk questions. src/risk/protocol.ts gives their shapes."""

from battleodds.internal.risk.modifiers import MODIFIERS

_SIDES = {"attack": "attacker", "defend": "defender"}


def label_of(keyword: str) -> str:
    """Such as "ammo shortage", or "defender’s leader" for `defend_leader`."""
    first, _, rest = keyword.replace("_", " ").partition(" ")
    return f"{_SIDES[first]}’s {rest}" if first in _SIDES else f"{first} {rest}".strip()


_DICE = [f"{side}_{part}" for side in _SIDES for part in ("dice", "faces", "extra_dice", "bonus")]

# What the form calls the library's keywords, for messages.
FIELD_NAMES = {
    "capped": "“Cap bonuses” in Custom dice",
    "stop_until": "the attack limit",
    "retreat_at": "the troops to retreat at",
    **{name: f"the {label_of(name)}" for name in (*_DICE, *MODIFIERS)},
}


def field_at(path: tuple[str | int, ...]) -> str:
    """The form's name for the place of an `InputError`."""
    return str(path[0])
