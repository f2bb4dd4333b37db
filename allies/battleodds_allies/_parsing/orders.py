"""What an order of loss comes to for a given force, and how it is written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._rulesets.model import UnitType
from .forces import OrderEntry, Pieces
from .words import in_words, unit_in_words


class Turn(NamedTuple):
    """The entry at `place` in an order of loss, and how many units it takes."""

    place: int
    entry: OrderEntry
    unit: UnitType
    taken: int


def turns(force: Pieces, order: Sequence[OrderEntry]) -> list[Turn]:
    """The entries that name a kind in `force`, in the order in which they come to be lost."""
    units = {unit.name: unit for unit, _ in force}
    left: Counter[str] = Counter()
    for (unit, _), count in force.items():
        left[unit.name] += count
    found = []
    for place, entry in enumerate(order):
        if entry.name in units:
            taken = max(left[entry.name] - entry.spared, 0)
            if entry.number is not None:
                taken = min(taken, entry.number)
            left[entry.name] -= taken
            found.append(Turn(place, entry, units[entry.name], taken))
    return sorted(found, key=lambda turn: turn.unit.lost_last)


def typed(entry: OrderEntry) -> str:
    """An entry as a player would type it."""
    if entry.spared:
        return f"all but {entry.spared} {entry.name}"
    return entry.name if entry.number is None else f"{entry.number} {entry.name}"


def order_in_words(order: Iterable[OrderEntry]) -> str:
    """As in "all but 1 tank, fighters, the last tank"."""
    parts = []
    left: dict[str, int] = {}
    for name, number, spared in order:
        if number or spared:
            parts.append("all but " * bool(spared) + in_words({name: number or spared}))
        else:
            parts.append("the last " * (name in left) + unit_in_words(name, left.get(name) or 2))
        left[name] = spared
    return ", ".join(parts)
