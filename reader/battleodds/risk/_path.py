"""Attacks along a row of territories, built on the public answers for single battles."""

from __future__ import annotations

import itertools
import math
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from .._distribution import Distribution
from .._errors import InputError
from ..internal.checks import flag, refusal, whole_number
from ..internal.limits import MOST_PATH_TROOPS, MOST_TROOPS
from ._balance import Balance, as_balance, balanced_to_json
from ._rules import Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._odds import Odds

MOST_TERRITORIES = 200

# With fair dice, a stack that is less likely than this is not followed.
_NEGLIGIBLE = 1e-19
# Under Balanced Blitz what is possible must stay so, and never underflow to zero.
_LEAST_POSSIBLE = 1e-150


@dataclass(frozen=True)
class Territory:
    """A territory on a path. Its modifiers replace those of the loaded defender.

    `rules` replaces the loaded rules. A zombie attacker stays one.
    """

    defenders: int
    rules: Rules | None = None
    _: KW_ONLY
    capital: bool = False
    wall: bool = False
    zombie_defender: bool = False

    def __post_init__(self) -> None:
        defenders = whole_number("defenders", self.defenders, 1, MOST_TROOPS)
        object.__setattr__(self, "defenders", defenders)
        if self.rules is not None and not isinstance(self.rules, Rules):
            raise refusal("rules", self.rules, "a risk.Rules")
        for name in ("capital", "wall", "zombie_defender"):
            object.__setattr__(self, name, flag(name, getattr(self, name)))


@dataclass(frozen=True, eq=False)
class Path:
    """How an attack along a row of territories may end. `Odds.path` makes one."""

    attackers: int
    defenders: tuple[int, ...]
    rules: tuple[Rules, ...]
    """Those in force in each territory, modifiers applied."""
    balanced: bool | Balance
    capture_chances: NDArray[np.float64]
    """The chance of taking each territory. Read-only."""
    survivors: Distribution
    """The troops in the last territory; 0 if it is not taken."""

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


@dataclass(frozen=True)
class Leg:
    """One battle of a path."""

    odds: Odds
    defenders: int

    @cached_property
    def ample(self) -> int:
        """From this many attackers on, none runs short of dice, so all have the same losses."""
        if self.defenders > 10 * MOST_PATH_TROOPS:
            return MOST_TROOPS  # not worth working out
        unlimited = self.odds.battle(MOST_TROOPS, self.defenders).attacker_losses
        return int(unlimited.values[-1]) + self.odds.rules.attack_dice

    def fight(
        self, attacking: NDArray[np.float64], balanced: bool | Balance
    ) -> tuple[NDArray[np.float64], float]:
        """Turn chances by number of attackers into chances by victors, and that of defeat."""
        victors = np.zeros_like(attacking)
        defeat = float(attacking[0])
        stacks = np.flatnonzero(attacking[1:]) + 1
        ample = min(self.ample, attacking.size)

        for stack in stacks[stacks < ample].tolist():
            battle = self.odds.battle(stack, self.defenders, balanced)
            weight = attacking.item(stack)
            defeat += weight * battle.loss_chance
            losses = battle.attacker_losses
            wins = losses.chances[:-1] if battle.loss_chance else losses.chances
            if wins.size:
                most_left = stack - losses.values.item(0)
                victors[most_left - wins.size + 1 : most_left + 1] += weight * wins[::-1]

        if stacks.size and stacks[-1] >= ample:
            fewest, most = max(ample, int(stacks[0])), int(stacks[-1])
            losses = self.odds.battle(MOST_TROOPS, self.defenders, balanced).attacker_losses
            spread = np.convolve(attacking[fewest : most + 1], losses.chances[::-1])
            least_left = fewest - losses.values.item(-1)
            victors[least_left : least_left + spread.size] += spread
        return victors, defeat


def march(attackers: int, legs: list[Leg], balanced: bool | Balance) -> Path:
    attackers = whole_number("attackers", attackers, 1, MOST_PATH_TROOPS)
    is_fair = as_balance(balanced) is None
    attacking = np.zeros(attackers + 1)
    attacking[attackers] = 1.0
    failure = 0.0
    capture_chances = np.empty(len(legs))
    for place, leg in enumerate(legs):
        victors, defeat = leg.fight(attacking, balanced)
        failure += defeat
        capture_chances[place] = _success(float(victors.sum()), failure)
        if is_fair:
            victors[victors < _NEGLIGIBLE] = 0.0
        else:
            np.maximum(victors, _LEAST_POSSIBLE, out=victors, where=victors > 0)
        attacking = np.append(victors[1:], 0.0)  # one stays behind

    victors[0] = min(failure, 1.0)
    possible = np.flatnonzero(victors)
    capture_chances = np.minimum.accumulate(capture_chances)
    capture_chances.flags.writeable = False
    defenders, rules = tuple(leg.defenders for leg in legs), tuple(leg.odds.rules for leg in legs)
    survivors = Distribution(possible, victors[possible])
    return Path(attackers, defenders, rules, balanced, capture_chances, survivors)


def _success(summed: float, failure: float) -> float:
    """Work from the smaller chance, which has more digits. Give 1 only if nothing can go wrong."""
    if summed < failure:
        return summed
    return min(1 - failure, math.nextafter(1, 0)) if failure else 1.0
