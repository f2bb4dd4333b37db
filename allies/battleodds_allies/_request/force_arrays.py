"""One side of many battles, as it is given to `many`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from battleodds import InputError
from battleodds.internal.checks import whole_numbers
from battleodds.internal.names import shown

from .._limits import MOST_UNITS
from .._parsing.forces import Force, Piece, parse_force
from .._rulesets.model import Ruleset
from .question import naming
from .setting import Forces

ManyForces: TypeAlias = str | Mapping[str, ArrayLike] | Sequence[Force]

MOST_BATTLES = 10_000_000
# Arrays are read so many counts at a time, as a copy of one might not fit the bound on memory.
_SLICE = 1_000_000


class ForceArrays(NamedTuple):
    """Pieces with arrays of their counts, which broadcast to `shape`."""

    counts: dict[Piece, list[NDArray[Any]]]  # several, if a piece was given under several names
    shape: tuple[int, ...]

    def forces(self, shape: tuple[int, ...], battles: range) -> Forces:
        """The forces of some battles, which are numbered as in a flattened array of `shape`."""
        counts = np.zeros((len(battles), len(self.counts)), np.int64)
        for total, arrays in zip(counts.T, self.counts.values(), strict=True):
            for array in arrays:
                flat = np.broadcast_to(array, shape).flat
                total += flat[battles.start : battles.stop].astype(np.int64)
        return Forces(list(self.counts), counts)


def read_forces(forces: object, ruleset: Ruleset, argument: str) -> ForceArrays:
    if isinstance(forces, str):
        pieces = parse_force(forces, ruleset, argument)
        return ForceArrays({piece: [np.array(count)] for piece, count in pieces.items()}, ())
    if isinstance(forces, Mapping):
        return _read_arrays(forces, ruleset, argument)
    if isinstance(forces, np.ndarray) and forces.ndim == 1:
        forces = forces.tolist()
    if isinstance(forces, Sequence) and not isinstance(forces, bytes):
        return _read_sequence(forces, ruleset, argument)
    raise InputError(
        f"{argument} must be a mapping of units to arrays of counts, a list of forces or one "
        f"force, not {shown(forces)}",
        argument,
    )


def common_shape(shapes: Iterable[tuple[int, ...]], argument: str) -> tuple[int, ...]:
    shapes = list(dict.fromkeys(shapes))
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        found = " and ".join(str(each) for each in shapes if each)
        raise InputError(
            f"{argument}: the shapes {found} do not broadcast; give a count, or a force, for each "
            "battle, or one for them all",
            argument,
        ) from None
    if (battles := int(np.prod(shape, dtype=object))) > MOST_BATTLES:
        raise InputError(
            f"{argument}: {battles:,} battles are over the limit of {MOST_BATTLES:,} a call",
            argument,
        )
    return shape


def _read_arrays(forces: Mapping[Any, Any], ruleset: Ruleset, argument: str) -> ForceArrays:
    counts: dict[Piece, list[NDArray[Any]]] = {}
    shapes = []
    for name, values in forces.items():
        array = _checked_counts(name, values, argument)
        shapes.append(array.shape)
        for piece in parse_force({name: int(array.any())}, ruleset, argument):
            counts.setdefault(piece, []).append(array)
    return ForceArrays(counts, common_shape(shapes, argument))


def _checked_counts(name: object, values: object, argument: str) -> NDArray[Any]:
    if isinstance(values, np.ndarray):
        common_shape([values.shape], argument)
    with naming(argument, argument):
        what = f"a count of {shown(name)}"
        if not isinstance(values, np.ndarray) or values.size <= _SLICE:
            return whole_numbers(what, values, 0, MOST_UNITS).astype(np.int16)
        for first in range(0, values.size, _SLICE):
            whole_numbers(what, values.flat[first : first + _SLICE], 0, MOST_UNITS)
        return np.asarray(values)


def _read_sequence(forces: Sequence[object], ruleset: Ruleset, argument: str) -> ForceArrays:
    shape = common_shape([(len(forces),)], argument)
    counts: dict[Piece, list[NDArray[Any]]] = {}
    for number, force in enumerate(forces):
        try:
            pieces = parse_force(force, ruleset, argument)
        except InputError as error:
            raise InputError(f"battle {number}: {error}", argument) from None
        for piece, count in pieces.items():
            if piece not in counts:
                counts[piece] = [np.zeros(shape, np.int16)]
            counts[piece][0][number] = count
    return ForceArrays(counts, shape)
