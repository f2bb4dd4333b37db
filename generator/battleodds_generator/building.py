"""Building tables and putting them in place."""

import os
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import battleodds
from battleodds import InputError, TableError
from battleodds.internal.checks import flag, refusal, whole_number
from battleodds.internal.files import remove_abandoned
from battleodds.internal.progress import Progress
from battleodds.internal.risk.locate import as_path, file_name, user_folder
from battleodds.internal.risk.modifiers import standard_rule_sets
from battleodds.internal.risk.table import open_table
from battleodds.internal.tablefile import FORMAT_VERSION
from battleodds.risk import Rules

from .cluster import ClusterLost
from .compute.accuracy import WORST_ALLOWED_ERROR, error_bound
from .compute.arrays import DEFAULT_DEPTH, MOST_DEPTH, compute, no_depth_suffices
from .compute.dice import refuse_uncountable
from .parallel import Workers
from .store.checksums import checksum, known_checksums
from .store.image import table_image, write_table, writing

MOST_RULE_SETS = 2000
_MOST_BYTES_IN_MEMORY = 100_000_000


@dataclass(frozen=True)
class Built:
    """One table that `build` was asked for. `skipped` means that it was already up to date.

    >>> from battleodds import risk
    >>> from battleodds_generator import build
    >>> [built] = build("tables", risk.Rules(1, 1), depth=100)
    >>> built.path.name, built.skipped
    ('risk-1d6-1d6-defender.h5', False)
    """

    path: Path
    rules: Rules
    skipped: bool

    def __fspath__(self) -> str:
        return str(self.path)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {"path": str(self.path), "rules": self.rules.to_dict(), "skipped": self.skipped}


class _Made(NamedTuple):
    rules: Rules
    size: int
    error_bound: float
    sufficient_depth: int | None


def build(
    out: str | os.PathLike[str] | None = None,
    rules: Rules | Iterable[Rules] | None = None,
    depth: int = DEFAULT_DEPTH,
    jobs: int | None = None,
    *,
    force: bool = False,
    progress: Progress | None = None,
    scheduler: str | None = None,
) -> list[Built]:
    """Write a table for each of `rules` (the standard twelve by default) into the folder `out`.

    `depth` is the number of full-dice rolls stored. If any table would be inaccurate, none is
    written. Tables that are up to date are skipped, unless `force`. The work is done by `jobs`
    processes, or by the Dask cluster whose `scheduler` has that address.

    >>> from battleodds import risk
    >>> from battleodds_generator import build
    >>> rules = risk.Rules(defend_faces=[8, 6])
    >>> [table.path.name for table in build("mine", rules, depth=100)]
    ['risk-3d6-2d8_6-defender.h5']
    >>> round(risk.load(rules, tables="mine").win_chance(12, 8), 3)
    0.644
    """
    folder = user_folder() if out is None else as_path("out", out)
    paths = {each: folder / file_name(each) for each in _rule_sets(rules)}
    depth = whole_number("depth", depth, 1, MOST_DEPTH)
    workers, force = Workers.chosen(jobs, scheduler), flag("force", force)
    remove_abandoned(folder)
    wanted = [each for each, path in paths.items() if force or not _is_up_to_date(path, depth)]

    # Until all are known to be accurate they wait in a file with no name, which leaves no litter.
    with tempfile.SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY) as waiting:
        made, loss = [], None
        tasks = [(each, depth) for each in wanted]
        try:
            for table, image in workers.run(_make, tasks, len(tasks), progress):
                made.append(table)
                with writing(Path(tempfile.gettempdir())):
                    waiting.write(image)
        except ClusterLost as error:
            loss = error
        _refuse_inaccurate(made, depth)
        waiting.seek(0)
        for table in made:
            write_table(paths[table.rules], waiting.read(table.size))
    if loss:
        kept = f"{len(made)} of {len(wanted)} tables were finished, and are kept"
        raise InputError(f"{loss}. {kept}: build again for the rest", "scheduler") from loss
    return [Built(path, each, each not in wanted) for each, path in paths.items()]


def _rule_sets(rules: object) -> list[Rules]:
    if rules is None:
        return standard_rule_sets()
    listed: list[Any] = list(rules) if isinstance(rules, Iterable) else [rules]
    if not listed or not all(isinstance(each, Rules) for each in listed):
        raise refusal("rules", rules, "a risk.Rules, or a list of them")
    if (count := len(set(listed))) > MOST_RULE_SETS:
        raise refusal("rules", count, f"at most {MOST_RULE_SETS:,} rule sets in one call")
    for each in listed:
        refuse_uncountable(each)
    return listed


def _is_up_to_date(path: Path, depth: int) -> bool:
    try:
        table = open_table(path)
    except TableError:
        return False
    found = checksum(table.file.arrays)
    return (
        table.arrays.depth == depth
        and table.file.format_version == FORMAT_VERSION
        and table.file.attributes["generator_version"] == battleodds.__version__
        and table.file.attributes["checksum"] == found
        and all(found in allowed for allowed in known_checksums(table))
    )


def _make(rules: Rules, depth: int) -> tuple[_Made, bytes]:
    computed = compute(rules, depth)
    image = table_image(rules, computed)
    bound = error_bound(computed.extrapolation_error)
    return _Made(rules, len(image), bound, computed.sufficient_depth), image


def _refuse_inaccurate(made: list[_Made], depth: int) -> None:
    inaccurate = [table for table in made if table.sufficient_depth != depth]
    if not inaccurate:
        return
    worst = max(inaccurate, key=lambda table: table.sufficient_depth or MOST_DEPTH + 1)
    if not worst.sufficient_depth:
        raise InputError(f"{no_depth_suffices(worst.rules)}. Nothing was written", "rules")
    raise InputError(
        f"a depth of {depth} is too shallow for {worst.rules}: past the table a chance could be "
        f"off by {min(1.0, worst.error_bound):.1e}, and the limit is {WORST_ALLOWED_ERROR:g}. "
        f"Nothing was written. Use a depth of at least {worst.sufficient_depth} "
        f"(--depth {worst.sufficient_depth})",
        "depth",
    )
