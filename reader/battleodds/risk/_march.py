"""Working along a path: forward for one stack, and backward for every stack at once."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

import numpy as np

from .._distribution import Distribution
from ..internal.checks import whole_number
from ..internal.limits import MOST_PATH_TROOPS, MOST_TROOPS
from ..internal.progress import Progress, stretch, unwatched
from ._balance import Balance, as_balance
from ._path import Path

if TYPE_CHECKING:
    from ..internal.risk.rules import Rules
    from ._battle import Battle
    from ._finish import Chances

# With fair dice, a stack that is less likely than this is not followed.
_NEGLIGIBLE = 1e-19
# Under Balanced Blitz what is possible must stay so, and never underflow to zero.
_LEAST_POSSIBLE = 1e-150


class Dice(Protocol):
    """What a path needs of an `Odds`."""

    @property
    def rules(self) -> Rules: ...
    def battle(self, attackers: int, defenders: int, balanced: bool | Balance = ...) -> Battle: ...
    def win_chance(
        self, attackers: int, defenders: int, balanced: bool | Balance = ...
    ) -> float: ...


@dataclass(frozen=True)
class Leg:
    """One battle of a path."""

    odds: Dice
    defenders: int
    balanced: bool | Balance

    @cached_property
    def ample(self) -> int:
        """From this many attackers on, none runs short of dice, so all have the same losses."""
        if self.defenders > 10 * MOST_PATH_TROOPS:
            return MOST_TROOPS  # not worth working out
        unlimited = self.odds.battle(MOST_TROOPS, self.defenders).attacker_losses
        return int(unlimited.values[-1]) + self.odds.rules.attack_dice

    def _wins(self, stack: int) -> tuple[slice, Chances, float]:
        """The victors that there may be, the chance of each count of them, and that of defeat."""
        battle = self.odds.battle(stack, self.defenders, self.balanced)
        losses = battle.attacker_losses
        wins = losses.chances[:-1] if battle.loss_chance else losses.chances
        end = stack - losses.values.item(0) + 1
        return slice(end - wins.size, end), wins[::-1], battle.loss_chance

    def _ample_losses(self) -> Distribution:
        return self.odds.battle(MOST_TROOPS, self.defenders, self.balanced).attacker_losses

    def forward(self, attacking: Chances, progress: Progress) -> tuple[Chances, float]:
        """Turn chances by number of attackers into chances by victors, and that of defeat."""
        victors = np.zeros_like(attacking)
        defeat = float(attacking[0])
        stacks = np.flatnonzero(attacking[1:]) + 1
        ample = min(self.ample, attacking.size)

        short = stacks[stacks < ample].tolist()
        for done, stack in enumerate(short):
            progress(done / len(short))
            left, wins, loss_chance = self._wins(stack)
            weight = attacking.item(stack)
            defeat += weight * loss_chance
            victors[left] += weight * wins

        if stacks.size and stacks[-1] >= ample:
            fewest, most = max(ample, int(stacks[0])), int(stacks[-1])
            losses = self._ample_losses()
            spread = np.convolve(attacking[fewest : most + 1], losses.chances[::-1])
            least_left = fewest - losses.values.item(-1)
            victors[least_left : least_left + spread.size] += spread
        return victors, defeat

    def backward(self, after: Chances, progress: Progress) -> Chances:
        """Turn chances of [success, failure] by victors into the same by attackers."""
        before = np.zeros_like(after)
        before[1] = 1.0
        size = after.shape[1]
        ample = min(self.ample, size)

        for stack in range(ample - 1, 0, -1):
            progress(1 - stack / ample)
            if not (after[0, stack] and self.odds.win_chance(stack, self.defenders, self.balanced)):
                break  # it is hopeless, and so are fewer
            left, wins, loss_chance = self._wins(stack)
            before[:, stack] = after[:, left] @ wins
            before[1, stack] += loss_chance

        if ample < size:
            losses = self._ample_losses()
            victors = slice(ample - losses.values.item(-1), size - losses.values.item(0))
            before[:, ample:] = [
                np.convolve(row[victors], losses.chances, "valid") for row in after
            ]
        return before


def march(attackers: int, legs: list[Leg], progress: Progress = unwatched) -> Path:
    attackers = whole_number("attackers", attackers, 1, MOST_PATH_TROOPS)
    balanced, stacks = legs[0].balanced, np.arange(attackers + 1)
    attacking = np.zeros(attackers + 1)
    attacking[attackers] = 1.0
    failure = mean_loss = 0.0
    capture_chances = np.empty(len(legs))
    for place, leg in enumerate(legs):
        victors, defeat = leg.forward(attacking, _part(progress, place, legs))
        failure += defeat
        mean_loss += float((attacking - victors) @ stacks)
        capture_chances[place] = _success(victors.sum(), failure)
        _settle_the_unlikely(victors, balanced)
        attacking = np.append(victors[1:], 0.0)  # one stays behind

    progress(1.0)
    victors[0] = min(failure, 1.0)
    possible = np.flatnonzero(victors)
    capture_chances = np.minimum.accumulate(capture_chances)
    capture_chances.flags.writeable = False
    defenders, rules = tuple(leg.defenders for leg in legs), tuple(leg.odds.rules for leg in legs)
    survivors = Distribution(possible, victors[possible])
    return Path(attackers, defenders, rules, balanced, capture_chances, survivors, mean_loss)


def chances_by_stack(legs: list[Leg], progress: Progress) -> Chances:
    """The chance of the whole path for 0, 1, … attackers, until it is sure or at the limit."""
    size = min(sum(leg.ample for leg in legs), MOST_PATH_TROOPS) + 1
    by_victors = np.array([np.ones(size), np.zeros(size)])
    for done, leg in enumerate(reversed(legs)):
        by_attackers = leg.backward(by_victors, _part(progress, done, legs))
        _settle_the_unlikely(by_attackers, leg.balanced)
        by_victors = np.hstack((by_attackers[:, :1], by_attackers[:, :-1]))  # one stays behind
    progress(1.0)
    return _success(*by_attackers)


def _part(progress: Progress, done: int, legs: list[Leg]) -> Progress:
    return stretch(progress, done / len(legs), (done + 1) / len(legs))


def _settle_the_unlikely(chances: Chances, balanced: bool | Balance) -> None:
    """Change `chances` in place."""
    if as_balance(balanced) is None:
        chances[chances < _NEGLIGIBLE] = 0.0
    else:
        np.maximum(chances, _LEAST_POSSIBLE, out=chances, where=chances > 0)


def _success(summed: float | Chances, failure: float | Chances) -> Chances:
    """Work from the smaller chance, which has more digits. Give 1 only if nothing can go wrong."""
    likely = np.where(failure, np.minimum(1 - failure, math.nextafter(1, 0)), 1.0)
    return np.where(summed < failure, summed, likely)
