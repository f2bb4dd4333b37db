"""Building tables and putting them in place."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import battleodds
from battleodds import InputError, TableError
from battleodds.internal.checks import flag, refusal, whole_number
from battleodds.internal.files import remove_abandoned, whole_file
from battleodds.internal.progress import Progress
from battleodds.internal.risk.datasets import DATASETS
from battleodds.internal.risk.locate import as_path, file_name, user_folder
from battleodds.internal.risk.modifiers import standard_rule_sets
from battleodds.internal.risk.table import open_table
from battleodds.internal.tablefile import FORMAT_VERSION
from battleodds.risk import Rules

from .compute.arrays import DEFAULT_DEPTH, MOST_DEPTH, WORST_ALLOWED_ERROR, compute, error_bound
from .compute.fixed_point import CUTOFF
from .parallel import job_count, run_all
from .store.checksums import checksum, known_checksums
from .store.writer import file_image

MOST_RULE_SETS = 64


@dataclass(frozen=True)
class Built:
    """One table that `build` was asked for. `skipped` means that it was already up to date."""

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
    image: bytes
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
) -> list[Built]:
    """Write a table for each of `rules` (the standard twelve by default) into the folder `out`.

    `depth` is the number of full-dice rolls stored. If any table would be inaccurate, none is
    written. Tables that are up to date are skipped, unless `force`.
    """
    folder = user_folder() if out is None else as_path("out", out)
    paths = {each: folder / file_name(each) for each in _rule_sets(rules)}
    depth = whole_number("depth", depth, 1, MOST_DEPTH)
    jobs, force = job_count(jobs), flag("force", force)
    remove_abandoned(folder)
    wanted = [each for each, path in paths.items() if force or not _is_up_to_date(path, depth)]

    made = run_all(_make, [(each, depth) for each in wanted], jobs, progress)
    _refuse_inaccurate(made, depth)
    for table in made:
        _write(paths[table.rules], table.image)
    return [Built(path, each, each not in wanted) for each, path in paths.items()]


def _rule_sets(rules: object) -> list[Rules]:
    if rules is None:
        return standard_rule_sets()
    listed: list[Any] = list(rules) if isinstance(rules, Iterable) else [rules]
    if not listed or not all(isinstance(each, Rules) for each in listed):
        raise refusal("rules", rules, "a risk.Rules, or a list of them")
    if len(set(listed)) > MOST_RULE_SETS:
        raise refusal("rules", rules, f"at most {MOST_RULE_SETS} rule sets in one call")
    return listed


def _is_up_to_date(path: Path, depth: int) -> bool:
    try:
        table = open_table(path)
    except TableError:
        return False
    return (
        table.arrays.depth == depth
        and table.file.format_version == FORMAT_VERSION
        and table.file.attributes["generator_version"] == battleodds.__version__
        and known_checksums(table) | {table.file.attributes["checksum"]}
        == {checksum(table.file.arrays)}
    )


def _make(rules: Rules, depth: int) -> _Made:
    computed = compute(rules, depth)
    arrays = vars(computed.arrays)
    attributes = {
        **rules.to_dict(),
        "depth": depth,
        "cutoff": CUTOFF,
        "extrapolation_error": computed.extrapolation_error,
        "format_version": FORMAT_VERSION,
        "generator_version": battleodds.__version__,
        "checksum": checksum(arrays),
    }
    image = file_image(arrays, attributes, {name: str(DATASETS[name]) for name in arrays})
    return _Made(rules, image, error_bound(computed.extrapolation_error), computed.sufficient_depth)


def _refuse_inaccurate(made: list[_Made], depth: int) -> None:
    inaccurate = [table for table in made if table.sufficient_depth != depth]
    if not inaccurate:
        return
    worst = max(inaccurate, key=lambda table: table.sufficient_depth or MOST_DEPTH + 1)
    if worst.sufficient_depth:
        cure = (
            f"Use a depth of at least {worst.sufficient_depth} (--depth {worst.sufficient_depth})"
        )
    else:
        cure = (
            f"The rules are too lopsided for any depth up to {MOST_DEPTH:,}: "
            "give the two sides more similar dice and faces"
        )
    raise InputError(
        f"a depth of {depth} is too shallow for {worst.rules}: past the table a chance could be "
        f"off by {min(1.0, worst.error_bound):.1e}, and the limit is {WORST_ALLOWED_ERROR:g}. "
        f"Nothing was written. {cure}",
        "depth" if worst.sufficient_depth else "rules",
    )


def _write(path: Path, image: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as file:
            file.write(image)
    except OSError as error:
        raise TableError(
            f"cannot write {path}: {error.strerror}. Any table that was there is unchanged"
        ) from error
