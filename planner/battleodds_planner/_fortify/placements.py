"""Finding a good placement: by weighing every one, or else by climbing from a few."""

import itertools
from collections.abc import Iterator
from typing import Protocol

import numpy as np

from battleodds.internal.progress import Progress, unwatched

from .._conquest.work import TooMuchWork
from .._positions import Chances, Counts
from .._shares import every_share, share_count
from ..limits import FORTIFY_STEPS

# Chances that agree to this share of their size differ only by rounding.
_TIE = 1e-12
_MOST_PLACEMENTS = 10**6
# While climbing, the enemy's own search is narrowed to this share of its usual work.
_EFFORT = 0.05


class Enemy(Protocol):
    steps: float
    """The work done so far."""

    def hold_chances(self, placements: Counts, most_steps: float, progress: Progress) -> Chances:
        """For troops placed by [placement, holding]. Past `most_steps` it raises `TooMuchWork`."""

    def hold_chance(
        self, placement: Counts, progress: Progress, effort: float = 1.0
    ) -> tuple[float, bool]:
        """That of one placement, and whether the enemy's search was exhaustive."""


def weighed(enemy: Enemy, placements: Counts, progress: Progress) -> tuple[Counts, float]:
    """The best of some placements, all that tie, and their chance."""
    chances = enemy.hold_chances(placements, FORTIFY_STEPS, progress)
    best = float(chances.max())
    return placements[chances >= (1.0 if best == 1 else best * (1 - _TIE))], best


def every_placement(place: int, exposed: Counts, holdings: int) -> Counts:
    if share_count(place, exposed.size) > _MOST_PLACEMENTS:
        raise TooMuchWork
    shares = every_share(place, exposed.size)
    placements = np.zeros((len(shares), holdings), np.int64)
    placements[:, exposed] = shares
    return placements


def plain_placements(place: int, exposed: Counts, defenders: Counts) -> list[Counts]:
    """The garrisons made level, and all the troops in each territory."""
    level = np.zeros_like(defenders)
    for _ in range(place):
        level[exposed[(defenders + level)[exposed].argmin()]] += 1
    return [level, *(place * np.eye(defenders.size, dtype=np.int64)[exposed])]


def climbed(enemy: Enemy, starts: list[Counts], exposed: Counts, progress: Progress) -> Counts:
    """From the best start, move troops while that helps: many at a time, and then fewer."""
    chances: dict[tuple[int, ...], float] = {}
    begun = enemy.steps

    def chance(placement: Counts) -> float:
        spent, key = (enemy.steps - begun) / FORTIFY_STEPS, tuple(placement.tolist())
        if key not in chances and spent < 1:
            progress(spent)
            chances[key], _ = enemy.hold_chance(placement, unwatched, _EFFORT)
        return chances.get(key, -1.0)

    best = max(starts, key=chance)
    troops = (int(best.sum()) + 3) // 4
    while troops:
        better = (each for each in _moves(best, troops, exposed) if chance(each) > chance(best))
        if (moved := next(better, None)) is None:
            troops //= 2
        else:
            best = moved
    return best


def _moves(placement: Counts, troops: int, exposed: Counts) -> Iterator[Counts]:
    """The enemy goes for the weakest spot, so it may help only to strengthen several at once."""
    for count in sorted({1, 2, exposed.size - 1} - {0}):
        for givers, takers in itertools.chain.from_iterable(
            ([([one], list(others)), (list(others), [one])][: 1 + (count > 1)])
            for one in exposed.tolist()
            for others in itertools.combinations(exposed[exposed != one].tolist(), count)
        ):
            moved = placement.copy()
            moved[givers] -= troops * len(takers)
            moved[takers] += troops * len(givers)
            if moved.min() >= 0:
                yield moved
