"""A battle that the attacker breaks off, having thrown all its dice until then."""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from battleodds import Distribution, risk
from battleodds.internal.checks import whole_number
from battleodds.internal.limits import MOST_TROOPS
from battleodds.internal.progress import Progress, checked_progress
from battleodds.internal.results import Result

from ._arguments import checked_armies, checked_odds
from ._positions import Chances, roll_chances, runs


@dataclass(frozen=True, eq=False)
class Ending(Result):
    """How a battle with a retreat may end. `retreat` makes one. It reads like a `risk.Battle`."""

    balanced: ClassVar[bool] = False
    stop_until: ClassVar[int] = 0

    attackers: int
    defenders: int
    at: int
    rules: risk.Rules
    win_chance: float
    """The chance that the territory is taken."""
    loss_chance: float
    """The chance that the attacker retreats, or is wiped out."""
    attacker_losses: Distribution
    defender_losses: Distribution
    attacker_losses_if_won: Distribution | None
    """Given that the territory is taken. None if that has no chance."""
    defender_losses_if_held: Distribution | None
    """Given that it is not."""
    outcomes: risk.Outcomes = field(repr=False)
    """Both sides' losses together, for every outcome with a chance above zero."""

    def win_chance_keeping(self, n: int) -> float:
        """The chance of winning with at least `n` attackers left.

        >>> round(retreat(risk.load(), 10, 10, at=2).win_chance_keeping(5), 4)
        0.2902
        """
        affordable = self.attackers - whole_number("n", n, 0, MOST_TROOPS)
        lost, killed, chances = self.outcomes
        keeping = chances[(killed == self.defenders) & (lost <= affordable)]
        return min(float(keeping.sum()), self.win_chance)


def retreat(
    odds: risk.Odds, attackers: int, defenders: int, at: int, *, progress: Progress | None = None
) -> Ending:
    """Throw all dice until the territory is taken, or `at` or fewer attackers are left.

    `progress` is called with the share of the work done.

    >>> ending = retreat(risk.load(), 10, 10, at=2)
    >>> round(ending.win_chance, 4), round(ending.attacker_losses.mean(), 2)
    (0.4785, 6.55)
    """
    checked_odds(odds)
    attackers, defenders = checked_armies(attackers, defenders)
    at = whole_number("at", at, 0, attackers - 1)  # so that there is a first roll

    visits = _visits(odds, attackers, defenders, at, checked_progress(progress))
    visits[at + 1 :, 1:] = 0.0  # the battle goes on from these
    attackers_left, defenders_left = np.nonzero(visits)
    best_first = np.lexsort((-attackers_left, defenders_left))
    lost, killed = attackers - attackers_left[best_first], defenders - defenders_left[best_first]
    chances = visits[attackers_left, defenders_left][best_first]
    chances /= chances.sum()  # thousands of rolls leave the total some roundings from 1
    won = killed == defenders
    return Ending(
        attackers,
        defenders,
        at,
        odds.rules,
        win_chance=min(float(chances[won].sum()), 1.0),
        loss_chance=min(float(chances[~won].sum()), 1.0),
        attacker_losses=_losses(lost, chances),
        defender_losses=_losses(killed, chances),
        attacker_losses_if_won=_losses(lost[won], chances[won]) if won.any() else None,
        defender_losses_if_held=None if won.all() else _losses(killed[~won], chances[~won]),
        outcomes=risk.Outcomes(lost, killed, chances),
    )


def _visits(
    odds: risk.Odds, attackers: int, defenders: int, at: int, progress: Progress
) -> Chances:
    """The chance that the battle comes to each position, by [attackers, defenders]."""
    visits = np.zeros((attackers + 1) * (defenders + 1))
    visits[-1] = 1.0
    rolls = roll_chances(odds)
    for dice, before, after in runs(
        odds.rules, attackers, defenders, progress, forwards=True, fewest_attackers=at + 1
    ):
        visits[after] += np.convolve(visits[before], rolls[dice][::-1])
    return visits.reshape(attackers + 1, defenders + 1)


def _losses(losses: NDArray[np.int64], chances: Chances) -> Distribution:
    values, places = np.unique(losses, return_inverse=True)
    return Distribution(values, np.bincount(places, chances))
