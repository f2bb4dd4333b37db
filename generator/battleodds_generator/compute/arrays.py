"""All the arrays of one table, and how far its extrapolation is from the truth."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds.internal.risk.datasets import Arrays
from battleodds.internal.risk.gaussian import Gaussian
from battleodds.internal.risk.rules import troops_per_roll
from battleodds.risk import Rules

from .dice import roll_counts
from .endgame import endgame
from .fixed_point import to_floats
from .full_dice import Row, laid_flat, rows
from .series import series
from .small_battles import win_diagonals

DEFAULT_DEPTH = 1000
MOST_DEPTH = 5000
WORST_ALLOWED_ERROR = 1e-11
# The error swings a little from row to row, and a battle mixes many rows.
_SAFETY = 4
_DEPTH_STEP = 50


class Computed(NamedTuple):
    arrays: Arrays
    extrapolation_error: float
    sufficient_depth: int | None
    """The depth asked for if that is accurate; else one that is, or None if there is none."""


def error_bound(extrapolation_error: float) -> float:
    """The most by which a fair chance from a table may be off: extrapolation, then rounding."""
    return _SAFETY * extrapolation_error + 2e-14


def compute(rules: Rules, depth: int) -> Computed:
    per_roll = troops_per_roll(rules)
    short_defender, short_attacker = endgame(rules, "defender"), endgame(rules, "attacker")
    # With this many troops in all, a side that is short of dice has as good as lost.
    tail = max(short_defender.settled.shape[1], short_attacker.settled.shape[1])
    decided = tail + rules.attack_dice + rules.defend_dice - 2
    diagonals = win_diagonals(rules, decided + per_roll)

    counts = roll_counts(rules, rules.attack_dice, rules.defend_dice)
    walk = rows(counts)
    chances, starts, first_losses = laid_flat(list(itertools.islice(walk, depth + 1)), per_roll)
    expansions = series(counts, diagonals[decided:])
    arrays = Arrays(
        roll_counts=_all_roll_counts(rules),
        small_win_chances=np.concatenate([to_floats(diagonal) for diagonal in diagonals]),
        short_defender_settled=short_defender.settled,
        short_defender_close=short_defender.close,
        short_attacker_settled=short_attacker.settled,
        short_attacker_close=short_attacker.close,
        full_dice_chances=chances,
        full_dice_starts=starts,
        full_dice_first_losses=first_losses,
        gaussian_density=expansions.density,
        gaussian_win=expansions.win,
        gaussian_win_shifts=expansions.win_shifts,
    )

    errors = _errors_by_depth(arrays, walk, [to_floats(last) for last in diagonals[decided:]])
    _, error = first = next(errors)
    accurate = (
        tried
        for tried, error_there in itertools.chain([first], errors)
        if error_bound(error_there) <= WORST_ALLOWED_ERROR
    )
    return Computed(arrays, error, next(accurate, None))


def _all_roll_counts(rules: Rules) -> NDArray[np.int64]:
    table = np.zeros((rules.attack_dice, rules.defend_dice, troops_per_roll(rules) + 1), np.int64)
    for attack, defence in np.ndindex(table.shape[:2]):
        counts = roll_counts(rules, attack + 1, defence + 1)
        table[attack, defence, : len(counts)] = counts
    return table


def _errors_by_depth(
    arrays: Arrays, walk: Iterator[Row], last_diagonals: list[NDArray[np.float64]]
) -> Iterator[tuple[int, float]]:
    """The extrapolation's error at the table's depth, and then at round depths up to the limit."""
    gaussian = Gaussian(arrays)
    for depth, next_row in zip(range(arrays.depth, MOST_DEPTH + 1), walk, strict=False):
        if depth == arrays.depth or depth % _DEPTH_STEP == 0:
            yield depth, _error(gaussian, depth + 1, next_row, last_diagonals)


def _error(
    gaussian: Gaussian, rolls: int, row: Row, last_diagonals: list[NDArray[np.float64]]
) -> float:
    """The worse of: the errors of a whole row added up, and the worst win chance it leads to."""
    losses = np.arange(row.chances.size, dtype=np.float64) + row.first_loss
    extrapolated = gaussian.chances(losses, np.full(losses.size, float(rolls)))
    errors = [abs(extrapolated - row.chances).sum(), abs(extrapolated.sum() - 1)]
    for diagonal, stored in enumerate(last_diagonals):
        exact = np.convolve(row.chances, np.diff(stored, prepend=0.0)).cumsum()
        attackers = np.arange(exact.size, dtype=np.float64) + row.first_loss
        extrapolated = gaussian.win_chances(attackers, np.full(exact.size, float(rolls)), diagonal)
        errors.append(abs(extrapolated - exact).max())
    return float(np.max(errors))
