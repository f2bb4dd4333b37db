"""`battleodds risk`."""

import click

from .advise import advise
from .conquer import conquer
from .defence import defence
from .fortify import fortify
from .grid import grid
from .needed import needed
from .odds import odds
from .path import path


@click.group("risk", commands=[odds, needed, path, grid, advise, defence, conquer, fortify])
def commands() -> None:
    """Odds for Risk at any army size, and the decisions that rest on them.

    \b
    Examples:
      battleodds risk odds 30 15 --capital --balanced
      battleodds risk needed 50 --chance 80%
      battleodds risk path 40 3 5:capital 1
      battleodds risk grid 1-10 1-10
      battleodds risk advise 15 20
      battleodds risk conquer --from "Brazil 12" --take "North Africa 4, Congo 3"
      battleodds risk fortify --hold "Brazil 2, Peru 1" --against "North Africa 8" --place 5
    """
