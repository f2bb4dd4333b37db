"""The options that choose Risk's rules, the same for asking and for building."""

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import click

from battleodds.internal.risk.modifiers import GAMES, MODIFIERS, Modifiers
from battleodds.risk import Rules
from battleodds_frontend.risk.dice import parse_bonus, parse_faces

Command = Callable[..., None]


def _modifier_option(name: str) -> Callable[[Command], Command]:
    flag, modifier = f"--{name.replace('_', '-')}", MODIFIERS[name]
    text = f"{modifier.meaning} ({modifier.game})."
    if modifier.most == 1:
        return click.option(flag, is_flag=True, help=text)
    return click.option(flag, type=int, default=0, metavar="N", help=text)


def _list_option(
    flag: str, parse: Callable[[str, str], list[int]], metavar: str, text: str
) -> Callable[[Command], Command]:
    def parsed(ctx: click.Context, param: click.Parameter, typed: str | None) -> list[int] | None:
        return None if typed is None else parse(str(param.name), typed)

    return click.option(flag, callback=parsed, metavar=metavar, help=text)


_FACES = "Their faces, or each die's, as in 8,6,6.  [default: 6]"
_EXTRA = "Throw N more, and drop the lowest N."
_BONUS = "Add to the highest die, the next, ..., as in 1,1 or -1."
_OPTIONS = (
    *map(_modifier_option, sorted(MODIFIERS, key=lambda name: GAMES.index(MODIFIERS[name].game))),
    click.option("--attack-dice", type=int, metavar="1..6", help="Most attack dice.  [default: 3]"),
    _list_option("--attack-faces", parse_faces, "2..20", _FACES),
    click.option("--attack-extra-dice", type=int, metavar="N", help=_EXTRA),
    _list_option("--attack-bonus", parse_bonus, "LIST", _BONUS),
    click.option(
        "--defend-dice", type=int, metavar="1..6", help="Most defence dice.  [default: 2]"
    ),
    _list_option("--defend-faces", parse_faces, "2..20", _FACES),
    click.option("--defend-extra-dice", type=int, metavar="N", help=_EXTRA),
    _list_option("--defend-bonus", parse_bonus, "LIST", _BONUS),
    click.option(
        "--capped", is_flag=True, default=None, help="A bonus keeps a die within its side's faces."
    ),
    click.option(
        "--ties",
        type=click.Choice(["defender", "attacker"], case_sensitive=False),
        help="Who wins a tie.  [default: defender]",
    ),
)


def rule_options(command: Command) -> Command:
    """Pass the command `rules` (None if no such option was given) and `modifiers`."""

    @functools.wraps(command)
    def with_rules(**options: Any) -> None:
        dice = {field.name: options.pop(field.name) for field in fields(Rules)}
        given = {name: value for name, value in dice.items() if value is not None}
        modifiers = Modifiers(**{name: options.pop(name) for name in MODIFIERS})
        command(rules=Rules(**given) if given else None, modifiers=modifiers, **options)

    decorated: Command = with_rules
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
