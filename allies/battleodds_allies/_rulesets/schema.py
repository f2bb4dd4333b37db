"""A ruleset file as a whole: its format, what it extends, and its own keys."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any

from battleodds.internal.names import shown

from .model import ORDERS, PLACES, FrozenDict, Ruleset
from .orders import read_orders
from .raid_keys import read_raids
from .technologies import read_technologies
from .toml_values import Table
from .unit_keys import check_name, read_units

FORMAT = 3
MOST_FACES = 100

_FLAGS = (
    *("repairs", "shells_strike_first", "shell_limit", "submerge_after_round", "anti_air_by_kind"),
    *("always_strike_first", "lone_aa_fires", "low_luck", "low_luck_aa", "weakest_first"),
)
_CHOICES = {
    "landing_retreat": ("overland", "aircraft", "none"),
    "sails_past": ("always", "escorted", "never"),
}
KEYS = (
    *("format", "title", "extends", "faces", "remove", "order", "units", "raids", "technologies"),
    *("bystanders", "notes"),
    *_FLAGS,
    *_CHOICES,
)

_NOTHING = Ruleset(
    name="", title="", faces=6, repairs=True, units={}, order=dict.fromkeys(ORDERS, ())
)


def build_ruleset(name: str, document: Table, load: Callable[[str], Ruleset]) -> Ruleset:
    """Apply a file to the ruleset that it extends, which `load` gives."""
    if "format" in document and type(document["format"]) is int and document["format"] > FORMAT:
        problem = f"is {shown(document['format'])}, but this release reads up to {FORMAT}"
        raise document.refusal("format", f"{problem}; upgrade battleodds")
    # Any key may be in any file. The number only tells how the first format placed new units.
    version = document.number("format", 1, FORMAT) if "format" in document else 1
    document.allow(KEYS)
    base = _base(document, load)
    if base.technologies:
        removable, kind = [*base.units, *base.technologies], "a unit or a technology"
    else:
        removable, kind = [*base.units], "a unit"
    removed = document.names_among("remove", removable, kind)

    faces = document.number("faces", 2, MOST_FACES) if "faces" in document else base.faces
    if faces != base.faces:  # their values were meant for other dice
        base = dataclasses.replace(base, raids=None, technologies={})
    units = read_units(document, base, removed, faces, version)
    return dataclasses.replace(
        base,
        name=name,
        title=("title" in document and document.text("title")) or name,
        faces=faces,
        units=FrozenDict(units),
        order=FrozenDict(read_orders(document, base, units, version)),
        raids=read_raids(document, base.raids, faces),
        technologies=FrozenDict(
            read_technologies(document, base.technologies, removed, units, faces)
        ),
        bystanders=_bystanders(document, base),
        notes=_notes(document, base),
        **_switches(document),
    )


def _base(document: Table, load: Callable[[str], Ruleset]) -> Ruleset:
    if "extends" not in document:
        return _NOTHING
    if type(document["extends"]) not in (str, int, float):
        raise document.wrong("extends", 'an edition such as "1942", or a file\'s name in quotes')
    return load(str(document["extends"]))


def _bystanders(document: Table, base: Ruleset) -> tuple[str, ...]:
    names = document.names("bystanders")
    for name in names:
        check_name(document, "bystanders", name)
    return tuple(names) if "bystanders" in document else base.bystanders


def _notes(document: Table, base: Ruleset) -> FrozenDict:
    table = document.table("notes", "[notes]")
    table.allow(PLACES)
    notes = {**base.notes, **{place: table.sentences(place) for place in table}}
    return FrozenDict((place, notes[place]) for place in PLACES if notes.get(place))


def _switches(document: Table) -> dict[str, Any]:
    flags: dict[str, Any] = {key: document.flag(key) for key in _FLAGS if key in document}
    return flags | {
        key: document.choice(key, of) for key, of in _CHOICES.items() if key in document
    }
