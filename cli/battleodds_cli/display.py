"""Pieces of terminal output that every command shares."""

from __future__ import annotations

import io
import json
import os
import re
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from battleodds_frontend.binning import bins
from battleodds_frontend.wording import percent

from .failure import end_for_closed_pipe

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from rich.console import Console, ConsoleOptions, RenderResult
    from rich.measure import Measurement
    from rich.table import Table

    from battleodds import Distribution
    from battleodds.internal.progress import Progress

Bar = tuple[str, float, str]  # label, chance, colour

_BAR_WIDTH = 36
_PIPED_WIDTH = 400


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


def console() -> Console:
    """Standard output. Strings are printed as they are, never read as markup; style with `Text`."""
    from rich.console import Console

    if sys.stdout.isatty():
        colours: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
        return Console(markup=False, emoji=False, highlight=False, color_system=colours)
    return Console(file=_Unpadded(), markup=False, emoji=False, highlight=False, width=_PIPED_WIDTH)


def print_json(data: object) -> None:
    print(json.dumps(data, allow_nan=False))


@dataclass
class Filled:
    """A bar that fills `share` of its column, however narrow the terminal makes that."""

    share: float
    colour: str

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        from rich.measure import Measurement

        return Measurement(1, _BAR_WIDTH)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        from rich.text import Text

        length = self.share * options.max_width
        whole, eighths = divmod(round(8 * length), 8)
        blocks = "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
        yield Text(
            "#" * round(length) if options.ascii_only else blocks, self.colour, justify="left"
        )


def bar_chart(
    rows: list[Bar], *, certain_possible: bool = True, beside: list[Bar] | None = None
) -> Table:
    """Bars scaled to the largest chance, and lined up with those of any chart `beside` it."""
    from rich.table import Table

    table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column()
    tallest = max(chance for _, chance, _ in beside or rows) or 1.0
    widest = max(len(label) for label, _, _ in beside or rows)
    for label, chance, colour in rows:
        shown = percent(chance, certain_possible=certain_possible)
        table.add_row(
            label.rjust(widest), shown.rjust(len("12.34%")), Filled(chance / tallest, colour)
        )
    return table


def histogram(distribution: Distribution, colour: str = "cyan", most: int = 16) -> Table:
    """A bar chart of a distribution in about `most` rows."""
    return bar_chart([(bar.label, bar.chance, colour) for bar in bins(distribution, most)])


def facts(rows: list[tuple[str, str]]) -> Table:
    """Names, with their values lined up beside them."""
    from rich.table import Table

    table = Table.grid(padding=(0, 2, 0, 0))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def table(
    aligns: str,
    rows: Iterable[Sequence[str | Filled]],
    headings: Sequence[str] = (),
    *,
    indented: bool = True,
) -> Table:
    """`aligns` has a `<` for each column of words and a `>` for numbers.

    A table is `indented` when it stands under a title.
    """
    from rich.table import Table

    result = Table(
        box=None,
        padding=(0, 0, 0, 2),
        pad_edge=indented,
        show_header=bool(headings),
        header_style="dim" if indented else "bold",
    )
    for place, align in enumerate(aligns):
        heading = headings[place] if headings else ""
        result.add_column(heading, justify="left" if align == "<" else "right", overflow="fold")
    for row in rows:
        result.add_row(*row)
    return result


@contextmanager
def progress(description: str) -> Iterator[Progress]:
    """Give a function that takes the share done. A bar shows on standard error, if a terminal."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress as Bars

    with Bars(console=Console(stderr=True), transient=True) as bars:
        task = bars.add_task(description, total=1.0)
        yield lambda share: bars.update(task, completed=share)
