"""One battle among several, on a path or in a plan: how it ends, and what that is worth."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from ..limits import MOST_PATH_TROOPS, MOST_TROOPS

if TYPE_CHECKING:
    from ..._distribution import Distribution
    from ...risk._balance import Balance
    from ...risk._battle import Battle
    from ...risk._finish import Chances
    from ..progress import Progress
    from .rules import Rules

_NONE = np.zeros(0)


class Dice(Protocol):
    """What a path needs of an `Odds`."""

    @property
    def rules(self) -> Rules: ...
    def battle(self, attackers: int, defenders: int, balanced: bool | Balance = ...) -> Battle: ...
    def win_chance(
        self, attackers: int, defenders: int, balanced: bool | Balance = ...
    ) -> float: ...


class End(NamedTuple):
    """How a battle may end, by the troops that its winner has left. Both runs ascend."""

    fewest_victors: int
    wins: Chances
    fewest_holding: int
    holds: Chances
    loss_chance: float

    @property
    def victors(self) -> slice:
        return slice(self.fewest_victors, self.fewest_victors + self.wins.size)

    @property
    def holding(self) -> slice:
        return slice(self.fewest_holding, self.fewest_holding + self.holds.size)


def end_of(battle: Battle) -> End:
    def left(troops: int, losses: Distribution, defeat_chance: float) -> tuple[int, Chances]:
        chances = losses.chances[:-1] if defeat_chance else losses.chances
        return troops - losses.values.item(0) - chances.size + 1, chances[::-1]

    return End(
        *left(battle.attackers, battle.attacker_losses, battle.loss_chance),
        *left(battle.defenders, battle.defender_losses, battle.win_chance),
        battle.loss_chance,
    )


@dataclass(frozen=True)
class Leg:
    """A territory to be taken, by a stack of any size."""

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

    @cached_property
    def _ample_losses(self) -> Distribution:
        return self.odds.battle(MOST_TROOPS, self.defenders, self.balanced).attacker_losses

    def end(self, stack: int) -> End:
        """How the battle ends for so many attackers."""
        if self.ample <= stack < MOST_TROOPS:
            losses = self._ample_losses
            return End(stack - losses.values.item(-1), losses.chances[::-1], 0, _NONE, 0.0)
        return end_of(self.odds.battle(stack, self.defenders, self.balanced))

    def forward(self, attacking: Chances, progress: Progress) -> tuple[Chances, float]:
        """Turn chances by number of attackers into chances by victors, and that of defeat."""
        victors = np.zeros_like(attacking)
        defeat = float(attacking[0])
        stacks = np.flatnonzero(attacking[1:]) + 1
        ample = min(self.ample, attacking.size)

        short = stacks[stacks < ample].tolist()
        for done, stack in enumerate(short):
            progress(done / len(short))
            end, weight = self.end(stack), attacking.item(stack)
            defeat += weight * end.loss_chance
            victors[end.victors] += weight * end.wins

        if stacks.size and stacks[-1] >= ample:
            fewest, most = max(ample, int(stacks[0])), int(stacks[-1])
            losses = self._ample_losses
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
            end = self.end(stack)
            before[:, stack] = after[:, end.victors] @ end.wins
            before[1, stack] += end.loss_chance

        if ample < size:
            losses = self._ample_losses
            victors = slice(ample - losses.values.item(-1), size - losses.values.item(0))
            before[:, ample:] = [
                np.convolve(row[victors], losses.chances, "valid") for row in after
            ]
        return before


def success(summed: float | Chances, failure: float | Chances) -> Chances:
    """Work from the smaller chance, which has more digits. Give 1 only if nothing can go wrong."""
    likely = np.where(failure, np.minimum(1 - failure, math.nextafter(1, 0)), 1.0)
    return np.where(summed < failure, summed, likely)
