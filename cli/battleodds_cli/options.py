"""Options and argument types that every game's commands share."""

import functools
import re
from collections.abc import Callable
from typing import Any

import click

from battleodds_frontend.typed import parse_count

Callback = Callable[..., None]


class _Count(click.ParamType):  # type: ignore[type-arg]  # generic only in newer click
    name = "count"

    def convert(
        self, value: str | int, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        return parse_count((param and param.name) or "a count", str(value))


COUNT = _Count()


def stacked(*decorators: Callable[[Callback], Callback]) -> Callable[[Callback], Callback]:
    """The same as writing them one above the other."""
    return lambda command: functools.reduce(lambda f, each: each(f), reversed(decorators), command)


class _Grouped(click.Option):
    def __init__(self, *arguments: Any, heading: str, **attributes: Any) -> None:
        super().__init__(*arguments, **attributes)
        self.heading = heading


def option_under(heading: str, *names: str, **attributes: Any) -> Callable[[Callback], Callback]:
    """An option that --help lists under `heading`, after the command's own."""
    return click.option(*names, cls=_Grouped, heading=heading, **attributes)


class Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {"Options": []}
        for each in self.get_params(ctx):
            if isinstance(each, click.Option) and (line := each.get_help_record(ctx)):
                groups.setdefault(getattr(each, "heading", "Options"), []).append(line)
        for heading, lines in groups.items():
            with formatter.section(heading):
                formatter.write_dl(lines)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Take -3 or "-3 inf" as an argument, to be judged as one, and not as an unknown option."""
        options = [each for each in self.params if isinstance(each, click.Option)]
        take_values = {flag for each in options if not each.is_flag for flag in each.opts}
        words = [
            word if before in take_values else re.sub(r"^-(?=[\d.\s])", " -", word)
            for before, word in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, words)
