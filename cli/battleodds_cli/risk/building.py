"""Building a table in the middle of a command that lacks it."""

import os
from dataclasses import dataclass

import click

from battleodds import MissingTableError, TableError
from battleodds.internal.risk.locate import file_name, user_folder
from battleodds.internal.risk.sources import Folders
from battleodds.internal.risk.table import Table, open_table
from battleodds.risk import Rules

from ..failure import printable
from ..output import progress_bar


@dataclass(frozen=True)
class FoldersOrBuild(Folders):
    """A table source that builds into the user's folder what the reader does not find."""

    def __call__(self, rules: Rules) -> Table:
        try:
            return super().__call__(rules)
        except MissingTableError:
            if self.first and not os.path.isdir(self.first):  # noqa: PTH112  # it never raises
                raise  # a mistyped folder, which may well hold the table
        return _built(rules)


def _built(rules: Rules) -> Table:
    from battleodds_generator.compute.arrays import DEFAULT_DEPTH, compute_accurately
    from battleodds_generator.store.image import table_image, write_table

    path = user_folder() / file_name(rules)
    with progress_bar("Building a table for these rules") as progress:
        image = table_image(rules, compute_accurately(rules, DEFAULT_DEPTH, progress))
    try:
        write_table(path, image)
    except TableError as error:
        reason = getattr(error.__cause__, "strerror", error)
        raise TableError(
            f"the table for {rules} has to be built, but your tables folder, {path.parent}, cannot "
            f"be written: {reason}. Set BATTLEODDS_TABLES to a folder that can"
        ) from error
    click.echo(printable(f"Built the table for {rules}, and kept it as {path}"), err=True)
    return open_table(path)
