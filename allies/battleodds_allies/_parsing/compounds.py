"""Two names of units side by side: two units as in `3 inf tank`, or one as in `flak gun`?"""

from __future__ import annotations

import re

from battleodds.internal.names import shown, squeezed

from .vocabulary import MisreadError, Vocabulary

_SLASHED = re.compile(r"\b([^\W\d_]+)/([^\W\d_]+)\b(?![\s:=x×*-]*\d)")
_INITIALS = re.compile(r"(?<![^\W\d_])(?<!/)[^\W\d_](?:/[^\W\d_])+(?![^\W\d_]|/)")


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


def with_initials_joined(text: str, vocabulary: Vocabulary) -> str:
    """`a/a` is one unit, although `i/a` is two."""

    def joined(initials: re.Match[str]) -> str:
        letters = initials[0].casefold().split("/")
        if not (whole := vocabulary.spelling("".join(letters))) or whole.is_plural:
            return initials[0]
        if len(set(letters)) > 1 and all(map(vocabulary.spelling, letters)):
            raise MisreadError(
                f"{shown(initials[0])} could be {whole.unit.name}, or a unit for each letter; "
                "leave the slash out, or write a comma"
            )
        return "".join(letters)

    return _INITIALS.sub(joined, text) if "/" in text else text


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
