"""What the table commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)

jobs_option = click.option(
    "--jobs", type=int, metavar="N", help="Processes to use.  [default: one a core]"
)
