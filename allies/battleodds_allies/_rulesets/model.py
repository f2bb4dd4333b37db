"""An edition, or a set of house rules, as data."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from ..engine import Side

DAMAGED = "damaged_"
SUPPORTS = ("supports", "supports_in_defence")
ORDERS = ("land_attack", "land_defence", "sea_attack", "sea_defence")
PLACES = ("land", "sea", "raids")


class FrozenDict(dict[str, Any]):
    """A dictionary that cannot be changed, as editions are loaded once and shared."""

    def _refuse(self, *args: object, **kwargs: object) -> Any:
        raise TypeError("a ruleset cannot be changed; write a ruleset file that extends it")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


@dataclass(frozen=True, kw_only=True)
class SupportRule:
    """One giver lifts `count` of these `units`, each by its bonus, on a `side` of the battle.

    A unit takes one bonus of each `bonus_type`, and they add up.
    """

    units: Mapping[str, int] = field(hash=False)
    side: Literal["attack", "defence", "both"] = "attack"
    count: int | Literal["all"] = 1
    bonus_type: str = ""


@dataclass(frozen=True, kw_only=True)
class UnitType:
    """A kind of unit. Its attributes are the keys of a `[units.NAME]` table in a ruleset file.

    >>> from battleodds_allies import load_ruleset
    >>> carrier = load_ruleset("1940").units["carrier"]
    >>> carrier.cost, carrier.hit_points, carrier.carries, carrier.roles
    (16, 2, 2, ('sea_attack', 'sea_defence'))
    """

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
    first_strike: bool | Literal["attack"] = False
    submerges: bool = False
    evades_aircraft: bool = False
    hits_aircraft: bool = True
    detects: bool = False
    lost_last: bool = False
    takes_hits: bool = True
    nicknames: tuple[str, ...] = ()
    attack_dice: int = 1
    defence_dice: int = 1
    best_die: bool = False
    support_count: int = 1
    evades_anti_air: bool = False
    carries: int = 0
    carries_cargo: bool = False
    bombs: bool = False
    bomb_bonus: int = 0
    air_attack: int = 0
    air_defence: int = 0
    support_rules: Mapping[str, SupportRule] = field(default_factory=FrozenDict)
    landing_bonus: int = 0
    cargo_room: int = 0
    cargo_size: int = 3
    for_sale: bool = True
    sold_to: tuple[str, ...] = ()
    unmodelled: tuple[str, ...] = ()
    unmodelled_in_raids: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash(self.name)

    def support(self, side: Side) -> dict[str, SupportRule]:
        """All that it gives on a side, by the rule's name. Its plain `supports` have none.

        >>> from battleodds_allies import engine, load_ruleset
        >>> load_ruleset().units["artillery"].support(engine.Side.ATTACKER)[""].units
        {'infantry': 1}
        """
        when, plain = ("defence", self.supports_in_defence) if side else ("attack", self.supports)
        rules = {name: r for name, r in self.support_rules.items() if r.side in (when, "both")}
        return {"": SupportRule(units=plain, count=self.support_count), **rules} if plain else rules

    @cached_property
    def roles(self) -> tuple[str, ...]:
        """Where it can fight, of `land_attack`, `land_defence`, `sea_attack` and `sea_defence`."""
        if self.unmodelled:
            return ()
        on_land, at_sea = self.domain != "sea", self.domain != "land"
        attacks = self.can_attack and self.takes_hits
        able = on_land and attacks, on_land, at_sea and attacks, at_sea and self.defends_at_sea
        return tuple(name for name, can in zip(ORDERS, able, strict=True) if can)

    @property
    def is_surface_ship(self) -> bool:
        """Whether it can hold a sea zone, as aircraft and submarines cannot."""
        return self.domain == "sea" and self.takes_hits and not self.submerges

    @property
    def raids(self) -> bool:
        """Whether it can fly in a bombing raid, as a bomber or as an escort."""
        can_fly = self.domain == "air" and "land_attack" in self.roles
        return can_fly and (self.bombs or self.air_attack > 0)

    @property
    def intercepts(self) -> bool:
        """Whether it can rise against a bombing raid."""
        return self.domain == "air" and self.takes_hits and self.air_defence > 0

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: every attribute."""
        derived = {"roles": list(self.roles), "raids": self.raids, "intercepts": self.intercepts}
        return _plain_fields(self) | derived


