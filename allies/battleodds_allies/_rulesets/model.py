"""An edition, or a set of house rules, as data."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from battleodds.internal.names import plurals, squeezed

from ..engine import Side

DAMAGED = "damaged_"
ORDERS = ("land_attack", "land_defence", "sea_attack", "sea_defence")


class FrozenDict(dict[str, Any]):
    """A dictionary that cannot be changed, as editions are loaded once and shared."""

    def _refuse(self, *args: object, **kwargs: object) -> Any:
        raise TypeError("a ruleset cannot be changed; write a ruleset file that extends it")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


@dataclass(frozen=True, kw_only=True)
class UnitType:
    """A kind of unit. Its attributes are the keys of a `[units.NAME]` table in a ruleset file."""

    name: str
    domain: Literal["land", "sea", "air"]
    cost: int
    attack: int
    defence: int
    hit_points: int = 1
    spellings: tuple[str, ...] = ()
    can_attack: bool = True
    defends_at_sea: bool = True
    supports: Mapping[str, int] = field(default_factory=FrozenDict)
    supports_in_defence: Mapping[str, int] = field(default_factory=FrozenDict)
    bombard: int = 0
    anti_air: int = 0
    anti_air_shots: int | Literal["each"] = 3
    first_strike: bool = False
    submerges: bool = False
    evades_aircraft: bool = False
    hits_aircraft: bool = True
    detects: bool = False
    lost_last: bool = False
    takes_hits: bool = True

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def roles(self) -> tuple[str, ...]:
        """Where it can fight, of `land_attack`, `land_defence`, `sea_attack` and `sea_defence`."""
        on_land, at_sea = self.domain != "sea", self.domain != "land"
        attacks = self.can_attack and self.takes_hits
        able = on_land and attacks, on_land, at_sea and attacks, at_sea and self.defends_at_sea
        return tuple(name for name, can in zip(ORDERS, able, strict=True) if can)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: every attribute, and `roles`."""
        values = {key.name: getattr(self, key.name) for key in dataclasses.fields(self)}
        return values | {
            "spellings": list(self.spellings),
            "supports": dict(self.supports),
            "supports_in_defence": dict(self.supports_in_defence),
            "roles": list(self.roles),
        }


@dataclass(frozen=True, kw_only=True, repr=False)
class Ruleset:
    """The units and default orders of loss of an edition. Get one from `load_ruleset`."""

    name: str
    title: str
    faces: int
    repairs: bool
    units: Mapping[str, UnitType] = field(hash=False)
    order: Mapping[str, tuple[str, ...]] = field(hash=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {
            "name": self.name,
            "title": self.title,
            "faces": self.faces,
            "repairs": self.repairs,
            "units": {name: unit.to_dict() for name, unit in self.units.items()},
            "order": {role: list(order) for role, order in self.order.items()},
        }

    def __repr__(self) -> str:
        return f"<Ruleset {self.name!r}: {self.title}, {len(self.units)} units>"

    @cached_property
    def _by_spelling(self) -> dict[str, UnitType]:
        """Every accepted spelling, squeezed. A plural gives way to a name that is the same word."""
        exact = {
            squeezed(spelling): unit
            for unit in self.units.values()
            for spelling in (unit.name, *unit.spellings)
        }
        return {plural: unit for word, unit in exact.items() for plural in plurals(word)} | exact


def role(side: Side, sea: bool) -> str:
    return ORDERS[2 * sea + side]
