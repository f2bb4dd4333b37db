"""Working along a path: forward for one stack, and backward for every stack at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .._distribution import Distribution
from ..internal.checks import whole_number
from ..internal.limits import MOST_PATH_TROOPS
from ..internal.progress import Progress, stretch, unwatched
from ..internal.risk.legs import Leg, success
from ._balance import Balance, as_balance
from ._path import Path

if TYPE_CHECKING:
    from ._finish import Chances

# With fair dice, a stack that is less likely than this is not followed.
_NEGLIGIBLE = 1e-19
# Under Balanced Blitz what is possible must stay so, and never underflow to zero.
_LEAST_POSSIBLE = 1e-150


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
        capture_chances[place] = success(victors.sum(), failure)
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
    return success(*by_attackers)


def _part(progress: Progress, done: int, legs: list[Leg]) -> Progress:
    return stretch(progress, done / len(legs), (done + 1) / len(legs))


def _settle_the_unlikely(chances: Chances, balanced: bool | Balance) -> None:
    """Change `chances` in place."""
    if as_balance(balanced) is None:
        chances[chances < _NEGLIGIBLE] = 0.0
    else:
        np.maximum(chances, _LEAST_POSSIBLE, out=chances, where=chances > 0)
