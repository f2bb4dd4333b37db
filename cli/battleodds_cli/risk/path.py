"""`battleodds risk path`."""

from dataclasses import replace

import click

from battleodds.internal.limits import MOST_PATH_TROOPS
from battleodds_frontend.report import Report
from battleodds_frontend.risk.battle import path_report
from battleodds_frontend.risk.game import Game
from battleodds_frontend.risk.stacks import attacking
from battleodds_frontend.risk.territories import parse_territory

from ..options import COUNT, Command
from ..output import Output, output_options
from .decisions import rolling_hint
from .game import game_options, with_setting, working_on


@click.command(cls=Command)
@click.argument("attackers", type=COUNT)
@click.argument("territories", nargs=-1, required=True)
@game_options
@output_options(full=True, plot=True)
def path(game: Game, out: Output, attackers: int, territories: tuple[str, ...]) -> None:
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
    with working_on(game, stops, "Following the path") as progress:
        result = game.odds.path(troops, stops, game.balanced, progress=progress)

    def report(full: bool) -> Report:
        plain = path_report(game, result, territories, full)
        hint = rolling_hint(game, troops, stops, territories)
        return replace(plain, headline=[*plain.headline, *hint])

    out.show(report, lambda: with_setting(game, result.to_dict() | {"attackers": attackers}))
