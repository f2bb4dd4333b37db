"""A line of TripleA's history as a force: `France : 1 flag, 2 armour and 1 fighter`."""

from __future__ import annotations

import re

from battleodds.internal.names import letters

from .vocabulary import MisreadError, Vocabulary

_TERRITORY = re.compile(r"^([^:\n\r]{1,200}) : (?=\d+ [^\W\d][^:\n\r]*\r?$)", re.MULTILINE)
_PART_TAKEN = re.compile(
    r"(?:^|(?<=;))[^\d,;\n]{1,80} (attack|defend|loiter and taunt) with (?=\d)([^;\n]*)",
    re.MULTILINE,
)
_OWNER = re.compile(r" owned by (?:the )?[^\s,;]+")


def without_history(text: str, vocabulary: Vocabulary) -> str:
    """The lists of units alone, but for those of allies who only look on."""
    if " with " in text:
        if {"attack", "defend"} <= {verb for verb, _ in _PART_TAKEN.findall(text)}:
            raise MisreadError("this has both sides of a battle; paste one side's line")
        text = _PART_TAKEN.sub(lambda part: "" if "loiter" in part[1] else part[2], text)

    def unless_units(head: re.Match[str]) -> str:
        words = [head[1], *(word for word in head[1].split() if len(word) > 1)]
        is_force = any(vocabulary.is_own(word) for word in words)
        return head[0] if is_force and letters(head[1]) not in vocabulary.territories else ""

    return _OWNER.sub("", _TERRITORY.sub(unless_units, text) if " : " in text else text)
