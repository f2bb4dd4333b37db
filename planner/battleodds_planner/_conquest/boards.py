"""A map: which territories touch, and which one a typed name means."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import refusal
from battleodds.internal.names import closest, folded, shown

from ..limits import MOST_BORDERS
from .classic import CLASSIC_BORDERS, CLASSIC_CONTINENTS, OTHER_NAMES

_LONGEST_NAME = 100


class Board:
    """Names are the same in any case, and are spelt as in their first border."""

    def __init__(self, borders: Iterable[tuple[str, str]]) -> None:
        self._spellings: dict[str, str] = {}
        self.neighbours: dict[str, set[str]] = defaultdict(set)
        for pair in borders:
            one, other = (self._spellings.setdefault(folded(name), name) for name in pair)
            if one == other:
                raise InputError(f"{shown(one)} cannot border itself", "borders")
            self.neighbours[one].add(other)
            self.neighbours[other].add(one)

    def find(self, name: object, argument: str) -> str:
        """The map's spelling of `name`."""
        typed = _checked_name(name, argument)
        meant = self._meanings(typed)
        if len(meant) > 1:
            choices = f"{', '.join(meant[:-1])} or {meant[-1]}"
            raise InputError(f"{shown(typed)} could be {choices}", argument)
        if not meant:
            raise InputError(f"{shown(typed)} {self._why_unknown(typed)}", argument)
        return meant[0]

    def out_of_reach(self, stacks: Iterable[str], enemies: Iterable[str]) -> set[str]:
        """The enemies that no stack could come to, even by taking all the others."""
        unreached, front = set(enemies), set(stacks)
        while front:
            front = {name for territory in front for name in self.neighbours[territory]} & unreached
            unreached -= front
        return unreached

    def _meanings(self, name: str) -> list[str]:
        return [self._spellings[folded(name)]] if folded(name) in self._spellings else []

    def _why_unknown(self, name: str) -> str:
        return f"is in none of the borders{self._hint(name)}"

    def _hint(self, name: str) -> str:
        match = closest(folded(name), self._spellings)
        return f"; did you mean {self._spellings[match]}?" if match else ""


class _Classic(Board):
    """Its names are all known, so it is safe to shorten them."""

    def _meanings(self, name: str) -> list[str]:
        typed = _words(name)
        letters, territories = "".join(typed), sorted(self.neighbours)
        for territory in territories:
            for spelling in (territory, *OTHER_NAMES.get(territory, ())):
                if letters == "".join(_words(spelling)):
                    return [territory]
        return [territory for territory in territories if _shortens(typed, _words(territory))]

    def _why_unknown(self, name: str) -> str:
        for continent, territories in CLASSIC_CONTINENTS.items():
            if folded(name) == folded(continent):
                return f"is a continent; name its territories: {', '.join(territories)}"
        return f"is not on the classic map{self._hint(name) or '; for another map, give borders'}"


def board_of(borders: Any) -> Board:
    """The map that a `borders` argument stands for."""
    if isinstance(borders, str) and folded(borders) == "classic":
        return _Classic(CLASSIC_BORDERS)
    if isinstance(borders, str | bytes | dict) or not np.iterable(borders):
        raise refusal("borders", borders, '"classic" or pairs of names')
    pairs = list(itertools.islice(borders, MOST_BORDERS + 1))
    if len(pairs) > MOST_BORDERS:
        raise InputError(f"a map may have at most {MOST_BORDERS:,} borders", "borders")
    return Board(map(_checked_border, pairs))


def _checked_border(pair: Any) -> tuple[str, str]:
    if not isinstance(pair, tuple | list | set | frozenset | np.ndarray) or len(pair) != 2:
        raise InputError(f"each border must be a pair of names, not {shown(pair)}", "borders")
    one, other = (_checked_name(name, "borders") for name in pair)
    return one, other


def _checked_name(name: object, argument: str) -> str:
    if not isinstance(name, str) or not 0 < len(name.strip()) <= _LONGEST_NAME:
        allowed = f"text of 1 to {_LONGEST_NAME} characters"
        raise InputError(f"a territory's name must be {allowed}, not {shown(name)}", argument)
    return " ".join(name.split())


def _words(name: str) -> list[str]:
    return [word for word in re.split(r"[_.]", folded(name)) if word]


def _shortens(typed: list[str], words: list[str]) -> bool:
    """As `kam`, `n africa`, `northaf` and `gb` do."""
    if "".join(typed) == "".join(word[0] for word in words):
        return True
    if len(typed) == 1:
        return "".join(words).startswith(typed[0])
    return 0 < len(typed) <= len(words) and all(map(str.startswith, words, typed))
