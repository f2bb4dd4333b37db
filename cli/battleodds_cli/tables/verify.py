"""`battleodds tables verify`."""

import sys
from pathlib import Path

import click

import battleodds_generator
from battleodds_generator import VerifyReport

from .. import display
from ..failure import printable
from ..options import json_option
from .options import PATH, jobs_option, scheduler_option, working


@click.command()
@click.argument("path", type=PATH, required=False)
@click.option("--full", is_flag=True, help="Check a million battles a table; takes minutes.")
@jobs_option
@scheduler_option
@json_option
def verify(
    path: Path | None, full: bool, jobs: int | None, scheduler: str | None, as_json: bool
) -> None:
    """Check that tables are whole, and agree with direct recursion.

    PATH is a table or a folder; by default, all tables in use. Exits with 1 if a check fails.

    \b
    Examples:
      battleodds tables verify
      battleodds tables verify tables --full
    """
    with working("Verifying tables") as progress:
        report = battleodds_generator.verify(
            path, full, jobs=jobs, progress=progress, scheduler=scheduler
        )
    if as_json:
        display.print_json(report.to_dict())
    else:
        _print_report(report)
    sys.exit(0 if report.ok else 1)


def _print_report(report: VerifyReport) -> None:
    console, tables = display.console(), report.tables
    rows = [
        [
            printable(table.path.name),
            "ok" if table.ok else "FAILED",
            f"{table.worst_error:.1e}" if table.worst_battle else "",
            "{:,} v {:,}".format(*table.worst_battle) if table.worst_battle else "",
            f"{table.worst_balanced_error:.1e}" if table.worst_balanced_battle else "",
            f"{table.worst_mean_error:.1e}" if table.worst_battle else "",
        ]
        for table in tables
    ]
    headings = ["Table", "Result", "Worst error", "in battle", "Balanced", "Means"]
    console.print(display.table("<<>>>>", rows, headings, indented=False), "", sep="\n")
    totals = {
        "Listed checksums compared": sum(table.checksum_listed for table in tables),
        "Win chances checked": sum(table.win_chances for table in tables),
        "Distributions checked": sum(table.distributions for table in tables),
        "On the wrong side of the 5% cutoff": sum(table.wrong_side_of_cutoff for table in tables),
        "Wrong ranges of balanced outcomes": sum(table.wrong_ranges for table in tables),
    }
    console.print(display.facts([(name, f"{total:,}") for name, total in totals.items()]))
    for table in tables:
        for problem in table.problems:
            named = problem if str(table.path) in problem else f"{table.path}: {problem}"
            console.print(printable(f"\n{named}"), style="red", soft_wrap=True)
    console.print(f"\n{sum(table.ok for table in tables)} of {len(tables)} passed.", style="bold")
