"""Proving that tables are whole and right."""

import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from battleodds import TableError
from battleodds.internal.checks import flag
from battleodds.internal.progress import Progress
from battleodds.internal.risk.table import StoredTable, open_table
from battleodds.risk import Rules

from ..compute.arrays import WORST_ALLOWED_ERROR, error_bound
from ..parallel import job_count, run_all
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

    @property
    def ok(self) -> bool:
        return not self.problems

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        data = {**asdict(self), "path": str(self.path), "ok": self.ok}
        return {key: list(value) if type(value) is tuple else value for key, value in data.items()}


@dataclass(frozen=True)
class VerifyReport:
    """`ok`, and true in an `if` or `assert`, when no table has a problem."""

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
) -> VerifyReport:
    """Check a table, a folder of them, or by default all that the reader would use.

    A damaged table is a problem in the report, not an exception.
    """
    searched, full = places(path), flag("full", full)
    tasks = [(table, full) for table in all_tables(searched)]
    checks = run_all(_check, tasks, job_count(jobs), progress)
    checks += [
        TableCheck(place / name, (f"it is listed in {LIST_NAME} but is missing",))
        for place in searched
        for name in sorted({name for name, _ in listed(place)})
        if not (place / name).exists()
    ]
    return VerifyReport(tuple(checks), full)


def _check(path: Path, full: bool) -> TableCheck:
    try:
        table = open_table(path)
        known = known_checksums(table)
        problems = [*_checksum_problems(table, known), *_index_problems(table)]
    except TableError as error:
        return TableCheck(path, (str(error),))

    reference = Reference(table.rules)
    if broken := list(broken_invariants(table, reference)):
        return TableCheck(path, (*problems, *broken), table.rules, bool(known))

    audit = Audit(table, reference)
    audit.run(FULL if full else QUICK)
    return TableCheck(
        path,
        (*problems, *_answer_problems(table, audit)),
        table.rules,
        bool(known),
        audit.win_chances,
        audit.distributions,
        audit.fair.error,
        audit.fair.battle,
        audit.balanced.error,
        audit.balanced.battle,
        audit.wrong_side_of_cutoff,
        audit.wrong_ranges,
    )


def _checksum_problems(table: StoredTable, known: set[str]) -> Iterator[str]:
    found = checksum(table.file.arrays)
    if found != table.file.attributes["checksum"]:
        yield "its arrays do not have the checksum that it states"
    if known - {found}:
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


def _answer_problems(table: StoredTable, audit: Audit) -> Iterator[str]:
    bound = min(error_bound(table.file.attributes["extrapolation_error"]), WORST_ALLOWED_ERROR)
    for kind, worst, allowed in (
        ("fair", audit.fair, bound),
        ("balanced", audit.balanced, bound * _BALANCED_ALLOWANCE),
    ):
        if worst.battle and worst.error > allowed:
            yield (
                f"a {kind} chance for {worst.battle[0]} v {worst.battle[1]} is off by "
                f"{worst.error:.1e}, more than the bound of {allowed:.1e}"
            )
    if audit.wrong_side_of_cutoff:
        yield f"{audit.wrong_side_of_cutoff} battles are on the wrong side of the 5% cutoff"
    if audit.wrong_ranges:
        yield f"{audit.wrong_ranges} balanced battles have the wrong range of outcomes"
