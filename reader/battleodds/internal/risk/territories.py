"""A territory with dice of its own, and a row of territories as an argument."""

import itertools
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from ..._errors import InputError
from ..checks import refusal, whole_number
from ..limits import MOST_TROOPS
from .modifiers import DefenderModifiers
from .rules import Rules

MOST_TERRITORIES = 200


@dataclass(frozen=True, repr=False)
class Territory(DefenderModifiers):
    """A territory on a path. Its modifiers replace those of the loaded defender.

    `rules` replaces the loaded rules. The attacker keeps its own modifiers.

    >>> from battleodds import risk
    >>> risk.Territory(5, capital=True)
    Territory(defenders=5, capital=True)
    >>> str(risk.load().against(risk.Territory(5, capital=True)).rules)
    '3d6 v 3d6, ties to the defender'
    """

    defenders: int
    rules: Rules | None = None

    def __post_init__(self) -> None:
        defenders = whole_number("defenders", self.defenders, 1, MOST_TROOPS)
        object.__setattr__(self, "defenders", defenders)
        if self.rules is not None and not isinstance(self.rules, Rules):
            raise refusal("rules", self.rules, "a risk.Rules")
        super().__post_init__()

    def __repr__(self) -> str:
        names = ("defenders", "rules", *(each.name for each in fields(DefenderModifiers)))
        given = (f"{name}={value!r}" for name in names if (value := getattr(self, name)))
        return f"Territory({', '.join(given)})"


def defenders_of(territory: int | Territory) -> int:
    return territory.defenders if isinstance(territory, Territory) else territory


def checked_territories(name: str, territories: Any) -> list[int | Territory]:
    unordered = isinstance(territories, str | bytes | set | frozenset | dict)
    if unordered or not np.iterable(territories):
        raise refusal(name, territories, "a list of defender counts or Territory objects")
    listed = list(itertools.islice(territories, MOST_TERRITORIES + 1))
    if not 1 <= len(listed) <= MOST_TERRITORIES:
        raise InputError(
            f"{name} must list from 1 to {MOST_TERRITORIES} territories, "
            f"not {'more' if listed else 'none'}",
            name,
        )
    return [
        entry if isinstance(entry, Territory) else whole_number(name, entry, 1, MOST_TROOPS)
        for entry in listed
    ]
