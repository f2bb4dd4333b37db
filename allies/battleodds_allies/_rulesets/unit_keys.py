"""The `[units.NAME]` tables of a ruleset file."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Collection, Mapping
from typing import Any

from battleodds.internal.names import advice, folded, shown, squeezed

from .model import DAMAGED, SUPPORTS, FrozenDict, Ruleset, SupportRule, UnitType
from .toml_values import Table

MOST_UNIT_TYPES = 1_000
MOST_SPELLINGS = 20
MOST_COST = 10_000
MOST_HIT_POINTS = 10
MOST_SHOTS = 100
MOST_DICE = 10
MOST_HELPED = 100  # units that one lifts or carries
MOST_BOMB_BONUS = 100
MOST_SUPPORT_RULES = 50
MOST_CARGO = 1_000

UNIT_KEYS = ("based_on", *(key.name for key in dataclasses.fields(UnitType) if key.name != "name"))
_RULE_KEYS = tuple(key.name for key in dataclasses.fields(SupportRule))
_REQUIRED = ("domain", "cost", "attack", "defence")
_DIE_VALUES = (
    *("attack", "defence", "bombard", "anti_air", "air_attack", "air_defence", "landing_bonus"),
)
_RANGES = {
    "cost": (0, MOST_COST),
    "hit_points": (1, MOST_HIT_POINTS),
    "attack_dice": (1, MOST_DICE),
    "defence_dice": (1, MOST_DICE),
    "support_count": (1, MOST_HELPED),
    "carries": (0, MOST_HELPED),
    "bomb_bonus": (0, MOST_BOMB_BONUS),
    "cargo_room": (0, MOST_CARGO),
    "cargo_size": (0, MOST_CARGO),
}
_NAME = re.compile(r"[^\W\d_]\w{0,39}")
# These mean something else in a typed force.
_RESERVED = re.compile(r"damaged.*|(x\d*|and)(_.*)?|.*_and(_.*)?")


def read_units(
    document: Table, base: Ruleset, removed: Collection[str], faces: int, version: int
) -> dict[str, UnitType]:
    """The units of `base` but those `removed`, with the file's changes and its new units."""
    units = {
        name: dataclasses.replace(unit, **support_without(vars(unit), removed))
        for name, unit in base.units.items()
        if name not in removed
    }
    tables = document.table("units", "[units.tank]")
    names = dict.fromkeys([*units, *tables])
    if not names and removed:
        raise document.refusal("remove", "takes away every unit; keep one, or add a [units.NAME]")
    if not names:
        raise document.refusal("extends", 'is missing, and so are units; add extends = "1942"')
    if len(names) > MOST_UNIT_TYPES:
        raise document.refusal("units", f"has over {MOST_UNIT_TYPES:,} kinds of unit; remove some")

    for name in tables:
        check_name(tables, name, name)
        table = tables.table(name, "[units.tank]")
        table.allow(UNIT_KEYS)
        values = {key: unit_value(table, key, faces, names) for key in table if key != "based_on"}
        if "based_on" in table:
            own = units.get(name)
            units[name] = dataclasses.replace(
                units[table.choice("based_on", units)],
                name=name,
                spellings=own.spellings if own else (),
                nicknames=own.nicknames if own else (),
            )
        if name in units:
            units[name] = dataclasses.replace(units[name], **values)
        elif missing := [key for key in _REQUIRED if key not in values]:
            problem = f"is a new unit, so it needs {', '.join(missing)}, or based_on"
            if units:
                problem += f"; to change a unit instead, {advice(name, units)}"
            elif "extends" not in document:
                problem += '; to change a unit instead, add extends = "1942"'
            raise tables.refusal(name, problem)
        else:
            if version == 1:  # which had no key for it
                values.setdefault("carries_cargo", name == "transport")
            units[name] = UnitType(name=name, **values)

    _check_together(document, tables, units, faces)
    return units


def without(table: Mapping[str, Any], removed: Collection[str]) -> FrozenDict:
    return FrozenDict(pair for pair in table.items() if pair[0] not in removed)


