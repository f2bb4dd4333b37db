"""The `battleodds allies` commands."""

import click

from .odds import odds
from .raid import raid
from .units import units


@click.group("allies", commands=[odds, raid, units])
def commands() -> None:
    """Odds for Axis & Allies.

    \b
    Examples:
      battleodds allies odds "3 inf, 2 art, 1 ftr" "5 inf, 1 aa"
      battleodds allies units --ruleset 1940
    """
