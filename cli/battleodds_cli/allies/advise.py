"""`battleodds allies advise`."""

from typing import Any

import click

import battleodds_allies as allies
from battleodds_frontend.allies.retreats import advice_report

from ..options import Command
from ..output import Output, output_options, progress_bar
from . import flags


@click.command(cls=Command, short_help="Press on or retreat, from the position on the board?")
@click.argument("attacker")
@click.argument("defender")
@flags.counter_options
@flags.battle_options("rounds")
@output_options(full=True)
def advise(out: Output, attacker: str, defender: str, ruleset: str, **typed: Any) -> None:
    """Press on or retreat? A round has ended with ATTACKER and DEFENDER left.

    With no retreat option, the choice with the better mean IPC swing wins.

    \b
    Examples:
      battleodds allies advise "1 inf, 2 tanks" "4 inf"
      battleodds allies advise "2 tanks, 2 ftr" "3 inf" --protect-air 10%
      battleodds allies advise "3 tanks" "1 inf" --counter "4 inf, 2 art"
    """
    reply, rules = flags.take_reply(typed), allies.load_ruleset(ruleset)
    with progress_bar("Solving") as progress:
        options = flags.given(typed) | reply
        advice = allies.advise(attacker, defender, ruleset=rules, progress=progress, **options)
    out.show(lambda full: advice_report(advice, rules, full), advice.to_dict)
