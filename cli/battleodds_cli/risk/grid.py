"""`battleodds risk grid`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np

from battleodds import InputError
from battleodds.internal.checks import whole_number
from battleodds.internal.limits import MOST_TROOPS
from battleodds_frontend.report import Grid, Part, Report, Text
from battleodds_frontend.risk.game import Game
from battleodds_frontend.risk.stacks import attacking
from battleodds_frontend.typed import parse_range

from ..files import output_file
from ..options import Command
from ..output import Output, output_options
from .game import game_options, with_setting

MOST_CELLS = 4_000_000


@click.command(cls=Command)
@click.argument("attackers")
@click.argument("defenders")
@game_options
@click.option(
    "--csv",
    type=click.Path(path_type=Path, allow_dash=True),
    metavar="FILE",
    help="Write the whole grid as CSV; - is standard output.",
)
@output_options(plot=True)
def grid(game: Game, out: Output, attackers: str, defenders: str, csv: Path | None) -> None:
    """Win chances for a range of attackers against a range of defenders.

    A range is 1-100, or 10-100:10 for every tenth. A grid has at most 4,000,000 cells.

    \b
    Examples:
      battleodds risk grid 1-10 1-10
      battleodds risk grid 1-1000 1-1000 --balanced --csv odds.csv
      battleodds risk grid 1-100 1-100 --capital --plot odds.png
    """
    to_stdout = csv == Path("-")
    if to_stdout and out.as_json:
        raise InputError("--csv - and --json both want standard output; give --csv a file name")
    result = _solve(game, parse_range("attackers", attackers), parse_range("defenders", defenders))
    parts: list[Part] = [result]
    if csv and not to_stdout:
        with output_file(csv) as file:
            file.writelines(line.encode() for line in _csv_lines(game, result))
        parts.append(Text(f"All {result.chances.size:,} chances are in {csv}.", aside=True))
    report = Report("The attacker's win chance", parts, given=game.given)
    if to_stdout:
        out.draw(lambda full: report)
        sys.stdout.writelines(_csv_lines(game, result))
        return
    counts = {"attackers": list(result.attackers), "defenders": list(result.defenders)}
    out.show(
        lambda full: report,
        lambda: with_setting(game, {**counts, "win_chance": result.chances.tolist()}),
    )


def _solve(game: Game, attackers: range, defenders: range) -> Grid:
    attacking(attackers[0], game.stack, least=0)
    attacking(attackers[-1], game.stack, least=0)
    whole_number("defenders", defenders[-1], 0, MOST_TROOPS)
    if len(attackers) * len(defenders) > MOST_CELLS:
        raise InputError(
            f"a grid of {len(attackers):,} by {len(defenders):,} is past the limit of "
            f"{MOST_CELLS:,} cells; use shorter ranges, or a step as in 100-100000:100"
        )
    rows, columns = (np.array(counts, dtype=np.int64) for counts in (attackers, defenders))
    free = rows[:, None] - game.stack
    chances = game.odds.win_chance(free, columns, game.balanced)
    return Grid(attackers, defenders, chances, game.balanced | (free == 0) | (columns == 0))


def _csv_lines(game: Game, result: Grid) -> Iterator[str]:
    corner = "stack" if game.stack else "attackers"
    yield ",".join([corner, *map(str, result.defenders)]) + "\n"
    for attackers, chances in zip(result.attackers, result.chances, strict=True):
        yield ",".join(map(repr, [attackers, *chances.tolist()])) + "\n"
