"""`battleodds allies order`."""

from typing import Any

import click

import battleodds_allies as allies
from battleodds_frontend.allies.choices import order_report

from ..options import Command
from ..output import Output, output_options, progress_bar
from . import flags


@click.command(cls=Command)
@click.argument("attacker")
@click.argument("defender")
@click.option(
    "--side",
    type=click.Choice(["attacker", "defender"], case_sensitive=False),
    default="attacker",
    show_default=True,
    help="The side whose order of loss to choose.",
)
@click.option(
    "--goal",
    type=click.Choice(["win", "swing"], case_sensitive=False),
    default="win",
    show_default=True,
    help="The best chance, or the best mean IPC swing.",
)
@flags.battle_options()
@output_options()
def order(out: Output, attacker: str, defender: str, ruleset: str, **typed: Any) -> None:
    """The best order in which to lose units.

    \b
    Examples:
      battleodds allies order "3 inf, 2 art, 2 ftr, bomber" "6 inf"
      battleodds allies order "6 inf, 3 tanks" "5 inf, bomber, aa" --side defender
      battleodds allies order "dd, ca, cv, 2 ftr" "bb, ca, ftr" --goal swing
    """
    rules = allies.load_ruleset(ruleset)
    with progress_bar("Trying orders") as progress:
        best = allies.best_order(
            attacker, defender, ruleset=rules, progress=progress, **flags.given(typed)
        )
    out.show(lambda full: order_report(best, rules), best.to_dict)
