"""Many battles, as they are given to `many` and `sample`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from battleodds import InputError
from battleodds.internal.checks import flag, whole_numbers
from battleodds.internal.names import shown

from .._arrays import Indices, Mask
from .._combat.force_table import ForceTable
from .._limits import MOST_UNITS
from .._parsing.forces import Force, Piece, parse_force
from .._parsing.vocabulary import Vocabulary
from .._results.echo import named, on_the_game
from .._rulesets.model import Ruleset, role
from ..engine import Side, distinct
from .landing import LANDING_OPTIONS
from .question import naming
from .setting import SIDES, Setting
from .sides import settle_place


class Frame(Protocol):
    """A pandas DataFrame, or anything like it."""

    @property
    def columns(self) -> Any: ...
    def items(self) -> Iterable[tuple[Any, Any]]: ...


ManyForces: TypeAlias = str | Mapping[str, ArrayLike] | Frame | Sequence[Force]

MOST_BATTLES = 10_000_000
# Arrays are read so many counts at a time, as a copy of one might not fit the bound on memory.
_SLICE = 1_000_000
_BATTLES_AT_A_TIME = 32_768


class Part(NamedTuple):
    """Some `battles` that are fought in the same place. Each is one of the different ones here."""

    battles: Indices
    which: Indices  # (place in `battles`): its row of the forces
    setting: Setting
    attackers: ForceTable
    defenders: ForceTable


class Battles:
    """Two sides that broadcast to `shape`, checked. They are numbered as in a flattened array."""

    def __init__(self, attacker: object, defender: object, setting: Setting, sea: object) -> None:
        self._setting, self._sea = setting, None if sea is None else flag("sea", sea)
        self._sides = [
            read_forces(forces, setting.rules_of(side), SIDES[side])
            for side, forces in zip(Side, (attacker, defender), strict=True)
        ]
        self.shape = common_shape((side.shape for side in self._sides), "defender")
        self.count = math.prod(self.shape)
        self._places: set[bool] = set()  # whether at sea
        for battles, forces in self._slices():
            self._check(battles, forces)

    def notes(self) -> tuple[str, ...]:
        """On the ruleset, for the places where these battles are."""
        rules, setting = self._setting.ruleset, self._setting.without(*LANDING_OPTIONS)
        if not (rules.notes or rules.low_luck or rules.low_luck_aa):
            return ()
        attacks = (setting.at(sea).attack({}) for sea in sorted(self._places))
        return tuple(dict.fromkeys(note for attack in attacks for note in on_the_game(attack)))

    def names(self, side: Side) -> list[str]:
        """Of all the pieces that the side's units can be."""
        units = dict.fromkeys(unit for unit, _ in self._sides[side].counts)
        return [Piece(unit, damage).name for unit in units for damage in range(unit.hit_points)]

    def parts(self) -> Iterator[Part]:
        for battles, forces in self._slices():
            at_sea, width = self._at_sea(forces), len(forces[0].pieces)
            for place in set(at_sea.tolist()):
                (here,) = (at_sea == place).nonzero()
                counts, which = distinct(np.hstack([side.counts for side in forces])[here])
                attackers = ForceTable(forces[0].pieces, counts[:, :width])
                defenders = ForceTable(forces[1].pieces, counts[:, width:])
                yield Part(
                    battles.start + here, which, self._setting.at(place), attackers, defenders
                )

    def _slices(self) -> Iterator[tuple[range, list[ForceTable]]]:
        every = range(self.count)
        for first in every[::_BATTLES_AT_A_TIME]:
            battles = every[first : first + _BATTLES_AT_A_TIME]
            yield battles, [side.forces(self.shape, battles) for side in self._sides]

    def _at_sea(self, forces: list[ForceTable]) -> Mask:
        if self._sea is not None:
            return np.full(len(forces[0].counts), self._sea)
        ships = (side.having([unit.domain == "sea" for unit, _ in side.pieces]) for side in forces)
        return np.asarray(np.logical_or(*ships))

    def _check(self, battles: range, forces: list[ForceTable]) -> None:
        """Refuse the first battle whose forces `battle` would, and in its words."""
        at_sea, is_wrong = self._at_sea(forces), np.zeros(len(battles), np.bool_)
        self._places |= set(at_sea.tolist())
        for side, own in zip(Side, forces, strict=True):
            is_wrong |= own.hit_points() > MOST_UNITS
            for place in set(at_sea.tolist()):
                misfits = [role(side, place) not in unit.roles for unit, _ in own.pieces]
                is_wrong |= own.having(misfits) & (at_sea == place)
        if is_wrong.any():
            first = int(is_wrong.argmax())
            index = ", ".join(map(str, np.unravel_index(battles[first], self.shape))) or "0"
            with naming(f"battle {index}"):
                attacker, defender = (
                    parse_force(named(own.force(first)), self._setting.rules_of(side), SIDES[side])
                    for side, own in zip(Side, forces, strict=True)
                )
                settle_place(self._sea, [attacker], defender)


class ForceArrays(NamedTuple):
    """Pieces with arrays of their counts, which broadcast to `shape`."""

    counts: dict[Piece, list[NDArray[Any]]]  # several, if a piece was given under several names
    shape: tuple[int, ...]

    def forces(self, shape: tuple[int, ...], battles: range) -> ForceTable:
        """The forces of some battles, which are numbered as in a flattened array of `shape`."""
        counts = np.zeros((len(battles), len(self.counts)), np.int64)
        for total, arrays in zip(counts.T, self.counts.values(), strict=True):
            for array in arrays:
                flat = np.broadcast_to(array, shape).flat
                total += flat[battles.start : battles.stop].astype(np.int64)
        return ForceTable(list(self.counts), counts)


def read_forces(forces: object, ruleset: Ruleset, argument: str) -> ForceArrays:
    if isinstance(forces, str):
        pieces = parse_force(forces, ruleset, argument)
        return ForceArrays({piece: [np.array(count)] for piece, count in pieces.items()}, ())
    if isinstance(forces, Mapping):
        return _read_arrays(forces.items(), ruleset, argument)
    if hasattr(forces, "columns") and hasattr(forces, "items"):
        columns = ((name, np.asarray(values)) for name, values in forces.items())
        return _read_arrays(columns, ruleset, argument)
    if getattr(forces, "ndim", None) == 1:
        forces = np.asarray(forces).tolist()
    if isinstance(forces, Sequence) and not isinstance(forces, bytes):
        return _read_sequence(forces, ruleset, argument)
    raise InputError(
        f"{argument} must be a mapping of units to arrays of counts, a DataFrame, a list of forces "
        f"or one force, not {shown(forces)}",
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


def _read_arrays(forces: Iterable[tuple[Any, Any]], ruleset: Ruleset, argument: str) -> ForceArrays:
    counts: dict[Piece, list[NDArray[Any]]] = {}
    shapes = []
    for name, values in forces:
        array = _checked_counts(name, values, argument)
        shapes.append(array.shape)
        # A unit of which there are none keeps its place in the answer, if this edition has it.
        is_named = array.any() or (
            isinstance(name, str) and Vocabulary.of(ruleset).is_playable(name)
        )
        for piece in parse_force({name: int(is_named)}, ruleset, argument):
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
