"""The options of the commands that take a position on a map."""

import os
import re
from collections.abc import Callable
from pathlib import Path

import click

from battleodds import InputError
from battleodds.internal.names import shown
from battleodds.internal.text import NOT_TEXT, decoded

from ..options import Callback

# A slash may be part of a territory's name, but then there is a border in the text too.
_FILE_NAME = re.compile(r"^[.~]*[/\\]|^[\w .:]*[/\\][\w ./\\]*$|\.(txt|csv|tsv)$", re.IGNORECASE)


def list_option(*names: str, help: str, required: bool = True) -> Callable[[Callback], Callback]:
    """It may be given again, which adds to the list where another option would replace it."""
    return click.option(
        *names,
        multiple=True,
        required=required,
        metavar="LIST",
        callback=lambda context, option, lists: "\n".join(lists),
        help=help,
    )


borders_option = click.option(
    "--borders", multiple=True, metavar="LIST", help="Another map, or its file.  [default: classic]"
)


def read_borders(given: tuple[str, ...], names: list[str]) -> str | list[tuple[str, str]]:
    """Several add up. `names` are the territories in play."""
    from battleodds_frontend.planner.typed import parse_borders

    return parse_borders("\n".join(map(_text_of, given)) or "classic", names)


def _text_of(borders: str) -> str:
    """The borders themselves, or what is in the file that they name."""
    from battleodds_frontend.planner.typed import MOST_BORDERS_TEXT

    if borders == "classic" or not (os.path.lexists(borders) or _FILE_NAME.search(borders)):
        return borders
    try:
        with Path(borders).open("rb") as file:
            data = file.read(MOST_BORDERS_TEXT + 1)
    except OSError as error:
        raise InputError(f"cannot read {shown(borders)}: {error.strerror}", "borders") from None
    if len(data) > MOST_BORDERS_TEXT:
        raise InputError(f"{shown(borders)} is over {MOST_BORDERS_TEXT:,} bytes", "borders")
    if (text := decoded(data)) is None:
        raise InputError(f"{shown(borders)} {NOT_TEXT}", "borders")
    return text
