"""The options that choose Risk's rules, the same for asking and for building."""

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import click

from battleodds.internal.risk.modifiers import GAMES, MODIFIERS, Modifiers
from battleodds.risk import Rules
from battleodds_frontend.risk.dice import parse_bonus, parse_faces

from .options import Callback, option_under, stacked

_dice_option = functools.partial(option_under, "Custom dice")


def _modifier_option(name: str) -> Callable[[Callback], Callback]:
    flag, modifier = f"--{name.replace('_', '-')}", MODIFIERS[name]
    kind = {"is_flag": True} if modifier.most == 1 else {"type": int, "default": 0, "metavar": "N"}
    return option_under(f"Modifiers in {modifier.game}", flag, help=f"{modifier.meaning}.", **kind)


def _list_option(
    flag: str, parse: Callable[[str, str], list[int]], metavar: str, text: str
) -> Callable[[Callback], Callback]:
    def parsed(ctx: click.Context, param: click.Parameter, typed: str | None) -> list[int] | None:
        return None if typed is None else parse(str(param.name), typed)

    return _dice_option(flag, callback=parsed, metavar=metavar, help=text)


_FACES = "Their faces, or each die's, as in 8,6,6.  [default: 6]"
_EXTRA = "Throw N more, and drop the lowest N."
_BONUS = "Add to the highest die, the next, ..., as in 1,1 or -1."
_OPTIONS = (
    *map(_modifier_option, sorted(MODIFIERS, key=lambda name: GAMES.index(MODIFIERS[name].game))),
    _dice_option("--attack-dice", type=int, metavar="1..6", help="Most attack dice.  [default: 3]"),
    _list_option("--attack-faces", parse_faces, "2..20", _FACES),
    _dice_option("--attack-extra-dice", type=int, metavar="N", help=_EXTRA),
    _list_option("--attack-bonus", parse_bonus, "LIST", _BONUS),
    _dice_option(
        "--defend-dice", type=int, metavar="1..6", help="Most defence dice.  [default: 2]"
    ),
    _list_option("--defend-faces", parse_faces, "2..20", _FACES),
    _dice_option("--defend-extra-dice", type=int, metavar="N", help=_EXTRA),
    _list_option("--defend-bonus", parse_bonus, "LIST", _BONUS),
    _dice_option(
        "--capped", is_flag=True, default=None, help="A bonus keeps a die within its side's faces."
    ),
    _dice_option(
        "--ties",
        type=click.Choice(["defender", "attacker"], case_sensitive=False),
        help="Who wins a tie.  [default: defender]",
    ),
)


def rule_options(command: Callback) -> Callback:
    """Pass the command `rules` (None if no such option was given) and `modifiers`."""

    @functools.wraps(command)
    def with_rules(**options: Any) -> None:
        dice = {field.name: options.pop(field.name) for field in fields(Rules)}
        given = {name: value for name, value in dice.items() if value is not None}
        modifiers = Modifiers(**{name: options.pop(name) for name in MODIFIERS})
        command(rules=Rules(**given) if given else None, modifiers=modifiers, **options)

    return stacked(*_OPTIONS)(with_rules)
