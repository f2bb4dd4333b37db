"""`battleodds risk conquer`."""

import os
import re
from collections.abc import Callable
from pathlib import Path

import click

from battleodds import InputError
from battleodds.internal.names import shown
from battleodds_frontend.risk.game import Game

from ..options import COUNT, Callback, Command
from ..output import Output, output_options
from .game import game_options, with_setting, working_on

_FILE_NAME = re.compile(r"[/\\]|\.(txt|csv|tsv)$", re.IGNORECASE)


def _list_option(*names: str, help: str, required: bool = True) -> Callable[[Callback], Callback]:
    """It may be given again, which adds to the list where another option would replace it."""
    return click.option(
        *names,
        multiple=True,
        required=required,
        metavar="LIST",
        callback=lambda context, option, lists: "\n".join(lists),
        help=help,
    )


@click.command(cls=Command)
@_list_option("--from", "--stacks", "stacks", help="Your territories, each with its attackers.")
@_list_option("--take", "--targets", "targets", help="Those to take, each with its defenders.")
@_list_option("--through", required=False, help="Those that may be taken on the way.")
@click.option("--place", type=COUNT, default=0, metavar="N", help="Troops still to be placed.")
@_list_option("--borders", required=False, help="Another map, or its file.  [default: classic]")
@game_options
@output_options(full=True)
def conquer(
    game: Game, out: Output, stacks: str, targets: str, through: str, place: int, borders: str
) -> None:
    """The best plan for taking several territories in one turn.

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
    from battleodds_frontend.planner.typed import parse_borders, parse_stacks, parse_targets

    own = parse_stacks(stacks, game.stack)
    wanted = parse_targets("targets", targets, game.base_rules)
    optional = parse_targets("through", through, game.base_rules)
    board = parse_borders(_text_of(borders or "classic"))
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


def _text_of(borders: str) -> str:
    """The borders themselves, or what is in the file that they name."""
    from battleodds_frontend.planner.typed import MOST_BORDERS_TEXT

    if borders == "classic" or not (os.path.lexists(borders) or _FILE_NAME.search(borders)):
        return borders
    try:
        with Path(borders).open(encoding="utf-8-sig") as file:
            return file.read(MOST_BORDERS_TEXT + 1)
    except OSError as error:
        raise InputError(f"cannot read {shown(borders)}: {error.strerror}", "borders") from None
    except UnicodeDecodeError:
        raise InputError(f"{shown(borders)} is not text saved as UTF-8", "borders") from None
