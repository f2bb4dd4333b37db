"""The look of every picture, and saving it. Import this only when a picture is asked for."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import matplotlib
from matplotlib.figure import Figure

from .failure import printable
from .files import output_file

# Told apart under every common form of colour blindness.
ATTACKER = "#c8502d"
DEFENDER = "#2b6cb0"
NEUTRAL = "#8a8f98"
INK = "#22262b"
COLOURS = {
    "attacker": ATTACKER,
    "faint": "#e8a790",
    "defender": DEFENDER,
    "neutral": NEUTRAL,
    "mixed": "#e0a458",
    "line": "#d5d8de",
}

_STYLE = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.edgecolor": NEUTRAL,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e4e6ea",
    "legend.frameon": False,
    "figure.titleweight": "bold",
    "figure.titlesize": 13,
    "svg.hashsalt": "battleodds",
}


@contextmanager
def figure(path: Path, width: float, height: float) -> Iterator[Figure]:
    """Give a figure of that many inches to draw on, and then write it to `path`."""
    with _noting_missing_letters(path), matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        drawing = Figure(figsize=(width, height), dpi=150, layout="constrained")
        yield drawing
        with output_file(path) as file:
            drawing.savefig(file, format=path.suffix[1:].lower(), metadata={"Date": None})


@contextmanager
def _noting_missing_letters(path: Path) -> Iterator[None]:
    """Turn matplotlib's warning for each letter that its font lacks into one line."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        yield
    found = (re.match(r"Glyph (\d+) ", str(warning.message)) for warning in caught)
    if letters := dict.fromkeys(chr(int(glyph[1])) for glyph in found if glyph):
        note = f"the font has no {' '.join(letters)}, so {path} shows a box for each"
        click.echo(printable(f"Warning: {note}."), err=True)
