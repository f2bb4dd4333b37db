"""`battleodds allies odds`."""

from typing import Any

import click

import battleodds_allies as allies
from battleodds_frontend.allies.battle import battle_report
from battleodds_frontend.allies.series import trade_report, waves_report

from ..failure import Failure
from ..options import Command
from ..output import Output, output_options, progress_bar
from . import flags


@click.command(cls=Command, short_help="The odds of a battle, of waves, or of a trade.")
@click.argument("attacker")
@click.argument("defender")
@click.option(
    "--then",
    "later_waves",
    multiple=True,
    metavar="FORCE",
    help='A further wave, with any flags of its own: "2 tanks --rounds 1". May be repeated.',
)
@flags.counter_options
@click.option(
    "--distributions",
    is_flag=True,
    help="With --then or --counter, also chart the IPC swing, which takes longer.",
)
@click.option("--by-round", is_flag=True, help="Also show how things stand after each round.")
@flags.battle_options()
@output_options(full=True, plot=True)
def odds(
    out: Output,
    attacker: str,
    defender: str,
    ruleset: str,
    later_waves: tuple[str, ...],
    distributions: bool,
    by_round: bool,
    **typed: Any,
) -> None:
    """The exact odds of ATTACKER against DEFENDER, each a force in quotes.

    \b
    Examples:
      battleodds allies odds "3 inf, 2 art, 1 ftr" "5 inf, 1 aa" --by-round
      battleodds allies odds "2 subs, dd, bb" "cv, 2 ftr, 2 trn" --rounds 2
      battleodds allies odds "4 inf, tank" "4 inf" --bombard "bb, ca"
      battleodds allies odds "9 inf, 4 tanks" "10 inf" --best-retreat
      battleodds allies odds "3 inf" "4 inf" --then "2 tanks --rounds 1"
      battleodds allies odds "4 inf, 2 tanks" "3 inf" --counter "3 inf, 1 ftr"
    """
    reply = flags.take_reply(typed)
    _check_together({"--by-round": by_round, "--then": later_waves, "--counter": reply})
    rules = allies.load_ruleset(ruleset)
    options = flags.given({**typed, "ruleset": rules})
    whole = distributions or out.full or out.as_json or out.plot is not None
    if later_waves:
        later = [flags.parse_attack("--then", text) for text in later_waves]
        attackers = [allies.Wave(force, **own) for force, own in [(attacker, {}), *later]]
        with progress_bar("Solving") as bar:
            waves = allies.waves(attackers, defender, distributions=whole, progress=bar, **options)
        out.show(
            lambda full: waves_report(waves, rules, full, full or distributions), waves.to_dict
        )
    elif reply:
        with progress_bar("Solving") as bar:
            asked = {**reply, **options, "distributions": whole, "progress": bar}
            trade = allies.trade(attacker, defender, **asked)
        out.show(
            lambda full: trade_report(trade, rules, full, full or distributions), trade.to_dict
        )
    else:
        with progress_bar("Solving") as bar:
            result = allies.battle(attacker, defender, progress=bar, **options)
            rounds = (
                allies.by_round(attacker, defender, progress=bar, **options) if by_round else []
            )
        extra = {"by_round": [summary.to_dict() for summary in rounds]} if by_round else {}
        out.show(
            lambda full: battle_report(result, rules, full, rounds),
            lambda: result.to_dict() | extra,
        )


def _check_together(kinds: dict[str, object]) -> None:
    first, *others = [flag for flag, value in kinds.items() if value] or [""]
    if others:
        raise Failure(f"{first} cannot go with {others[0]}; ask for one at a time", 2)
