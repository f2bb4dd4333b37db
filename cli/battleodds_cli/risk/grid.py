"""`battleodds risk grid`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from battleodds import InputError
from battleodds.internal.checks import whole_number
from battleodds.internal.limits import MOST_TROOPS
from battleodds_frontend.binning import round_step
from battleodds_frontend.risk.stacks import attacking
from battleodds_frontend.typed import parse_range
from battleodds_frontend.wording import percent

from .. import display
from ..files import output_file
from ..options import CountsCommand, json_option, plot_option
from .game import Game, game_options

MOST_CELLS = 4_000_000
_MOST_PRINTED = 30  # rows, and columns too
# From a sure defeat to a sure win. All are light enough for black figures.
_SHADES = ("#7fb0e0", "#a6c8ea", "#cfe0f2", "#eeeeee", "#f8d9cb", "#f2b59b", "#ea906b")


class Grid(NamedTuple):
    attackers: range
    defenders: range
    chances: NDArray[np.float64]  # [attackers, defenders]


@click.command(cls=CountsCommand)
@click.argument("attackers")
@click.argument("defenders")
@game_options
@click.option(
    "--csv",
    type=click.Path(path_type=Path, allow_dash=True),
    metavar="FILE",
    help="Write the whole grid as CSV; - is standard output.",
)
@json_option
@plot_option
def grid(
    game: Game, attackers: str, defenders: str, csv: Path | None, as_json: bool, plot: Path | None
) -> None:
    """Win chances for a range of attackers against a range of defenders.

    A range is 1-100, or 10-100:10 for every tenth. A grid has at most 4,000,000 cells.

    \b
    Examples:
      battleodds risk grid 1-10 1-10
      battleodds risk grid 1-1000 1-1000 --balanced --csv odds.csv
      battleodds risk grid 1-100 1-100 --capital --plot odds.png
    """
    to_stdout = csv == Path("-")
    if to_stdout and as_json:
        raise InputError("--csv - and --json both want standard output; give --csv a file name")
    result = _solve(game, parse_range("attackers", attackers), parse_range("defenders", defenders))
    if plot:
        from .pictures import plot_grid

        plot_grid(plot, game, *result)
    if to_stdout:
        sys.stdout.writelines(_csv_lines(game, result))
        return
    if csv:
        with output_file(csv) as file:
            file.writelines(line.encode() for line in _csv_lines(game, result))
    if as_json:
        counts = {"attackers": list(result.attackers), "defenders": list(result.defenders)}
        game.print_json({**counts, "win_chance": result.chances.tolist()})
        return
    game.print_heading("Win chance in %: attackers down, defenders across")
    _print_table(game, result, csv)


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
    chances = game.odds.win_chance(rows[:, None] - game.stack, columns, game.balanced)
    return Grid(attackers, defenders, chances)


def _csv_lines(game: Game, result: Grid) -> Iterator[str]:
    corner = "stack" if game.stack else "attackers"
    yield ",".join([corner, *map(str, result.defenders)]) + "\n"
    for attackers, chances in zip(result.attackers, result.chances, strict=True):
        yield ",".join(map(repr, [attackers, *chances.tolist()])) + "\n"


def _print_table(game: Game, result: Grid, csv: Path | None) -> None:
    from rich.text import Text

    console = display.console()
    label_width = len(str(result.attackers[-1])) + 1
    cell_width = max(len(str(result.defenders[-1])), 3) + 1
    fitting = min(_MOST_PRINTED, max(1, (console.width - label_width - 1) // cell_width))
    rows, columns = _thinned(result.attackers, _MOST_PRINTED), _thinned(result.defenders, fitting)

    heading = "".join(f"{count:>{cell_width}}" for count in result.defenders[columns])
    console.print(" " * (label_width + 1) + heading, style="bold")
    for attackers, chances in zip(
        result.attackers[rows], result.chances[rows, columns], strict=True
    ):
        line = Text.assemble((f"{attackers:>{label_width}} ", "bold"))
        for defenders, chance in zip(result.defenders[columns], chances.tolist(), strict=True):
            certain = game.balanced or not defenders or attackers == game.stack
            shown = percent(chance, certain_possible=certain, places=0).removesuffix("%")
            shade = _SHADES[round(chance * (len(_SHADES) - 1))]
            line.append(f"{shown:>{cell_width}}", f"#000000 on {shade}")
        console.print(line)
    if csv:
        console.print(f"\nAll {result.chances.size:,} chances are in {csv}.", style="dim")
    elif result.chances[rows, columns].size < result.chances.size:
        console.print("\nThis is a selection. --csv FILE writes the whole grid.", style="dim")


def _thinned(counts: range, most: int) -> slice:
    """Evenly spaced places, ending on the last count, whose number is at most `most`."""
    step = round_step(len(counts) / most)
    return slice((len(counts) - 1) % step, None, step)
