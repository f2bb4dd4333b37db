"""The options that choose Risk's rules, the same for asking and for building."""

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import click

from battleodds.internal.risk.modifiers import Modifiers
from battleodds.risk import Rules

Command = Callable[..., None]

_OPTIONS = (
    click.option("--capital", is_flag=True, help="The defender has one more die."),
    click.option("--wall", is_flag=True, help="The defender has one more die (adds to a capital)."),
    click.option("--zombie-attacker", is_flag=True, help="The attacker has one die fewer."),
    click.option("--zombie-defender", is_flag=True, help="The attacker wins ties."),
    click.option("--attack-dice", type=int, metavar="1..6", help="Most attack dice.  [default: 3]"),
    click.option(
        "--defend-dice", type=int, metavar="1..6", help="Most defence dice.  [default: 2]"
    ),
    click.option("--attack-faces", type=int, metavar="2..20", help="Their faces.  [default: 6]"),
    click.option("--defend-faces", type=int, metavar="2..20", help="Their faces.  [default: 6]"),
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
        modifiers = Modifiers(**{each.name: options.pop(each.name) for each in fields(Modifiers)})
        command(rules=Rules(**given) if given else None, modifiers=modifiers, **options)

    return functools.reduce(lambda inner, option: option(inner), reversed(_OPTIONS), with_rules)
