"""Lists what programs can rely on. Run it after a release, into a new VERSION.json here."""

import dataclasses
import importlib
import inspect
import json
import shlex
import tempfile
from pathlib import Path

import click

from battleodds_cli.main import main
from tests.cli.tools import run_json

PACKAGES = [
    "battleodds",
    "battleodds.risk",
    "battleodds_generator",
    "battleodds_planner",
    "battleodds_allies",
    "battleodds_allies.engine",
]
PROTOCOLS = ("__call__", "__getitem__", "__iter__", "__len__")
SMALL_TABLE = Path(__file__).parent.parent / "tables/format_1/risk-3d6-2d6-defender.h5"
TURN = Path(__file__).parents[2] / "examples/opening_turn.toml"
COMMANDS = [
    "risk odds 12 8 --keep 2 --stop-until 1 --balanced",
    "risk needed 8",
    "risk needed 8 --chance 80%",
    "risk needed 8 --hold",
    "risk needed 8 --hold --chance 80%",
    "risk needed 3 5:capital --chance 80%",
    "risk path 12 3 5:capital",
    "risk grid 1-3 1-3",
    "risk odds 10 10 --retreat-at 2",
    "risk odds 12 8 --bunker --attack-commanders 1",
    "risk advise 15 20",
    "risk defence 10 10",
    "risk conquer --from 'Brazil 12' --place 2 --take 'North Africa 4, Congo 3'",
    "risk odds 12+12 18",
    "risk fortify --hold 'Venezuela 1, Brazil 2' --against 'North Africa 8' --place 4",
    "allies odds 3inf,1ftr 3inf,1aa --by-round",
    "allies odds 3inf,1ftr 3inf,1aa --best-retreat",
    "allies odds 3inf 3inf --then 2tank",
    "allies odds 4inf,2tank 3inf --counter 3inf,1tank",
    "allies odds 2inf,3ftr 4inf --best-losses both",
    "allies odds 3inf 3inf --then 2tank --counter 2inf",
    "allies losses 2inf,3ftr 2inf 2",
    "allies turn TURN",
    "allies advise 1inf,2tank 4inf",
    "allies invade --fleet 2dd,1trn --enemy-fleet dd --cargo inf,tank --defender inf",
    "allies raid 4bomber,2ftr 2ftr --ruleset 1940",
    "allies buy 3inf,1tank 2inf --chance 80%",
    "allies buy 3inf,1tank 2inf --then 2tank --budget 9",
    "allies order 3inf,2tank 3inf,1bomber",
    "allies units",
    "tables build --out FOLDER --depth 300 --attack-dice 3 --jobs 1",
    "tables info TABLE",
    "tables verify TABLE --jobs 1",
    "tables diff TABLE TABLE",
]


def arguments(function):
    """[name, kind, default] of each argument, or None for what has no signature."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in parameters
    ]


def members(kind):
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    inherited = {*dir(int), *dir(tuple), *dir(Exception)} - {*PROTOCOLS, *vars(kind)}
    return [
        name
        for name in sorted({*dir(kind), *fields} - inherited)
        if name in PROTOCOLS or not name.startswith("_")
    ]


def names(packages):
    """Every exported name and every public member of one, with its arguments."""
    found = {}
    for package in packages:
        module = importlib.import_module(package)
        for name in module.__all__:
            value = getattr(module, name)
            found[f"{package}.{name}"] = arguments(value)
            for member in members(value) if inspect.isclass(value) else ():
                method = getattr(value, member, None)
                found[f"{package}.{name}.{member}"] = (
                    arguments(method) if inspect.isfunction(method) else None
                )
    return found


def flags(command=main, path="battleodds"):
    """The flags of every command."""
    context = click.Context(command)
    options = [each for each in command.params if isinstance(each, click.Option)]
    found = {path: sorted(flag for each in options for flag in [*each.opts, *each.secondary_opts])}
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= flags(command.get_command(context, name), f"{path} {name}")
    return found


def key_paths(data, path=""):
    if isinstance(data, dict):
        for key, value in data.items():
            yield f"{path}.{key}"
            yield from key_paths(value, f"{path}.{key}")
    elif isinstance(data, list):
        for item in data:
            yield from key_paths(item, f"{path}[]")


def json_keys(command):
    with tempfile.TemporaryDirectory() as folder:
        paths = {"FOLDER": folder, "TABLE": SMALL_TABLE, "TURN": TURN}
        words = [paths.get(word, word) for word in shlex.split(command)]
        return sorted(set(key_paths(run_json(*words))))


def as_text(surface):
    """JSON with a line for each entry, so that two releases compare well."""
    parts = [
        f'"{part}": {{\n'
        + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        + "\n}"
        for part, entries in surface.items()
    ]
    return "{\n" + ",\n".join(parts) + "\n}"


if __name__ == "__main__":
    keys = {command: json_keys(command) for command in COMMANDS}
    print(as_text({"names": names(PACKAGES), "flags": flags(), "json_keys": keys}))
