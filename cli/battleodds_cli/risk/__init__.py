"""`battleodds risk`."""

import click

from .grid import grid
from .needed import needed
from .odds import odds
from .path import path


@click.group("risk", commands=[odds, needed, path, grid])
def commands() -> None:
    """Odds for Risk, at any army size.

    \b
    Examples:
      battleodds risk odds 30 15 --capital --balanced
      battleodds risk needed 50 --chance 80%
      battleodds risk path 40 3 5:capital 1
      battleodds risk grid 1-10 1-10
    """
