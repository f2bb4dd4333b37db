"""The options of a battle, checked against each other and against the forces."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypedDict

from battleodds import InputError
from battleodds.internal.checks import flag, real_number, whole_number
from battleodds.internal.names import advice, shown

from .._limits import MOST_ROUNDS, MOST_UNITS
from .._rulesets.model import Ruleset, UnitType, role
from ..engine import Side
from .forces import Force, Order, OrderEntry, Pieces, parse_force, parse_order

MOST_TERRITORY_VALUE = 1_000_000
FOR_ALL_WAVES = ("ruleset", "sea", "prune", "progress")


class Options(TypedDict, total=False):
    """The keyword options of one attack. `None` means the default. See `battle`."""

    attacker_order: Order | None
    defender_order: Order | None
    keep_land_unit: bool | None
    rounds: int | None
    retreat_at: int | None
    best_retreat: bool | None
    territory_value: float | None
    bombard: Force | None
    landed_units: int | None
    attacker_submerge: bool | None
    defender_submerge: bool | None
    low_luck: bool | None
    low_luck_aa: bool | None
    lone_aa_fires: bool | None


@dataclass(frozen=True, kw_only=True)
class Attack:
    """An attacking force with all its options settled. Pairs are indexed by `Side`."""

    ruleset: Ruleset
    sea: bool
    force: Pieces
    orders: tuple[tuple[OrderEntry, ...], tuple[OrderEntry, ...]]  # each ends with every kind
    submerge: tuple[bool, bool]
    keep_land_unit: bool
    rounds: int | None
    retreat_at: int
    best_retreat: bool
    territory_value: float
    shells: tuple[int, ...]  # the value of each ship that bombards
    low_luck: bool
    low_luck_aa: bool
    lone_aa_fires: bool
    landed: Pieces = field(default_factory=dict)  # the part of `force` that came by sea
    retreat_air_only: bool = False
    retreat_below: float | None = None
    strafe: float | None = None
    protect_air: float | None = None
    stranded_lost: bool = False
    under_way: bool = False  # a round has been fought, so anti-air guns and ships have fired


def check_names(options: Iterable[str]) -> None:
    for name in options:
        if name not in Options.__annotations__:
            cure = advice(name, [*Options.__annotations__, *FOR_ALL_WAVES])
            raise InputError(f"{shown(name)} is not an option; {cure}", name)


def parse_side(force: object, ruleset: Ruleset, side: Side) -> Pieces:
    argument = side.name.lower()
    pieces = parse_force(force, ruleset, argument)
    if not pieces:
        raise InputError(f'the {argument} has no units; give some, such as "3 inf"', argument)
    return pieces


def settle_place(sea: object, attackers: list[Pieces], defender: Pieces) -> bool:
    """Whether the battle is at sea. Refuses units that cannot fight there."""
    placed = [(Side.ATTACKER, piece.unit) for force in attackers for piece in force]
    placed += [(Side.DEFENDER, piece.unit) for piece in defender]
    grounded = [unit for _, unit in placed if unit.domain != "air"]
    if sea is not None:
        at_sea = flag("sea", sea)
        reason = "as asked"
    elif grounded:
        at_sea = grounded[-1].domain == "sea"
        reason = f"as it has {grounded[-1].name} in it"
    else:
        at_sea, reason = False, ""
    for side, unit in placed:
        if role(side, at_sea) not in unit.roles:
            raise InputError(_misplaced(unit, side, at_sea, reason), side.name.lower())
    return at_sea


def _misplaced(unit: UnitType, side: Side, at_sea: bool, reason: str) -> str:
    if unit.domain == "land" and at_sea:
        return f"{unit.name} is a land unit, but this battle is at sea, {reason}"
    if unit.domain == "sea" and not at_sea:
        cure = "; ships that shell the shore go in bombard" if unit.bombard and not side else ""
        return f"{unit.name} is a sea unit, but this battle is on land, {reason}{cure}"
    return f"{unit.name} cannot {'attack' if side is Side.ATTACKER else 'defend at sea'}"


def settle_attack(ruleset: Ruleset, sea: bool, force: Pieces, options: Mapping[str, Any]) -> Attack:
    check_names(options)
    given = {name: value for name, value in options.items() if value is not None}

    def switch(name: str, default: bool = False) -> bool:
        return flag(name, given.get(name, default))

    def order(side: Side) -> tuple[OrderEntry, ...]:
        name = f"{side.name.lower()}_order"
        first = parse_order(given.get(name, ()), ruleset, name)
        return (*first, *map(OrderEntry, ruleset.order[role(side, sea)]))

    rounds = whole_number("rounds", given["rounds"], 1, MOST_ROUNDS) if "rounds" in given else None
    shells, is_landing = _landing(ruleset, sea, force, given)
    attack = Attack(
        ruleset=ruleset,
        sea=sea,
        force=force,
        orders=(order(Side.ATTACKER), order(Side.DEFENDER)),
        submerge=(switch("attacker_submerge"), switch("defender_submerge")),
        keep_land_unit=switch("keep_land_unit"),
        rounds=rounds,
        retreat_at=whole_number("retreat_at", given.get("retreat_at", 0), 0, MOST_UNITS),
        best_retreat=switch("best_retreat"),
        territory_value=real_number(
            "territory_value", given.get("territory_value", 0), 0, MOST_TERRITORY_VALUE
        ),
        shells=shells,
        low_luck=switch("low_luck"),
        low_luck_aa=switch("low_luck_aa", switch("low_luck")),
        lone_aa_fires=switch("lone_aa_fires"),
    )
    _check_retreats(attack, is_landing)
    return attack


def _landing(
    ruleset: Ruleset, sea: bool, force: Pieces, given: Mapping[str, Any]
) -> tuple[tuple[int, ...], bool]:
    """The shells that are fired, strongest first, and whether any unit comes from the sea."""
    ships = parse_force(given.get("bombard", {}), ruleset, "bombard")
    landed = whole_number("landed_units", given.get("landed_units", 0), 0, MOST_UNITS)
    if sea and ships:
        raise InputError("bombard is for land battles, and this one is at sea", "bombard")
    if sea and landed:
        raise InputError("landed_units is for land battles, and this one is at sea", "landed_units")
    for unit, _ in ships:
        if not unit.bombard:
            able = ", ".join(name for name, each in ruleset.units.items() if each.bombard)
            cure = f"only {able} can" if able else "no unit can"
            raise InputError(
                f"{unit.name} cannot bombard; in ruleset {ruleset.name} {cure}", "bombard"
            )

    land_units = sum(count for (unit, _), count in force.items() if unit.domain == "land")
    if ships and not land_units:
        raise InputError("bombard needs an attacking land unit to come ashore", "bombard")
    if landed > land_units:
        raise InputError(
            f"landed_units is {landed}, but the attacker has only {land_units} on land",
            "landed_units",
        )
    if ships and "landed_units" not in given:
        landed = land_units
    values = [unit.bombard for (unit, _), count in ships.items() for _ in range(count)]
    return tuple(sorted(values, reverse=True)[:landed]), bool(ships or landed)


def _check_retreats(attack: Attack, is_landing: bool) -> None:
    retreats = [name for name in ("best_retreat", "rounds", "retreat_at") if getattr(attack, name)]
    if retreats and is_landing:
        raise InputError(
            f"units landed from the sea cannot retreat, so {retreats[0]} cannot go with "
            "bombard or landed_units",
            retreats[0],
        )
    if attack.best_retreat and len(retreats) > 1:
        raise InputError(
            f"best_retreat chooses when to stop, so it cannot go with {retreats[1]}", "best_retreat"
        )
