"""The modifiers that players choose by name, and what they do to the dice."""

import itertools
from dataclasses import dataclass, fields, replace

from ..._errors import InputError
from ..checks import flag
from .rules import MOST_DICE, Rules


@dataclass(frozen=True, kw_only=True)
class DefenderModifiers:
    """Those that belong to a territory."""

    capital: bool = False
    wall: bool = False
    zombie_defender: bool = False

    def __post_init__(self) -> None:
        for name in ("capital", "wall", "zombie_defender", "zombie_attacker"):
            if hasattr(self, name):
                object.__setattr__(self, name, flag(name, getattr(self, name)))


@dataclass(frozen=True, kw_only=True)
class Modifiers(DefenderModifiers):
    zombie_attacker: bool = False

    def against(self, territory: DefenderModifiers) -> "Modifiers":
        """The attacker keeps its own, and meets the territory's."""
        theirs = {each.name: getattr(territory, each.name) for each in fields(DefenderModifiers)}
        return replace(self, **theirs)

    def applied_to(self, rules: Rules) -> Rules:
        defend_dice = rules.defend_dice + self.capital + self.wall
        if defend_dice > MOST_DICE:
            raise InputError(
                f"a capital or wall brings defend_dice from {rules.defend_dice} to {defend_dice}, "
                f"and the most is {MOST_DICE}",
                "defend_dice",
            )
        return replace(
            rules,
            attack_dice=max(1, rules.attack_dice - self.zombie_attacker),
            defend_dice=defend_dice,
            ties="attacker" if self.zombie_defender else rules.ties,
        )


def standard_rule_sets() -> list[Rules]:
    """The twelve rule sets of RISK: Global Domination, which come with the package."""
    names = ("capital", "wall", "zombie_attacker", "zombie_defender")
    choices = itertools.product((False, True), repeat=len(names))
    chosen = (Modifiers(**dict(zip(names, choice, strict=True))) for choice in choices)
    return list(dict.fromkeys(modifiers.applied_to(Rules()) for modifiers in chosen))
