"""`battleodds allies raid`."""

from pathlib import Path
from typing import Any

import click
from rich.text import Text

import battleodds_allies as allies
from battleodds_frontend.allies import raids
from battleodds_frontend.allies.wording import mean_force

from .. import display
from ..display import table
from ..failure import printable
from ..options import COUNT, CountsCommand, json_option, plot_option
from .flags import list_option, ruleset_option
from .sections import ruleset_row, section


@click.command(cls=CountsCommand)
@click.argument("attacker")
@click.argument("against", metavar="[INTERCEPTORS]", required=False)
@list_option("--interceptors", "FORCE", "The same as the second argument.")
@click.option(
    "--cap",
    type=COUNT,
    default=20,
    show_default=True,
    metavar="N",
    help="The most damage that the target can still take.",
)
@ruleset_option
@click.option(
    "--anti-air/--no-anti-air",
    default=True,
    help="Whether the target, or a gun beside it, fires. It does by default.",
)
@list_option("--attacker-tech", "NAMES", 'The attacker\'s technologies: "heavy bombers, jets".')
@list_option("--defender-tech", "NAMES", "The defender's.")
@json_option
@plot_option
def raid(
    attacker: str,
    against: str | None,
    interceptors: str | None,
    ruleset: str,
    as_json: bool,
    plot: Path | None,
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
    if as_json:
        display.print_json(result.to_dict())
    else:
        _report(result, rules)
    if plot:
        from . import raid_picture

        raid_picture.draw(plot, result)


def _report(result: allies.RaidResult, rules: allies.Ruleset) -> None:
    console = display.console()
    console.print(Text(f"{printable(rules.title)}, a bombing raid", "bold"))
    console.print(table("<<", [*raids.question(result).items(), *ruleset_row(rules)]))
    console.print()
    console.print(raids.headline(result))
    hopes = [(label, chance, "green") for label, chance in raids.chances(result).items()]
    section(console, "Outcome", display.bar_chart(hopes))
    bars = [(bar.label, bar.chance, "red") for bar in raids.damage_bars(result)]
    section(console, "Damage", display.bar_chart(bars))
    section(console, "Mean IPC", table("<>", raids.means(result).items()))
    section(console, f"IPC swing ({raids.SWING})", display.histogram(result.ipc_swing, most=12))
    sides = [("Attacker", result.attacker_survivors), ("Defender", result.defender_survivors)]
    left = [(side, mean_force(means)) for side, means in sides if means]
    section(console, "Mean survivors", table("<<", left))
