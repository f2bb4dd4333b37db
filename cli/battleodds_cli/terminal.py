"""Drawing a report in the terminal."""

import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rich import table as rich_table
from rich import text as rich_text
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.measure import Measurement
from rich.padding import Padding

from battleodds_frontend.binning import round_step
from battleodds_frontend.report import (
    Facts,
    Figure,
    Grid,
    Histogram,
    Odds,
    Part,
    Report,
    Table,
    Text,
)
from battleodds_frontend.wording import percent

from .failure import end_for_closed_pipe, printable

_BAR_WIDTH = 36
_PIPED_WIDTH = 400
_BARS, _BARS_IN_FULL = 10, 24
_MOST_OF_A_GRID = 30  # rows, and columns too
_COLOURS = {"attacker": "red", "faint": "magenta", "defender": "blue", "mixed": "yellow"}
# From a sure defeat to a sure win. All are light enough for black figures.
_SHADES = ("#7fb0e0", "#a6c8ea", "#cfe0f2", "#eeeeee", "#f8d9cb", "#f2b59b", "#ea906b")


def show(report: Report, full: bool = False) -> None:
    """The answer comes first, and what was taken for granted last."""
    console = _console()

    def draw(title: str, parts: Sequence[Part]) -> None:
        console.print(printable(title), style="bold", soft_wrap=True)
        for before, part in zip([None, *parts], parts, strict=False):
            if isinstance(before, Table) and isinstance(part, Table):
                console.print()
            for drawn in _drawn(part, console.width, _BARS_IN_FULL if full else _BARS):
                console.print(Padding(drawn, (0, 0, 0, 2), expand=False))

    draw(report.title, [*report.headline, *(Text(note, "Note:") for note in report.notes)])
    for section in report.sections:
        console.print()
        draw(section.title, section.parts)
    if report.given or report.abridged:
        console.print()
    for label, text in report.given.items():
        console.print(printable(f"{label}: {text}"), style="dim", soft_wrap=True)
    if report.abridged:
        console.print("--full shows more.", style="dim")


def _drawn(part: Part, width: int, bars: int) -> Iterator[RenderableType]:
    match part:
        case Text(text, lead, aside, command):
            text += f" (`battleodds {command}`)" * bool(command)
            gap = " " * bool(lead and text)
            words = (printable(lead), "bold"), gap + printable(text)
            yield rich_text.Text.assemble(*words, style="dim" if aside else "")
        case Facts(figures):
            yield _table(Table("<><", (), [(each.label, each, each.note) for each in figures]))
        case Odds(figures):
            yield _table(Table("<>", (), [(each.label, each) for each in figures], "bars"), "bold")
        case Histogram():
            rows = [(bar.figure.label, bar.figure) for bar in part.bars(bars)]
            yield _table(Table("<>" if part.sides else ">>", (), rows, "bars"))
        case Table():
            yield _table(part)
        case Grid():
            yield from _grid(part, width - 2)


def _table(table: Table, style: str = "") -> RenderableType:
    drawn = rich_table.Table(
        box=None,
        padding=(0, 0, 0, 2),
        pad_edge=False,
        show_header=bool(table.headings),
        header_style="dim",
    )
    for place, align in enumerate(table.aligns):
        heading = printable(table.headings[place]) if table.headings else ""
        heading = heading.replace(" ", "\n") if table.chart in ("stacks", "lines") else heading
        justify: Literal["left", "right"] = "left" if align == "<" else "right"
        drawn.add_column(heading, justify=justify, overflow="fold", style=style)
    barred = [row[-1] for row in table.rows if table.chart == "bars"]
    tallest = max((each.value for each in barred if isinstance(each, Figure)), default=0) or 1
    for row in table.rows:
        cells = [printable(cell) if isinstance(cell, str) else cell.text for cell in row]
        last = row[-1]
        bar = [_Bar(last, tallest)] if barred and isinstance(last, Figure) else []
        drawn.add_row(*cells, *bar)
    return drawn


@dataclass
class _Bar:
    """A bar that is in proportion, however narrow the terminal makes its column."""

    figure: Figure
    tallest: float

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, min(_BAR_WIDTH, console.width // 3))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        length = self.figure.value / self.tallest * options.max_width
        whole, eighths = divmod(round(8 * length), 8)
        blocks = "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
        colour = _COLOURS.get(self.figure.colour, "bright_black")
        yield rich_text.Text("#" * round(length) if options.ascii_only else blocks, colour)


def _grid(grid: Grid, width: int) -> Iterator[RenderableType]:
    label_width = len(str(grid.attackers[-1]))
    cell_width = max(len(str(grid.defenders[-1])), 3) + 1
    fitting = min(_MOST_OF_A_GRID, max(1, (width - label_width) // cell_width))
    rows, columns = _thinned(grid.attackers, _MOST_OF_A_GRID), _thinned(grid.defenders, fitting)
    heading = "".join(f"{grid.defenders[column]:>{cell_width}}" for column in columns)
    yield rich_text.Text("Win chance in %: attackers down, defenders across", "dim")
    yield rich_text.Text(" " * label_width + heading, "bold")
    for row in rows:
        line = rich_text.Text.assemble((f"{grid.attackers[row]:>{label_width}}", "bold"))
        for column in columns:
            chance, certain = float(grid.chances[row, column]), bool(grid.certain[row, column])
            shown = percent(chance, certain_possible=certain, places=0).removesuffix("%")
            shade = _SHADES[round(chance * (len(_SHADES) - 1))]
            line.append(f"{shown:>{cell_width}}", f"#000000 on {shade}")
        yield line
    if len(rows) * len(columns) < grid.chances.size:
        yield rich_text.Text("This is a selection. --csv FILE writes the whole grid.", "dim")


def _thinned(counts: range, most: int) -> range:
    """Evenly spaced places, ending on the last count, whose number is at most `most`."""
    step = round_step(len(counts) / most)
    return range((len(counts) - 1) % step, len(counts), step)


class _Unpadded(io.StringIO):
    """Standard output without the spaces that pad a table's lines."""

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return sys.stdout.encoding

    def write(self, text: str) -> int:
        try:
            return sys.stdout.write(re.sub(r"(?<! ) +\n", "\n", text))
        except BrokenPipeError:  # which rich would report as a failure
            end_for_closed_pipe()


def _console() -> Console:
    """Standard output. Strings are printed as they are, never read as markup."""
    if sys.stdout.isatty():
        colours: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
        return Console(markup=False, emoji=False, highlight=False, color_system=colours)
    return Console(file=_Unpadded(), markup=False, emoji=False, highlight=False, width=_PIPED_WIDTH)
