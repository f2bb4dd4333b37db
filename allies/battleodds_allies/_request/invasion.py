"""The arguments of an invasion, checked."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from battleodds import InputError
from battleodds.internal.checks import flag
from battleodds.internal.names import shown

from .._parsing.forces import Force, Piece, Pieces, parse_force
from .._parsing.words import in_words, unit_in_words
from .._results.echo import named
from .._rulesets.model import Ruleset, UnitType
from .._rulesets.technologies import equipped
from ..engine import Side
from .attack import Attack, settle_attack
from .later_battles import second_options
from .question import naming_options
from .sides import check_place, parse_side

_AT_SEA = "as it is between the fleets"
_ASHORE = "as it is for the shore"


@dataclass(frozen=True)
class InvasionRequest:
    """A fleet with its cargo, and all that stands in its way, which may be nothing."""

    at_sea: Attack
    enemy_fleet: Pieces
    cargo: list[Pieces]
    overland: Pieces
    defender: Pieces
    land_options: Mapping[str, Any]
    sea_options: Mapping[str, Any]
    ignored: Pieces  # an enemy fleet that is not fought

    def notes(self) -> Iterator[str]:
        """A sentence for each option that does not do what it may seem to."""
        if self.ignored:
            yield (
                f"The fleet ignores {in_words(named(self.ignored))}, as the rules allow; "
                "sea_battle fights it instead."
            )
        if not self.enemy_fleet and any(unit.domain == "air" for unit, _ in self.at_sea.force):
            yield "The fleet's aircraft have no battle; to attack the shore, use overland."
        if not self.enemy_fleet and self.at_sea.may_retreat:
            yield "The retreat options at sea have no effect, as there is no sea battle."
        if self.enemy_fleet and self.land_options.get("bombard"):
            yield "No ship bombards, as there is a sea battle."
        for name in ("attacker_submerge", "defender_submerge", "stranded_lost"):
            if self.enemy_fleet and self.land_options.get(name):
                yield f"{name} is set for the land battle; at sea it goes in sea_options."

    @property
    def territory_value(self) -> float:
        """What a capture is worth to the best retreat at sea."""
        return float({**self.land_options, **self.sea_options}.get("territory_value", 0.0))

    def ashore(self, transports: int) -> Attack | None:
        """The land battle once the first so many transports have unloaded, if anything attacks."""
        landed: Counter[Piece] = Counter()
        for load in self.cargo[:transports]:
            landed.update(load)
        if not (force := dict(landed + Counter(self.overland))):
            return None
        given = {**self.land_options, "landed": named(landed)}
        if self.at_sea.best_retreat and not (
            given.get("best_retreat") or given.get("goal") == "swing"
        ):
            given.pop("territory_value", None)  # it is meant for the sea battle
        ships = {piece.name: n for piece, n in self.at_sea.force.items() if piece.unit.bombard}
        given.setdefault("bombard", ships)
        if self.enemy_fleet or not landed:
            del given["bombard"]
        return settle_attack(self.at_sea.ruleset, False, force, given)


def ask_invasion(
    rules: Ruleset,
    fleet: Force,
    enemy_fleet: Force | None,
    cargo: object,
    defender: Force | None,
    overland: Force | None,
    sea_options: object,
    sea_battle: object,
    given: Mapping[str, Any],
) -> InvasionRequest:
    """`given` are the options of the land battle."""

    def force(units: Force | None, side: Side, sea: bool, argument: str) -> Pieces:
        tech = f"{side.name.lower()}_tech"
        own = equipped(rules, (at_sea if sea else given).get(tech), tech)
        parse = parse_side if argument == "fleet" else parse_force
        pieces = parse({} if units is None else units, own, argument)
        check_place(pieces, side, sea, _AT_SEA if sea else _ASHORE, argument)
        return pieces

    for name in ("landed", "landed_units"):
        if name in given:
            raise InputError(f"in an invasion the cargo is what lands, so leave out {name}", name)
    at_sea = second_options("sea_options", sea_options, given, sides_swap=False)
    by_land = force(overland, Side.ATTACKER, False, "overland")
    defending = force(defender, Side.DEFENDER, False, "defender")
    ships = force(fleet, Side.ATTACKER, True, "fleet")
    enemy = force(enemy_fleet, Side.DEFENDER, True, "enemy_fleet")
    loads = [force(load, Side.ATTACKER, False, "cargo") for load in _loads(cargo, ships, rules)]
    _check_loads(loads, ships)
    is_ignored = _is_ignored(rules, ships, enemy, sea_battle)
    enemy, ignored = ({}, enemy) if is_ignored else (enemy, {})
    with naming_options("sea_options"):
        sea_attack = settle_attack(rules, True, ships, at_sea)
    if sea_attack.best_retreat or sea_attack.goal == "swing":  # it counts through the landings
        sea_attack = replace(sea_attack, territory_value=0.0)
    request = InvasionRequest(sea_attack, enemy, loads, by_land, defending, given, at_sea, ignored)
    # The strongest landing, with its bombardment, has every fault that any landing can have.
    replace(request, enemy_fleet={}).ashore(len(loads))
    return request


def _is_ignored(rules: Ruleset, fleet: Pieces, enemy: Pieces, sea_battle: object) -> bool:
    """Submarines and transports that cannot fight may leave a sea zone open."""
    if sea_battle is not None and flag("sea_battle", sea_battle):
        return False
    has_warship = any(unit.domain == "sea" and not _is_transport(unit) for unit, _ in fleet)
    for unit, _ in enemy:
        if rules.sails_past == "never" or not (unit.submerges or _is_transport(unit)):
            obstacle = f"in ruleset {rules.name} a {unit.name} cannot be ignored"
        elif unit.submerges and rules.sails_past == "escorted" and not has_warship:
            obstacle = f"it takes a warship to escort transports past a {unit.name}"
        else:
            continue
        if sea_battle is None:
            return False
        raise InputError(f"there must be a sea battle, as {obstacle}", "sea_battle")
    return True


def _is_transport(unit: UnitType) -> bool:
    return unit.carries_cargo and not (unit.attack or unit.defence)


def _loads(cargo: object, fleet: Pieces, rules: Ruleset) -> list[Force | None]:
    if isinstance(cargo, str | bytes | Mapping | set) or not isinstance(cargo, Iterable):
        raise InputError(
            'cargo must be a list with a force for each transport, such as ["1 inf, 1 tank", '
            f'"2 inf"], not {shown(cargo)}',
            "cargo",
        )
    loads = list(cargo)
    transports = sum(count for (unit, _), count in fleet.items() if unit.carries_cargo)
    if not transports:
        able = " or ".join(name for name, unit in rules.units.items() if unit.carries_cargo)
        cure = f"add a {able}" if able else f"ruleset {rules.name} has no unit with carries_cargo"
        raise InputError(f"cargo needs a ship to carry it, but the fleet has none; {cure}", "cargo")
    warships = sum(
        count for (unit, _), count in fleet.items() if unit.carries_cargo and unit.attack
    )
    if len(loads) >= transports - warships:  # those with room need not use it
        loads += [None] * (transports - len(loads))
    if len(loads) != transports:
        raise InputError(
            f"cargo needs a force for each transport: the fleet has {transports}, but cargo has "
            f'{len(loads)}; give "" for an empty one',
            "cargo",
        )
    return loads


def _check_loads(loads: list[Pieces], fleet: Pieces) -> None:
    if not any(loads):
        raise InputError('cargo has no units; give some, such as "1 inf, 1 tank"', "cargo")
    for load in loads:
        for unit, _ in load:
            if unit.domain != "land":
                raise InputError(
                    f"cargo is for land units, and {unit.name} is not one; aircraft that attack "
                    "the shore go in overland",
                    "cargo",
                )
    ships = [unit for (unit, _), count in fleet.items() if unit.carries_cargo for _ in range(count)]
    ships.sort(key=lambda ship: ship.cargo_room or math.inf)
    smallest_first = sorted(enumerate(loads), key=lambda each: _size(each[1]))
    for (place, load), ship in zip(smallest_first, ships, strict=True):
        if 0 < ship.cargo_room < _size(load):
            sizes = ", ".join(f"{unit_in_words(u.name, 2)} {u.cargo_size} each" for u, _ in load)
            raise InputError(
                f"cargo: {in_words(named(load))} will not fit on one {unit_in_words(ship.name, 1)}"
                f", which has room for {ship.cargo_room} ({sizes}); give each ship its own load",
                "cargo",
                ("cargo", place),
            )


def _size(load: Pieces) -> int:
    return sum(unit.cargo_size * count for (unit, _), count in load.items())
