"""`battleodds tables diff`."""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

import click

import battleodds_generator
from battleodds_generator.comparison.report import TableDiff

from .. import display
from ..failure import printable
from ..options import json_option
from .options import PATH


@click.command()
@click.argument("a", type=PATH)
@click.argument("b", type=PATH)
@click.option(
    "--tolerance", type=float, default=0.0, metavar="X", help="Allow differences up to this size."
)
@json_option
def diff(a: Path, b: Path, tolerance: float, as_json: bool) -> None:
    """Compare two tables, or two folders of them.

    Exits with 1 if they differ.

    \b
    Examples:
      battleodds tables diff old/ new/
      battleodds tables diff deep.h5 shallow.h5 --tolerance 1e-11
    """
    report = battleodds_generator.diff(a, b, tolerance)
    if as_json:
        display.print_json(report.to_dict())
    else:
        lines = [f"Only in A: {name}" for name in report.only_in_a]
        lines += [f"Only in B: {name}" for name in report.only_in_b]
        lines += [line for table in report.tables for line in _lines(table)]
        beyond = f" beyond {tolerance:g}" if tolerance else ""
        lines.append(f"\nNo difference{beyond}." if report.ok else f"\nA and B differ{beyond}.")
        click.echo(printable("\n".join(lines)))
    sys.exit(0 if report.ok else 1)


def _lines(table: TableDiff) -> Iterator[str]:
    names = dict.fromkeys((table.a.name, table.b.name))
    yield f"{' and '.join(names)}: {'match' if table.ok else 'DIFFERENT'}"
    for name, (in_a, in_b) in table.attributes.items():
        yield f"  attribute {name}: {in_a} in A, {in_b} in B"
    for difference in (*table.datasets, table.answers):
        largest = difference.largest
        size = f"differs by up to {largest:.3g}" if math.isfinite(largest) else "differs"
        where = f" at {difference.where}" if difference.where else ""
        note = f" ({difference.note})" if difference.note else ""
        if largest:
            yield f"  {difference.name}: {size}{where}{note}"
        elif note:
            yield f"  {difference.name}: {difference.note}"
    for note in table.notes:
        yield f"  note: {note}"
