"""`battleodds tables verify`."""

import sys
from pathlib import Path

import click

import battleodds_generator
from battleodds_frontend.report import Report, Section, Table, Text
from battleodds_generator import VerifyReport

from ..output import Output, output_options
from .options import PATH, jobs_option, scheduler_option, working


@click.command()
@click.argument("path", type=PATH, required=False)
@click.option("--full", "thorough", is_flag=True, help="A million battles a table; takes minutes.")
@jobs_option
@scheduler_option
@output_options()
def verify(
    out: Output, path: Path | None, thorough: bool, jobs: int | None, scheduler: str | None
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
            path, thorough, jobs=jobs, progress=progress, scheduler=scheduler
        )
    out.show(lambda full: _report(report), report.to_dict)
    sys.exit(0 if report.ok else 1)


def _report(found: VerifyReport) -> Report:
    tables = found.tables
    rows = [
        [
            table.path.name,
            "ok" if table.ok else "FAILED",
            f"{table.worst_error:.1e}" if table.worst_battle else "",
            "{:,} v {:,}".format(*table.worst_battle) if table.worst_battle else "",
            f"{table.worst_balanced_error:.1e}" if table.worst_balanced_battle else "",
            f"{table.worst_mean_error:.1e}" if table.worst_battle else "",
        ]
        for table in tables
    ]
    headings = ["Table", "Result", "Worst error", "in battle", "Balanced", "Means"]
    totals = {
        "Listed checksums compared": sum(table.checksum_listed for table in tables),
        "Win chances checked": sum(table.win_chances for table in tables),
        "Distributions checked": sum(table.distributions for table in tables),
        "On the wrong side of the 5% cutoff": sum(table.wrong_side_of_cutoff for table in tables),
        "Wrong ranges of balanced outcomes": sum(table.wrong_ranges for table in tables),
    }
    problems = [
        Text(problem if str(table.path) in problem else f"{table.path}: {problem}")
        for table in tables
        for problem in table.problems
    ]
    sections = [
        Section("Each table", [Table("<<>>>>", headings, rows)]),
        Section("In all", [Table("<>", (), [(name, f"{n:,}") for name, n in totals.items()])]),
    ]
    return Report(
        f"{sum(table.ok for table in tables)} of {len(tables)} passed.", problems, sections
    )
