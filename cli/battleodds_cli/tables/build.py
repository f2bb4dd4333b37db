"""`battleodds tables build`."""

from pathlib import Path
from typing import BinaryIO

import click

import battleodds_generator
from battleodds import InputError
from battleodds.internal.risk.modifiers import Modifiers
from battleodds.risk import Rules
from battleodds_frontend.report import Report, Table
from battleodds_generator.compute.arrays import DEFAULT_DEPTH

from ..options import COUNT, Command
from ..output import Output, output_options
from ..rule_options import rule_options
from .options import PATH, jobs_option, scheduler_option, working
from .rule_sets import read_rule_sets


@click.command(cls=Command)
@click.option(
    "--out", "folder", type=PATH, metavar="DIR", help="Where to write.  [default: your folder]"
)
@click.option(
    "--depth", type=COUNT, default=DEFAULT_DEPTH, metavar="K", show_default=True,
    help="Full-dice rolls to store, up to 5,000.",
)  # fmt: skip
@click.option("--force", is_flag=True, help="Also rebuild tables that are up to date.")
@click.option(
    "--rule-sets", type=click.File("rb"), metavar="FILE",
    help="Build many: each line has the rule options of one. - is standard input.",
)  # fmt: skip
@jobs_option
@scheduler_option
@rule_options
@output_options()
def build(
    out: Output,
    folder: Path | None,
    depth: int,
    force: bool,
    rule_sets: BinaryIO | None,
    jobs: int | None,
    scheduler: str | None,
    rules: Rules | None,
    modifiers: Modifiers,
) -> None:
    """Build the twelve standard tables, or those for the rules given.

    Your folder is $BATTLEODDS_TABLES, or else the platform's data folder. The Risk commands look
    there by themselves.

    \b
    Examples:
      battleodds tables build --out tables --depth 300
      battleodds tables build --defend-dice 3 --defend-faces 8
      battleodds tables build --rule-sets sweep.txt --scheduler tcp://10.0.0.5:8786
    """
    is_custom = rules is not None or modifiers != Modifiers()
    if is_custom and rule_sets:
        raise InputError("with --rule-sets, all rule options go on the file's lines", "rule_sets")
    chosen = [modifiers.applied_to(rules or Rules())] if is_custom else None
    chosen = read_rule_sets(rule_sets) if rule_sets else chosen
    with working("Building tables") as progress:
        built = battleodds_generator.build(
            folder, chosen, depth, jobs, force=force, progress=progress, scheduler=scheduler
        )
    rows = [
        [
            table.path.name,
            "up to date" if table.skipped else "built",
            f"{table.path.stat().st_size / 1e6:.2f} MB",
        ]
        for table in built
    ]
    listing = Table("<<>", ["Table", "State", "Size"], rows)
    out.show(
        lambda full: Report(f"In {built[0].path.parent}", [listing]),
        lambda: {"tables": [table.to_dict() for table in built]},
    )
