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
@flags.side_option("--buyer", "defender", "The side that buys.")
@click.option("--chance", metavar="CHANCE", help="Find the cheapest buy that reaches this: 80%.")
@click.option("--budget", type=COUNT, metavar="IPC", help="Find the best buy within this.")
@flags.list_option(
    "--units",
    "UNITS",
    'The kinds on offer, each perhaps with the most to buy: "inf, tank, 2 ftr". '
    "By default, all that can fight there.",
)
@click.option("--most-units", type=COUNT, metavar="N", help="The most units to buy in all.")
@flags.wave_options
@flags.counter_options
@flags.battle_options()
@output_options(full=True)
def buy(
    out: Output, attacker: str, defender: str, chance: str | None, ruleset: str, **typed: Any
) -> None:
    """The best units to add to a side, for a chance or within a budget.

    The attacker's chance is that of capturing, or at sea of winning. The defender's is that it
    holds the territory, or at sea keeps a surface ship. A side with no order of loss given chooses
    its losses best. With --counter, the attacker must also hold what it takes. With --goal swing,
    the buy is that with the best mean IPC swing for the buyer, within --budget or --units.

    \b
    Examples:
      battleodds allies buy "9 inf, 4 art, 5 tanks" "10 inf, aa" --chance 80%
      battleodds allies buy "4 inf, ftr" "6 inf" --buyer attacker --budget 30
      battleodds allies buy "9 inf, 5 tanks" "12 inf" --then "6 tanks" --budget 30
      battleodds allies buy "2 subs, 3 ftr" "cv, 2 ftr" --budget 24 --units "sub, dd, 1 ca"
    """
    later, reply = flags.take_waves(typed), flags.take_reply(typed)
    if typed["goal"] != "swing" and (chance is None) == (typed["budget"] is None):
        raise Failure("give either --chance, such as 80%, or --budget, such as 30", 2)
    rules = allies.load_ruleset(ruleset)
    options = flags.given(typed | {"chance": None if chance is None else parse_chance(chance)})
    attackers: Any = [attacker, *later] if later else attacker
    with progress_bar("Trying purchases") as progress:
        best = allies.purchase(
            attackers, defender, ruleset=rules, progress=progress, **options | reply
        )
    out.show(lambda full: buy_report(best, rules, full), best.to_dict)
