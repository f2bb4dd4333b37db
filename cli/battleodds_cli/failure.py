"""Ending the command with a one-line message."""

import os
import sys
from typing import NoReturn

import click


class Failure(click.ClickException):
    """Status 1 is a damaged table or a failed check, and 2 a wrong call."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(printable(message))
        self.exit_code = status  # type: ignore[misc]


def drop_output() -> None:
    """Send all further standard output nowhere."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def end_for_closed_pipe() -> NoReturn:
    """The reader of our output has gone, as `head` does. End as SIGPIPE would, without a word."""
    drop_output()
    sys.exit(141)


def printable(text: str) -> str:
    """Spell out control characters, so that text from a file cannot steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
