"""The datasets of a Risk table, each described once. docs/tables.md defines them in full.

The reader's checks of a file, the descriptions written into one, and the places that a comparison
names all follow from the fields here.
"""

# ruff: noqa: RUF009  # `_dataset` gives a field, not a shared default

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Total = TypeVar("Total", int, "NDArray[np.int64]")


class Dataset(NamedTuple):
    holds: str
    axes: tuple[str, ...]
    shape: Callable[[Any], tuple[int, ...]]
    """What it must be, given the rest of the table."""
    kind: str
    """One of "chances", "integers" and "reals"."""

    def __str__(self) -> str:
        return f"{self.holds}, by {', '.join(self.axes)}"


def _dataset(
    holds: str, axes: str, shape: Callable[[Any], tuple[int, ...]], kind: str = "chances"
) -> Any:
    return field(metadata={"dataset": Dataset(holds, tuple(axes.split(", ")), shape, kind)})


@dataclass(frozen=True, eq=False, kw_only=True)
class Arrays:
    """The datasets that every table has, under their names in the file."""

    roll_counts: NDArray[np.int64] = _dataset(
        "Ways in which one roll can fall",
        "attack dice - 1, defence dice - 1, loss",
        lambda t: (t.attack_dice, t.defend_dice, min(t.attack_dice, t.defend_dice) + 1),
        "integers",
    )
    small_win_chances: NDArray[np.float64] = _dataset(
        "Win chances; n troops in all start at n(n+1)/2",
        "attackers, defenders",
        lambda t: (diagonal_start(max(t.diagonals, t.per_roll + 1)),),
    )
    short_defender_settled: NDArray[np.float64] = _dataset(
        "Losses of an endless attacker against a defender short of dice",
        "defenders, loss",
        lambda t: (t.defend_dice, t.short_defender_settled.shape[1]),
    )
    short_defender_close: NDArray[np.float64] = _dataset(
        "Chances that the survivor ends short of dice",
        "defenders, attackers, outcome",
        lambda t: (t.defend_dice, t.short_defender_settled.shape[1] + t.attack_dice, t.close),
    )
    short_attacker_settled: NDArray[np.float64] = _dataset(
        "Losses of an endless defender against an attacker short of dice",
        "attackers, loss",
        lambda t: (t.attack_dice, t.short_attacker_settled.shape[1]),
    )
    short_attacker_close: NDArray[np.float64] = _dataset(
        "Chances that the survivor ends short of dice",
        "attackers, defenders, outcome",
        lambda t: (t.attack_dice, t.short_attacker_settled.shape[1] + t.defend_dice, t.close),
    )
    full_dice_chances: NDArray[np.float64] = _dataset(
        "The attacker's loss with full dice, as rows with zeros between",
        "rolls, loss",
        lambda t: (t.full_dice_starts.ravel()[-1],),
    )
    full_dice_starts: NDArray[np.int64] = _dataset(
        "Where each row of full_dice_chances starts", "rolls", lambda t: (t.depth + 2,), "integers"
    )
    full_dice_first_losses: NDArray[np.int64] = _dataset(
        "The loss at the start of each row", "rolls", lambda t: (t.depth + 1,), "integers"
    )
    gaussian_density: NDArray[np.float64] = _dataset(
        "Edgeworth series for a row", "term, power", lambda t: t.series_shape, "reals"
    )
    gaussian_win: NDArray[np.float64] = _dataset(
        "Edgeworth series for a win chance",
        "diagonal, term, power",
        lambda t: (t.per_roll, *t.series_shape),
        "reals",
    )
    gaussian_win_shifts: NDArray[np.float64] = _dataset(
        "What a diagonal adds to the mean (0) and to the rolls (1)",
        "diagonal, shift",
        lambda t: (t.per_roll, 2),
        "reals",
    )

    @property
    def attack_dice(self) -> int:
        return int(self.roll_counts.shape[0])

    @property
    def defend_dice(self) -> int:
        return int(self.roll_counts.shape[1])

    @property
    def per_roll(self) -> int:
        """How many troops the two sides together lose in a roll of full dice."""
        return int(self.roll_counts.shape[2]) - 1

    @property
    def close(self) -> int:
        """The number of outcomes in which the survivor is short of dice."""
        return self.attack_dice + self.defend_dice - 2

    @property
    def depth(self) -> int:
        """The most rolls of full dice for which a row is stored."""
        return self.full_dice_first_losses.size - 1

    @property
    def diagonals(self) -> int:
        """Every battle with fewer troops than this, both sides together, is stored."""
        return math.isqrt(2 * self.small_win_chances.size)

    @property
    def series_shape(self) -> tuple[int, int]:
        return self.gaussian_density.shape[0], self.gaussian_density.shape[1]

    def row(self, rolls: int) -> tuple[int, NDArray[np.float64]]:
        """The attacker's least loss held for so many rolls, and the chances from there up."""
        start, end = self.full_dice_starts[rolls : rolls + 2].tolist()
        chances = self.full_dice_chances[start : end - self.per_roll]
        return int(self.full_dice_first_losses[rolls]), chances


@dataclass(frozen=True, eq=False, kw_only=True)
class ArraysWithMeans(Arrays):
    """Format 2 adds what gives mean losses. Side 0 is the attacker, and side 1 the defender."""

    small_mean_losses: NDArray[np.float64] = _dataset(
        "Mean losses, laid out as small_win_chances",
        "side, attackers, defenders",
        lambda t: (2, t.small_win_chances.size),
        "reals",
    )
    endless_baselines: NDArray[np.float64] = _dataset(
        "Slope (0) and intercept (1) of an endless army's mean loss against many enemies",
        "side, coefficient",
        lambda t: (2, 2),
        "reals",
    )
    endless_shortfalls: NDArray[np.float64] = _dataset(
        "How far an endless army's mean loss is below its baseline",
        "side, enemies",
        lambda t: (2, max(t.endless_shortfalls.shape[1], 1)),
        "reals",
    )
    gaussian_mean: NDArray[np.float64] = _dataset(
        "Edgeworth series for a mean loss",
        "side, diagonal, term, power",
        lambda t: (2, t.per_roll, *t.series_shape),
        "reals",
    )
    gaussian_mean_shifts: NDArray[np.float64] = _dataset(
        "What a diagonal adds to the mean (0) and to the rolls (1)",
        "side, diagonal, shift",
        lambda t: (2, t.per_roll, 2),
        "reals",
    )


def datasets_of(group: type[Arrays]) -> dict[str, Dataset]:
    return {each.name: each.metadata["dataset"] for each in fields(group)}


BY_FORMAT: dict[int, type[Arrays]] = {1: Arrays, 2: ArraysWithMeans}
DATASETS = datasets_of(ArraysWithMeans)


def diagonal_start(total: Total) -> Total:
    """Where the battles of `total` troops start among the small ones, from 0 attackers up."""
    return total * (total + 1) // 2
