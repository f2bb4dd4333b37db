"""`battleodds allies buy`."""

from typing import Any

import click

import battleodds_allies as allies
from battleodds_frontend.allies.choices import buy_report
from battleodds_frontend.typed import parse_chance

from ..failure import Failure
from ..options import COUNT, Command
from ..output import Output, output_options, progress_bar
from . import flags


@click.command(cls=Command)
@click.argument("attacker")
@click.argument("defender")
@click.option(
    "--buyer",
    type=click.Choice(["attacker", "defender"], case_sensitive=False),
    default="defender",
    show_default=True,
    help="The side that buys.",
)
@click.option("--chance", metavar="CHANCE", help="Find the cheapest buy that reaches this: 80%.")
@click.option("--budget", type=COUNT, metavar="IPC", help="Find the best buy within this.")
@flags.list_option(
    "--units",
    "UNITS",
    'The kinds on offer, each perhaps with the most to buy: "inf, tank, 2 ftr". '
    "By default, all that can fight there.",
)
@click.option("--most-units", type=COUNT, metavar="N", help="The most units to buy in all.")
@flags.battle_options()
@output_options(full=True)
def buy(
    out: Output, attacker: str, defender: str, chance: str | None, ruleset: str, **typed: Any
) -> None:
    """The best units to add to a side, for a chance or within a budget.

    The attacker's chance is that of capturing, or at sea of winning. The defender's is that this
    does not happen.

    \b
    Examples:
      battleodds allies buy "9 inf, 4 art, 5 tanks" "10 inf, aa" --chance 80%
      battleodds allies buy "4 inf, ftr" "6 inf" --buyer attacker --budget 30
      battleodds allies buy "2 subs, 3 ftr" "cv, 2 ftr" --budget 24 --units "sub, dd, 1 ca"
    """
    if (chance is None) == (typed["budget"] is None):
        raise Failure("give either --chance, such as 80%, or --budget, such as 30", 2)
    rules = allies.load_ruleset(ruleset)
    options = flags.given(typed | {"chance": None if chance is None else parse_chance(chance)})
    with progress_bar("Trying purchases") as progress:
        best = allies.purchase(attacker, defender, ruleset=rules, progress=progress, **options)
    out.show(lambda full: buy_report(best, rules, full), best.to_dict)
