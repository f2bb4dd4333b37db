"""What the table commands share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from battleodds.internal.progress import Progress
from battleodds_generator.parallel import owning_the_pool

from ..output import progress_bar

PATH = click.Path(path_type=Path, readable=False)

jobs_option = click.option(
    "--jobs", type=int, metavar="N", help="Processes to use.  [default: one a core]"
)
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Use this Dask cluster instead, as in tcp://host:8786. Needs the cluster extra.",
)


@contextmanager
def working(description: str) -> Iterator[Progress]:
    logging.disable(logging.ERROR)  # Dask logs a trace for what we report in a line
    try:
        with owning_the_pool(), progress_bar(description) as progress:
            yield progress
    finally:
        logging.disable(logging.NOTSET)
