"""`battleodds allies turn`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import battleodds_allies as allies
from battleodds_allies.internal import naming
from battleodds_frontend.allies.turn import turn_report
from battleodds_frontend.allies.turn_file import read_turn

from ..options import Command
from ..output import Output, output_options, progress_bar
from . import flags


@click.command(cls=Command, short_help="Which units go to which of a turn's battles?")
@click.argument("file", type=click.Path(path_type=Path))
@flags.battle_options("sea", "bombard", "landed", "landed_units", "amphibious", "scrambled")
@output_options(full=True, plot=True)
def turn(out: Output, file: Path, **typed: Any) -> None:
    """Share units among the battles of a turn, which FILE describes in TOML.

    The goal is "win", for the best chance that every attack succeeds, or "swing". A flag wins over
    the same key at the top of the file, and a target's own key over both.

    \b
    A file:
      ruleset = "1940"
      [targets."110"]
      attacker = "2 subs"        # goes there in any case
      defender = "bb, 2 ca"
      scramble = "3 ftr"         # the defender adds what is worst for you
      [targets."111"]
      defender = "bb, ca, dd"
      [[pools]]
      units = "4 ftr, 4 tac, 2 bombers"
      reach = ["110", "111"]

    \b
    Examples:
      battleodds allies turn examples/opening_turn.toml
      battleodds allies turn examples/opening_turn.toml --goal swing
    """
    context = click.get_current_context()
    if context.get_parameter_source("ruleset") is ParameterSource.DEFAULT:
        del typed["ruleset"]
    targets, pools, options = read_turn(file)
    with naming(str(file)), progress_bar("Sharing the units") as progress:
        options |= flags.given(typed)
        in_file = options.pop("position", None)
        rules = options["ruleset"] = allies.load_ruleset(
            options.get("ruleset", "1942"), position=context.meta["position"] or in_file
        )
        best = allies.allocate(targets, pools, progress=progress, **options)
    out.show(lambda full: turn_report(best, rules, full), best.to_dict)
