"""`battleodds risk conquer`."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from battleodds import InputError
from battleodds.internal.names import shown
from battleodds_frontend.wording import counted

from .. import display
from ..failure import printable
from ..options import COUNT, json_option
from .decisions import full_option
from .game import Game, game_options

if TYPE_CHECKING:
    from collections.abc import Callable

    from battleodds_frontend.planner.plan import PlanText

    from ..rule_options import Command

_FILE_NAME = re.compile(r"[/\\]|\.(txt|csv|tsv)$", re.IGNORECASE)


def _list_option(*names: str, help: str, required: bool = True) -> Callable[[Command], Command]:
    """It may be given again, which adds to the list where another option would replace it."""
    return click.option(
        *names,
        multiple=True,
        required=required,
        metavar="LIST",
        callback=lambda context, option, lists: "\n".join(lists),
        help=help,
    )


@click.command()
@_list_option("--from", "--stacks", "stacks", help="Your territories, each with its attackers.")
@_list_option("--take", "--targets", "targets", help="Those to take, each with its defenders.")
@_list_option("--through", required=False, help="Those that may be taken on the way.")
@click.option("--place", type=COUNT, default=0, metavar="N", help="Troops still to be placed.")
@_list_option("--borders", required=False, help="Another map, or its file.  [default: classic]")
@full_option
@game_options
@json_option
def conquer(
    game: Game,
    stacks: str,
    targets: str,
    through: str,
    place: int,
    borders: str,
    full: bool,
    as_json: bool,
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
    from battleodds_frontend.planner.plan import plan_text
    from battleodds_frontend.planner.typed import parse_borders, parse_stacks, parse_targets

    own = parse_stacks(stacks, game.stack)
    wanted = parse_targets("targets", targets, game.base_rules)
    optional = parse_targets("through", through, game.base_rules)
    board = parse_borders(_text_of(borders or "classic"))
    with game.progress("Planning", [*wanted.values(), *optional.values()]) as progress:
        plan = planner.conquest(
            game.odds, own, wanted, board, place, optional, game.balanced, progress=progress
        )
    if as_json:
        data = plan.to_dict()
        for move in (move for attack in data["attacks"] for move in attack["moves"]):
            move["survivors"] = game.shown(move["survivors"])
        game.print_json(data | {"stacks": {n: game.shown(t) for n, t in plan.stacks.items()}})
        return
    game.print_heading(
        f"Taking {counted(len(plan.targets), 'target')} from {counted(len(plan.stacks), 'stack')}"
    )
    _print_text(plan_text(plan, game.stack, full))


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


def _print_text(text: PlanText) -> None:
    from rich.padding import Padding

    console = display.console()
    console.print(display.facts([("Every target taken", text.chance)]), "", sep="\n")
    for sentence in text.opening:
        console.print(printable(sentence))
    if text.opening and text.steps:
        console.print()
    for step in text.steps:
        console.print(printable(f"{step.number:>2}. {step.attack} {step.after}".rstrip()))
        if step.rows:
            table = display.table("><<", step.rows, ["Survivors", "Move in", "Go to"])
            console.print(Padding(table, (0, 0, 0, 2), expand=False))
    hint = [] if text.is_complete else ["--full prints every case."]
    console.print("", *text.notes, *hint, sep="\n", style="dim")
