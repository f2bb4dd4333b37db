"""All that the rules of one battle depend on, which the size of its forces is not."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from .._parsing.forces import OrderEntry, Piece
from .._request.attack import Attack


class Conditions(NamedTuple):
    """The kinds of unit that are present, by name, and some of an `Attack`'s fields."""

    kinds: tuple[frozenset[str], frozenset[str]]
    withdrawing: frozenset[str]  # the kinds that may leave a landing
    sea: bool
    orders: tuple[tuple[OrderEntry, ...], tuple[OrderEntry, ...]]
    technologies: tuple[tuple[str, ...], tuple[str, ...]]
    submerge: tuple[bool, bool]
    keep_land_unit: bool
    shells: tuple[int, ...]
    marines: tuple[tuple[str, int], ...]
    low_luck: bool
    low_luck_aa: bool
    lone_aa_fires: bool
    under_way: bool

    @classmethod
    def of(cls, attack: Attack, *pieces: Iterable[Piece]) -> Conditions:
        """Given the attacking pieces, the defending ones and those that may withdraw."""
        attacking, defending, withdrawing = (
            frozenset([p.unit.name for p in each]) for each in pieces
        )
        return cls((attacking, defending), withdrawing, *_SHARED(attack))


_SHARED = attrgetter(*Conditions._fields[2:])
