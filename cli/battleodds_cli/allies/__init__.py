"""The `battleodds allies` commands."""

import click

from .advise import advise
from .buy import buy
from .invade import invade
from .losses import losses
from .odds import odds
from .order import order
from .raid import raid
from .turn import turn
from .units import units


@click.group("allies", commands=[advise, buy, invade, losses, odds, order, raid, turn, units])
def commands() -> None:
    """Odds for Axis & Allies.

    \b
    Examples:
      battleodds allies odds "3 inf, 2 art, 1 ftr" "5 inf, 1 aa"
      battleodds allies advise "1 inf, 2 tanks" "4 inf"
      battleodds allies units --ruleset 1940
    """
