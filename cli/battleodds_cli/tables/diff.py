"""`battleodds tables diff`."""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

import click

import battleodds_generator
from battleodds_frontend.report import Report, Section, Text
from battleodds_generator.comparison.report import DiffReport, TableDiff

from ..output import Output, output_options
from .options import PATH

_ROUNDING = 1e-13  # no table promises better


@click.command()
@click.argument("a", type=PATH)
@click.argument("b", type=PATH)
@click.option(
    "--tolerance", type=float, default=0.0, metavar="X", help="Allow differences up to this size."
)
@output_options()
def diff(out: Output, a: Path, b: Path, tolerance: float) -> None:
    """Compare two tables, or two folders of them.

    Exits with 1 if they differ.

    \b
    Examples:
      battleodds tables diff old/ new/
      battleodds tables diff deep.h5 shallow.h5 --tolerance 1e-11
    """
    report = battleodds_generator.diff(a, b, tolerance)
    out.show(lambda full: _report(report), report.to_dict)
    sys.exit(0 if report.ok else 1)


def _report(found: DiffReport) -> Report:
    beyond = f" beyond {found.tolerance:g}" if found.tolerance else ""
    lines = [f"No difference{beyond}." if found.ok else f"The files differ{beyond}."]
    lines += [f"Only in A: {name}" for name in found.only_in_a]
    lines += [f"Only in B: {name}" for name in found.only_in_b]
    sections = [
        Section(f"{names}: {'match' if table.ok else 'DIFFERENT'}", list(map(Text, details)))
        for table in found.tables
        for names in [" and ".join(dict.fromkeys((table.a.name, table.b.name)))]
        if (details := list(_details(table)))
    ]
    if alike := len(found.tables) - len(sections):
        lines.append(f"Identical: {alike:,} of {len(found.tables):,} compared.")
    return Report(_about_answers(found), list(map(Text, lines)), sections)


def _about_answers(found: DiffReport) -> str:
    if not found.tables:
        return "There are no answers to compare: no table is in both."
    worst = max((table.answers for table in found.tables), key=lambda each: each.largest)
    if not math.isfinite(worst.largest):
        return f"The answers could not be compared: {worst.note or 'some are not numbers'}."
    if not worst.largest:
        return "The answers are the same."
    if worst.largest <= max(found.tolerance, _ROUNDING):
        return f"The answers agree, to within {worst.largest:.3g}."
    return f"The answers differ, by up to {worst.largest:.3g} in the {worst.where}."


def _details(table: TableDiff) -> Iterator[str]:
    for name, (in_a, in_b) in table.attributes.items():
        yield f"attribute {name}: {in_a} in A, {in_b} in B"
    for difference in (table.answers, *table.datasets):
        largest = difference.largest
        size = f"differs by up to {largest:.3g}" if math.isfinite(largest) else "differs"
        where = f" at {difference.where}" if difference.where else ""
        note = f" ({difference.note})" if difference.note else ""
        if largest:
            yield f"{difference.name}: {size}{where}{note}"
        elif note:
            yield f"{difference.name}: {difference.note}"
    for note in table.notes:
        yield f"note: {note}"
