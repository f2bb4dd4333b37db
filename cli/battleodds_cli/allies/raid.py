"""`battleodds allies raid`."""

from typing import Any

import click

import battleodds_allies as allies
from battleodds_frontend.allies.raids import raid_report

from ..options import COUNT, Command
from ..output import Output, output_options
from .flags import list_option, ruleset_option


@click.command(cls=Command)
@click.argument("attacker")
@click.argument("against", metavar="[INTERCEPTORS]", required=False)
@list_option("--interceptors", "FORCE", "The same as the second argument.")
@click.option(
    "--cap",
    type=COUNT,
    metavar="N",
    help="The most damage that the target can still take; in Revised, that each bomber can do. "
    "By default it is 20, and in Revised and Classic there is none.",
)
@ruleset_option
@click.option(
    "--anti-air/--no-anti-air",
    default=True,
    help="Whether the target, or a gun beside it, fires. It does by default.",
)
@list_option("--attacker-tech", "NAMES", 'The attacker\'s technologies: "heavy bombers, jets".')
@list_option("--defender-tech", "NAMES", "The defender's.")
@output_options(full=True, plot=True)
def raid(
    out: Output,
    attacker: str,
    against: str | None,
    interceptors: str | None,
    ruleset: str,
    **options: Any,
) -> None:
    """The damage and losses of a bombing raid. Fighters in ATTACKER are escorts.

    \b
    Examples:
      battleodds allies raid "5 bombers"
      battleodds allies raid "4 bmb, 2 ftr" "4 ftr" --cap 6 --ruleset 1940
      battleodds allies raid "3 bmb" --ruleset AA50 --attacker-tech "heavy bombers"
    """
    if against is not None and interceptors is not None:
        raise click.UsageError("the interceptors are given twice; keep the argument or the flag")
    rules = allies.load_ruleset(ruleset)
    result = allies.raid(attacker, against or interceptors, ruleset=rules, **options)
    out.show(lambda full: raid_report(result, rules, full), result.to_dict)
