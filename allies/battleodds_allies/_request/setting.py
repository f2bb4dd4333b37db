"""What a number of battles share, and the forces in which they differ."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from battleodds.internal.checks import refusal

from .._arrays import Counts, Indices, Mask
from .._parsing.forces import Piece, Pieces
from .._questions.battle import battle
from .._results.echo import as_given, named
from .._results.result import Result
from .._rulesets.loading import RulesetSource, load_ruleset
from .._rulesets.model import Ruleset
from .._rulesets.technologies import equipped
from ..engine import Side
from .attack import Attack, settle_attack
from .options import given_options
from .question import checked_prune

SIDES = ("attacker", "defender")

# With only these options, a battle is all that its `Combat` describes. The others are about
# leaving it, landing for it or counting its losses, which is the ordinary solver's business.
_OF_COMBAT = frozenset(
    [f"{side}_{option}" for side in SIDES for option in ("order", "tech", "submerge")]
    + ["keep_land_unit", "low_luck", "low_luck_aa", "lone_aa_fires", "territory_value"]
)


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise refusal(name, value, " or ".join(f'"{choice}"' for choice in choices))
    return value


class Forces(NamedTuple):
    """One side's force in each of some battles."""

    pieces: list[Piece]
    counts: Counts  # (battle, piece)

    @classmethod
    def repeated(cls, force: Pieces, battles: int) -> Forces:
        return cls(list(force), np.tile(np.array(list(force.values()), np.int64), (battles, 1)))

    def part(self, battles: Indices | Mask) -> Forces:
        """The forces of those battles, without the pieces that none of them has."""
        counts = self.counts[battles]
        present = np.flatnonzero(counts.any(axis=0))
        return Forces([self.pieces[place] for place in present], counts[:, present])

    def force(self, battle: int) -> Pieces:
        counts = self.counts[battle].tolist()
        return {piece: n for piece, n in zip(self.pieces, counts, strict=True) if n}

    def having(self, is_wanted: list[bool]) -> Mask:
        """Which forces have any of the pieces that are marked."""
        return np.asarray(self.counts[:, np.array(is_wanted, np.bool_)].any(axis=1))

    def having_land_units(self) -> Mask:
        return self.having([unit.domain == "land" for unit, _ in self.pieces])

    def hit_points(self) -> Counts:
        each = [unit.hit_points - damage for unit, damage in self.pieces]
        return self.counts @ np.array(each, np.int64)


@dataclass(frozen=True)
class Setting:
    """The arguments of `battle` but for the forces, checked as far as they can be without them."""

    ruleset: Ruleset
    prune: float
    options: dict[str, Any]
    sea: bool = False

    @classmethod
    def of(cls, ruleset: RulesetSource, prune: float, options: Mapping[str, object]) -> Setting:
        setting = cls(load_ruleset(ruleset), checked_prune(prune), given_options(options))
        return replace(setting, options=as_given(setting.ruleset, setting.options))

    def at(self, sea: bool) -> Setting:
        return replace(self, sea=sea)

    def with_option(self, name: str, value: object) -> Setting:
        return replace(self, options=self.options | {name: value})

    def rules_of(self, side: Side) -> Ruleset:
        name = f"{SIDES[side]}_tech"
        return equipped(self.ruleset, self.options.get(name), name)

    @property
    def is_only_combat(self) -> bool:
        return all(name in _OF_COMBAT or value is False for name, value in self.options.items())

    def attack(self, force: Pieces) -> Attack:
        return settle_attack(self.ruleset, self.sea, force, self.options)

    def battle(self, attacker: Pieces, defender: Pieces) -> Result:
        return battle(
            named(attacker),
            named(defender),
            ruleset=self.ruleset,
            sea=self.sea,
            prune=self.prune,
            **self.options,
        )
