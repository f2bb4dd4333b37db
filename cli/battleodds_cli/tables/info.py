"""`battleodds tables info`."""

from pathlib import Path
from typing import Any

import click

from battleodds import TableError
from battleodds.risk import Rules
from battleodds_generator.store.inventory import all_tables, describe, places

from .. import display
from ..failure import printable
from ..options import json_option
from .options import PATH


@click.command()
@click.argument("path", type=PATH, required=False)
@json_option
def info(path: Path | None, as_json: bool) -> None:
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
    if as_json:
        display.print_json({"tables": tables})
    else:
        _print_tables(tables)
    if faults:
        raise TableError("\n".join(faults))


def _print_tables(tables: list[dict[str, Any]]) -> None:
    console = display.console()
    for place, table in enumerate(tables):
        facts = {
            "Rules": str(Rules(**table["rules"])),
            "Depth": f"{table['depth']:,} rolls",
            "Cutoff": f"{table['cutoff']:g}",
            "Format version": f"{table['format_version']}",
            "Built by": printable(f"battleodds {table['generator_version']}"),
            "Size": f"{table['size']:,} bytes",
            "Checksum": printable(table["checksum"]),
            "Error bound": f"{table['error_bound']:.1e}",
        }
        console.print("\n" * (place > 0) + printable(table["path"]), style="bold", soft_wrap=True)
        console.print(display.facts([(f"  {name}", value) for name, value in facts.items()]))
