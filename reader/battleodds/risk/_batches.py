"""Arrays of battles: checking them, and answering them a batch at a time to bound the memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .._errors import InputError
from ..internal.checks import refusal, whole_numbers
from ..internal.limits import MOST_TROOPS

if TYPE_CHECKING:
    from numpy.typing import NDArray

Troops: TypeAlias = "NDArray[np.int64]"

MOST_BATTLES = 10**8
BATCH = 2**18


def checked_troops(name: str, values: Any) -> NDArray[Any]:
    """Accept counts of troops. A large array keeps its type, as a converted copy would be large."""
    if isinstance(values, range):
        refuse_too_many(name, len(values[: MOST_BATTLES + 1]))
        ends = whole_numbers(name, [*values[:1], *values[-1:]], 0, MOST_TROOPS)
        return np.arange(values.start, values.stop, values.step) if len(values) > 1 else ends[:1]
    if isinstance(values, list | tuple) and len(values) > BATCH:
        parts = [checked_troops(name, values[part]) for part in _slices(len(values), BATCH)]
        if len({part.shape[1:] for part in parts}) > 1:
            raise refusal(name, values, "a number or a rectangular array of numbers")
        return np.concatenate(parts)
    if not hasattr(values, "__array__") or np.size(values) <= BATCH:
        return whole_numbers(name, values, 0, MOST_TROOPS)
    refuse_too_many(name, np.size(values))
    values = np.asanyarray(values)
    for part in _slices(values.size, BATCH):
        whole_numbers(name, _flat(values)[part], 0, MOST_TROOPS)
    return np.asarray(values)


def in_batches(
    answer: Callable[..., Sequence[NDArray[Any]] | NDArray[Any]],
    arguments: dict[str, NDArray[Any]],
    results: Sequence[type],
    batch: int = BATCH,
) -> tuple[Any, ...]:
    """Call `answer` with flat parts of the broadcast `arguments`, and gather what it gives.

    It gives an array for each type in `results`. Arguments with no axes give plain numbers.
    """
    (first_name, first), (second_name, second) = arguments.items()
    try:
        arrays = np.broadcast_arrays(first, second)
    except ValueError:
        raise InputError(
            f"{first_name} has shape {first.shape} and {second_name} {second.shape}; "
            "they must be equal, or broadcast together",
            second_name,
        ) from None
    shape, size = arrays[0].shape, arrays[0].size
    refuse_too_many(second_name, size)

    flats = [array.ravel() if size <= batch else _flat(array) for array in arrays]
    kinds = [np.float64 if name == "chance" else np.int64 for name in arguments]
    gathered: list[NDArray[Any]] = [np.empty(size, kind) for kind in results]
    for part in _slices(size, batch):
        found = answer(
            *(np.asarray(flat[part], kind) for flat, kind in zip(flats, kinds, strict=True))
        )
        for whole, piece in zip(gathered, found, strict=True):
            whole[part] = piece
    return tuple(whole.reshape(shape) if shape else whole.item() for whole in gathered)


def _slices(size: int, step: int) -> Iterator[slice]:
    return (slice(start, start + step) for start in range(0, size, step))


def _flat(array: NDArray[Any]) -> Any:
    """Something to take flat slices of, which never copies the whole."""
    return array.reshape(-1) if array.flags.c_contiguous else array.flat


def refuse_too_many(name: str, battles: int) -> None:
    if battles > MOST_BATTLES:
        raise InputError(
            f"the arrays make {battles:,} battles or more, "
            f"and the most in one call is {MOST_BATTLES:,}",
            name,
        )
