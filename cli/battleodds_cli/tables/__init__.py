"""`battleodds tables`."""

import click

from .build import build
from .diff import diff
from .info import info
from .verify import verify


@click.group("tables", commands=[build, info, verify, diff])
def commands() -> None:
    """Build, inspect, verify and compare the Risk tables.

    \b
    Examples:
      battleodds tables build --defend-faces 8
      battleodds tables verify --full
      battleodds tables diff old/ new/
    """
