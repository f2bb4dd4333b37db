"""A row of territories, and how an attack along it may end."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import numpy as np

from .._distribution import Distribution
from .._errors import InputError
from ..internal.checks import refusal, whole_number
from ..internal.limits import MOST_TROOPS
from ..internal.risk.modifiers import DefenderModifiers
from ..internal.risk.rules import Rules
from ._balance import Balance, balanced_to_json

if TYPE_CHECKING:
    from numpy.typing import NDArray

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


@dataclass(frozen=True, eq=False)
class Path:
    """How an attack along a row of territories may end. `Odds.path` makes one.

    >>> from battleodds import risk
    >>> path = risk.load().path(10, [3, 4])
    >>> path.capture_chances.round(2).tolist(), round(path.mean_loss, 1)
    ([0.98, 0.75], 5.2)
    """

    attackers: int
    defenders: tuple[int, ...]
    rules: tuple[Rules, ...]
    """Those in force in each territory, modifiers applied."""
    balanced: bool | Balance
    capture_chances: NDArray[np.float64]
    """The chance of taking each territory. Read-only."""
    survivors: Distribution
    """The troops in the last territory; 0 if it is not taken."""
    mean_loss: float = math.nan
    """The attackers that fall, on average over all outcomes. Those left behind are not lost."""

    @property
    def win_chance(self) -> float:
        """The chance of taking every territory."""
        return float(self.capture_chances[-1])

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {
            "attackers": self.attackers,
            "defenders": list(self.defenders),
            "rules": [rules.to_dict() for rules in self.rules],
            "balanced": balanced_to_json(self.balanced),
            "win_chance": self.win_chance,
            "capture_chances": self.capture_chances.tolist(),
            "survivors": self.survivors.to_dict(),
            "mean_loss": self.mean_loss,
        }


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
