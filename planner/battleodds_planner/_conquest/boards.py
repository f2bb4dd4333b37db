"""A map: which territories touch, and which one a typed name means."""

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from typing import Any

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import refusal
from battleodds.internal.names import closest, folded, name_key, shown

from ..limits import MOST_BORDERS
from .classic import CLASSIC_BORDERS, CLASSIC_CONTINENTS, OTHER_NAMES

_LONGEST_NAME = 100
_SHORTEST_MISSPELT = 5  # as Iran is no slip for Iraq


class Board:
    """Names are the same if their `name_key` is, and are spelt as in their first border."""

    def __init__(self, borders: Iterable[tuple[str, str]]) -> None:
        self._spellings: dict[str, str] = {}
        self.neighbours: dict[str, set[str]] = defaultdict(set)
        for pair in borders:
            one, other = (self._spellings.setdefault(name_key(name), name) for name in pair)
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

    def among(self, names: Iterable[str]) -> tuple[tuple[str, str], ...]:
        """The borders that those territories have with each other."""
        pairs = itertools.combinations(names, 2)
        return tuple((one, other) for one, other in pairs if other in self.neighbours[one])

    def refuse_near_misses(self, names: Collection[str]) -> None:
        """Other territories are passed over, so a misspelt name would lose its border unseen."""
        for known in names:
            for stray in sorted(self.neighbours[known].difference(names)):
                for meant in names:
                    is_apart = self.neighbours[meant].isdisjoint((known, stray)) and meant != known
                    if is_apart and _is_slip(stray, meant):
                        raise InputError(
                            f"{shown(known)} borders {shown(stray)}: is that {shown(meant)}? "
                            "If so, spell them alike; if not, leave that border out",
                            "borders",
                        )

    def _meanings(self, name: str) -> list[str]:
        return [self._spellings[name_key(name)]] if name_key(name) in self._spellings else []

    def _why_unknown(self, name: str) -> str:
        return f"is in none of the borders{self._hint(name)}"

    def _hint(self, name: str) -> str:
        match = closest(name_key(name), self._spellings)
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

    def refuse_near_misses(self, names: Collection[str]) -> None:
        """It has none."""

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


def _is_slip(one: str, other: str) -> bool:
    """Whether a letter is wrong, missing or misplaced, in a word that is more than a label."""
    words = [set(_words(name)) for name in (one, other)]
    is_label = all(len(word) < 3 or word == "iii" for word in words[0] ^ words[1])
    one, other = name_key(one), name_key(other)
    if is_label or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    same = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    longest = max(len(one), len(other))
    return longest >= _SHORTEST_MISSPELT and longest - same <= 1


def _words(name: str) -> list[str]:
    return [word for word in re.split(r"[_.]", folded(name)) if word]


def _shortens(typed: list[str], words: list[str]) -> bool:
    """As `kam`, `n africa`, `northaf` and `gb` do."""
    if "".join(typed) == "".join(word[0] for word in words):
        return True
    if len(typed) == 1:
        return "".join(words).startswith(typed[0])
    return 0 < len(typed) <= len(words) and all(map(str.startswith, words, typed))
