"""Technologies: reading them from a ruleset file, and giving them to a side."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeAlias

from battleodds import InputError
from battleodds.internal.names import closest, plurals, shown, squeezed

from .model import SUPPORTS, FrozenDict, Ruleset, Technology, UnitType
from .raid_keys import raid_values
from .toml_values import Table
from .unit_keys import (
    UNIT_KEYS,
    check_name,
    check_units,
    range_of,
    support_without,
    unit_value,
    without,
)

Technologies: TypeAlias = str | Iterable[str]

MOST_TECHNOLOGIES = 200

# These say what a unit is called and where it stands in an order of loss, for both sides alike.
_FIXED = (
    *("based_on", "spellings", "nicknames"),
    *("domain", "can_attack", "defends_at_sea", "takes_hits", "lost_last"),
    *("unmodelled", "unmodelled_in_raids"),
)
_KEYS = ("units", "raids", "stacks")
_CHANGEABLE = tuple(key for key in UNIT_KEYS if key not in _FIXED)
_SEPARATOR = re.compile(r"[,;+&\n]|\band\b", re.IGNORECASE)


def equipped(ruleset: Ruleset, names: object, argument: str) -> Ruleset:
    """The ruleset as a side with these technologies plays it."""
    chosen = technology_names(ruleset, names, argument)
    if not chosen:
        return ruleset
    if chosen not in ruleset._derived:
        improved = ruleset
        for name in chosen:
            improved = _improved(improved, ruleset.technologies[name], ruleset)
        ruleset._derived[chosen] = improved
    found: Ruleset = ruleset._derived[chosen]
    return found


def technology_names(ruleset: Ruleset, names: object, argument: str) -> tuple[str, ...]:
    """The technologies in a list or in text, as the ruleset names them and in its order."""
    if names is None:
        return ()
    if isinstance(names, str):
        names = [names]
    if not isinstance(names, Iterable) or isinstance(names, Mapping | bytes):
        raise InputError(
            f'{argument} must be a list of technologies such as ["radar"], not {shown(names)}',
            argument,
        )
    chosen = set()
    for text in names:
        if not isinstance(text, str):
            raise InputError(
                f"{argument}: a technology's name must be text, not {shown(text)}", argument
            )
        typed = filter(None, map(str.strip, _SEPARATOR.split(text)))
        chosen |= {_find(ruleset, name, argument) for name in typed}
    return tuple(name for name in ruleset.technologies if name in chosen)


def _find(ruleset: Ruleset, typed: str, argument: str) -> str:
    by_spelling = {squeezed(name): name for name in ruleset.technologies}
    word = squeezed(typed).replace("ised", "ized")
    for spelling in (squeezed(typed), word, *plurals(word)):
        if spelling in by_spelling:
            return by_spelling[spelling]
    if len(meant := [name for name in ruleset.technologies if _is_short_for(typed, name)]) == 1:
        return meant[0]
    problem = f"{shown(typed)} is not a technology of ruleset {ruleset.name}"
    problem += f", which has {', '.join(ruleset.technologies) or 'none'}"
    if match := closest(word, by_spelling):
        problem += f"; did you mean {by_spelling[match]}?"
    raise InputError(f"{argument}: {problem}", argument)


def _is_short_for(typed: str, name: str) -> bool:
    """Whether each word typed starts a word of the name, as in "jets" or "super subs"."""
    stems = [word.removesuffix("s") for word in re.split(r"[\s_-]+", typed.casefold())]
    words = name.casefold().split("_")
    return all(len(stem) > 2 and any(word.startswith(stem) for word in words) for stem in stems)


def _improved(ruleset: Ruleset, technology: Technology, plain: Ruleset) -> Ruleset:
    units = dict(ruleset.units)
    for name, changes in technology.units.items():
        added: dict[str, Any] = {
            key: FrozenDict({**getattr(units[name], key), **changes.get(key, {})})
            for key in (*SUPPORTS, "support_rules")
        }
        for key, new in changes.items() if technology.stacks else ():
            if type(new) is int and type(now := getattr(units[name], key)) is int:
                least, most = range_of(key, ruleset.faces)
                added[key] = max(least, min(most, now + new - getattr(plain.units[name], key)))
        units[name] = dataclasses.replace(units[name], **{**changes, **added})
    raids = ruleset.raids and dataclasses.replace(ruleset.raids, **technology.raids)
    return dataclasses.replace(ruleset, units=FrozenDict(units), raids=raids)


def read_technologies(
    document: Table,
    inherited: Mapping[str, Technology],
    removed: Collection[str],
    units: Mapping[str, UnitType],
    faces: int,
) -> dict[str, Technology]:
    """Those `inherited` that still change something, with the file's changes and its new ones."""
    kept = {name: _without_units(each, removed) for name, each in inherited.items()}
    technologies = {
        name: each
        for name, each in kept.items()
        if name not in removed and not each.changes_nothing
    }
    tables = document.table("technologies", "[technologies.radar]")
    for name in tables:
        check_name(tables, name, name)
        if twins := [each for each in technologies if name != each and _alike(name, each)]:
            raise tables.refusal(name, f"is spelled like {twins[0]}; write that, or another name")
        table = tables.table(name, "[technologies.radar]")
        technologies[name] = _read(table, technologies.get(name, Technology()), units, faces)
        if technologies[name].changes_nothing:
            raise tables.refusal(name, "changes nothing; add a line such as units.tank.attack = 4")
        if len(technologies) > MOST_TECHNOLOGIES:
            raise document.refusal("technologies", f"has over {MOST_TECHNOLOGIES}; remove some")
    for name, technology in technologies.items():
        for unit, changes in technology.units.items():
            if changes.get("defence") and not units[unit].takes_hits:
                problem = f"gives a defence to {unit}, which has takes_hits = false"
                raise tables.refusal(name, f"{problem}; change one of the two")
    return technologies


def _alike(name: str, other: str) -> bool:
    return squeezed(name) == squeezed(other)


def _without_units(technology: Technology, removed: Collection[str]) -> Technology:
    def remaining(changes: Mapping[str, Any]) -> FrozenDict:
        supports = support_without(changes, removed)
        emptied = [key for key, bonuses in supports.items() if not bonuses]
        return without({**changes, **supports}, emptied)

    units = {name: remaining(each) for name, each in without(technology.units, removed).items()}
    units = FrozenDict(pair for pair in units.items() if pair[1])
    return dataclasses.replace(technology, units=units)


def _read(table: Table, inherited: Technology, units: Collection[str], faces: int) -> Technology:
    for key in table:
        if key in units and key not in _KEYS:
            raise table.refusal(key, f"is a unit, so it goes under units; write units.{key}")
    table.allow(_KEYS)
    tables = table.table("units", "{ tank = { attack = 4 } }")
    check_units(tables, units)
    changed = dict(inherited.units)
    for name in tables:
        changes = tables.table(name, "{ attack = 4 }")
        changes.allow([*_CHANGEABLE, *_FIXED])
        for key in changes:
            if key in _FIXED:
                raise changes.refusal(key, "cannot be changed by a technology; add a unit instead")
            value = unit_value(changes, key, faces, units)
            changed[name] = FrozenDict({**changed.get(name, {}), key: value})
    raids = {**inherited.raids, **raid_values(table, faces)}
    stacks = table.flag("stacks") if "stacks" in table else inherited.stacks
    return Technology(units=FrozenDict(changed), raids=FrozenDict(raids), stacks=stacks)
