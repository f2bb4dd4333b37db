"""`battleodds allies odds`."""

from pathlib import Path
from typing import Any

import click

import battleodds_allies as allies

from .. import display
from ..failure import Failure
from ..options import CountsCommand, json_option, plot_option
from . import report
from .flags import attack_options, given, parse_attack, prune_option, ruleset_option, sea_option


@click.command(cls=CountsCommand)
@click.argument("attacker")
@click.argument("defender")
@ruleset_option
@sea_option
@attack_options
@click.option(
    "--then",
    "later_waves",
    multiple=True,
    metavar="FORCE",
    help='A further wave, with any flags of its own: "2 tanks --rounds 1". May be repeated.',
)
@prune_option
@click.option("--by-round", is_flag=True, help="Also show how things stand after each round.")
@json_option
@plot_option
def odds(
    attacker: str,
    defender: str,
    ruleset: str,
    later_waves: tuple[str, ...],
    by_round: bool,
    as_json: bool,
    plot: Path | None,
    **flags: Any,
) -> None:
    """The exact odds of ATTACKER against DEFENDER, each a force in quotes.

    \b
    Examples:
      battleodds allies odds "3 inf, 2 art, 1 ftr" "5 inf, 1 aa" --by-round
      battleodds allies odds "2 subs, dd, bb" "cv, 2 ftr, 2 trn" --rounds 2
      battleodds allies odds "4 inf, tank" "4 inf" --bombard "bb, ca"
      battleodds allies odds "9 inf, 4 tanks" "10 inf" --best-retreat
      battleodds allies odds "3 inf" "4 inf" --then "2 tanks --rounds 1"
    """
    if later_waves and by_round:
        raise Failure("--by-round shows a single battle, so it cannot go with --then", 2)
    rules = allies.load_ruleset(ruleset)
    options = given({**flags, "ruleset": rules})

    result: allies.Result | allies.WavesResult
    rounds: list[allies.RoundSummary] = []
    with display.progress("Solving") as progress:
        if later_waves:
            later = [parse_attack("--then", text) for text in later_waves]
            attackers = [allies.Wave(force, **own) for force, own in [(attacker, {}), *later]]
            result = allies.waves(attackers, defender, progress=progress, **options)
        else:
            result = allies.battle(attacker, defender, progress=progress, **options)
    if by_round:
        with display.progress("Round by round") as progress:
            rounds = allies.by_round(attacker, defender, progress=progress, **options)

    if as_json:
        extra = {"by_round": [summary.to_dict() for summary in rounds]} if by_round else {}
        display.print_json(result.to_dict() | extra)
    elif isinstance(result, allies.WavesResult):
        report.print_waves(result, rules)
    else:
        report.print_battle(result, rounds, rules)
    if plot:
        from . import pictures

        pictures.draw(plot, result, rounds)
