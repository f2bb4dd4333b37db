"""`battleodds risk advise`."""

from dataclasses import replace

import click

from battleodds_frontend.risk.game import Game

from ..options import COUNT, Command
from ..output import Output, output_options, progress_bar
from .decisions import free_attackers
from .game import game_options, with_setting


@click.command(cls=Command)
@click.argument("attackers", type=COUNT)
@click.argument("territory", metavar="DEFENDERS")
@game_options
@output_options(full=True)
def advise(game: Game, out: Output, attackers: int, territory: str) -> None:
    """Blitz now, or roll by hand first?

    In RISK: Global Domination rolls by hand use fair dice, and you may blitz at any moment. The
    blitz is Balanced Blitz, with or without --balanced.

    \b
    Examples:
      battleodds risk advise 15 20
      battleodds risk advise 101 20 --stack --capital
    """
    import battleodds_planner as planner
    from battleodds_frontend.planner.advice import advice_report

    game, defenders = replace(game, balanced=True).against(territory)
    troops = free_attackers(game, attackers)
    with progress_bar("Weighing") as progress:
        advice = planner.blitz_or_roll(game.odds, troops, defenders, progress=progress)
    counts = {
        "attackers": attackers,
        "commit": game.shown(advice.commit),
        "blitz_from": [fewest and game.shown(fewest) for fewest in advice.blitz_from],
        "exceptions": [[game.shown(a), d] for a, d in advice.exceptions],
    }
    out.show(
        lambda full: advice_report(game, advice, full),
        lambda: with_setting(game, advice.to_dict() | counts),
    )
