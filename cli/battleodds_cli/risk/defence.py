"""`battleodds risk defence`."""

import click

from battleodds_frontend.risk.game import Game

from ..options import COUNT, Command
from ..output import Output, output_options, progress_bar
from .decisions import free_attackers, refuse_balanced
from .game import game_options, with_setting


@click.command(cls=Command)
@click.argument("attackers", type=COUNT)
@click.argument("territory", metavar="DEFENDERS")
@game_options
@output_options(full=True)
def defence(game: Game, out: Output, attackers: int, territory: str) -> None:
    """How many dice to defend with, once the attack roll is seen.

    Many European editions let the defender choose after the attacker has thrown. That takes
    fair dice.

    \b
    Examples:
      battleodds risk defence 10 10
      battleodds risk defence 20 10 --defend-dice 3 --full
    """
    import battleodds_planner as planner
    from battleodds_frontend.planner.defence import defence_report

    refuse_balanced(game, "choosing the defence dice")
    game, defenders = game.against(territory)
    troops = free_attackers(game, attackers)
    with progress_bar("Weighing") as progress:
        result = planner.best_defence(game.odds, troops, defenders, progress=progress)

    def data() -> object:
        found = result.to_dict()
        for departure in found["exceptions"]:
            for key in ("fewest_attackers", "most_attackers"):
                departure[key] = game.shown(departure[key])
        return with_setting(game, found | {"attackers": attackers})

    out.show(lambda full: defence_report(game, result, full), data)
