"""What must be true of a table's arrays, whatever computed them."""

from collections.abc import Iterator

import numpy as np

from battleodds.internal.risk.datasets import DATASETS, ArraysWithMeans, diagonal_start
from battleodds.internal.risk.table import Table

from .reference import Reference

# Rounding, and the tails that the cutoff drops. The variance weighs those tails by z² ≈ 70.
_SUM_TOLERANCE = 2e-14
_MOMENT_TOLERANCE = 1e-12


def broken_invariants(table: Table, reference: Reference) -> Iterator[str]:
    for name, array in vars(table.arrays).items():
        is_chance = DATASETS[name].kind == "chances"
        if not np.isfinite(array).all() or (is_chance and ((array < 0) | (array > 1)).any()):
            yield f"{name} holds a number that is out of range"
            return
    yield from _rolls(table, reference)
    yield from _walkovers(table)
    yield from _endgames(table)
    yield from _rows(table, reference)


def _rolls(table: Table, reference: Reference) -> Iterator[str]:
    stored = table.arrays.roll_counts
    for attack, defence in np.ndindex(stored.shape[:2]):
        counts = reference.counts(attack + 1, defence + 1)
        if stored[attack, defence].tolist() != counts + [0] * (stored.shape[2] - len(counts)):
            yield f"the counts for a roll of {attack + 1} dice against {defence + 1} are wrong"


def _walkovers(table: Table) -> Iterator[str]:
    """Our reader never looks these up, but another may."""
    if isinstance(table.arrays, ArraysWithMeans):
        starts = diagonal_start(np.arange(table.arrays.diagonals + 1))
        if table.arrays.small_mean_losses[:, [starts[:-1], starts[1:] - 1]].any():
            yield "small_mean_losses has a mean loss for a battle with an empty side"


def _endgames(table: Table) -> Iterator[str]:
    arrays, attack, defend = table.arrays, table.rules.attack_dice, table.rules.defend_dice
    both_short = arrays.short_attacker_close[:, :defend].swapaxes(0, 1)
    if not np.array_equal(both_short, arrays.short_defender_close[:, :attack]):
        yield "the two endgame caches differ where both sides are short of dice"
    for side, settled, close in (
        ("defender", arrays.short_defender_settled, arrays.short_defender_close),
        ("attacker", arrays.short_attacker_settled, arrays.short_attacker_close),
    ):
        if abs(settled.sum(axis=1) - 1).max() > _SUM_TOLERANCE:
            yield f"a row of short_{side}_settled does not sum to 1"
        # An outcome is close just if the winner loses more than it can spare.
        winner_dice = close.shape[1] - settled.shape[1]
        beyond_spare = 1 - settled.cumsum(axis=1)
        if abs(close[:, winner_dice:].sum(axis=2) - beyond_spare).max() > _SUM_TOLERANCE:
            yield f"short_{side}_close does not hold what short_{side}_settled leaves over"


def _rows(table: Table, reference: Reference) -> Iterator[str]:
    roll = np.array(reference.counts(table.rules.attack_dice, table.rules.defend_dice), np.float64)
    roll /= roll.sum()
    mean = roll @ np.arange(roll.size)
    variance = roll @ (np.arange(roll.size) - mean) ** 2
    in_rows = 0
    for rolls in range(table.arrays.depth + 1):
        first_loss, row = table.arrays.row(rolls)
        in_rows += int(np.count_nonzero(row))
        offsets = first_loss + np.arange(row.size) - rolls * mean
        for quantity, error, tolerance in (
            ("sum", row.sum() - 1, _SUM_TOLERANCE),
            ("mean", row @ offsets / max(rolls, 1), _SUM_TOLERANCE),
            (
                "variance",
                row @ offsets**2 / max(rolls, 1) - variance * (rolls > 0),
                _MOMENT_TOLERANCE,
            ),
        ):
            if abs(error) > tolerance:
                yield f"the {quantity} of the row for {rolls} rolls is off by {abs(error):.1e}"
                return
    if in_rows != np.count_nonzero(table.arrays.full_dice_chances):
        yield "full_dice_chances is not zero between its rows"
