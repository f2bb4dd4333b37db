"""Cutting typed text into parts, a part into tokens, and reading the tokens that are counts."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import TypeAlias

from battleodds.internal.counts import AmbiguousCount, read_count
from battleodds.internal.names import shown

from .._limits import MOST_UNITS
from .vocabulary import MisreadError

Token: TypeAlias = re.Match[str]

MINUS = "-−–—"

_BULLET = re.compile(rf"(?:^|(?<=\r))[ \t]*(?:[{MINUS}*][ \t]|[·◦▪‣●])", re.MULTILINE)
_SEPARATOR = re.compile(r"[;+&/|>→•\n\r]|\band\b|(?<!\d),|,(?!\d{3}(?!\d))")
_TOKEN = re.compile(
    rf"(?P<number>(?:(?<![^\W\d])[{MINUS}])?(?:^\d (?=\d{{3}}\b)|\.)?\d+(?:[,.'’_⁄]\d+)*)"
    rf"|(?P<dash>(?<![^\W\d])[{MINUS}](?= +\.?\d))"
    r"|(?P<word>(?<=\d)x|[^\W\d_]+?(?=x\d)|[^\W\d_]+)"  # the x of 3xinf or infx3 stands apart
    r"|[*×:=]"
    r"|(?P<other>[^\s_.'’\"“”‘()\[\]{}-])"
)
_POWER = re.compile(r"k|e\d+")
_SMALL_NUMBERS = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: number for number, word in enumerate(_SMALL_NUMBERS.split())} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}


def split_parts(text: str) -> list[str]:
    """The stretches between commas and their like, in lower case and without bullets."""
    if not text.isascii():
        # Pasted text brings invisible signs, such as a byte order mark.
        text = "".join(sign for sign in text if unicodedata.category(sign) != "Cf")
    if fraction := re.search(r"(?<!\d)(\d+/\d+|\d*[¼-¾⅐-⅞])", text):
        raise bad_count(fraction[0], "is a fraction")
    plain = _BULLET.sub("", unicodedata.normalize("NFKC", text).casefold())
    parts = [part for part in map(str.strip, _SEPARATOR.split(plain)) if part]
    if all(part.startswith((f"{n}. ", f"{n}) ")) for n, part in enumerate(parts, 1)):
        return [part.split(maxsplit=1)[1] for part in parts]  # a numbered list
    return parts


def split_tokens(part: str) -> list[Token]:
    tokens = list(_TOKEN.finditer(part))
    for token in tokens:
        if token["other"]:
            raise MisreadError(f"{shown(token[0])} in {shown(part)} is not part of a force")
    return tokens


def is_apart(before: Token, after: Token) -> bool:
    """Whether more than a hyphen or an underscore stands between two tokens."""
    return bool(before.string[before.end() : after.start()].strip("-_"))


def text_of(tokens: Sequence[Token]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()]


def count_in_figures(tokens: Sequence[Token]) -> tuple[int, int]:
    """The count that the tokens start with, as `1k` does, and how many of them it takes."""
    lengths = [
        length
        for length in range(2, min(len(tokens), 3) + 1)
        if _POWER.fullmatch(text_of(tokens[:length]), len(tokens[0][0]))
    ]
    length = max(lengths, default=1)
    return read_figures(text_of(tokens[:length])), length


def read_figures(text: str) -> int:
    if text[0] in MINUS:
        raise bad_count(text, "is negative")
    try:
        return read_count(text)
    except AmbiguousCount as cause:
        raise MisreadError(f"the count {shown(text)} {cause}") from None
    except ValueError as cause:
        raise bad_count(text, "is too large" if text.isdigit() else str(cause)) from None


def count_in_words(tokens: Sequence[Token]) -> tuple[int, int] | None:
    """The same for `two` or `twenty-five`, if the tokens start with such a word."""
    first, second = (*(_NUMBER_WORDS.get(token[0]) for token in tokens[:2]), None)[:2]
    if first is None:
        return None
    return (first + second, 2) if first >= 20 and second and second < 10 else (first, 1)


def bad_count(text: str, cause: str) -> MisreadError:
    return MisreadError(
        f"the count {shown(text)} {cause}; a count is a whole number from 0 to {MOST_UNITS:,}"
    )
