"""The `[raids]` table of a ruleset file."""

from __future__ import annotations

import dataclasses
from typing import Any

from .model import RaidRules
from .toml_values import Table
from .unit_keys import die_value

MOST_DAMAGE_FACES = 100
MOST_CAP = 10**9

_KEYS = tuple(key.name for key in dataclasses.fields(RaidRules))


def read_raids(document: Table, inherited: RaidRules | None, faces: int) -> RaidRules | None:
    """`raids = false` means that there are none."""
    if "raids" not in document:
        return inherited
    if document["raids"] is False:
        return None
    changes = {} if document["raids"] is True else raid_values(document, faces)
    return dataclasses.replace(inherited or RaidRules(), **changes)


def raid_values(parent: Table, faces: int) -> dict[str, Any]:
    table = parent.table("raids", "{ anti_air = 1 }")
    table.allow(_KEYS)

    def value(key: str) -> int | None:
        match key:
            case "anti_air":
                return die_value(table, key, faces)
            case "damage_faces":
                return table.number(key, 1, MOST_DAMAGE_FACES)
            case "cap":
                return None if table[key] is False else table.number(key, 1, MOST_CAP, ", or false")
            case _:
                return table.flag(key)

    return {key: value(key) for key in table}
