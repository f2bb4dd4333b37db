"""Pieces of terminal output that every command shares."""

from __future__ import annotations

import json
import math
import sys
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from rich.console import Console
    from rich.table import Table

    from battleodds import Distribution

_BAR_WIDTH = 36
_HISTOGRAM_TAIL = 0.001
_PIPED_WIDTH = 400


def console() -> Console:
    """Standard output. Strings are printed as they are, never read as markup; style with `Text`."""
    from rich.console import Console

    width = None if sys.stdout.isatty() else _PIPED_WIDTH
    return Console(markup=False, emoji=False, highlight=False, width=width)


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


def bins(distribution: Distribution, most: int = 16) -> list[tuple[str, float]]:
    """Group values into labelled ranges of a round width. The end ones take in the thin tails."""
    low, high = distribution.quantile([_HISTOGRAM_TAIL, 1 - _HISTOGRAM_TAIL]).tolist()
    least, greatest = distribution.support()
    needed = math.ceil((high - low + 1) / most)
    width = min(w for e in range(19) for w in (10**e, 2 * 10**e, 5 * 10**e) if w >= needed)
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


def bar_chart(rows: list[tuple[str, float, str]], *, certain_possible: bool = True) -> Table:
    """A row for each (label, chance, colour), with bars scaled to the largest chance."""
    from rich.table import Table
    from rich.text import Text

    table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="crop")
    tallest = max(chance for _, chance, _ in rows) or 1.0
    for label, chance, colour in rows:
        shown = percent(chance, certain_possible=certain_possible)
        table.add_row(label, shown, Text(bar(chance / tallest), colour))
    return table


def histogram(distribution: Distribution, colour: str = "cyan", most: int = 16) -> Table:
    """A bar chart of a distribution in about `most` rows."""
    return bar_chart([(label, chance, colour) for label, chance in bins(distribution, most)])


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
