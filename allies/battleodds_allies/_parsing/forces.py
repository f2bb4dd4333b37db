"""Forces and orders of loss, as players type them and as programs pass them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from battleodds import InputError
from battleodds.internal.checks import whole_number
from battleodds.internal.names import shown

from .._limits import MOST_UNITS
from .._rulesets.model import Ruleset
from .compounds import check_slashes, with_initials_joined
from .history import without_history
from .phrases import Phrase, read_part
from .territories import TERRITORY, units_at
from .tokens import bad_count, split_parts
from .vocabulary import DAMAGE_WORD, MisreadError, Vocabulary
from .vocabulary import Piece as Piece
from .words import in_words

Force: TypeAlias = str | Mapping[str, int]
Order: TypeAlias = str | Iterable[str]
Pieces: TypeAlias = dict[Piece, int]

MOST_TEXT = 20_000

_KEPT_TEXTS = 256
_DAMAGE_AFTER = f"({DAMAGE_WORD})"


class OrderEntry(NamedTuple):
    """In an order of loss: `number` units of a kind, or all that remain but `spared`."""

    name: str
    number: int | None = None
    spared: int = 0


class WorkedOut(OrderEntry):
    """An entry that nobody gave, as it follows from the force."""


def parse_force(force: object, ruleset: Ruleset, argument: str) -> Pieces:
    """The pieces in a force that is to fight."""
    pieces = pieces_named(force, ruleset, argument)
    if refused := dict.fromkeys(unit for unit, _ in pieces if unit.unmodelled):
        said = [not_modelled(unit.name, unit.unmodelled) for unit in refused]
        rest = {piece.name: count for piece, count in pieces.items() if piece.unit not in refused}
        if rest and "@" in str(force):  # then the player has not seen them
            said.append(f'The rest of that force is "{in_words(rest)}"')
        raise InputError(f"{argument}: {'. '.join(said)}", argument)
    return pieces


def pieces_named(force: object, ruleset: Ruleset, argument: str) -> Pieces:
    """With those that are not modelled, and without those of which there are none."""
    vocabulary = Vocabulary.of(ruleset)
    try:
        if isinstance(force, str) and "@" in force:
            typed = _typed_force(TERRITORY.sub("", _short(force, argument)), vocabulary)
            standing = (
                n for at in TERRITORY.findall(force) for n in units_at(at, ruleset, argument)
            )
            pieces = dict(Counter(_pieces(standing, vocabulary)) + Counter(typed))
        elif isinstance(force, str):
            pieces = _typed_force(_short(force, argument), vocabulary).copy()
        elif isinstance(force, Mapping):
            pieces = _pieces(map(_named_count, force.items()), vocabulary)
        else:
            raise InputError(
                f'{argument} must be text such as "3 inf, 1 tank" or a mapping of units to '
                f"counts, not {shown(force)}",
                argument,
            )
    except MisreadError as error:
        raise InputError(f"{argument}: {error}", argument) from None
    hit_points = sum(count * (unit.hit_points - damage) for (unit, damage), count in pieces.items())
    if hit_points > MOST_UNITS:
        size = f"{hit_points:,}" if hit_points < 10**15 else "far more"
        raise InputError(
            f"{argument} is too large: it has {size} hit points, "
            f"and the limit is {MOST_UNITS:,} a side",
            argument,
        )
    return pieces


def by_kind(force: Pieces) -> Counter[str]:
    """The units of each kind, damaged or not."""
    return Counter(unit.name for (unit, _), count in force.items() for _ in range(count))


def parse_order(order: object, ruleset: Ruleset, argument: str) -> list[OrderEntry]:
    """The entries of an order of loss. Units that only another edition has are passed over."""
    vocabulary = Vocabulary.of(ruleset)
    try:
        if isinstance(order, str):
            return list(_typed_order(_short(order, argument), vocabulary))
        if isinstance(order, list | tuple) or (
            isinstance(order, Iterable) and not isinstance(order, Mapping | set | frozenset | bytes)
        ):
            return [
                entry
                for each in order
                for entry in _listed_entries(_short(_text(each), argument), vocabulary)
            ]
    except MisreadError as error:
        raise InputError(f"{argument}: {error}", argument) from None
    raise InputError(f"{argument} must be text or a list of units, not {shown(order)}", argument)


@lru_cache(_KEPT_TEXTS)
def _typed_force(text: str, vocabulary: Vocabulary) -> Pieces:
    text = with_initials_joined(without_history(vocabulary.prefixed(text), vocabulary), vocabulary)
    check_slashes(text, vocabulary)
    phrases = [phrase for part in split_parts(text) for phrase in read_part(part, vocabulary)]
    return _pieces(((name, 1 if n is None else n) for name, n, _ in phrases), vocabulary)


def _pieces(counts: Iterable[tuple[str, int]], vocabulary: Vocabulary) -> Pieces:
    pieces: Pieces = {}
    for name, count in counts:
        piece = vocabulary.whole_pieces.get(name := vocabulary.prefixed(name))
        is_passed_over = vocabulary.is_bystander if count else vocabulary.is_foreign
        if piece is None and not is_passed_over(name):
            piece = vocabulary.piece(name)
        if piece and count:
            pieces[piece] = pieces.get(piece, 0) + count
    return pieces


def not_modelled(name: str, abilities: Sequence[str]) -> str:
    return f"{name} has an ability that is not modelled: it {'; it '.join(abilities)}"


def _named_count(item: tuple[object, object]) -> tuple[str, int]:
    name, count = _text(item[0]), item[1]
    if name.endswith(")") and name.lower().endswith(_DAMAGE_AFTER):
        name = f"{DAMAGE_WORD} {name[: -len(_DAMAGE_AFTER)]}"
    if type(count) is int and 0 <= count <= MOST_UNITS:
        return name, count
    try:
        return name, whole_number(f"the count of {shown(name)}", count, 0, MOST_UNITS)
    except InputError as error:
        raise MisreadError(str(error)) from None


@lru_cache(_KEPT_TEXTS)
def _typed_order(text: str, vocabulary: Vocabulary) -> tuple[OrderEntry, ...]:
    parts = split_parts(with_initials_joined(vocabulary.prefixed(text), vocabulary))
    return tuple(_entries(parts, vocabulary, is_run_on=len(parts) == 1))


@lru_cache(_KEPT_TEXTS)
def _listed_entries(text: str, vocabulary: Vocabulary) -> tuple[OrderEntry, ...]:
    if vocabulary.is_own(text := vocabulary.prefixed(text)):
        return (_entry(Phrase(text), vocabulary),)
    if not (parts := split_parts(with_initials_joined(text, vocabulary))):
        raise vocabulary.unknown(text)
    return tuple(_entries(parts, vocabulary, is_run_on=False))


def _entries(parts: list[str], vocabulary: Vocabulary, *, is_run_on: bool) -> Iterator[OrderEntry]:
    for part in parts:
        for phrase in read_part(part, vocabulary, is_order=True, is_run_on=is_run_on):
            if (phrase.number or 0) > MOST_UNITS:
                raise bad_count(str(phrase.number), "is too large")
            if not vocabulary.is_foreign(phrase.name):
                yield _entry(phrase, vocabulary)


def _entry(phrase: Phrase, vocabulary: Vocabulary) -> OrderEntry:
    piece = vocabulary.piece(phrase.name)
    if piece.damage:
        raise MisreadError(
            f"{piece.name} cannot be named apart from {piece.unit.name}: in an order of loss, "
            "units take their damage before any is lost. best_losses chooses freely"
        )
    name = piece.unit.name
    if phrase.is_all_but:
        return OrderEntry(name, spared=phrase.number or 0)
    return OrderEntry(name, phrase.number)


def _text(name: object) -> str:
    if not isinstance(name, str):
        raise MisreadError(f"a unit's name must be text, not {shown(name)}")
    return name


def _short(text: str, argument: str) -> str:
    if len(text) > MOST_TEXT:
        raise InputError(f"{argument} is over the limit of {MOST_TEXT:,} characters", argument)
    return text
