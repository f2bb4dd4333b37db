"""`battleodds risk advise`."""

from dataclasses import replace

import click

from .. import display
from ..options import COUNT, CountsCommand, json_option
from .decisions import battle_title, free_attackers, full_option
from .game import Game, game_options


@click.command(cls=CountsCommand)
@click.argument("attackers", type=COUNT)
@click.argument("territory", metavar="DEFENDERS")
@full_option
@game_options
@json_option
def advise(game: Game, attackers: int, territory: str, full: bool, as_json: bool) -> None:
    """Blitz now, or roll by hand first?

    In RISK: Global Domination rolls by hand use fair dice, and you may blitz at any moment. The
    blitz is Balanced Blitz, with or without --balanced.

    \b
    Examples:
      battleodds risk advise 15 20
      battleodds risk advise 101 20 --stack --capital
    """
    import battleodds_planner as planner
    from battleodds_frontend.planner.advice import advice_text

    game, defenders = replace(game, balanced=True).against(territory)
    troops = free_attackers(game, attackers)
    with display.progress("Weighing") as progress:
        advice = planner.blitz_or_roll(game.odds, troops, defenders, progress=progress)
    if as_json:
        counts = {
            "attackers": attackers,
            "commit": game.shown(advice.commit),
            "blitz_from": [fewest and game.shown(fewest) for fewest in advice.blitz_from],
            "exceptions": [[game.shown(a), d] for a, d in advice.exceptions],
        }
        game.print_json(advice.to_dict() | counts)
        return
    text, console = advice_text(game.odds, advice, game.stack, full), display.console()
    game.print_heading(battle_title(attackers, defenders))
    console.print(text.now, style="bold")
    console.print(text.commit, "", display.facts(text.chances), sep="\n")
    if text.switch:
        console.print(f"\n{text.switch}")
    if text.switch_rows:
        console.print(display.table(">>", text.switch_rows, ["Defenders left", "Attackers"]))
    for note in text.notes:
        console.print(note)
