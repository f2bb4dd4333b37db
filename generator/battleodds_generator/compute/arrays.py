"""All the arrays of one table, and the depth at which they are accurate."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds import InputError
from battleodds.internal.progress import Progress, stretch, unwatched
from battleodds.internal.risk.datasets import ArraysWithMeans
from battleodds.internal.risk.gaussian import Gaussian
from battleodds.internal.risk.rules import troops_per_roll
from battleodds.internal.risk.table import Table
from battleodds.risk import Rules

from . import series
from .accuracy import WORST_ALLOWED_ERROR, LastDiagonal, error_bound, extrapolation_error
from .dice import refuse_uncountable, roll_counts
from .endgame import endgame, lopsided
from .endless import bends, endless, fine_to_floats
from .fixed_point import to_floats
from .full_dice import Row, laid_flat, rows
from .small_battles import small_battles

DEFAULT_DEPTH = 1000
MOST_DEPTH = 5000
_DEPTH_STEP = 50


class Computed(NamedTuple):
    arrays: ArraysWithMeans
    extrapolation_error: float
    sufficient_depth: int | None
    """The depth asked for if that is accurate; else one that is, or None if there is none."""


def computed_table(
    rules: Rules, least_depth: int = 100, *, progress: Progress = unwatched
) -> Table:
    """A table source that needs no file: it computes, as deep as accuracy demands."""
    return Table(rules, compute_accurately(rules, least_depth, progress).arrays)


def compute_accurately(rules: Rules, least_depth: int, progress: Progress = unwatched) -> Computed:
    computed = compute(rules, least_depth, stretch(progress, 0, 0.6))
    if computed.sufficient_depth is None:
        raise no_depth_suffices(rules)
    if computed.sufficient_depth != least_depth:
        return compute_accurately(rules, computed.sufficient_depth, stretch(progress, 0.6, 1))
    progress(1.0)
    return computed


def no_depth_suffices(rules: Rules) -> InputError:
    return lopsided(rules, "one side wins nearly every roll. Give the two sides more similar dice")


def compute(rules: Rules, depth: int, progress: Progress = unwatched) -> Computed:
    refuse_uncountable(rules)
    per_roll = troops_per_roll(rules)
    counts = roll_counts(rules, rules.attack_dice, rules.defend_dice)
    if not any(a and b for a, b in itertools.pairwise(counts)):
        raise lopsided(rules, "a roll of all the dice leaves too little to chance")
    all_counts = _all_roll_counts(rules, stretch(progress, 0, 0.2))
    short_defender, short_attacker = endgame(rules, "defender"), endgame(rules, "attacker")
    armies = endless(rules, "defender"), endless(rules, "attacker")

    # With this many troops in all, a side that is short of dice has as good as lost.
    tail = max(short_defender.settled.shape[1], short_attacker.settled.shape[1])
    decided = tail + rules.attack_dice + rules.defend_dice - 2
    small = small_battles(rules, decided + per_roll, stretch(progress, 0.2, 0.4))
    win_steps = [np.diff(last.win_chances, prepend=0) for last in small[decided:]]
    mean_bends = [[bends(armies[side], side, last) for last in small[decided:]] for side in (0, 1)]

    walk = rows(counts)
    chances, starts, first_losses = laid_flat(list(itertools.islice(walk, depth + 1)), per_roll)
    progress(0.6)
    win = series.summed(counts, [(0, steps.tolist()) for steps in win_steps], times=1)
    means = [series.summed(counts, of_side, times=2, like=win) for of_side in mean_bends]
    progress(0.9)
    shortfalls = itertools.zip_longest(*(army.stored_shortfalls for army in armies), fillvalue=0)
    arrays = ArraysWithMeans(
        roll_counts=all_counts,
        small_win_chances=np.concatenate([to_floats(each.win_chances) for each in small]),
        short_defender_settled=short_defender.settled,
        short_defender_close=short_defender.close,
        short_attacker_settled=short_attacker.settled,
        short_attacker_close=short_attacker.close,
        full_dice_chances=chances,
        full_dice_starts=starts,
        full_dice_first_losses=first_losses,
        gaussian_density=series.density(counts),
        gaussian_win=win.coefficients,
        gaussian_win_shifts=win.shifts,
        small_mean_losses=np.hstack([to_floats(each.mean_losses) for each in small]),
        endless_baselines=fine_to_floats([(army.slope, army.intercept) for army in armies]),
        endless_shortfalls=fine_to_floats(list(zip(*shortfalls, strict=True))),
        gaussian_mean=np.array([of_side.coefficients for of_side in means]),
        gaussian_mean_shifts=np.array([of_side.shifts for of_side in means]),
    )

    last_diagonals = [
        LastDiagonal(to_floats(steps), [(first, fine_to_floats(each)) for first, each in by_side])
        for steps, *by_side in zip(win_steps, *mean_bends, strict=True)
    ]
    errors = _errors_by_depth(arrays, walk, last_diagonals)
    _, error = first = next(errors)
    accurate = (
        tried
        for tried, error_there in itertools.chain([first], errors)
        if error_bound(error_there) <= WORST_ALLOWED_ERROR
    )
    return Computed(arrays, error, next(accurate, None))


def _all_roll_counts(rules: Rules, progress: Progress) -> NDArray[np.int64]:
    table = np.zeros((rules.attack_dice, rules.defend_dice, troops_per_roll(rules) + 1), np.int64)
    for attack, defence in np.ndindex(table.shape[:2]):
        counts = roll_counts(rules, attack + 1, defence + 1)
        table[attack, defence, : len(counts)] = counts
        progress((attack + (defence + 1) / rules.defend_dice) / rules.attack_dice)
    return table


def _errors_by_depth(
    arrays: ArraysWithMeans, walk: Iterator[Row], last_diagonals: list[LastDiagonal]
) -> Iterator[tuple[int, float]]:
    """The extrapolation's error at the table's depth, and then at round depths up to the limit."""
    gaussian = Gaussian(arrays)
    for depth, next_row in zip(range(arrays.depth, MOST_DEPTH + 1), walk, strict=False):
        if depth == arrays.depth or depth % _DEPTH_STEP == 0:
            with np.errstate(all="ignore"):  # far too shallow, the series overflows
                error = extrapolation_error(gaussian, depth + 1, next_row, last_diagonals)
            yield depth, error
