"""Reading a TOML file as people save it."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any

from battleodds import InputError
from battleodds.internal.text import NOT_TEXT, decoded

MOST_BYTES = 100_000
MOST_LINE_LENGTH = 2_000


def read_toml(path: Path, what: str = "ruleset") -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            return parse_toml(file.read(MOST_BYTES + 1), str(path), what)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}", what) from error


def parse_toml(data: bytes, file_name: str, what: str = "ruleset") -> dict[str, Any]:
    def refusal(problem: str) -> InputError:
        return InputError(f"{file_name}: {problem}", what)

    if len(data) > MOST_BYTES:
        raise refusal(f"is over the limit of {MOST_BYTES:,} bytes; is it a {what} file?")
    text = decoded(data, unmarked_utf16=True)
    if text is None:
        raise refusal(NOT_TEXT)

    lines = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").split("\n")
    # The parser's time and memory grow with the square of the length of a dotted key.
    if max(map(len, lines)) > MOST_LINE_LENGTH:
        raise refusal(f"has a line of over {MOST_LINE_LENGTH:,} characters; break it up")
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise refusal(f"is nested too deeply to be a {what}") from None
    except ValueError as error:
        cure = (
            'write straight quotes (") for the curly ones'
            if any(quote in text for quote in "“”‘’")
            else "write each key once, text in quotes, and true or false in lower case"
        )
        raise refusal(f"is not valid TOML: {error}; {cure}") from None
