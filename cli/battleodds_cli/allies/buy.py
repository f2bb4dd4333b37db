"""`battleodds allies buy`."""

from typing import Any

import click
from rich.text import Text

import battleodds_allies as allies
from battleodds_frontend.allies import choices, echo
from battleodds_frontend.typed import parse_chance

from .. import display
from ..failure import Failure
from ..options import COUNT, CountsCommand, json_option
from .flags import attack_options, given, list_option, prune_option, ruleset_option, sea_option
from .sections import heading, question


@click.command(cls=CountsCommand)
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
@list_option(
    "--units",
    "UNITS",
    'The kinds on offer, each perhaps with the most to buy: "inf, tank, 2 ftr". '
    "By default, all that can fight there.",
)
@click.option("--most-units", type=COUNT, metavar="N", help="The most units to buy in all.")
@ruleset_option
@sea_option
@attack_options
@prune_option
@json_option
def buy(
    attacker: str, defender: str, chance: str | None, ruleset: str, as_json: bool, **flags: Any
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
    if (chance is None) == (flags["budget"] is None):
        raise Failure("give either --chance, such as 80%, or --budget, such as 30", 2)
    rules = allies.load_ruleset(ruleset)
    options = given(flags | {"chance": None if chance is None else parse_chance(chance)})
    with display.progress("Trying purchases") as progress:
        best = allies.purchase(attacker, defender, ruleset=rules, progress=progress, **options)
    if as_json:
        display.print_json(best.to_dict())
        return

    console = display.console()
    forces = [("Attacker", best.attacker), ("Defender", best.defender)]
    heading(console, rules, "at sea" if best.sea else "on land", forces)
    console.print(Text(f"\n{choices.buy_headline(best)}", "bold"))
    if len(best.ladder) > 1:
        rows = [
            (*row, display.Filled(rung.chance, "red" if best.buyer == "attacker" else "blue"))
            for row, rung in zip(choices.ladder_rows(best.ladder), best.ladder, strict=True)
        ]
        headings = ["IPC", "Best buy at that price", choices.aim(best.buyer, best.sea), ""]
        console.print()
        console.print(display.table("><><", rows, headings))
    console.print(Text(f"\n{choices.buy_method(best)}", "dim"))
    options = best.options | _orders(best, rules)
    question(console, rules, {"": options}, best.notes, echo.search_settings(best.options))


def _orders(best: allies.Purchase, rules: allies.Ruleset) -> dict[str, list[str]]:
    """Both orders of loss. The buyer's has every kind, as it served every purchase."""
    fought = best.result.options if best.result else best.options
    orders = {name: fought.get(name, []) for name in ("attacker_order", "defender_order")}
    part = "attack" if best.buyer == "attacker" else "defence"
    default = rules.order[f"{'sea' if best.sea else 'land'}_{part}"]
    given = best.options.get(f"{best.buyer}_order", [])
    return orders | {f"{best.buyer}_order": [*given, *(k for k in default if k not in given)]}