@dataclass(frozen=True, kw_only=True)
class RaidRules:
    """How a bombing raid is fought: the keys of `[raids]`."""

    anti_air: int = 1
    anti_air_first: bool = False
    attackers_first: bool = False
    damage_faces: int = 6
    cap: int | None = 20
    cap_each_bomber: bool = False
    all_dice_in_air: bool = False


@dataclass(frozen=True, kw_only=True)
class Technology:
    """The new values that a side's units, by name, and its part in a raid take.

    If it `stacks`, what it adds to a value comes on top of what earlier technologies did.
    """

    units: Mapping[str, Mapping[str, Any]] = field(default_factory=FrozenDict, hash=False)
    raids: Mapping[str, Any] = field(default_factory=FrozenDict, hash=False)
    stacks: bool = False

    @property
    def changes_nothing(self) -> bool:
        return not (self.units or self.raids)


@dataclass(frozen=True, kw_only=True, repr=False)
class Ruleset:
    """The units, default orders of loss and technologies of an edition. See `load_ruleset`.

    >>> from battleodds_allies import load_ruleset
    >>> rules = load_ruleset("anniversary")
    >>> rules.order["land_attack"]
    ('infantry', 'artillery', 'tank', 'fighter', 'bomber')
    >>> rules.to_dict()["technologies"]["heavy_bombers"]["units"]
    {'bomber': {'attack_dice': 2, 'best_die': True}}
    """

    name: str
    title: str
    faces: int
    repairs: bool
    units: Mapping[str, UnitType] = field(hash=False)
    order: Mapping[str, tuple[str, ...]] = field(hash=False)
    shells_strike_first: bool = False
    shell_limit: bool = True
    submerge_after_round: bool = False
    anti_air_by_kind: bool = True
    landing_retreat: Literal["overland", "aircraft", "none"] = "overland"
    always_strike_first: bool = False
    sails_past: Literal["always", "escorted", "never"] = "never"
    lone_aa_fires: bool = False
    low_luck: bool = False
    low_luck_aa: bool = False
    weakest_first: bool = False
    bystanders: tuple[str, ...] = ()
    notes: Mapping[str, tuple[str, ...]] = field(default_factory=FrozenDict, hash=False)
    raids: RaidRules | None = None
    technologies: Mapping[str, Technology] = field(default_factory=FrozenDict, hash=False)
    # Only a TripleA game has these: counts by territory, owner and unit; and nations by team.
    positions: Mapping[str, Mapping[str, Mapping[str, int]]] = field(
        default_factory=FrozenDict, hash=False
    )
    alliances: Mapping[str, tuple[str, ...]] = field(default_factory=FrozenDict, hash=False)
    file: str | None = field(default=None, compare=False)  # None for an edition

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return _plain_fields(self)

    def __repr__(self) -> str:
        return f"<Ruleset {self.name!r}: {self.title}, {len(self.units)} units>"

    @cached_property
    def _derived(self) -> dict[object, Any]:
        """What has been worked out from this ruleset, kept for as long as it is."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return {key.name: getattr(self, key.name) for key in dataclasses.fields(self)}


def _plain_fields(record: Any) -> dict[str, Any]:
    return {key.name: _plain(getattr(record, key.name)) for key in dataclasses.fields(record)}


def _plain(value: object) -> Any:
    match value:
        case UnitType():
            return value.to_dict()
        case RaidRules() | Technology() | SupportRule():
            return _plain_fields(value)
        case Mapping():
            return {key: _plain(each) for key, each in value.items()}
        case tuple():
            return list(value)
        case _:
            return value


def on_sale(ruleset: Ruleset, owned: Iterable[UnitType]) -> list[UnitType]:
    """What a side can buy, if its nation is one that is sold every unit that it has."""
    limits = [set(unit.sold_to) for unit in owned if unit.sold_to]
    nations = set.intersection(*limits) if limits else set()
    return [
        unit
        for unit in ruleset.units.values()
        if unit.for_sale and not (nations and unit.sold_to and nations.isdisjoint(unit.sold_to))
    ]


def role(side: Side, sea: bool) -> str:
    return ORDERS[2 * sea + side]
