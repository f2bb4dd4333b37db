"""Dice and modifiers, as players type and read them."""

import re

from battleodds.internal.checks import refusal
from battleodds.internal.risk.modifiers import MODIFIERS, Modifiers

from ..wording import counted

_FACES = re.compile(r"d?(\d{1,3})")
_BONUS = re.compile(r"[-+]?\d{1,3}")


def parse_faces(name: str, text: str) -> list[int]:
    """Read 8, or a die each as in 8,6,6 or d8+d6."""
    dice = [_FACES.fullmatch(word) for word in re.split(r"\s*[,+\s]\s*", text.strip().lower())]
    if not all(dice):
        raise refusal(name, text, "a number of faces such as 8, or one for each die as in 8,6,6")
    return [int(die[1]) for die in dice if die]


def parse_bonus(name: str, text: str) -> list[int]:
    """Read 1, or one for each die from the highest down, as in +1,+1 or 0,-1."""
    words = re.split(r"\s*[,\s]\s*", text.strip().replace("−", "-"))
    if not all(map(_BONUS.fullmatch, words)):
        raise refusal(name, text, "whole numbers, the highest die's first, such as 1 or 1,1 or -1")
    return [int(word) for word in words]


def modifier_names(modifiers: Modifiers) -> list[str]:
    """Such as "capital", or "2 defending commanders"."""
    names = []
    for name, count in modifiers.chosen.items():
        words = re.sub(r"^(attack|defend) ", r"\1ing ", name.replace("_", " "))
        names.append(counted(count, words.removesuffix("s")) if MODIFIERS[name].most > 1 else words)
    return names
