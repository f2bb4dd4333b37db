"""`battleodds allies odds`."""

from functools import partial
from typing import Any

import click

import battleodds_allies as allies
from battleodds_frontend.allies.battle import battle_report
from battleodds_frontend.allies.series import trade_report, waves_report

from ..failure import Failure
from ..options import Command
from ..output import Output, output_options, progress_bar
from . import flags
from .two_plays import show_both


@click.command(cls=Command, short_help="The odds of a battle, of waves, or of a trade.")
@click.argument("attacker")
@click.argument("defender")
@flags.wave_options
@flags.counter_options
@flags.distributions_option
@click.option("--by-round", is_flag=True, help="Also show how things stand after each round.")
@flags.battle_options()
@output_options(full=True, plot=True)
def odds(
    out: Output,
    attacker: str,
    defender: str,
    ruleset: str,
    distributions: bool,
    by_round: bool,
    **typed: Any,
) -> None:
    """The exact odds of ATTACKER against DEFENDER, each a force in quotes.

    They are for the usual order of loss, and for both sides' best play. An order of your own, or
    a retreat rule that best losses cannot go with, leaves out the second.

    \b
    Examples:
      battleodds allies odds "3 inf, 2 art, 1 ftr" "5 inf, 1 aa" --by-round
      battleodds allies odds "2 inf, 3 ftr" "4 inf" --best-losses both
      battleodds allies odds "2 subs, dd, bb" "cv, 2 ftr, 2 trn" --rounds 2
      battleodds allies odds "4 inf, tank" "4 inf" --bombard "bb, ca"
      battleodds allies odds "9 inf, 4 tanks" "10 inf" --best-retreat
      battleodds allies odds "3 inf" "4 inf" --then "2 tanks --rounds 1"
      battleodds allies odds "3 inf" "4 inf" --then "4 tanks --joining 1 ftr"
      battleodds allies odds "4 inf, 2 tanks" "3 inf" --counter "3 inf, 1 ftr"
    """
    later, reply = flags.take_waves(typed), flags.take_reply(typed)
    if by_round and (later or reply):
        other = "--then" if later else "--counter"
        raise Failure(f"--by-round cannot go with {other}; ask for one at a time", 2)
    rules = allies.load_ruleset(ruleset)
    options = flags.given({**typed, "ruleset": rules})
    whole = distributions or out.full or out.as_json or out.plot is not None
    if later:
        show_both(
            out,
            partial(allies.waves, [attacker, *later], defender, **reply, distributions=whole),
            lambda waves, full: waves_report(waves, rules, full, full or distributions),
            options,
            *(wave.options for wave in later),
            reply.get("counter_options", {}),
            is_countered=bool(reply),
        )
    elif reply:
        show_both(
            out,
            partial(allies.trade, attacker, defender, **reply, distributions=whole),
            lambda trade, full: trade_report(trade, rules, full, full or distributions),
            options,
            reply["counter_options"],
            is_countered=bool(reply),
        )
    else:
        with progress_bar("Solving") as bar:
            rounds = (
                allies.by_round(attacker, defender, progress=bar, **options) if by_round else []
            )
        show_both(
            out,
            partial(allies.battle, attacker, defender),
            lambda result, full: battle_report(result, rules, full, rounds),
            options,
            more_data={"by_round": [summary.to_dict() for summary in rounds]} if by_round else {},
        )
