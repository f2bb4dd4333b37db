"""What a conquest would take to plan, judged beforehand from a sample of its splits."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from battleodds import InputError

from ..limits import MOST_CONQUEST_CHANCES, MOST_CONQUEST_STEPS
from .duties import Sets, batches

_SAMPLE = 24
# Looking whether a subset makes a split takes about as long as so many steps.
_STEPS_PER_SUBSET = 10
STEPS_PER_BATTLE = 40_000


@dataclass(frozen=True)
class Work:
    steps: float
    """One step weighs one division of troops between two parties."""
    chances: int
    """Those that must be kept."""

    def __add__(self, other: "Work") -> "Work":
        return Work(self.steps + other.steps, self.chances + other.chances)


class TooMuchWork(Exception):
    """A search turned out to be wider than it may be."""


def work_to_fight(stacks: int, defenders: int) -> Work:
    """That of finding how a battle ends for so many different stacks."""
    endings = 20 * math.isqrt(min(stacks, defenders)) + 40
    return Work(stacks * (STEPS_PER_BATTLE + 100 * endings), stacks * endings)


def steps_to_split(
    sets: Sets, splits_at: Callable[[NDArray[np.intp]], int], most_troops: int
) -> float:
    """The steps to find the best split of each of `sets`, for any troops up to `most_troops`.

    `splits_at` counts the splits to weigh for some places in `sets`, whose sets are of one size.
    """
    if not sets.size:
        return 0.0
    subsets = 2.0 ** np.bitwise_count(sets).astype(float)
    running = subsets.cumsum()
    # Sets are drawn in proportion to their subsets, as the few large ones are most of the work.
    drawn = running.searchsorted((np.arange(_SAMPLE) + 0.5) / _SAMPLE * running[-1])
    splits_per_subset = sum(
        splits_at(drawn[batch]) / subsets[drawn[batch[0]]] / _SAMPLE
        for batch in batches(sets[drawn])
    )
    divisions = (most_troops + 1) * (most_troops + 2) / 2
    return float(running[-1] * (_STEPS_PER_SUBSET + splits_per_subset * divisions))


def refuse_too_much(work: Work) -> None:
    excess, what = max(
        (work.steps / MOST_CONQUEST_STEPS, "time"), (work.chances / MOST_CONQUEST_CHANCES, "memory")
    )
    if excess > 1:
        raise InputError(
            "these territories can be taken in so many ways that finding the best would need "
            f"about {math.ceil(10 * excess) / 10:,g} times the {what} that is allowed; "
            "plan for fewer targets, or with fewer stacks or troops",
            "borders",
        )