def support_without(values: Mapping[str, Any], removed: Collection[str]) -> dict[str, Any]:
    """Those of a unit's `values` that give support, with none to the units `removed`."""
    left = {key: without(values[key], removed) for key in SUPPORTS if key in values}
    if "support_rules" in values:
        left["support_rules"] = FrozenDict(
            (name, dataclasses.replace(rule, units=takers))
            for name, rule in values["support_rules"].items()
            if (takers := without(rule.units, removed))
        )
    return left


def die_value(table: Table, key: str, faces: int) -> int:
    return table.number(key, 0, faces, f" (the dice have {faces} faces)")


def range_of(key: str, faces: int) -> tuple[int, int]:
    """The least and the most that one of a unit's numbers may be."""
    return (1, MOST_SHOTS) if key == "anti_air_shots" else _RANGES.get(key, (0, faces))


def unit_value(table: Table, key: str, faces: int, names: Collection[str]) -> Any:
    if key in _DIE_VALUES:
        return die_value(table, key, faces)
    if key in _RANGES:
        return table.number(key, *_RANGES[key])
    if key in SUPPORTS:
        return _bonuses(table, key, faces, names)
    match key:
        case "support_rules":
            rules = table.table(key, "{ escort = { units = { infantry = 1 } } }")
            if len(list(rules)) > MOST_SUPPORT_RULES:
                raise table.refusal(key, f"has over {MOST_SUPPORT_RULES} rules; remove some")
            return FrozenDict({name: _support_rule(rules, name, faces, names) for name in rules})
        case "unmodelled" | "unmodelled_in_raids":
            return table.sentences(key)
        case "sold_to":
            return tuple(table.names(key))
        case "domain":
            return table.choice(key, ("land", "sea", "air"))
        case "anti_air_shots":
            is_each = table.is_word(key, "each")
            return "each" if is_each else table.number(key, 1, MOST_SHOTS, ', or "each"')
        case "first_strike":
            return "attack" if table.is_word(key, "attack") else table.flag(key, ', or "attack"')
        case "spellings" | "nicknames":
            spellings = table.names(key)
            if len(spellings) > MOST_SPELLINGS:
                raise table.refusal(key, f"has over {MOST_SPELLINGS} names; remove some")
            for spelling in spellings:
                check_name(table, key, spelling)
            return tuple(spellings)
        case _:
            return table.flag(key)


def _bonuses(table: Table, key: str, faces: int, names: Collection[str]) -> FrozenDict:
    bonuses = table.table(key, "{ infantry = 1 }")
    check_units(bonuses, names)
    return FrozenDict({name: bonuses.number(name, 1, faces) for name in bonuses})


def _support_rule(rules: Table, name: str, faces: int, names: Collection[str]) -> SupportRule:
    check_name(rules, name, name)
    table = rules.table(name, "{ units = { infantry = 1 } }")
    table.allow(_RULE_KEYS)
    values: dict[str, Any] = {"units": _bonuses(table, "units", faces, names)}
    if not values["units"]:
        raise rules.refusal(name, "lifts nothing; add a line such as units = { infantry = 1 }")
    if "side" in table:
        is_american = table.is_word("side", "defense")
        sides = ("attack", "defence", "both")
        values["side"] = "defence" if is_american else table.choice("side", sides)
    if "count" in table:
        is_all = table.is_word("count", "all")
        values["count"] = "all" if is_all else table.number("count", 1, MOST_HELPED, ', or "all"')
    if "bonus_type" in table:
        values["bonus_type"] = folded(table.text("bonus_type"))
    return SupportRule(**values)


def check_units(table: Table, units: Collection[str]) -> None:
    """Refuse a key that is not one of the `units`."""
    for name in table:
        if name not in units:
            raise table.refusal(name, f"is not a unit; {advice(name, units)}")


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _RESERVED.fullmatch(name)


def check_name(table: Table, key: str, name: str) -> None:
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
