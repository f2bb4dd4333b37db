"""`battleodds risk defence`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from .. import display
from ..options import COUNT, CountsCommand, json_option
from .decisions import battle_title, free_attackers, full_option, refuse_balanced
from .game import Game, game_options

if TYPE_CHECKING:
    from battleodds_frontend.planner.defence import DefenceText


@click.command(cls=CountsCommand)
@click.argument("attackers", type=COUNT)
@click.argument("territory", metavar="DEFENDERS")
@full_option
@game_options
@json_option
def defence(game: Game, attackers: int, territory: str, full: bool, as_json: bool) -> None:
    """How many dice to defend with, once the attack roll is seen.

    Many European editions let the defender choose after the attacker has thrown.

    \b
    Examples:
      battleodds risk defence 10 10
      battleodds risk defence 20 10 --defend-dice 3 --full
    """
    import battleodds_planner as planner
    from battleodds_frontend.planner.defence import defence_text

    refuse_balanced(game, "choosing the defence dice")
    game, defenders = game.against(territory)
    troops = free_attackers(game, attackers)
    with display.progress("Weighing") as progress:
        result = planner.best_defence(game.odds, troops, defenders, progress=progress)
    if as_json:
        data = result.to_dict()
        for departure in data["exceptions"]:
            for key in ("fewest_attackers", "most_attackers"):
                departure[key] = game.shown(departure[key])
        game.print_json(data | {"attackers": attackers})
        return
    text = defence_text(result, game.stack, full)
    game.print_heading(f"{battle_title(attackers, defenders)}, the attack roll seen first")
    _print_text(text)


def _print_text(text: DefenceText) -> None:
    console = display.console()
    console.print("The attacker's chance against", style="bold")
    console.print(display.table("<>", text.chances))
    console.print("\nThe rule", style="bold")
    sentences = filter(None, [*text.rule, text.first_roll])
    console.print(display.table("<", [(sentence,) for sentence in sentences]))
    if text.exceptions:
        console.print("\nIts exceptions, the most valuable first", style="bold")
        headings = ["Highest dice", "Throw", "At attackers v defenders"]
        console.print(display.table("<<<", text.exceptions, headings))
    if not text.is_complete:
        console.print("\n--full lists the rest.", style="dim")
