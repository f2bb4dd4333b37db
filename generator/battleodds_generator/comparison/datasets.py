"""The largest differences between the datasets of two tables."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from battleodds.internal.risk.datasets import DATASETS, diagonal_start

Datasets = Mapping[str, NDArray[Any]]

# Their last axis runs through the small battles. The number is that of their axes.
_BY_DIAGONAL = {"small_win_chances": 1, "small_mean_losses": 2}
_ROW_DATASETS = ("full_dice_chances", "full_dice_starts", "full_dice_first_losses")


@dataclass(frozen=True)
class Difference:
    """The largest absolute difference in `name`. It is infinite if there is no measuring it."""

    name: str
    largest: float
    where: str = ""
    note: str = ""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, in which an infinite difference is null."""
        largest = self.largest if math.isfinite(self.largest) else None
        return {"name": self.name, "largest": largest, "where": self.where, "note": self.note}


def dataset_differences(
    a: Datasets, b: Datasets, too_new_for_a: set[str], too_new_for_b: set[str]
) -> Iterator[Difference]:
    """A dataset that one table lacks is no difference if it is too new for that table's format."""
    excused = (too_new_for_a - a.keys()) | (too_new_for_b - b.keys())
    by_rows = _has_rows(a) and _has_rows(b)
    for name in sorted(a.keys() | b.keys()):
        if name not in a or name not in b:
            note = f"only in {'A' if name in a else 'B'}"
            if name in excused:
                yield Difference(name, 0.0, note=f"{note}, whose format is newer")
            else:
                yield Difference(name, math.inf, note=note)
        elif a[name].ndim != b[name].ndim or not _is_numeric(a[name], b[name]):
            same = np.array_equal(a[name], b[name]) if a[name].dtype == b[name].dtype else False
            yield Difference(name, 0.0 if same else math.inf, note="not compared as numbers")
        elif by_rows and name in _ROW_DATASETS:
            # The other two only say where the rows lie, and comparing rows covers that.
            if name == "full_dice_chances":
                yield _row_difference(a, b)
        else:
            yield _array_difference(name, a[name], b[name])


def _is_numeric(*arrays: NDArray[Any]) -> bool:
    return all(array.dtype.kind in "iuf" and array.ndim for array in arrays)


def largest_gap(a: NDArray[Any], b: NDArray[Any]) -> tuple[float, tuple[int, ...]]:
    """Compare arrays of any lengths, given that a table leaves out only what counts as zero."""
    gaps = np.zeros(np.maximum(a.shape, b.shape))
    with np.errstate(invalid="ignore", over="ignore"):
        gaps[tuple(map(slice, a.shape))] = a
        gaps[tuple(map(slice, b.shape))] -= b
    if not gaps.size:
        return 0.0, ()
    gaps = np.where(np.isnan(gaps), math.inf, abs(gaps))
    return float(gaps.max()), tuple(map(int, np.unravel_index(gaps.argmax(), gaps.shape)))


def _difference(name: str, largest: float, place: tuple[int, ...], note: str) -> Difference:
    axes = DATASETS[name].axes if name in DATASETS else ()
    if len(axes) != len(place):
        axes = ("index",) * len(place)
    where = ", ".join(f"{axis} = {index}" for axis, index in zip(axes, place, strict=True))
    return Difference(name, largest, where if largest else "", note)


def _array_difference(name: str, a: NDArray[Any], b: NDArray[Any]) -> Difference:
    note = "" if a.shape == b.shape else f"shape {a.shape} in A and {b.shape} in B"
    if _BY_DIAGONAL.get(name) != a.ndim:
        return _difference(name, *largest_gap(a, b), note)
    shared = min(a.shape[-1], b.shape[-1])
    largest, place = largest_gap(a[..., :shared], b[..., :shared])
    if place:
        total = (math.isqrt(8 * place[-1] + 1) - 1) // 2
        attackers = place[-1] - diagonal_start(total)
        place = (*place[:-1], attackers, total - attackers)
    return _difference(name, largest, place, note)


def _has_rows(datasets: Datasets) -> bool:
    if not all(name in datasets and datasets[name].ndim == 1 for name in _ROW_DATASETS):
        return False
    chances, starts, first_losses = (datasets[name] for name in _ROW_DATASETS)
    return bool(
        _is_numeric(chances)
        and starts.dtype.kind == first_losses.dtype.kind == "i"
        and starts.size == first_losses.size + 1 > 1
        and (np.diff(starts, prepend=0) > 0).all()
        and starts[-1] == chances.size
        and ((first_losses >= 0) & (first_losses <= chances.size)).all()
    )


def _row_difference(a: Datasets, b: Datasets) -> Difference:
    def row(datasets: Datasets, rolls: int) -> NDArray[np.float64]:
        """Indexed by loss, after a leading place for the zeros that come before the first row."""
        chances, starts, first_losses = (datasets[name] for name in _ROW_DATASETS)
        before = 0.0 if rolls else abs(chances[: starts[0]]).max()
        held = chances[starts[rolls] : starts[rolls + 1]]
        return np.concatenate(([before], np.zeros(first_losses[rolls]), held))

    depths = [datasets["full_dice_first_losses"].size - 1 for datasets in (a, b)]
    by_rolls = [largest_gap(row(a, rolls), row(b, rolls)) for rolls in range(min(depths) + 1)]
    rolls = max(range(len(by_rolls)), key=lambda rolls: by_rolls[rolls][0])
    largest, (place,) = by_rolls[rolls]
    deeper = "A" if depths[0] > depths[1] else "B"
    note = f"rows {min(depths) + 1} to {max(depths)} only in {deeper}" * (depths[0] != depths[1])
    return _difference("full_dice_chances", largest, (rolls, place - 1), note)
