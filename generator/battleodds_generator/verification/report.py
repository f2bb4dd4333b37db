"""Proving that tables are whole and right."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from battleodds import InputError, TableError
from battleodds.internal.checks import flag
from battleodds.internal.progress import Progress
from battleodds.internal.risk.table import StoredTable, as_table, open_table
from battleodds.internal.tablefile import parse_table_file
from battleodds.risk import Rules

from ..cluster import ClusterLost
from ..compute.accuracy import WORST_ALLOWED_ERROR, WORST_ALLOWED_MEAN_ERROR, error_bound
from ..compute.dice import refuse_uncountable
from ..parallel import Workers
from ..store import hdf5
from ..store.checksums import LIST_NAME, checksum, known_checksums, listed
from ..store.inventory import all_tables, places
from .answers import FULL, QUICK, Audit
from .invariants import broken_invariants
from .reference import Reference

# Cutting a tenth from each end and raising to powers magnifies the fair chances' errors.
_BALANCED_ALLOWANCE = 10


@dataclass(frozen=True)
class TableCheck:
    """What was found in one table. docs/tables.md explains the fields."""

    path: Path
    problems: tuple[str, ...]
    rules: Rules | None = None
    checksum_listed: bool = False
    win_chances: int = 0
    distributions: int = 0
    worst_error: float = 0.0
    worst_battle: tuple[int, int] | None = None
    worst_balanced_error: float = 0.0
    worst_balanced_battle: tuple[int, int] | None = None
    wrong_side_of_cutoff: int = 0
    wrong_ranges: int = 0
    worst_mean_error: float = 0.0

    @property
    def ok(self) -> bool:
        return not self.problems

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        data = {**vars(self), "path": str(self.path), "ok": self.ok}
        data["rules"] = self.rules and self.rules.to_dict()
        return {key: list(value) if type(value) is tuple else value for key, value in data.items()}


@dataclass(frozen=True)
class VerifyReport:
    """`ok`, and true in an `if` or `assert`, when no table has a problem.

    >>> from battleodds import risk
    >>> from battleodds_generator import build, verify
    >>> [built] = build("mine", risk.Rules(1, 1), depth=100)
    >>> report = verify(built)
    >>> bool(report), report.tables[0].worst_error < 1e-13
    (True, True)
    """

    tables: tuple[TableCheck, ...]
    full: bool

    @property
    def ok(self) -> bool:
        return all(table.ok for table in self.tables)

    def __bool__(self) -> bool:
        return self.ok

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {"ok": self.ok, "full": self.full, "tables": [t.to_dict() for t in self.tables]}


def verify(
    path: str | os.PathLike[str] | None = None,
    full: bool = False,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    scheduler: str | None = None,
) -> VerifyReport:
    """Check a table, a folder of them, or by default all that the reader would use.

    A damaged table is a problem in the report, not an exception. The work is done by `jobs`
    processes, or by the Dask cluster whose `scheduler` has that address.

    >>> from battleodds import risk
    >>> from battleodds_generator import build, verify
    >>> _ = build("mine", risk.Rules(1, 1), depth=100)
    >>> report = verify("mine")
    >>> report.ok, report.tables[0].problems
    (True, ())
    """
    searched, full = places(path), flag("full", full)
    workers, tables = Workers.chosen(jobs, scheduler), all_tables(searched)
    tasks = ((*_check_file(table), full) for table in tables)
    checks: list[TableCheck] = []
    try:
        checks += workers.run(_check_numbers, tasks, len(tables), progress)
    except ClusterLost as loss:
        failed = ", ".join(check.path.name for check in checks if not check.ok) or "none"
        done = f"{len(checks)} of {len(tables)} tables were checked, of which {failed} failed"
        raise InputError(f"{loss}. {done}", "scheduler") from loss
    checks += [
        TableCheck(place / name, (f"it is listed in {LIST_NAME} but is missing",))
        for place in searched
        for name in sorted({name for name, _ in listed(place)})
        if not (place / name).exists()
    ]
    return VerifyReport(tuple(checks), full)


def _check_file(path: Path) -> tuple[TableCheck, bytes | None]:
    """What needs the disk. Gives the file's bytes too, unless it cannot be opened."""
    try:
        table = open_table(path, in_memory=True)
        known = known_checksums(table)
        problems = (*_checksum_problems(table, known), *_index_problems(table))
    except TableError as error:
        return TableCheck(path, (str(error),)), None
    return TableCheck(path, problems, table.rules, bool(known)), bytes(table.file.image)


def _check_numbers(check: TableCheck, image: bytes | None, full: bool) -> TableCheck:
    """The long part, which any worker can do."""
    if image is None:
        return check
    file = parse_table_file(memoryview(image))
    table = as_table(file)
    try:
        refuse_uncountable(table.rules)
    except InputError as error:
        return replace(check, problems=(*check.problems, str(error)))
    reference = Reference(table.rules)
    if broken := list(broken_invariants(table, reference)):
        return replace(check, problems=(*check.problems, *broken))

    audit = Audit(table, reference)
    audit.run(FULL if full else QUICK)
    return replace(
        check,
        problems=(
            *check.problems,
            *_answer_problems(file.attributes["extrapolation_error"], audit),
        ),
        win_chances=audit.win_chances,
        distributions=audit.distributions,
        worst_error=audit.fair.error,
        worst_battle=audit.fair.battle,
        worst_balanced_error=audit.balanced.error,
        worst_balanced_battle=audit.balanced.battle,
        wrong_side_of_cutoff=audit.wrong_side_of_cutoff,
        wrong_ranges=audit.wrong_ranges,
        worst_mean_error=audit.means.error,
    )


def _checksum_problems(table: StoredTable, known: list[set[str]]) -> Iterator[str]:
    found = checksum(table.file.arrays)
    if found != table.file.attributes["checksum"]:
        yield "its arrays do not have the checksum that it states"
    if any(found not in allowed for allowed in known):
        yield f"its arrays do not have the checksum listed in {LIST_NAME}"


def _index_problems(table: StoredTable) -> Iterator[str]:
    contents = hdf5.read(table.path)
    if contents.attributes != table.file.attributes:
        yield "its index and its HDF5 attributes differ"
    for name in sorted(contents.arrays.keys() | table.file.arrays.keys()):
        mapped, read = table.file.arrays.get(name), contents.arrays.get(name)
        if (
            mapped is None
            or read is None
            or (mapped.size and table.file.extents[name].offset != contents.offsets[name])
            or mapped.dtype != read.dtype
            or not np.array_equal(mapped, read, equal_nan=True)
        ):
            yield f"its index and its HDF5 structure differ about {name}"


def _answer_problems(extrapolation_error: float, audit: Audit) -> Iterator[str]:
    bound = min(error_bound(extrapolation_error), WORST_ALLOWED_ERROR)
    for kind, worst, allowed in (
        ("fair chance", audit.fair, bound),
        ("balanced chance", audit.balanced, bound * _BALANCED_ALLOWANCE),
        ("mean loss, as a share of the armies,", audit.means, min(bound, WORST_ALLOWED_MEAN_ERROR)),
    ):
        if worst.battle and worst.error > allowed:
            yield (
                f"a {kind} for {worst.battle[0]} v {worst.battle[1]} is off by "
                f"{worst.error:.1e}, more than the bound of {allowed:.1e}"
            )
    if audit.wrong_side_of_cutoff:
        yield f"{audit.wrong_side_of_cutoff} battles are on the wrong side of the 5% cutoff"
    if audit.wrong_ranges:
        yield f"{audit.wrong_ranges} balanced battles have the wrong range of outcomes"
