"""A turn, as players write it in a TOML file."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import battleodds_allies as allies
from battleodds import InputError
from battleodds.internal.names import advice, folded, shown
from battleodds_allies.internal import OPTIONS, naming, read_toml

from .typed import parse_option

_OF_A_TURN = ("ruleset", "position", "prune", "targets", "pools", *OPTIONS)
_OF_A_TARGET = ("attacker", "defender", "scramble", "sea", *OPTIONS)
_OF_A_POOL = ("units", "reach")


class Turn(NamedTuple):
    """The arguments of `allocate`."""

    targets: dict[str, allies.Target]
    pools: list[allies.Pool]
    options: dict[str, Any]


def read_turn(path: Path) -> Turn:
    document = read_toml(path, "turn")
    with naming(str(path)):
        options = _keys(document, _OF_A_TURN, needed=["targets"])
        targets, pools = options.pop("targets"), options.pop("pools", [])
        if not isinstance(targets, Mapping):
            raise InputError('write each target under its name, as [targets."112 Sea Zone"]')
        if not isinstance(pools, list):
            raise InputError("write [[pools]], with two pairs of brackets, above each pool")
        rules = options.get("ruleset")
        if isinstance(rules, str) and rules not in allies.editions():
            options["ruleset"] = beside if os.path.exists(beside := path.parent / rules) else rules  # noqa: PTH110
        if isinstance(position := options.get("position"), str):
            options["position"] = path.parent / position
        elif isinstance(position, list):
            options["position"] = [path.parent / str(each) for each in position]
        return Turn(
            {name: _target(name, keys) for name, keys in targets.items()},
            [_pool(place, keys, targets) for place, keys in enumerate(pools)],
            options,
        )


def _target(name: str, table: object) -> allies.Target:
    with naming(f"target {shown(name)}"):
        return allies.Target(**{"attacker": "", **_keys(table, _OF_A_TARGET, needed=["defender"])})


def _pool(place: int, table: object, targets: Collection[str]) -> allies.Pool:
    with naming(f"pool {place + 1}"):
        keys = _keys(table, _OF_A_POOL, needed=_OF_A_POOL)
    if isinstance(reach := keys["reach"], str) and reach not in targets:
        keys["reach"] = reach.split(",")
    return allies.Pool(**keys)


def _keys(table: object, known: Collection[str], needed: Collection[str]) -> dict[str, Any]:
    """In any letter case. An option's value may be text, as for its flag."""
    if not isinstance(table, Mapping):
        raise InputError(f"it must be a table with {' and '.join(needed)}, not {shown(table)}")
    keys: dict[str, Any] = {}
    for written, value in table.items():
        if (key := folded(written)) not in known:
            raise InputError(
                f"{shown(written)} is not a key that belongs here; {advice(key, known)}"
            )
        if key in keys:
            raise InputError(f"{key} is given twice, in different spellings; keep one")
        keys[key] = parse_option(key, value) if key in OPTIONS and isinstance(value, str) else value
    if missing := [key for key in needed if key not in keys]:
        raise InputError(f"{' and '.join(missing)} must be given")
    return keys
