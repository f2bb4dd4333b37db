"""`battleodds allies invade`."""

from pathlib import Path
from typing import Any

import click

import battleodds_allies as allies
from battleodds_frontend.allies import retreats, series, wording

from .. import display
from ..options import json_option, plot_option
from . import flags, sections


@click.command()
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
@flags.ruleset_option
@click.option(
    "--sea-options",
    metavar="FLAGS",
    help='Flags for the sea battle: "--best-retreat". Those below are for the land battle.',
)
@flags.attack_options_but("landed", "landed_units")
@flags.prune_option
@json_option
@plot_option
def invade(
    fleet: str,
    enemy_fleet: str | None,
    cargo: tuple[str, ...],
    defender: str,
    ruleset: str,
    sea_options: str | None,
    as_json: bool,
    plot: Path | None,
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
    options = flags.given({**typed, "sea_options": flags.parse_flags("--sea-options", sea_options)})
    with display.progress("Solving") as progress:
        result = allies.invasion(
            fleet, enemy_fleet, loads, defender, ruleset=rules, progress=progress, **options
        )
    if as_json:
        display.print_json(result.to_dict())
    else:
        _print_invasion(result, rules)
    if plot:
        from . import pictures

        pictures.draw(plot, result, [], rules)


def _print_invasion(result: allies.InvasionResult, rules: allies.Ruleset) -> None:
    console, at_sea = display.console(), result.sea_battle
    loads = [(f"Transport {number}", load) for number, load in enumerate(result.cargo, 1)]
    optional = [("Overland", result.overland), ("Enemy fleet", result.enemy_fleet)]
    forces = [("Fleet", result.fleet), *loads, *(each for each in optional if each[1])]
    sections.heading(console, rules, "an invasion", [*forces, ("Defender", result.defender)])
    sections.chances(console, "Outcome", {}, series.invasion_chances(result))
    if at_sea:
        sections.chances(console, "Sea battle", wording.possible_verdicts(at_sea), {})
        sections.when_to_retreat(console, at_sea, "at sea")
    if advice := result.sea_advice:
        worths = display.table("<>", retreats.worths(advice).items())
        title = "If a round has just left these fleets"
        if (result.options | result.sea_options).get("territory_value"):
            title += ", counting the territory's value"
        sections.section(console, title, retreats.headline(advice), worths)
    headings, rows = series.landing_table(result, rules)
    sections.section(console, "Land battle", display.table(">>>>><", rows, headings))
    likeliest = series.likeliest_landing(result)
    if likeliest:
        sections.when_to_retreat(console, likeliest.result, series.landing_name(likeliest))
    sections.ipc(console, result)
    battles = {"At sea": at_sea, "On land": result.landings[0].result}
    # What lands follows from the cargo, and has no flag here.
    options = {name: each.options | {"landed": None} for name, each in battles.items() if each}
    for name, given in (("At sea", result.sea_options), ("On land", result.options)):
        if name in options:  # as it was given, whichever battle weighs it
            options[name]["territory_value"] = given.get("territory_value")
    sections.question(console, rules, options, [*result.notes, *series.notes(battles)])
    sections.pruned(console, result.pruned)
