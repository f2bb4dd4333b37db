"""`battleodds allies invade`."""

from functools import partial
from typing import Any

import click

import battleodds_allies as allies
from battleodds_frontend.allies.series import invasion_report

from ..options import Command
from ..output import Output, output_options
from . import flags
from .two_plays import show_both


@click.command(cls=Command)
@flags.list_option("--fleet", "FORCE", "Ships, with the transports.", required=True)
@flags.list_option("--enemy-fleet", "FORCE", "What defends the sea zone, if anything.")
@click.option(
    "--cargo",
    required=True,
    multiple=True,
    metavar="FORCE",
    help="A transport's load. Repeat it, or put ; between loads. The last is sunk first.",
)
@flags.list_option("--defender", "FORCE", "What defends the shore.", required=True)
@flags.list_option("--overland", "FORCE", "Land units and aircraft that attack either way.")
@click.option(
    "--sea-options",
    metavar="FLAGS",
    help='Flags for the sea battle: "--best-retreat". Those below are for the land battle.',
)
@click.option(
    "--sea-battle/--no-sea-battle",
    default=None,
    help="Fight submarines and transports that could be ignored. By default they are ignored.",
)
@flags.counter_options
@flags.distributions_option
@flags.battle_options("sea", "landed", "landed_units")
@output_options(full=True, plot=True)
def invade(
    out: Output,
    fleet: str,
    enemy_fleet: str | None,
    cargo: tuple[str, ...],
    defender: str,
    ruleset: str,
    sea_options: str | None,
    distributions: bool,
    **typed: Any,
) -> None:
    """The odds of a sea battle and of the landing after it.

    \b
    Examples:
      battleodds allies invade --fleet "bb, trn" --cargo "inf, tank" --defender "2 inf"
      battleodds allies invade --fleet "dd, 2 ca, 2 trn" --enemy-fleet "dd, ca" \\
          --cargo "inf, tank; 2 inf" --overland "2 ftr" --defender "4 inf"
    """
    rules, loads = allies.load_ruleset(ruleset), ";".join(cargo).split(";")
    at_sea: Any = flags.parse_flags("--sea-options", sea_options)
    reply = flags.take_reply(typed)
    whole = distributions or out.full or out.as_json or out.plot is not None
    forces = fleet, enemy_fleet, loads, defender
    show_both(
        out,
        partial(allies.invasion, *forces, sea_options=at_sea, **reply, distributions=whole),
        lambda result, full: invasion_report(result, rules, full, distributions),
        flags.given({**typed, "ruleset": rules}),
        at_sea,
        reply.get("counter_options", {}),
        is_countered=bool(reply),
    )
