"""`battleodds risk conquer`."""

import click

from battleodds_frontend.risk.game import Game

from ..options import COUNT, Command
from ..output import Output, output_options
from .boards import borders_option, list_option, read_borders
from .game import game_options, with_setting, working_on


@click.command(cls=Command)
@list_option("--from", "--stacks", "stacks", help="Your territories, each with its attackers.")
@list_option("--take", "--targets", "targets", help="Those to take, each with its defenders.")
@list_option("--through", required=False, help="Those that may be taken on the way.")
@click.option("--place", type=COUNT, default=0, metavar="N", help="Troops still to be placed.")
@borders_option
@game_options
@output_options(full=True)
def conquer(
    game: Game,
    out: Output,
    stacks: str,
    targets: str,
    through: str,
    place: int,
    borders: tuple[str, ...],
) -> None:
    """The best plan for taking several territories in one turn.

    Your stacks help each other: one can weaken a territory for the next, or take over when it
    fails.

    Names on the classic map may be shortened. Defenders can have modifiers after a colon, as in
    `battleodds risk path`. Another map is chains of neighbours, such as "a-b-c, b-d".

    \b
    Examples:
      battleodds risk conquer --from "Brazil 12, Egypt 7" --take "North Africa 4, Congo 3"
      battleodds risk conquer --from "Siam 9" --take "New Guinea 2, E Aus 3:capital" \\
          --through "Indonesia 1" --place 5 --balanced
      battleodds risk conquer --from "a 15" --take "b 2, c 3, d 3" --borders "a-b-c, b-d"
    """
    import battleodds_planner as planner
    from battleodds_frontend.planner.plan import plan_report
    from battleodds_frontend.planner.typed import parse_stacks, parse_targets

    own = parse_stacks(stacks, game.stack)
    wanted = parse_targets("targets", targets, game.base_rules)
    optional = parse_targets("through", through, game.base_rules)
    board = read_borders(borders, [*own, *wanted, *optional])
    with working_on(game, [*wanted.values(), *optional.values()], "Planning") as progress:
        plan = planner.conquest(
            game.odds, own, wanted, board, place, optional, game.balanced, progress=progress
        )

    def data() -> object:
        found = plan.to_dict()
        for move in (move for attack in found["attacks"] for move in attack["moves"]):
            move["survivors"] = game.shown(move["survivors"])
        found["stacks"] = {name: game.shown(troops) for name, troops in plan.stacks.items()}
        return with_setting(game, found)

    out.show(lambda full: plan_report(game, plan, full), data)
