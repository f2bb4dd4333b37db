"""`battleodds allies odds`."""

from pathlib import Path
from typing import Any

import click

import battleodds_allies as allies

from .. import display
from ..failure import Failure
from ..options import CountsCommand, json_option, plot_option
from . import flags, report


@click.command(cls=CountsCommand, short_help="The odds of a battle, of waves, or of a trade.")
@click.argument("attacker")
@click.argument("defender")
@flags.ruleset_option
@flags.sea_option
@flags.attack_options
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
@flags.prune_option
@click.option("--by-round", is_flag=True, help="Also show how things stand after each round.")
@json_option
@plot_option
def odds(
    attacker: str,
    defender: str,
    ruleset: str,
    later_waves: tuple[str, ...],
    distributions: bool,
    by_round: bool,
    as_json: bool,
    plot: Path | None,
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
    whole = distributions or as_json or plot is not None

    result: allies.Result | allies.WavesResult | allies.TradeResult
    rounds: list[allies.RoundSummary] = []
    with display.progress("Solving") as progress:
        asked = {**options, "progress": progress}
        if later_waves:
            later = [flags.parse_attack("--then", text) for text in later_waves]
            attackers = [allies.Wave(force, **own) for force, own in [(attacker, {}), *later]]
            result = allies.waves(attackers, defender, distributions=whole, **asked)
        elif reply:
            result = allies.trade(attacker, defender, distributions=whole, **reply, **asked)
        else:
            result = allies.battle(attacker, defender, **asked)
    if by_round:
        with display.progress("Round by round") as progress:
            rounds = allies.by_round(attacker, defender, progress=progress, **options)

    if as_json:
        extra = {"by_round": [summary.to_dict() for summary in rounds]} if by_round else {}
        display.print_json(result.to_dict() | extra)
    elif isinstance(result, allies.WavesResult):
        report.print_waves(result, rules, histogram=distributions)
    elif isinstance(result, allies.TradeResult):
        report.print_trade(result, rules, histogram=distributions)
    else:
        report.print_battle(result, rounds, rules)
    if plot:
        from . import pictures

        pictures.draw(plot, result, rounds, rules)


def _check_together(kinds: dict[str, object]) -> None:
    first, *others = [flag for flag, value in kinds.items() if value] or [""]
    if others:
        raise Failure(f"{first} cannot go with {others[0]}; ask for one at a time", 2)
