"""An attack from the sea: which units came ashore, and which ships cover them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from battleodds import InputError

from .._parsing.forces import OrderEntry, Piece, Pieces, parse_force
from .._parsing.orders import turns
from .._rulesets.model import Ruleset
from .options import OPTIONS

LANDING_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.group == "Landing")


class Ashore(NamedTuple):
    landed: Pieces
    bombard: Pieces
    shells: tuple[int, ...]  # the value of each ship that may fire, the strongest first


def settle_landing(
    ruleset: Ruleset,
    sea: bool,
    force: Pieces,
    order: Sequence[OrderEntry],
    given: Mapping[str, Any],
) -> Ashore:
    if given.keys().isdisjoint(LANDING_OPTIONS):
        return Ashore({}, {}, ())
    ships = parse_force(given.get("bombard", {}), ruleset, "bombard")
    landed = parse_force(given.get("landed", {}), ruleset, "landed")
    number = given.get("landed_units")
    for name, value in zip(LANDING_OPTIONS, (ships, landed, number), strict=True):
        if sea and value:
            raise InputError(f"{name} is for land battles, and this one is at sea", name)
    _check_ships(ships, ruleset)

    on_land = {piece: count for piece, count in force.items() if piece.unit.domain == "land"}
    if ships and not on_land:
        raise InputError("bombard needs an attacking land unit to come ashore", "bombard")
    if "landed" in given:
        _check_landed(landed, on_land, number)
        if ships and not landed:
            raise InputError("bombard needs a unit to come ashore, but landed has none", "landed")
    elif number is not None:
        landed = _first_lost(on_land, order, number)
    elif ships:
        landed = on_land

    values = [unit.bombard for (unit, _), count in ships.items() for _ in range(count)]
    most = sum(landed.values()) if ruleset.shell_limit or not landed else None
    return Ashore(landed, ships, tuple(sorted(values, reverse=True)[:most]))


def _check_ships(ships: Pieces, ruleset: Ruleset) -> None:
    for unit, _ in ships:
        if not unit.bombard:
            able = ", ".join(name for name, each in ruleset.units.items() if each.bombard)
            cure = f"only {able} can" if able else "no unit can"
            raise InputError(
                f"{unit.name} cannot bombard; in ruleset {ruleset.name} {cure}", "bombard"
            )


def _check_landed(landed: Pieces, on_land: Pieces, number: int | None) -> None:
    for piece, count in landed.items():
        if piece.unit.domain != "land":
            raise InputError(f"landed is for land units, and {piece.name} is not one", "landed")
        if count > (has := on_land.get(piece, 0)):
            raise InputError(
                f"landed has {count} {piece.name}, but the attacker has "
                f"{f'only {has}' if has else 'none'}; landed units are a part of the attacker",
                "landed",
            )
    if number not in (None, total := sum(landed.values())):
        raise InputError(
            f"landed_units is {number}, but landed has {total}; give only one of them",
            "landed_units",
        )


def _first_lost(on_land: Pieces, order: Sequence[OrderEntry], number: int) -> Pieces:
    """The first `number` units in the order of loss; within a kind, the most damaged."""
    if number > (total := sum(on_land.values())):
        raise InputError(
            f"landed_units is {number}, but the attacker has only {total} on land", "landed_units"
        )
    landed: Pieces = {}
    for turn in turns(on_land, order):
        wanted = min(turn.taken, number - sum(landed.values()))
        for damage in reversed(range(turn.unit.hit_points)):
            piece = Piece(turn.unit, damage)
            if more := min(wanted, on_land.get(piece, 0) - landed.get(piece, 0)):
                landed[piece] = landed.get(piece, 0) + more
                wanted -= more
    return landed
