"""Forces and orders of loss, as players type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple, TypeAlias

from battleodds import InputError
from battleodds.internal.checks import whole_number
from battleodds.internal.names import closest, shown, squeezed

from .._limits import MOST_UNITS
from .._rulesets.loading import editions, load_ruleset
from .._rulesets.model import DAMAGED, Ruleset, UnitType

Force: TypeAlias = str | Mapping[str, int]
Order: TypeAlias = str | Iterable[str]

MOST_TEXT = 20_000
_MOST_WORDS = 20

_SEPARATOR = re.compile(r"[;+&/|>→•\n\r]|\band\b|(?<!\d),|,(?!\d{3}(?!\d))")
_TOKEN = re.compile(
    r"(?P<number>(?:(?<![^\W\d])[-−–] *)?\.?\d[\d,]*(?:[.⁄]\d+)?)"
    r"|(?P<word>(?<=\d)x|[^\W\d_]+?(?=x\d)|[^\W\d_]+)"  # the x of 3xinf or infx3 stands apart
    r"|[*×:=]"
    r"|(?P<other>[^\s_.'’\"“”‘()\[\]{}-])"
)
_DAMAGE = re.compile(r"^(damaged)+")
_TIMES = ("x", "*", "×", ":", "=")


class Piece(NamedTuple):
    """A kind of unit, with the hits that it has taken."""

    unit: UnitType
    damage: int = 0

    @property
    def name(self) -> str:
        return DAMAGED * self.damage + self.unit.name


Pieces: TypeAlias = dict[Piece, int]


class OrderEntry(NamedTuple):
    """In an order of loss: `number` units of a kind, or all that remain but `spared`."""

    name: str
    number: int | None = None
    spared: int = 0


def parse_force(force: object, ruleset: Ruleset, argument: str) -> Pieces:
    """The pieces in a force, without those of which there are none."""
    if isinstance(force, str):
        entries = [
            entry for part in _parts(force, argument) for entry in _entries(part, ruleset, argument)
        ]
    elif isinstance(force, Mapping):
        entries = [
            (_word(name, argument), _count(count, name, argument)) for name, count in force.items()
        ]
    else:
        raise InputError(
            f'{argument} must be text such as "3 inf, 1 tank" or a mapping of units to counts, '
            f"not {shown(force)}",
            argument,
        )
    pieces: Pieces = {}
    for name, count in entries:
        if count or not _edition_with(name):
            piece = _piece(name, ruleset, argument)
            pieces[piece] = pieces.get(piece, 0) + count
    hit_points = sum(count * (unit.hit_points - damage) for (unit, damage), count in pieces.items())
    if hit_points > MOST_UNITS:
        raise InputError(
            f"{argument} is too large: it has {hit_points:,} hit points, "
            f"and the limit is {MOST_UNITS:,} a side",
            argument,
        )
    return {piece: count for piece, count in pieces.items() if count}


def parse_order(order: object, ruleset: Ruleset, argument: str) -> list[OrderEntry]:
    """The units named in an order of loss. Those that only another edition has are passed over."""
    if isinstance(order, str):
        names = []
        for part in _parts(order, argument):
            names += _items(part, ruleset, argument)
        if any(not isinstance(name, str) for name in names):
            raise InputError(f"{argument} lists units without counts, such as inf, art", argument)
    elif isinstance(order, Iterable) and not isinstance(order, Mapping | set | frozenset | bytes):
        names = [_word(name, argument) for name in order]
    else:
        raise InputError(
            f"{argument} must be text or a list of units, not {shown(order)}", argument
        )
    return [
        OrderEntry(_piece(name, ruleset, argument).unit.name)
        for name in map(str, names)
        if _look_up(name, ruleset) or not _edition_with(name)
    ]


def _parts(text: str, argument: str) -> list[str]:
    if len(text) > MOST_TEXT:
        raise InputError(f"{argument} is over the limit of {MOST_TEXT:,} characters", argument)
    # Pasted text brings invisible signs, such as a byte order mark.
    visible = "".join(sign for sign in text if unicodedata.category(sign) != "Cf")
    if fraction := re.search(r"\d+/\d+|\d*[¼-¾⅐-⅞]", visible):
        raise _bad_count(fraction[0], argument)
    return _SEPARATOR.split(unicodedata.normalize("NFKC", visible).casefold())


def _entries(part: str, ruleset: Ruleset, argument: str) -> Iterator[tuple[str, int]]:
    """Pair the names in `3 inf 2 art tank`, or in `inf 3 art 2`, with their counts."""
    items = _items(part, ruleset, argument)
    if items and isinstance(items[0], str) and isinstance(items[-1], int):
        items.reverse()
    count = None
    for item in items:
        if isinstance(item, str):
            yield item, 1 if count is None else count
            count = None
        elif count is None:
            count = item
        else:
            break
    if count is not None:
        raise InputError(
            f"{argument}: the count {count} in {shown(part.strip())} has no unit; "
            'write a force like "3 inf, 2 tanks"',
            argument,
        )


def _items(part: str, ruleset: Ruleset, argument: str) -> list[str | int]:
    """Cut text into counts and names. A name is the longest run of tokens that spells a unit."""
    tokens = list(_TOKEN.finditer(part))
    items: list[str | int] = []
    start, follows_times = 0, False
    while start < len(tokens):
        token = tokens[start]
        if token["other"]:
            raise InputError(
                f"{argument}: {shown(token[0])} in {shown(part.strip())} is not part of a force",
                argument,
            )
        item, length = token[0], 1
        if token["number"]:
            # In `inf x3 tank` the count belongs to the name before it.
            items.insert(len(items) - follows_times, _typed_count(item, argument))
        elif token["word"]:
            item, length = _name_at(tokens[start : start + _MOST_WORDS], ruleset)
            if item not in _TIMES:
                items.append(item)
        follows_times = item in _TIMES and bool(items) and isinstance(items[-1], str)
        start += length
    return items


def _name_at(tokens: list[re.Match[str]], ruleset: Ruleset) -> tuple[str, int]:
    """The name that the tokens start with, and how many of them it takes."""
    words = [token[0] for token in tokens]
    for length in range(len(words), 0, -1):
        name = "".join(words[:length])
        bare = _DAMAGE.sub("", name)
        if bare in ruleset._by_spelling or bare in _edition_by_spelling():
            return name, length
    length = 2 if words[0] == "damaged" and tokens[1:] and tokens[1]["word"] else 1
    return " ".join(words[:length]), length


def _typed_count(text: str, argument: str) -> int:
    if not re.fullmatch(r"\d{1,9}(,\d{3}){0,2}(\.0{1,2})?", text):
        raise _bad_count(text, argument)
    return int(text.replace(",", "").partition(".")[0])


def _bad_count(text: str, argument: str) -> InputError:
    cause = (
        "is negative" if text[0] in "-−–" else "is too large" if text.isdigit() else "is a fraction"
    )
    return InputError(
        f"{argument}: the count {shown(text)} {cause}; "
        f"a count is a whole number from 0 to {MOST_UNITS:,}",
        argument,
    )


def _count(count: object, name: str, argument: str) -> int:
    try:
        return whole_number(f"{argument}: the count of {shown(name)}", count, 0, MOST_UNITS)
    except InputError as error:
        raise InputError(str(error), argument) from None


def _word(name: object, argument: str) -> str:
    if not isinstance(name, str):
        raise InputError(f"{argument}: a unit's name must be text, not {shown(name)}", argument)
    return name


def _without_damage(name: str) -> tuple[str, int]:
    word = squeezed(name)
    bare = _DAMAGE.sub("", word)
    return bare, word.removesuffix(bare).count("damaged")


def _look_up(name: str, ruleset: Ruleset) -> Piece | None:
    word, damage = _without_damage(name)
    unit = ruleset._by_spelling.get(word)
    return Piece(unit, damage) if unit else None


def _edition_with(name: str) -> str | None:
    return _edition_by_spelling().get(_without_damage(name)[0])


@cache
def _edition_by_spelling() -> dict[str, str]:
    """The first edition that has each spelling."""
    return {word: each for each in editions()[::-1] for word in load_ruleset(each)._by_spelling}


def _piece(name: str, ruleset: Ruleset, argument: str) -> Piece:
    piece = _look_up(name, ruleset)
    if piece is None:
        raise InputError(f"{argument}: {_unknown(name, ruleset)}", argument)
    if piece.damage >= piece.unit.hit_points:
        hits = "one hit" if piece.unit.hit_points == 1 else f"{piece.unit.hit_points} hits"
        raise InputError(
            f"{argument}: there is no {piece.name}, as {piece.unit.name} is destroyed by {hits}",
            argument,
        )
    return piece


def _unknown(name: str, ruleset: Ruleset) -> str:
    if edition := _edition_with(name):
        return (
            f"{shown(name)} is not a unit of ruleset {ruleset.name}, but ruleset {edition} has it"
        )
    if match := closest(_without_damage(name)[0], ruleset._by_spelling):
        return f"{shown(name)} is not a unit; did you mean {ruleset._by_spelling[match].name}?"
    return f"{shown(name)} is not a unit; choose from {', '.join(ruleset.units)}"
