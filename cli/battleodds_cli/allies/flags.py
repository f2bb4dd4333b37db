"""A flag for each option of a battle."""

import re
import shlex
from collections.abc import Callable
from typing import Any, TypeVar

import click

import battleodds_allies as allies

from ..failure import Failure
from ..options import COUNT

_Command = TypeVar("_Command", bound=Callable[..., Any])

ruleset_option = click.option(
    "--ruleset",
    default="1942",
    show_default=True,
    metavar="NAME|FILE",
    help=f"An edition ({', '.join(allies.editions())}) or a TOML file of house rules.",
)

_VALUES = [
    ("attacker-order", str, "UNITS", 'The units that the attacker loses first: "art, inf".'),
    ("defender-order", str, "UNITS", "The units that the defender loses first."),
    ("rounds", COUNT, "N", "Retreat after N rounds."),
    ("retreat-at", COUNT, "N", "Retreat with N units left, or fewer."),
    ("territory-value", float, "IPC", "What --best-retreat counts a capture as worth."),
    ("bombard", str, "FORCE", 'Ships that shell the shore: "1 bb, 2 ca".'),
    ("landed-units", COUNT, "N", "Units that came by sea; all land units by default."),
]
_SWITCHES = [
    ("best-retreat", "Retreat whenever that gives the best mean IPC swing."),
    ("keep-land-unit", "Lose one land unit last of all, so that it can capture."),
    ("attacker-submerge", "Attacking submarines submerge as soon as they may."),
    ("defender-submerge", "Defending submarines submerge as soon as they may."),
    ("low-luck", "Pool the dice: pool the values, score a hit per 6, and roll the remainder."),
    ("low-luck-aa", "Pool the anti-air dice. Follows --low-luck by default."),
    ("lone-aa-fires", "Anti-air guns fire even if they are all that the defender has."),
]


def attack_options(command: _Command) -> _Command:
    """Add the options that each wave may set for itself. Those not given are None."""
    for name, text in reversed(_SWITCHES):
        command = click.option(f"--{name}/--no-{name}", default=None, help=text)(command)
    for name, kind, metavar, text in reversed(_VALUES):
        command = click.option(f"--{name}", type=kind, metavar=metavar, help=text)(command)
    return command


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


@click.command(add_help_option=False)
@attack_options
def _wave_flags(**options: Any) -> None:
    """Only parses."""


def parse_wave(text: str) -> allies.Wave:
    """Read a force that may be followed by flags: `2 tanks --rounds 1`."""
    force, *flags = re.split(r"(?=--[a-z])", text, maxsplit=1)
    try:
        options = _wave_flags.make_context("--then", shlex.split("".join(flags))).params
    except (click.UsageError, ValueError) as error:
        problem = error.format_message() if isinstance(error, click.UsageError) else error
        raise Failure(f"in --then {text!r}: {problem}", 2) from error
    return allies.Wave(force, **given(options))
