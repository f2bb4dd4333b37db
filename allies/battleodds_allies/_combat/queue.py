"""The queue in which a side takes its hits, as a list of slots."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from .._parsing.forces import OrderEntry
from .._rulesets.model import UnitType

Place = Literal["battle", "submerged", "withdrawn", "remembered"]


class Slot(NamedTuple):
    """Some units of one type that have at least `level` hit points left.

    So a hit always takes one from a slot, and the slots of level 1 count the units that are alive.
    Of these a type has several if the order of loss comes back to it. A slot of level 0 holds no
    units, and only remembers another's count.
    """

    unit: UnitType
    level: int = 1
    entry: OrderEntry | None = None  # the count that limits it, if any
    kept: bool = False  # the one land unit that is saved for last
    place: Place = "battle"

    @property
    def in_battle(self) -> bool:
        return self.unit.takes_hits and self.place == "battle"


def queue(units: Collection[UnitType], order: Sequence[OrderEntry], keep_land: bool) -> list[Slot]:
    """Damage comes first, then deaths in the order given, then the unit kept.

    Units that are always lost last go through the same after all others.
    """
    unplaced = {unit.name: unit for unit in units}
    deaths = []
    for entry in order:
        if entry.name in unplaced:
            if entry.number is None and not entry.spared:
                deaths.append(Slot(unplaced.pop(entry.name)))
            else:
                deaths.append(Slot(unplaced[entry.name], entry=entry))
    types = {slot.unit.name: slot.unit for slot in deaths}.values()
    damage = [Slot(unit, level) for unit in types for level in range(unit.hit_points, 1, -1)]
    kept = [Slot(unit, kept=True) for unit in types if keep_land and unit.domain == "land"]
    return sorted([*damage, *deaths, *kept], key=lambda slot: slot.unit.lost_last)
