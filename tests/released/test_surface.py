"""Whatever a release offered is still there. tests/web holds the page to links.txt."""

import json
from pathlib import Path

import pytest

import battleodds_allies as allies

from . import surface

RELEASES = [json.loads(path.read_text()) for path in sorted(Path(__file__).parent.glob("*.json"))]
# Only the library makes these, so how they are made was never offered.
MADE_BY_THE_LIBRARY = {"battleodds.risk.Odds", "battleodds.risk.Battle"} | {
    f"battleodds_allies.{name}"
    for name in (
        "Result",
        "RoundSummary",
        "WavesResult",
        "TradeResult",
        "InvasionResult",
        "ManyResult",
        "Purchase",
    )
}
# CHANGELOG.md has the upgrade step for each.
CHANGED_FOR_THE_BETTER = ["battleodds_allies.raid: cap has another default"]
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
# These pass through **options, so no signature shows them.
BATTLE_OPTIONS = {
    "attacker_order": "tank, inf",
    "defender_order": ["tank"],
    "keep_land_unit": True,
    "rounds": 1,
    "retreat_at": 1,
    "best_retreat": True,
    "territory_value": 3,
    "bombard": "1 bb",
    "landed_units": 1,
    "attacker_submerge": True,
    "defender_submerge": True,
    "low_luck": True,
    "low_luck_aa": True,
    "lone_aa_fires": True,
    "retreat_air_only": True,
    "retreat_below": 0.3,
    "strafe": 0.2,
    "protect_air": 0.2,
    "landed": "1 inf",
    "stranded_lost": True,
    "attacker_tech": [],
    "defender_tech": [],
}


def released(part):
    entries = [entry for release in RELEASES for entry in release[part].items()]
    return [entry for place, entry in enumerate(entries) if entry not in entries[:place]]


def breaks(old, new):
    """The ways in which a call that suited the `old` arguments could fail on the `new` ones."""
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if name not in now:
            yield f"{name} is gone"
            continue
        new_place, new_kind, new_default = now.pop(name)
        if kind in POSITIONAL and (new_place, new_kind) != (place, kind):
            yield f"{name} has moved"
        if default is not None and new_default != default:
            yield f"{name} has another default"
    for name, (_, kind, default) in now.items():
        if default is None and not kind.startswith("VAR_"):
            yield f"{name} is new and required"


def test_every_name_keeps_its_arguments():
    now = surface.names(surface.PACKAGES)
    assert [name for name, _ in released("names") if name not in now] == []
    faults = [
        f"{name}: {fault}"
        for name, old in released("names")
        if old is not None and name not in MADE_BY_THE_LIBRARY
        for fault in breaks(old, now[name] or [])
    ]
    assert faults == CHANGED_FOR_THE_BETTER


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        (lambda a: 0, "b is gone"),
        (lambda a, c=0, b=1: 0, "b has moved"),
        (lambda a, *, b=1: 0, "b has moved"),
        (lambda a, b=2: 0, "b has another default"),
        (lambda a, b=1, *, c: 0, "c is new and required"),
    ],
)
def test_a_break_is_noticed(changed, fault):
    old = surface.arguments(lambda a, b=1: 0)
    assert list(breaks(old, surface.arguments(changed))) == [fault]


@pytest.mark.parametrize(("name", "value"), BATTLE_OPTIONS.items())
def test_every_battle_option_is_taken(name, value):
    option = {name: value}
    wins = allies.battle("2 inf, tank", "2 inf", **option).attacker_captures
    rounds = allies.by_round("2 inf, tank", "2 inf", **option)
    waves = allies.waves([allies.Wave("2 inf, tank", **option)], "2 inf")
    assert [rounds[-1].attacker_captures, waves.attacker_captures] == pytest.approx([wins, wins])


def test_every_flag_is_still_there():
    now = surface.flags()
    lost = [
        f"{command} {flag}"
        for command, flags in released("flags")
        for flag in flags
        if flag not in now.get(command, ())
    ]
    assert lost == []


@pytest.mark.parametrize(
    ("command", "keys"), released("json_keys"), ids=lambda value: str(value)[:60]
)
def test_every_json_key_is_still_there(command, keys):
    assert set(keys) - set(surface.json_keys(command)) == set()
