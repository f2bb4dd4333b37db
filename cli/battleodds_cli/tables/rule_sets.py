"""A file of rule sets for one build: on each line, the options of one."""

import shlex
from typing import BinaryIO

import click

from battleodds import InputError
from battleodds.internal.risk.modifiers import Modifiers
from battleodds.internal.text import NOT_TEXT, decoded
from battleodds.risk import Rules

from ..rule_options import rule_options

_MOST_BYTES = 10**6


def read_rule_sets(file: BinaryIO) -> list[Rules]:
    content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise InputError(f"--rule-sets takes a file of up to {_MOST_BYTES:,} bytes", "rule_sets")
    if (text := decoded(content)) is None:
        raise InputError(f"the file of --rule-sets {NOT_TEXT}", "rule_sets")

    rule_sets: list[Rules] = []

    @click.command(add_help_option=False)
    @rule_options
    def one_line(rules: Rules | None, modifiers: Modifiers) -> None:
        rule_sets.append(modifiers.applied_to(rules or Rules()))

    for number, line in enumerate(text.splitlines(), 1):
        try:
            if words := shlex.split(" ".join(line.split()), comments=True):
                one_line.invoke(one_line.make_context("", words))
        except (click.UsageError, ValueError) as error:
            why = error.format_message() if isinstance(error, click.UsageError) else error
            raise InputError(f"line {number} of --rule-sets: {why}", "rule_sets") from None
    if not rule_sets:
        raise InputError(
            "--rule-sets names no rules: give a line for each, such as --defend-faces 8",
            "rule_sets",
        )
    return rule_sets
