"""A territory as players type it."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from battleodds import InputError, risk
from battleodds.internal.checks import refusal
from battleodds.internal.names import shown, squeezed
from battleodds.internal.risk.modifiers import MODIFIERS

from ..typed import parse_count

_DICE = re.compile(r"(\d{0,3})d(\d{1,3})")
_COUNTED = re.compile(r"(\d{0,3})(.*)", re.DOTALL)
_OF_A_TERRITORY = {name: each for name, each in MODIFIERS.items() if each.side == "defend"}
_BY_WORD = {
    squeezed(word): name for name, each in _OF_A_TERRITORY.items() for word in (name, *each.words)
}
# The usual word for each modifier.
WORDS = [
    min((name, *each.words), key=len).replace("_", "-") for name, each in _OF_A_TERRITORY.items()
]


def parse_territory(name: str, text: str, base_rules: risk.Rules) -> int | risk.Territory:
    """Read 5, or 5:capital+wall, 5:bunker, 5:2commanders, 5:3d8, 5:d8+d6 or 5:plain."""
    count, colon, rest = text.partition(":")
    defenders = parse_count(name, count)
    if not colon:
        return defenders
    words = [word.strip() for word in re.split(r"[:+,]", rest.lower())]
    dice = [found for word in words if (found := _DICE.fullmatch(word))]
    named = [word for word in words if word != "plain" and not _DICE.fullmatch(word)]
    try:
        modifiers = _modifiers(named)
        if named and "plain" in words:
            raise InputError(f"plain means no modifiers, so it cannot go with {named[0]}")
        territory = risk.Territory(1, _with_dice(base_rules, dice) if dice else None, **modifiers)
    except InputError as error:
        raise InputError(f"in {shown(text.strip())}, {error}", name) from None
    return replace(territory, defenders=defenders)


def _modifiers(words: list[str]) -> dict[str, Any]:
    counts: Counter[str] = Counter()
    for word in words:
        ((number, bare),) = _COUNTED.findall(word)[:1]
        name = _BY_WORD.get(squeezed(bare))
        if name is None or (number and MODIFIERS[name].most == 1):
            allowed = f"{', '.join(WORDS)}, plain, or defence dice such as d8, 3d8 or d8+d6"
            raise refusal("each word", word, allowed)
        if name in counts and MODIFIERS[name].most == 1:
            raise InputError(f"{word} is named twice")
        counts[name] += int(number or 1)
    return {name: count if MODIFIERS[name].most > 1 else True for name, count in counts.items()}


def _with_dice(rules: risk.Rules, dice: list[re.Match[str]]) -> risk.Rules:
    """A lone d8 stands for all the dice. Otherwise each die is named, in the order of throwing."""
    if len(dice) == 1 and not dice[0][1]:
        return replace(rules, defend_faces=int(dice[0][2]))
    counts = [int(die[1] or 1) for die in dice]
    faces = [int(die[2]) for die, count in zip(dice, counts, strict=True) for _ in range(count)]
    return replace(rules, defend_dice=all(counts) * len(faces), defend_faces=faces)
