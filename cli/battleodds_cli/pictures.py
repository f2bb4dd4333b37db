"""Drawing a report as a picture: its odds, and a panel for each chart. Import this only for one."""

import math
import textwrap
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator, PercentFormatter

from battleodds_frontend.report import Figure, Grid, Histogram, Odds, Report, Table

from .canvas import COLOURS, INK, figure

_PANEL = 5, 3.4  # inches
_MOST_BARS = 60
_MOST_LABELS = 16


def draw(report: Report, path: Path) -> None:
    odds = [part for part in report.headline if isinstance(part, Odds)]
    charts = [
        (title, part)
        for title, parts in [("", report.headline), *((s.title, s.parts) for s in report.sections)]
        for part in parts
        if isinstance(part, Histogram | Grid) or (isinstance(part, Table) and part.chart)
    ]
    rows, columns = math.ceil(len(charts) / 2), min(len(charts), 2)
    heights = [0.25] * len(odds) + [_PANEL[1] if odds else 1.4 * _PANEL[1]] * rows
    with figure(path, max(8, _PANEL[0] * columns), 1 + sum(heights) + len(odds) / 2) as drawing:
        drawing.suptitle(textwrap.fill(report.title, 80, max_lines=3), x=0.012, ha="left")
        given = ". ".join(f"{label}: {text}" for label, text in report.given.items())
        small = textwrap.fill(given, 150 if columns > 1 else 120, max_lines=4)
        drawing.supxlabel(small, x=0.012, ha="left", color=COLOURS["neutral"], fontsize=8.5)
        places = drawing.add_gridspec(len(heights), max(columns, 1), height_ratios=heights)
        for row, each in enumerate(odds):
            _odds(drawing.add_subplot(places[row, :]), each.figures)
        scales: dict[str, Axes] = {}  # histograms of the same thing are drawn to the same scale
        for place, (title, chart) in enumerate(charts):
            like = scales.get(chart.axis) if isinstance(chart, Histogram) else None
            row, column = divmod(place + len(charts) % 2, 2)  # an odd one out has the first row
            where = places[len(odds) + row, slice(None) if len(charts) % 2 > place else column]
            axes = drawing.add_subplot(where, title=title, sharex=like, sharey=like)
            match chart:
                case Histogram():
                    scales[chart.axis] = axes
                    _histogram(axes, chart)
                case Grid():
                    _grid(axes, chart)
                case Table():
                    (_bars if chart.chart == "bars" else _by_row)(axes, chart)


def _odds(axes: Axes, shares: Sequence[Figure]) -> None:
    left = 0.0
    for share in shares:
        label = f"{share.label} {share.text}"
        axes.barh(0, share.value, left=left, color=COLOURS[share.colour], label=label)
        left += share.value
    axes.set_xlim(0, 1)
    axes.set_axis_off()
    columns = 2 if len(shares) == 4 else 3
    axes.legend(
        loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, borderaxespad=0, fontsize=11
    )


def _histogram(axes: Axes, histogram: Histogram) -> None:
    bars, mean = histogram.bars(_MOST_BARS), histogram.distribution.mean()
    widths = [bar.last - bar.first + 1 for bar in bars]
    axes.bar(
        [(bar.first + bar.last) / 2 for bar in bars],
        [bar.figure.value for bar in bars],
        0.85 * np.array(widths),
        color=[COLOURS[bar.figure.colour] for bar in bars],
    )
    steps = f", in steps of {max(widths):,}" if max(widths) > 1 else ""
    axes.set_xlabel(textwrap.fill(histogram.axis + steps, 60))
    digits = len(f"{max(-bars[0].first, bars[-1].last):,}")
    ticks = MaxNLocator(36 // (digits + 2), integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
    axes.xaxis.set_major_locator(ticks)
    axes.xaxis.set_major_formatter(lambda x, _: f"{abs(x) if histogram.sides else x:z,.0f}")
    if not histogram.sides:
        axes.axvline(mean, color=INK, linestyle="--", linewidth=1, label=f"mean {mean:z,.2f}")
        axes.legend()
    _chance_axis(axes)


def _bars(axes: Axes, table: Table) -> None:
    figures = [last for *_, last in table.rows if isinstance(last, Figure)]
    places, values = range(1, len(figures) + 1), [each.value for each in figures]
    colours = [COLOURS[each.colour] for each in figures]
    if len(figures) > _MOST_LABELS:
        axes.bar(places, values, color=colours)
        axes.set_xlabel(table.headings[0])
        _chance_axis(axes)
        return
    drawn = axes.barh(places, values, 0.6, color=colours)
    axes.bar_label(drawn, [each.text for each in figures], padding=4)
    words = (": ".join(cell for cell in row if isinstance(cell, str)) for row in table.rows)
    axes.set_yticks(places, [textwrap.fill(each, 20) for each in words])
    axes.set(xticks=[], xlim=(0, 1.25 * max(*values, 0.01)), ylim=(len(figures) + 0.6, 0.4))
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(length=0)


def _by_row(axes: Axes, table: Table) -> None:
    """The first column is numbered along the bottom, and the others are stacks or lines."""
    numbers, *columns = zip(*table.rows, strict=True)
    places, below = [int(str(number)) for number in numbers], np.zeros(len(numbers))
    for label, column in zip(table.headings[1:], columns, strict=True):
        figures = [cell for cell in column if isinstance(cell, Figure)]
        values, colour = [each.value for each in figures], COLOURS[figures[0].colour]
        if table.chart == "stacks":
            axes.bar(places, values, bottom=below, color=colour, label=label)
            below += values
        elif figures[0].colour != "neutral":
            axes.plot(places, values, "o-", color=colour, label=label)
    if table.chart == "stacks":
        _chance_axis(axes)
    axes.set(xlabel=table.headings[0], ylim=(0, 1 if table.chart == "stacks" else None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=3, fontsize="small")


def _grid(axes: Axes, grid: Grid) -> None:
    shades = [COLOURS["defender"], "#f4f4f2", COLOURS["attacker"]]
    left, right, bottom, top = (
        edge
        for counts in (grid.defenders, grid.attackers)
        for edge in (counts[0] - counts.step / 2, counts[-1] + counts.step / 2)
    )
    image = axes.imshow(
        grid.chances, LinearSegmentedColormap.from_list("win", shades), vmin=0, vmax=1,
        origin="lower", aspect="auto", extent=(left, right, bottom, top),
    )  # fmt: skip
    levels = [each for each in (0.05, 0.5, 0.95) if grid.chances.min() < each < grid.chances.max()]
    if levels and min(grid.chances.shape) >= 20:
        where = grid.defenders, grid.attackers
        lines = axes.contour(*where, grid.chances, levels, colors=INK, linewidths=0.7)
        axes.clabel(lines, fmt=lambda level: f"{level:.0%}", fontsize=9)
    axes.set(xlabel="Defenders", ylabel="Attackers")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axis.set_major_formatter("{x:,.0f}")
    axes.figure.colorbar(image, format=PercentFormatter(1))


def _chance_axis(axes: Axes) -> None:
    axes.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda chance, _: f"{100 * chance:g}%")
    axes.grid(axis="y")
