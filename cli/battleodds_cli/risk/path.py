"""`battleodds risk path`."""

from pathlib import Path

import click

from battleodds import risk
from battleodds.internal.limits import MOST_PATH_TROOPS
from battleodds_frontend.binning import bins
from battleodds_frontend.risk.charts import arrivals
from battleodds_frontend.risk.stacks import attacking
from battleodds_frontend.risk.territories import parse_territory
from battleodds_frontend.wording import counted

from .. import display
from ..options import COUNT, CountsCommand, json_option, plot_option
from .game import Game, game_options


@click.command(cls=CountsCommand)
@click.argument("attackers", type=COUNT)
@click.argument("territories", nargs=-1, required=True)
@game_options
@json_option
@plot_option
def path(
    game: Game, attackers: int, territories: tuple[str, ...], as_json: bool, plot: Path | None
) -> None:
    """How far a stack gets along a row of territories.

    All survivors move in, and one stays behind in each territory. A territory is its number of
    defenders. After a colon it can have its own modifiers in place of the options' ones, such as
    capital, wall, zombie, bunker or 2commanders; plain (none); or defence dice such as d8, 3d8 or
    d8+d6.

    \b
    Examples:
      battleodds risk path 40 3 5:capital 1
      battleodds risk path 25 5:bunker 8:d8+d6
      battleodds risk path 60 10 8:capital+wall 2:zombie --balanced --plot path.png
    """
    stops = [parse_territory("territories", text, game.base_rules) for text in territories]
    troops = attacking(attackers, game.stack, most=MOST_PATH_TROOPS)
    with game.progress("Following the path", stops) as progress:
        result = game.odds.path(troops, stops, game.balanced, progress=progress)
    labels = [
        f"{defenders:,} {text.partition(':')[2].lower()}".strip()
        for defenders, text in zip(result.defenders, territories, strict=True)
    ]
    title = f"{counted(attackers, 'attacker')} along a path of {len(stops)}"
    if plot:
        from .pictures import plot_path

        plot_path(plot, game, title, labels, result)
    if as_json:
        game.print_json({**result.to_dict(), "attackers": attackers})
        return
    game.print_heading(title)
    _print_result(game, labels, result)


def _print_result(game: Game, labels: list[str], result: risk.Path) -> None:
    console = display.console()
    # Each territory takes a troop, so there may be some that no luck can reach.
    chances = result.capture_chances.tolist()
    shown = [game.percent(p) if i < result.attackers else "0%" for i, p in enumerate(chances)]
    rows = [
        (str(place + 1), label, shown[place], display.Filled(chances[place], "red"))
        for place, label in enumerate(labels)
    ]
    headings = ["Territory", "Defenders", "Taken", ""]
    console.print(display.table(">>>>", rows, headings, indented=False))
    summary = [
        ("Whole path taken", shown[-1]),
        ("Attacker loses", f"{result.mean_loss:,.1f} on average, whether it is or not"),
    ]
    left = arrivals(result)
    if left is None:
        console.print("", display.facts(summary), sep="\n")
        return
    summary.append(("Troops arriving", f"{left.mean():,.1f} on average, when it is"))
    console.print("", display.facts(summary), sep="\n")
    console.print("\nTroops in the last territory", style="bold")
    chart = [(bar.label, bar.chance * result.win_chance, "red") for bar in bins(left)]
    console.print(display.bar_chart(chart, certain_possible=game.balanced))
