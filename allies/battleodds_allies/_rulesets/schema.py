"""The keys of a ruleset file, and what they mean."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from battleodds.internal.names import advice, folded, shown, squeezed

from .model import DAMAGED, ORDERS, FrozenDict, Ruleset, UnitType
from .toml_values import Table

FORMAT = 1
MOST_UNIT_TYPES = 100
MOST_SPELLINGS = 20
MOST_FACES = 100
MOST_COST = 10_000
MOST_HIT_POINTS = 10
MOST_SHOTS = 100

_KEYS = ("format", "title", "extends", "faces", "repairs", "remove", "order", "units")
_UNIT_KEYS = ("based_on", *(key.name for key in dataclasses.fields(UnitType) if key.name != "name"))
_REQUIRED = ("domain", "cost", "attack", "defence")
_DIE_VALUES = ("attack", "defence", "bombard", "anti_air")
_SUPPORTS = ("supports", "supports_in_defence")
_NAME = re.compile(r"[^\W\d_]\w{0,39}")
# These mean something else in a typed force.
_RESERVED = re.compile(r"damaged.*|(x\d*|and)(_.*)?|.*_and(_.*)?")

_NOTHING = Ruleset(
    name="", title="", faces=6, repairs=True, units={}, order=dict.fromkeys(ORDERS, ())
)


def build_ruleset(name: str, document: Table, load: Callable[[str], Ruleset]) -> Ruleset:
    """Apply a file to the ruleset that it extends, which `load` gives."""
    if "format" in document and document.number("format", 1, 1_000) > FORMAT:
        raise document.refusal(
            "format",
            f"is {document['format']}, but this release reads {FORMAT}; upgrade battleodds",
        )
    document.allow(_KEYS)
    base = _NOTHING
    if "extends" in document:
        extends = document["extends"]
        if type(extends) not in (str, int):
            raise document.wrong(
                "extends", 'an edition such as "1942", or a file\'s name in quotes'
            )
        base = load(str(extends))

    faces = document.number("faces", 2, MOST_FACES) if "faces" in document else base.faces
    units = _units(document, base, faces)
    return Ruleset(
        name=name,
        title=("title" in document and document.text("title")) or name,
        faces=faces,
        repairs=document.flag("repairs") if "repairs" in document else base.repairs,
        units=FrozenDict(units),
        order=FrozenDict(_orders(document, base, units)),
    )


def _units(document: Table, base: Ruleset, faces: int) -> dict[str, UnitType]:
    removed = _unit_names(document, "remove", base.units)
    units = {
        name: dataclasses.replace(unit, **_supports_without(unit, removed))
        for name, unit in base.units.items()
        if name not in removed
    }
    tables = document.table("units", "[units.tank]")
    names = list(dict.fromkeys([*units, *tables]))
    if not names:
        raise document.refusal("extends", 'is missing, and so are units; add extends = "1942"')
    if len(names) > MOST_UNIT_TYPES:
        raise document.refusal("units", f"has over {MOST_UNIT_TYPES} kinds of unit; remove some")

    for name in tables:
        _check_name(tables, name, name)
        table = tables.table(name, "[units.tank]")
        table.allow(_UNIT_KEYS)
        values = {key: _unit_value(table, key, faces, names) for key in table if key != "based_on"}
        if "based_on" in table:
            model = units[table.choice("based_on", units)]
            spellings = units[name].spellings if name in units else ()
            units[name] = dataclasses.replace(model, name=name, spellings=spellings)
        if name in units:
            units[name] = dataclasses.replace(units[name], **values)
        elif missing := [key for key in _REQUIRED if key not in values]:
            cure = advice(name, units) if units else 'or add extends = "1942"'
            problem = f"is a new unit, so it needs {', '.join(missing)}, or based_on"
            raise tables.refusal(name, f"{problem}; to change a unit instead, {cure}")
        else:
            units[name] = UnitType(name=name, **values)

    _check_together(document, tables, units, faces)
    return units


def _supports_without(unit: UnitType, removed: Collection[str]) -> dict[str, Any]:
    return {
        key: FrozenDict(pair for pair in getattr(unit, key).items() if pair[0] not in removed)
        for key in _SUPPORTS
    }


def _unit_value(table: Table, key: str, faces: int, names: Collection[str]) -> Any:
    if key in _DIE_VALUES:
        return table.number(key, 0, faces, f" (the dice have {faces} faces)")
    if key in _SUPPORTS:
        bonuses = table.table(key, "{ infantry = 1 }")
        for name in bonuses:
            if name not in names:
                raise bonuses.refusal(name, f"is not a unit; {advice(name, names)}")
        return FrozenDict({name: bonuses.number(name, 1, faces) for name in bonuses})
    match key:
        case "domain":
            return table.choice(key, ("land", "sea", "air"))
        case "cost":
            return table.number(key, 0, MOST_COST)
        case "hit_points":
            return table.number(key, 1, MOST_HIT_POINTS)
        case "anti_air_shots":
            is_each = folded(str(table[key])) == "each"
            return "each" if is_each else table.number(key, 1, MOST_SHOTS, ', or "each"')
        case "spellings":
            spellings = table.names(key)
            if len(spellings) > MOST_SPELLINGS:
                raise table.refusal(key, f"has over {MOST_SPELLINGS} names; remove some")
            for spelling in spellings:
                _check_name(table, key, spelling)
            return tuple(spellings)
        case _:
            return table.flag(key)


def _check_name(table: Table, key: str, name: str) -> None:
    if not _NAME.fullmatch(name):
        rule = "a letter and then up to 39 letters, digits or underscores"
        raise table.refusal(key, f"cannot use the name {shown(name)}; write {rule}")
    if _RESERVED.fullmatch(name):
        rule = f'"{DAMAGED[:-1]}", "and" and "x" have a meaning in a force'
        raise table.refusal(key, f"cannot use the name {shown(name)}, as {rule}; choose another")


def _check_together(
    document: Table, tables: Table, units: Mapping[str, UnitType], faces: int
) -> None:
    """Refuse what is wrong only once the file and its base are combined."""
    owners: dict[str, str] = {}
    for name, unit in units.items():
        for spelling in (name, *unit.spellings):
            owner = owners.setdefault(squeezed(spelling), name)
            if owner != name:
                mine, other = (name, owner) if name in tables else (owner, name)
                problem = f"uses the name {spelling}, which also means {other}"
                raise tables.refusal(mine, f"{problem}; choose another, or write [units.{other}]")
        for key in _DIE_VALUES:
            if getattr(unit, key) > faces:
                problem = f"is {faces}, but the {key} of {name} is {getattr(unit, key)}"
                raise document.refusal("faces", f"{problem}; lower that under [units.{name}]")
        if not unit.takes_hits and unit.defence:
            problem = "has takes_hits = false, so it is not in the battle"
            raise tables.refusal(name, f"{problem}; set its defence to 0")


def _orders(
    document: Table, base: Ruleset, units: Mapping[str, UnitType]
) -> dict[str, tuple[str, ...]]:
    table = document.table("order", "[order]")
    table.allow(ORDERS)
    orders = {}
    for role in ORDERS:
        able = [name for name, unit in units.items() if role in unit.roles]
        listed = dict.fromkeys([*_unit_names(table, role, units), *base.order[role]])
        order = [name for name in listed if name in able]
        settled = len(set(table.names(role)) & set(able))
        for name in able:
            if name not in listed:
                order.insert(_place_by_cost(units[name], [units[n] for n in order], settled), name)
        orders[role] = tuple(sorted(order, key=lambda name: units[name].lost_last))
    return orders


def _place_by_cost(unit: UnitType, order: list[UnitType], first: int) -> int:
    """Before the first dearer unit, from place `first` on."""
    dearer = (place for place in range(first, len(order)) if order[place].cost > unit.cost)
    return next(dearer, len(order))


def _unit_names(table: Table, key: str, units: Collection[str]) -> list[str]:
    names = table.names(key)
    for name in names:
        if name not in units:
            cure = advice(name, units) if units else 'add extends = "1942"'
            raise table.refusal(key, f"names {shown(name)}, which is not a unit; {cure}")
    return names
