"""A territory as players type it."""

import re
from dataclasses import replace

from battleodds import risk
from battleodds.internal.checks import refusal

from ..typed import parse_count

_DICE = re.compile(r"(\d{0,3})d(\d{1,3})")
_MODIFIERS = {
    "capital": "capital",
    "wall": "wall",
    "zombie": "zombie_defender",
    "zombie-defender": "zombie_defender",
    "zombie_defender": "zombie_defender",
}


def parse_territory(name: str, text: str, base_rules: risk.Rules) -> int | risk.Territory:
    """Read 5, or 5:capital, 5:capital+wall, 5:zombie, 5:d8, 5:3d8 or 5:plain."""
    count, colon, words = text.partition(":")
    defenders = parse_count(name, count)
    if not colon:
        return defenders
    modifiers, rules = {}, None
    for word in re.split(r"[:+,]", words.lower()):
        if word.strip() in _MODIFIERS:
            modifiers[_MODIFIERS[word.strip()]] = True
        elif dice := _DICE.fullmatch(word.strip()):
            defend_dice = int(dice[1] or base_rules.defend_dice)
            rules = replace(base_rules, defend_dice=defend_dice, defend_faces=int(dice[2]))
        elif word.strip() != "plain":
            allowed = "capital, wall, zombie, plain, or defence dice such as d8 or 3d8"
            raise refusal(f"what follows {count.strip()}:", word, allowed)
    return risk.Territory(defenders, rules, **modifiers)
