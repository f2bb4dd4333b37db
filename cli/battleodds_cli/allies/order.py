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
@flags.side_option("--side", "attacker", "The side whose order of loss to choose.")
@click.option(
    "--goal",
    type=click.Choice(["win", "sink", "swing"], case_sensitive=False),
    default="win",
    show_default=True,
    help="The attacker seeks to win, to sink every surface ship, or the best mean IPC swing.",
)
@flags.battle_options("goal")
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
    is_given = typed[f"{best.side}_order"] or (best.side == "attacker" and typed["keep_land_unit"])
    out.show(lambda full: order_report(best, rules, "own" if is_given else "default"), best.to_dict)
