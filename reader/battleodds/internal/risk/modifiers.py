"""The modifiers that players choose by name, and what they do to the dice.

The fields here are the one list of them. The keywords of `load` and `Territory`, the command's
flags and the words of a typed territory all follow from it.
"""

import itertools
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple

from ..._errors import InputError
from ..checks import flag, whole_number
from .rules import MOST_DICE, SIDES, Rules, plainest

_DOMINATION, _LEGACY = "RISK: Global Domination", "Risk Legacy"
_2210, _RINGS = "Risk 2210 A.D.", "Lord of the Rings Risk"
GAMES = (_DOMINATION, _LEGACY, _2210, _RINGS)
_EVERY_DIE = 2 * MOST_DICE


class Modifier(NamedTuple):
    game: str
    meaning: str
    side: Literal["attack", "defend"] = "defend"
    words: tuple[str, ...] = ()
    """What else it is called in a typed territory."""
    most: int = 1
    """Above 1, it is a count and not a switch."""
    more_dice: int = 0
    loses_ties: bool = False
    to_highest: int = 0
    to_each: int = 0
    capped: bool = False
    eight_sided: int = 0
    """So many six-sided dice become eight-sided."""


def _named(game: str, meaning: str, **effect: Any) -> Any:
    modifier = Modifier(game, meaning, **effect)
    return field(default=False if modifier.most == 1 else 0, metadata={"modifier": modifier})


@dataclass(frozen=True, kw_only=True)
class DefenderModifiers:
    """Those that belong to a territory."""

    capital: bool = _named(_DOMINATION, "One more defence die", more_dice=1)
    wall: bool = _named(_DOMINATION, "One more defence die, on top of a capital's", more_dice=1)
    zombie_defender: bool = _named(
        _DOMINATION, "The attacker wins ties", loses_ties=True, words=("zombie",)
    )
    bunker: bool = _named(_LEGACY, "+1 to the highest defence die", to_highest=1, capped=True)
    ammo_shortage: bool = _named(
        _LEGACY, "-1 to the highest defence die", to_highest=-1, capped=True, words=("ammo",)
    )
    fortification: bool = _named(
        _LEGACY, "+1 to each defence die", to_each=1, capped=True, words=("fortified",)
    )
    defend_commanders: int = _named(
        _2210, "Each turns a defence die into a d8",
        eight_sided=1, most=MOST_DICE, words=("commander", "commanders"),
    )  # fmt: skip
    space_station: bool = _named(
        _2210, "Every defence die is a d8", eight_sided=_EVERY_DIE, words=("station",)
    )
    defend_leader: bool = _named(
        _RINGS, "+1 to the highest defence die", to_highest=1, words=("leader",)
    )
    stronghold: bool = _named(
        _RINGS, "+1 to the highest defence die, on top of a leader's", to_highest=1
    )

    def __post_init__(self) -> None:
        for name in (each.name for each in fields(self) if each.name in MODIFIERS):
            value, most = getattr(self, name), MODIFIERS[name].most
            value = flag(name, value) if most == 1 else whole_number(name, value, 0, most)
            object.__setattr__(self, name, value)
        if self.bunker and self.ammo_shortage:
            raise InputError(
                "a territory cannot have both a bunker and an ammo shortage", "ammo_shortage"
            )


@dataclass(frozen=True, kw_only=True)
class Modifiers(DefenderModifiers):
    """Those of both sides."""

    zombie_attacker: bool = _named(
        _DOMINATION, "One attack die fewer, but never none", side="attack", more_dice=-1
    )
    attack_commanders: int = _named(
        _2210, "Each turns an attack die into a d8", side="attack", eight_sided=1, most=MOST_DICE
    )
    attack_leader: bool = _named(
        _RINGS, "+1 to the highest attack die", side="attack", to_highest=1
    )

    @property
    def chosen(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in MODIFIERS if getattr(self, name)}

    def against(self, territory: DefenderModifiers) -> "Modifiers":
        """The attacker keeps its own, and meets the territory's."""
        theirs = {each.name: getattr(territory, each.name) for each in fields(DefenderModifiers)}
        return replace(self, **theirs)

    def after_capture(self) -> "Modifiers":
        """The territory keeps its own. The attacker's have moved in, and the newcomer has none."""
        return replace(
            self,
            zombie_defender=self.zombie_attacker, zombie_attacker=False,
            defend_commanders=self.attack_commanders, attack_commanders=0,
            defend_leader=self.attack_leader, attack_leader=False,
        )  # fmt: skip

    def applied_to(self, rules: Rules) -> Rules:
        """The rules in force, in their plainest form."""
        changes: dict[str, Any] = {"capped": self._is_capped(rules)}
        for side in SIDES:
            changes |= self._changed_dice(rules, side)
        if any(MODIFIERS[name].loses_ties for name in self.chosen):
            changes["ties"] = "attacker"
        return plainest(replace(rules, **changes))

    def _changed_dice(self, rules: Rules, side: str) -> dict[str, Any]:
        own = {name: n for name, n in self.chosen.items() if MODIFIERS[name].side == side}

        def total(effect: str) -> int:
            return sum(n * getattr(MODIFIERS[name], effect) for name, n in own.items())

        before, faces, bonus = (getattr(rules, f"{side}_{x}") for x in ("dice", "faces", "bonus"))
        dice = max(1, before + total("more_dice"))
        if dice > MOST_DICE:
            raise InputError(
                f"a capital or wall brings {side}_dice from {before} to {dice}, "
                f"and the most is {MOST_DICE}",
                f"{side}_dice",
            )
        if eights := total("eight_sided"):
            if faces != 6:
                name = next(name for name in own if MODIFIERS[name].eight_sided)
                raise InputError(
                    f"with {name}, six-sided dice become eight-sided, "
                    f"so {side}_faces must be 6, not {faces}",
                    name,
                )
            faces = ((8,) * eights + (6,))[:_EVERY_DIE]
        bonus = [n + total("to_each") for n in (*bonus, *(0,) * dice)[:dice]]
        bonus[0] += total("to_highest")
        return {f"{side}_dice": dice, f"{side}_faces": faces, f"{side}_bonus": bonus}

    def _is_capped(self, rules: Rules) -> bool:
        """One cap serves every bonus, so a modifier must not bring it on another unasked."""
        capping = [name for name in self.chosen if MODIFIERS[name].capped]
        free = [name for name in self.chosen if name not in capping and MODIFIERS[name].to_highest]
        free += [f"{side}_bonus" for side in SIDES if getattr(rules, f"{side}_bonus")]
        if capping and free and not rules.capped:
            raise InputError(
                f"{capping[0]} keeps a die within its faces and {free[0]} does not. "
                "Leave one out, or cap both with capped=True (--capped)",
                capping[0],
            )
        return rules.capped or bool(capping)


MODIFIERS: dict[str, Modifier] = {
    each.name: each.metadata["modifier"] for each in fields(Modifiers)
}


def standard_rule_sets() -> list[Rules]:
    """The twelve rule sets of RISK: Global Domination, which come with the package."""
    names = [name for name, modifier in MODIFIERS.items() if modifier.game == _DOMINATION]
    choices = itertools.product((False, True), repeat=len(names))
    chosen = (Modifiers(**dict(zip(names, choice, strict=True))) for choice in choices)
    return list(dict.fromkeys(modifiers.applied_to(Rules()) for modifiers in chosen))
