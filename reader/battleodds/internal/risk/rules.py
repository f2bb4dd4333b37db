"""The dice of a rule set."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from ..checks import flag, refusal, whole_number

MOST_DICE = 6
MOST_FACES = 20
SIDES = ("attack", "defend")


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """The dice of both sides. Each `attack_` field has a `defend_` twin.

    attack_dice: the most dice, 1 to 6. A side throws one for each troop, up to that.
    ties: who wins when two dice are equal.
    attack_faces: 2 to 20, or a sequence with an entry for each die. A side that is short of
        troops throws the first ones, and the last entry stands for any further dice.
    attack_extra_dice: so many more dice are thrown, and as many of the lowest are dropped.
    attack_bonus: added to the sorted dice, highest first. They are then sorted again.
    capped: a bonus cannot take a die below 1, or above the most faces that its side has.

    Rules are equal if they throw the same dice.

    >>> from battleodds import risk
    >>> str(risk.Rules(defend_faces=[8, 6], attack_bonus=[1]))
    '3d6 (bonus +1) v d8+d6, ties to the defender'
    >>> risk.Rules(attack_faces=(6, 6, 6)) == risk.Rules()
    True
    """

    attack_dice: int = 3
    defend_dice: int = 2
    ties: Literal["defender", "attacker"] = "defender"
    attack_faces: int | Sequence[int] = 6
    defend_faces: int | Sequence[int] = 6
    _: KW_ONLY
    attack_extra_dice: int = 0
    defend_extra_dice: int = 0
    attack_bonus: Sequence[int] = ()
    defend_bonus: Sequence[int] = ()
    capped: bool = False

    def __post_init__(self) -> None:
        for side, (part, check) in itertools.product(SIDES, _CHECKS.items()):
            name = f"{side}_{part}"
            object.__setattr__(self, name, check(name, getattr(self, name)))
        object.__setattr__(self, "capped", flag("capped", self.capped))
        if not isinstance(self.ties, str) or self.ties not in ("defender", "attacker"):
            raise refusal("ties", self.ties, "'defender' or 'attacker'")

    @cached_property
    def _meaning(self) -> tuple[Dice, Dice, str]:
        return (*dice_of(self), self.ties)

    def __eq__(self, other: object) -> bool:
        return self._meaning == other._meaning if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._meaning)

    def __str__(self) -> str:
        attack, defence, ties = self._meaning
        capped = ", bonuses capped" * (attack.capped or defence.capped)
        return f"{attack} v {defence}{capped}, ties to the {ties}"

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in stated(self).items())
        return f"Rules({', '.join(shown)})"

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}


class Dice(NamedTuple):
    """One side's part of the rules, without anything that can make no difference."""

    most: int
    faces: tuple[int, ...]
    """An entry for each die, the extra ones too."""
    bonus: tuple[int, ...]
    capped: bool

    @property
    def extra(self) -> int:
        return len(self.faces) - self.most

    @property
    def is_plain(self) -> bool:
        return len(set(self.faces)) == 1 and not self.extra and not self.bonus

    def thrown(self, troops: int) -> tuple[int, ...]:
        """The faces of the dice that so many troops throw."""
        return self.faces[: min(troops, self.most) + self.extra]

    def __str__(self) -> str:
        runs = [(len(list(run)), faces) for faces, run in itertools.groupby(self.faces)]
        text = "+".join(f"{n if n > 1 or len(runs) == 1 else ''}d{faces}" for n, faces in runs)
        if self.extra:
            text = f"best {self.most} of {text}"
        return f"{text} (bonus {' '.join(f'{n:+}' for n in self.bonus)})" if self.bonus else text


def dice_of(rules: Rules) -> tuple[Dice, Dice]:
    """The attacker's dice and the defender's."""

    def of(side: str) -> Dice:
        most, faces, extra, bonus = (getattr(rules, f"{side}_{part}") for part in _CHECKS)
        listed = faces if isinstance(faces, tuple) else (faces,)
        thrown = (listed + listed[-1:] * (most + extra))[: most + extra]
        bonus = _without_last(0, bonus[:most])
        highest = sorted(thrown, reverse=True)
        in_range = all(0 <= n <= highest[0] - top for n, top in zip(bonus, highest, strict=False))
        return Dice(most, thrown, bonus, rules.capped and not in_range)

    return of("attack"), of("defend")


def plainest(rules: Rules) -> Rules:
    """Equal rules, without entries for dice that are never thrown or a cap that never bites."""
    attack, defence = dice_of(rules)
    return Rules(
        attack.most, defence.most, rules.ties, attack.faces, defence.faces,
        attack_extra_dice=attack.extra, defend_extra_dice=defence.extra,
        attack_bonus=attack.bonus, defend_bonus=defence.bonus,
        capped=attack.capped or defence.capped,
    )  # fmt: skip


def stated(rules: Rules) -> dict[str, Any]:
    """The fields that it takes to write the rules down: the keywords only where they are used."""
    values = ((field, getattr(rules, field.name)) for field in fields(rules))
    return {field.name: value for field, value in values if value or not field.kw_only}


def troops_per_roll(rules: Rules) -> int:
    """How many troops the two sides together lose in a roll of full dice."""
    return min(rules.attack_dice, rules.defend_dice)


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | range) or np.ndim(value) == 1  # type: ignore[arg-type]


def _without_last(entry: int, entries: tuple[int, ...]) -> tuple[int, ...]:
    while entries and entries[-1] == entry:
        entries = entries[:-1]
    return entries


def _faces(name: str, value: Any) -> int | tuple[int, ...]:
    listed = value if _is_list(value) else [value]
    if not 1 <= len(listed[: 2 * MOST_DICE + 1]) <= 2 * MOST_DICE:
        raise refusal(name, value, f"a number of faces, or a list of 1 to {2 * MOST_DICE} of them")
    faces = tuple(whole_number(name, entry, 2, MOST_FACES) for entry in listed)
    others = _without_last(faces[-1], faces)
    return (*others, faces[-1]) if others else faces[-1]


def _bonus(name: str, value: Any) -> tuple[int, ...]:
    if not _is_list(value) or len(value[: MOST_DICE + 1]) > MOST_DICE:
        raise refusal(name, value, f"a list of up to {MOST_DICE} numbers, the highest die's first")
    return _without_last(0, tuple(whole_number(name, n, -MOST_FACES, MOST_FACES) for n in value))


_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    "dice": lambda name, value: whole_number(name, value, 1, MOST_DICE),
    "faces": _faces,
    "extra_dice": lambda name, value: whole_number(name, value, 0, MOST_DICE),
    "bonus": _bonus,
}
