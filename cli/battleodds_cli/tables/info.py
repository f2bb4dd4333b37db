"""`battleodds tables info`."""

from pathlib import Path
from typing import Any

import click

from battleodds import TableError
from battleodds.risk import Rules
from battleodds_frontend.report import Report, Section, Table
from battleodds_frontend.wording import counted
from battleodds_generator.store.inventory import all_tables, describe, places

from ..output import Output, output_options
from .options import PATH


@click.command()
@click.argument("path", type=PATH, required=False)
@output_options()
def info(out: Output, path: Path | None) -> None:
    """Describe a table, a folder of them, or all that are in use.

    \b
    Examples:
      battleodds tables info
      battleodds tables info tables/risk-3d6-2d6-defender.h5 --json
    """
    tables, faults = [], []
    for file in all_tables(places(path)):
        try:
            tables.append(describe(file))
        except TableError as fault:
            faults.append(str(fault))
    out.show(
        lambda full: Report(counted(len(tables), "table"), [], list(map(_section, tables))),
        lambda: {"tables": tables},
    )
    if faults:
        raise TableError("\n".join(faults))


def _section(table: dict[str, Any]) -> Section:
    facts = {
        "Rules": str(Rules(**table["rules"])),
        "Depth": f"{table['depth']:,} rolls",
        "Cutoff": f"{table['cutoff']:g}",
        "Format version": f"{table['format_version']}",
        "Built by": f"battleodds {table['generator_version']}",
        "Size": f"{table['size']:,} bytes",
        "Checksum": table["checksum"],
        "Error bound": f"{table['error_bound']:.1e}",
    }
    return Section(table["path"], [Table("<<", (), list(facts.items()))])
