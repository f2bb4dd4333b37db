"""`battleodds risk advise`."""

from dataclasses import replace

import click

from battleodds_frontend.risk.game import Game
from battleodds_frontend.risk.territories import parse_territory

from ..options import COUNT, Command
from ..output import Output, output_options
from .decisions import free_attackers
from .game import game_options, with_setting, working_on


@click.command(cls=Command)
@click.argument("attackers", type=COUNT)
@click.argument("territories", metavar="DEFENDERS...", nargs=-1, required=True)
@game_options
@output_options(full=True)
def advise(game: Game, out: Output, attackers: int, territories: tuple[str, ...]) -> None:
    """Blitz now, or roll by hand first?

    In RISK: Global Domination rolls by hand use fair dice, and you may blitz at any moment. The
    blitz is Balanced Blitz, with or without --balanced. Several DEFENDERS are a path, written as
    for `battleodds risk path`.

    \b
    Examples:
      battleodds risk advise 15 20
      battleodds risk advise 101 20 --stack --capital
      battleodds risk advise 12 5 5:capital 3
    """
    import battleodds_planner as planner
    from battleodds_frontend.planner.advice import advice_report

    game = replace(game, balanced=True)
    path = [parse_territory("defenders", text, game.base_rules) for text in territories]
    troops = free_attackers(game, attackers)
    with working_on(game, path, "Weighing") as progress:
        advice = planner.blitz_or_roll(game.odds, troops, path, progress=progress)
    if len(path) == 1:
        game, _ = game.against(territories[0])

    def data() -> object:
        found = advice.to_dict()
        found |= {"attackers": attackers, "commit": game.shown(advice.commit)}
        for battle in (found, *found["onward"]):
            battle["blitz_from"] = [each and game.shown(each) for each in battle["blitz_from"]]
            battle["exceptions"] = [[game.shown(a), d] for a, d in battle["exceptions"]]
        return with_setting(game, found)

    out.show(lambda full: advice_report(game, advice, full), data)
