"""`battleodds allies order`."""

from typing import Any

import click
from rich.text import Text

import battleodds_allies as allies
from battleodds_frontend.allies import choices

from .. import display
from ..options import CountsCommand, json_option
from .flags import attack_options, given, prune_option, ruleset_option, sea_option
from .sections import heading, question, where


@click.command(cls=CountsCommand)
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
@ruleset_option
@sea_option
@attack_options
@prune_option
@json_option
def order(attacker: str, defender: str, ruleset: str, as_json: bool, **flags: Any) -> None:
    """The best order in which to lose units.

    \b
    Examples:
      battleodds allies order "3 inf, 2 art, 2 ftr, bomber" "6 inf"
      battleodds allies order "6 inf, 3 tanks" "5 inf, bomber, aa" --side defender
      battleodds allies order "dd, ca, cv, 2 ftr" "bb, ca, ftr" --goal swing
    """
    rules = allies.load_ruleset(ruleset)
    with display.progress("Trying orders") as progress:
        best = allies.best_order(
            attacker, defender, ruleset=rules, progress=progress, **given(flags)
        )
    if as_json:
        display.print_json(best.to_dict())
        return

    console, result = display.console(), best.result
    forces = [("Attacker", result.attacker), ("Defender", result.defender)]
    heading(console, rules, where(result), forces)
    console.print(Text(f"\n{choices.order_headline(best)}\n", "bold"))
    headings = [
        "",
        "Lost first to last",
        choices.aim(best.side, result.sea),
        "Attacker's IPC swing",
    ]
    console.print(display.table("<<>>", choices.order_rows(best), headings))
    console.print(Text(f"\n{choices.order_method(best)}", "dim"))
    question(console, rules, {"": result.options}, result.notes)
