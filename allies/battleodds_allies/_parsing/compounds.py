"""Two names of units side by side: two units as in `3 inf tank`, or one as in `flak gun`?"""

from __future__ import annotations

import re

from battleodds.internal.names import shown, squeezed

from .vocabulary import MisreadError, Vocabulary

_SLASHED = re.compile(r"\b([^\W\d_]+)/([^\W\d_]+)\b(?![\s:=x×*-]*\d)")


def is_one_unit(first: str, second: str, vocabulary: Vocabulary) -> bool:
    """Whether the first word only describes the second, as in `strat bmb`."""
    left, right = vocabulary.spelling(first), vocabulary.spelling(second)
    if not (left and right) or first == second:
        return False
    return left.unit == right.unit and vocabulary.is_qualifier(first)


def may_be_one(first: str, second: str, vocabulary: Vocabulary) -> bool:
    """Whether a player could mean one unit by the two words, though we know of none."""
    left, right = vocabulary.spelling(first), vocabulary.spelling(second)
    if not (left and right) or first == second:
        return False
    if left.unit == right.unit:
        return True  # bb battleship
    is_aboard = left.unit.carries and right.unit.domain == "air"
    if left.is_plural or not (left.unit.domain == right.unit.domain or is_aboard):
        return False
    if right.is_plural:
        return True  # ftr bombers
    if first != squeezed(left.unit.name):
        return vocabulary.is_qualifier(first)  # tactical fighter
    if second != squeezed(right.unit.name):
        return squeezed(right.unit.name).endswith(second)  # tank gun
    return not first.endswith("y")  # fighter bomber; but "infantry" may be a plural


def check_slashes(text: str, vocabulary: Vocabulary) -> None:
    """A slash stands between units, but not in `2 fighter/bombers`."""
    for slashed in _SLASHED.finditer(text):
        first, second = map(str.casefold, slashed.groups())
        right = vocabulary.spelling(second)
        if right and right.is_plural and may_be_one(first, second, vocabulary):
            raise run_together(slashed[0])


def run_together(names: str) -> MisreadError:
    return MisreadError(
        f"{shown(names)} is not a unit; give one of the two names, "
        "or put a comma between them if you mean both"
    )
