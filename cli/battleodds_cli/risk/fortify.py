"""`battleodds risk fortify`."""

from typing import Literal

import click

from battleodds_frontend.risk.game import Game

from ..options import COUNT, Command
from ..output import Output, output_options
from .boards import borders_option, list_option, read_borders
from .game import game_options, with_setting, working_on


@click.command(cls=Command)
@list_option("--hold", "--holdings", "holdings", help="Your territories, each with its troops.")
@list_option("--against", "--stacks", "stacks", help="The enemy's, each with its attackers.")
@click.option("--place", type=COUNT, default=0, metavar="N", help="Your troops to place.")
@click.option(
    "--lose",
    type=click.Choice(["any", "all"], case_sensitive=False),
    default="any",
    help="What must not be lost: any one, as for a bonus, or all of them.  [default: any]",
)
@click.option(
    "--enemy-place", type=COUNT, default=0, metavar="N", help="Troops that the enemy adds first."
)
@borders_option
@game_options
@output_options()
def fortify(
    game: Game,
    out: Output,
    holdings: str,
    stacks: str,
    place: int,
    lose: Literal["any", "all"],
    enemy_place: int,
    borders: tuple[str, ...],
) -> None:
    """Where to place troops, against the enemy's best attack.

    Territories and maps are written as for `battleodds risk conquer`.

    \b
    Examples:
      battleodds risk fortify --hold "Venezuela 1, Brazil 2" --place 9 \\
          --against "Central America 4, North Africa 8"
      battleodds risk fortify --hold "Siam 3:capital, Indonesia 1" --place 4 --lose all \\
          --against "India 12, China 6" --enemy-place 5 --balanced
    """
    import battleodds_planner as planner
    from battleodds_frontend.planner.garrison import garrison_report
    from battleodds_frontend.planner.typed import parse_stacks, parse_targets

    own = parse_targets("holdings", holdings, game.base_rules)
    hostile = parse_stacks(stacks, game.stack)
    board = read_borders(borders, [*own, *hostile])
    with working_on(game, own.values(), "Weighing") as progress:
        garrison = planner.fortify(
            game.odds,
            own,
            hostile,
            place,
            board,
            lose,
            enemy_place,
            game.balanced,
            progress=progress,
        )
    typed = {name: game.shown(troops) for name, troops in garrison.stacks.items()}
    out.show(
        lambda full: garrison_report(game, garrison),
        lambda: with_setting(game, garrison.to_dict() | {"stacks": typed}),
    )
