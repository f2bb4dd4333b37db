"""Pieces of terminal output that every command shares."""

from __future__ import annotations

import io
import itertools
import json
import os
import re
import sys
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from rich.console import Console
    from rich.table import Table

    from battleodds import Distribution

Bar = tuple[str, float, str]  # label, chance, colour

_BAR_WIDTH = 36
_HISTOGRAM_TAIL = 0.001
_PIPED_WIDTH = 400


class _Unpadded(io.StringIO):
    """Standard output without the spaces that pad a table's lines."""

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return sys.stdout.encoding

    def write(self, text: str) -> int:
        return sys.stdout.write(re.sub(r"(?<! ) +\n", "\n", text))


def console() -> Console:
    """Standard output. Strings are printed as they are, never read as markup; style with `Text`."""
    from rich.console import Console

    if sys.stdout.isatty():
        colours: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
        return Console(markup=False, emoji=False, highlight=False, color_system=colours)
    return Console(file=_Unpadded(), markup=False, emoji=False, highlight=False, width=_PIPED_WIDTH)


def print_json(data: object) -> None:
    print(json.dumps(data, allow_nan=False))


def percent(chance: float, *, certain_possible: bool = True, places: int = 2) -> str:
    """Show a chance without ever rounding it to 0% or 100%.

    Where nothing is certain, as with fair Risk dice, even 0.0 and 1.0 are only roundings.
    """
    if certain_possible and chance in (0, 1):
        return f"{chance:.0%}"
    step = 10.0**-places
    if 100 * chance < step:
        return f"<{step:.{places}f}%"
    if 100 * chance > 100 - step:
        return f">{100 - step:.{places}f}%"
    return f"{chance:.{places}%}"


def bar(share: float, width: int = _BAR_WIDTH) -> str:
    """A bar that fills `share` of `width` characters."""
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        return "#" * round(share * width)
    whole, eighths = divmod(round(share * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def _likely_span(distribution: Distribution) -> list[int]:
    return [distribution.quantile(level) for level in (_HISTOGRAM_TAIL, 1 - _HISTOGRAM_TAIL)]


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is at least `least`."""
    steps: Iterator[int] = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def bin_width(distributions: Iterable[Distribution], most: int) -> int:
    """A round width that shows all the distributions in about `most` rows together."""
    return round_step(sum(high - low + 1 for low, high in map(_likely_span, distributions)) / most)


def bins(
    distribution: Distribution, most: int = 16, width: int | None = None
) -> list[tuple[str, float]]:
    """Group values into labelled ranges. The end ones take in the thin tails."""
    low, high = _likely_span(distribution)
    least, greatest = distribution.support()
    width = width or bin_width([distribution], most)
    starts = list(range(low - low % width, high + 1, width))
    places = np.clip((distribution.values - starts[0]) // width, 0, len(starts) - 1)
    chances = np.bincount(places, distribution.chances, len(starts)) / distribution.chances.sum()

    def label(start: int) -> str:
        first, last = max(start, least), min(start + width - 1, greatest)
        if len(starts) > 1 and start == starts[0] and least < first:
            return f"up to {last:,}"
        if start == starts[-1] and last < greatest:
            return f"{first:,} or more"
        return f"{first:,}" if first == last else f"{first:,} to {last:,}"

    return [(label(start), float(chance)) for start, chance in zip(starts, chances, strict=True)]


def bar_chart(
    rows: list[Bar], *, certain_possible: bool = True, beside: list[Bar] | None = None
) -> Table:
    """Bars scaled to the largest chance, and lined up with those of any chart `beside` it."""
    from rich.table import Table
    from rich.text import Text

    table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="crop")
    tallest = max(chance for _, chance, _ in beside or rows) or 1.0
    widest = max(len(label) for label, _, _ in beside or rows)
    for label, chance, colour in rows:
        shown = percent(chance, certain_possible=certain_possible)
        table.add_row(
            label.rjust(widest), shown.rjust(len("12.34%")), Text(bar(chance / tallest), colour)
        )
    return table


def histogram(distribution: Distribution, colour: str = "cyan", most: int = 16) -> Table:
    """A bar chart of a distribution in about `most` rows."""
    return bar_chart([(label, chance, colour) for label, chance in bins(distribution, most)])


def facts(rows: list[tuple[str, str]]) -> Table:
    """Names, with their values lined up beside them."""
    from rich.table import Table

    table = Table.grid(padding=(0, 2, 0, 0))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def columns(headings: list[str], rows: list[list[str]], *, left: int = 0, bars: str = "") -> Table:
    """Figures under headings. The first `left` columns are text; `bars` colours a last of bars."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for place, heading in enumerate(headings):
        if bars and place == len(headings) - 1:
            table.add_column(heading, style=bars, overflow="crop")
        else:
            table.add_column(heading, justify="left" if place < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


@contextmanager
def progress(description: str) -> Iterator[Callable[[float], None]]:
    """Give a function that takes the share done. A bar shows on standard error, if a terminal."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bars:
        task = bars.add_task(description, total=1.0)
        yield lambda share: bars.update(task, completed=share)
