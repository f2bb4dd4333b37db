"""`battleodds allies losses`."""

from typing import Any

import click

import battleodds_allies as allies
from battleodds_allies.internal import NOT_WITH_BEST_LOSSES
from battleodds_frontend.allies.play import losses_report
from battleodds_frontend.allies.typed import parse_hits

from ..options import Command
from ..output import Output, output_options, progress_bar
from . import flags


@click.command(cls=Command, short_help="Hits have been scored: which units should go?")
@click.argument("attacker")
@click.argument("defender")
@click.argument("hits")
@flags.side_option("--side", "attacker", "The side that has been hit.")
@click.option("--surprise", is_flag=True, help="The hits are of the submarines' surprise strike.")
@flags.battle_options(*NOT_WITH_BEST_LOSSES)
@output_options()
def losses(
    out: Output, attacker: str, defender: str, hits: str, ruleset: str, **typed: Any
) -> None:
    """Which units should take the HITS? Both sides play their best from there on.

    For the attacker, leave out the units that the defender has just lost. The defender is yet to
    throw. At sea, HITS can say who scored them.

    \b
    Examples:
      battleodds allies losses "2 inf, 3 ftr" "2 inf" 2
      battleodds allies losses "4 inf, 2 tanks" "3 inf, ftr, bomber" 2 --side defender
      battleodds allies losses "sub, dd, cv, 2 ftr" "2 subs, ca" "1 sub, 1 other"
    """
    rules, scored = allies.load_ruleset(ruleset), parse_hits(hits)
    with progress_bar("Weighing") as progress:
        best = allies.casualties(
            attacker, defender, scored, ruleset=rules, progress=progress, **flags.given(typed)
        )
    out.show(lambda full: losses_report(best, rules), best.to_dict)
