"""What a number of battles share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from battleodds.internal.checks import refusal

from .._parsing.forces import Pieces
from .._results.echo import as_given
from .._rulesets.loading import RulesetSource, load_ruleset
from .._rulesets.model import Ruleset
from .._rulesets.technologies import equipped
from ..engine import Side
from .attack import Attack, settle_attack
from .landing import LANDING_OPTIONS
from .options import given_options
from .question import checked_prune

SIDES = ("attacker", "defender")


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise refusal(name, value, " or ".join(f'"{choice}"' for choice in choices))
    return value


def side_named(argument: str, value: object) -> Side:
    return Side(SIDES.index(one_of(argument, value, SIDES)))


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
    def has_landing(self) -> bool:
        return not self.options.keys().isdisjoint(LANDING_OPTIONS)

    def without(self, *names: str) -> Setting:
        return replace(
            self, options={n: value for n, value in self.options.items() if n not in names}
        )

    def attack(self, force: Pieces) -> Attack:
        return settle_attack(self.ruleset, self.sea, force, self.options)
