"""Where a command's answer goes: to the terminal, as JSON, or into a picture."""

import functools
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from battleodds.internal.progress import Progress
from battleodds_frontend.report import Report

from .failure import Failure
from .options import Callback, stacked


@dataclass(frozen=True)
class Output:
    as_json: bool
    full: bool
    plot: Path | None

    def show(self, report: Callable[[bool], Report], data: Callable[[], object]) -> None:
        """`report` is told whether it is wanted in full. Only what is asked for is made."""
        self.draw(report)
        if self.as_json:
            print(json.dumps(data(), allow_nan=False))
        else:
            from . import terminal

            terminal.show(report(self.full), self.full)

    def draw(self, report: Callable[[bool], Report]) -> None:
        if self.plot:
            from . import pictures

            pictures.draw(report(True), self.plot)


def output_options(*, full: bool = False, plot: bool = False) -> Callable[[Callback], Callback]:
    """Add --json, and perhaps --full and --plot, and pass the command an `out`."""
    json_help, plot_help = "Print JSON, in full precision.", "Also draw a picture, as PNG or SVG."
    options = [
        *[click.option("--full", is_flag=True, help="Print every detail, however long.")] * full,
        click.option("--json", "as_json", is_flag=True, help=json_help),
        *[click.option("--plot", metavar="FILE", callback=_picture_file, help=plot_help)] * plot,
    ]

    def add(command: Callback) -> Callback:
        @functools.wraps(command)
        def with_out(as_json: bool, full: bool = False, plot: Any = None, **others: Any) -> None:
            command(out=Output(as_json, full, plot), **others)

        return stacked(*options)(with_out)

    return add


def _picture_file(ctx: click.Context, param: click.Parameter, name: str | None) -> Path | None:
    """Refuse a picture that cannot be drawn before any long calculation starts."""
    if name is None:
        return None
    if Path(name).suffix.lower() not in (".png", ".svg"):
        raise Failure(f"--plot needs a file name that ends in .png or .svg, not {name!r}", 2)
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise Failure(
            "--plot needs matplotlib, which the plot extra brings: "
            'run pip install ".[plot]" in the project, or pip install matplotlib',
            2,
        ) from None
    return Path(name)


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """Give a function that takes the share done. A bar shows on standard error, if a terminal."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress as Bars

    with Bars(console=Console(stderr=True), transient=True) as bars:
        task = bars.add_task(description, total=1.0)
        yield lambda share: bars.update(task, completed=share)
