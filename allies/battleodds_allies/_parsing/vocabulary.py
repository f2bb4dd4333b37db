"""What the units of a ruleset are called."""

from __future__ import annotations

import difflib
import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from battleodds.internal.names import letters, plurals, shown, squeezed

from .._rulesets.loading import edition, editions
from .._rulesets.model import DAMAGED, Ruleset, UnitType

DAMAGE_WORD = squeezed(DAMAGED)

_DAMAGE_BEFORE = re.compile(f"^({DAMAGE_WORD})+")
_LEAST_LIKENESS = 0.75  # of a slip of the finger, such as "tnak"
_MOST_HINTS = 2
_MOST_CHOICES = 60
# What TripleA's history lists beside the units that fight, in the games of our editions.
_USUAL_BYSTANDERS = (
    *("flag", "factory", "factory_major", "factory_minor", "factory_upgrade"),
    *("airfield", "harbour"),
)


class MisreadError(ValueError):
    """Typed units that make no sense. The caller adds which argument they were."""


class Piece(NamedTuple):
    """A kind of unit, with the hits that it has taken."""

    unit: UnitType
    damage: int = 0

    @property
    def name(self) -> str:
        return DAMAGED * self.damage + self.unit.name


class Spelling(NamedTuple):
    unit: UnitType
    is_plural: bool
    is_nickname: bool


class Vocabulary:
    """Every way to write a ruleset's units. A *word* is a name without its breaks: `aagun`."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        units = ruleset.units.values()
        nicknames = {name: unit for unit in units for name in unit.nicknames}
        names = {name: unit for unit in units for name in (unit.name, *unit.spellings)}
        self.words = _spellings(nicknames, are_nicknames=True) | _spellings(names)
        # A game's `88mm` is `unit_88mm`, as a name starts with a letter.
        numeric = [letters(unit.name[5:]) for unit in units if re.match(r"unit_\d+\D", unit.name)]
        spelt = "|".join("[.'_-]?".join(word) for word in numeric)
        self._numeric = re.compile(rf"(?<![\w.'-])(?={spelt})", re.IGNORECASE) if spelt else None
        idle = UnitType(name="", domain="land", cost=0, attack=0, defence=0, takes_hits=False)
        self._bystanders = _spellings(
            dict.fromkeys((*_USUAL_BYSTANDERS, *ruleset.bystanders), idle)
        )
        # The leading words of longer names, such as "tactical" and "antiair".
        self.qualifiers = {
            squeezed(name[: gap.start()])
            for name in (*names, *nicknames)
            for gap in re.finditer("_", name)
        }
        self.territories = set(map(letters, ruleset.positions))
        # What programs write needs no reading.
        self.whole_pieces = {name: Piece(unit) for name, unit in names.items()}

    @staticmethod
    def of(ruleset: Ruleset) -> Vocabulary:
        if Vocabulary not in ruleset._derived:
            ruleset._derived[Vocabulary] = Vocabulary(ruleset)
        found: Vocabulary = ruleset._derived[Vocabulary]
        return found

    def prefixed(self, text: str) -> str:
        """So that a name which starts with a figure is not taken for a count."""
        return self._numeric.sub("unit_", text) if self._numeric else text

    def spelling(self, word: str) -> Spelling | None:
        """What a word means here, or else in the first edition that has it."""
        bare = without_damage(word)[0]
        return self.words.get(bare) or self._bystanders.get(bare) or _edition_words().get(bare)

    def is_qualifier(self, word: str) -> bool:
        return any(word in each.qualifiers for each in (self, *_editions()))

    def is_own(self, name: str) -> bool:
        return without_damage(letters(name))[0] in self.words

    def is_playable(self, name: str) -> bool:
        own = self.words.get(without_damage(letters(name))[0])
        return own is not None and not own.unit.unmodelled

    def is_bystander(self, name: str) -> bool:
        """Whether it is in a territory, but never in its battle."""
        return not self.is_own(name) and without_damage(letters(name))[0] in self._bystanders

    def is_foreign(self, name: str) -> bool:
        """Whether it is a bystander, or only another edition has this unit."""
        return not self.is_own(name) and self.spelling(letters(name)) is not None

    def piece(self, name: str) -> Piece:
        word, damage = without_damage(letters(name))
        if word not in self.words:
            raise self.unknown(name)
        piece = Piece(self.words[word].unit, damage)
        if damage >= piece.unit.hit_points:
            hits = "one hit" if piece.unit.hit_points == 1 else f"{piece.unit.hit_points} hits"
            raise MisreadError(
                f"there is no {piece.name}, as {piece.unit.name} is destroyed by {hits}"
            )
        return piece

    def unknown(self, name: str) -> MisreadError:
        cure = self._cure(without_damage(squeezed(name))[0])
        return MisreadError(f"{shown(name)} is not a unit{cure}")

    def _cure(self, word: str) -> str:
        for other in _editions():
            if word in other.words:
                return f" of ruleset {self._ruleset.name}, but ruleset {other._ruleset.name} has it"
        if 0 < len(likely := self._likely(word)) <= _MOST_HINTS:
            return f"; did you mean {' or '.join(likely)}?"
        for name in self._ruleset.technologies:
            if word and squeezed(name).startswith(word):
                return f"; {name} is a technology, which goes in attacker_tech or defender_tech"
        if len(self._ruleset.units) > _MOST_CHOICES:
            return f" of ruleset {self._ruleset.name}"
        return f"; choose from {', '.join(self._ruleset.units)}"

    def _likely(self, word: str) -> list[str]:
        """The units that a word is the start of, or a slip for. Other hints only mislead."""
        if started := [name for name in self._ruleset.units if squeezed(name).startswith(word)]:
            return started
        near = [
            each
            for each in self.words
            if each[0] == word[:1] and len(each) > 3 and abs(len(each) - len(word)) <= 1
        ]
        matches = difflib.get_close_matches(word, near, 1, _LEAST_LIKENESS)
        return [self.words[match].unit.name for match in matches]


def without_damage(word: str) -> tuple[str, int]:
    """`damagedbb` becomes `bb` and 1."""
    bare = _DAMAGE_BEFORE.sub("", word)
    return bare, (len(word) - len(bare)) // len(DAMAGE_WORD)


def _spellings(
    names: Mapping[str, UnitType], *, are_nicknames: bool = False
) -> dict[str, Spelling]:
    """A plural gives way to a name that is the same word. A nickname of one letter has none."""
    singular = {squeezed(name): unit for name, unit in names.items()}
    return {
        plural: Spelling(unit, True, are_nicknames)
        for word, unit in singular.items()
        if len(word) > 1 or not are_nicknames
        for plural in plurals(word)
    } | {word: Spelling(unit, False, are_nicknames) for word, unit in singular.items()}


@cache
def _editions() -> list[Vocabulary]:
    return [Vocabulary.of(edition(name)) for name in editions()]


@cache
def _edition_words() -> dict[str, Spelling]:
    return {word: spelling for each in _editions()[::-1] for word, spelling in each.words.items()}
