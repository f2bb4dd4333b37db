"""Comparing two tables, or two folders of them."""

import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from battleodds import InputError, TableError
from battleodds.internal.checks import real_number
from battleodds.internal.risk.datasets import DATASETS, Arrays, datasets_of
from battleodds.internal.risk.sources import Setting
from battleodds.internal.risk.table import as_table, open_table
from battleodds.internal.tablefile import TableFile
from battleodds.risk import Odds, Rules

from ..store import hdf5
from ..store.inventory import all_tables, existing, tables_in
from .answers import answer_difference
from .datasets import Difference, dataset_differences

# These say where a table was made, not what it holds.
_NEVER_COUNTED = {"generator_version", "extrapolation_error"}
# With a tolerance, the numbers themselves say whether these matter.
_COUNTED_WHEN_EXACT = {"checksum", "depth", "cutoff", "format_version"}
_NO_ANSWERS = Difference("answers", math.inf, note="one of the tables cannot answer")


@dataclass(frozen=True)
class TableDiff:
    """How two tables differ. docs/tables.md explains the fields."""

    a: Path
    b: Path
    ok: bool
    attributes: dict[str, tuple[Any, Any]]
    datasets: tuple[Difference, ...]
    answers: Difference
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {
            "a": str(self.a),
            "b": str(self.b),
            "ok": self.ok,
            "attributes": {name: list(values) for name, values in self.attributes.items()},
            "datasets": [dataset.to_dict() for dataset in self.datasets],
            "answers": self.answers.to_dict(),
            "notes": list(self.notes),
        }


@dataclass(frozen=True)
class DiffReport:
    """`ok`, and true in an `if` or `assert`, when nothing differs beyond the tolerance.

    >>> from battleodds import risk
    >>> from battleodds_generator import build, diff
    >>> one, other = build("pair", [risk.Rules(1, 1), risk.Rules(1, 1, "attacker")], 100, jobs=1)
    >>> report = diff(one, other)
    >>> bool(report), report.tables[0].attributes["ties"]
    (False, ('defender', 'attacker'))
    """

    tolerance: float
    only_in_a: tuple[str, ...]
    only_in_b: tuple[str, ...]
    tables: tuple[TableDiff, ...]

    @property
    def ok(self) -> bool:
        return not (self.only_in_a or self.only_in_b) and all(table.ok for table in self.tables)

    def __bool__(self) -> bool:
        return self.ok

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {
            "ok": self.ok,
            "tolerance": self.tolerance,
            "only_in_a": list(self.only_in_a),
            "only_in_b": list(self.only_in_b),
            "tables": [table.to_dict() for table in self.tables],
        }


def diff(a: str | os.PathLike[str], b: str | os.PathLike[str], tolerance: float = 0) -> DiffReport:
    """Compare two table files, or two folders by file name.

    Files are read through h5py, so one that was edited can still be compared.

    >>> from battleodds import risk
    >>> from battleodds_generator import build, diff
    >>> deep, shallow = (build(str(depth), risk.Rules(1, 1), depth)[0] for depth in (200, 100))
    >>> diff(deep, shallow).ok, diff(deep, shallow, tolerance=1e-11).ok
    (False, True)
    """
    tolerance = real_number("tolerance", tolerance, least=0)
    a, b = existing("a", a), existing("b", b)
    if a.is_dir() != b.is_dir():
        raise InputError(f"compare two files or two folders, but only one of {a} and {b} is a file")
    if not a.is_dir():
        return DiffReport(tolerance, (), (), (_compare(a, b, tolerance),))

    all_tables([a, b])  # two empty folders are a mistake, not a match
    in_a, in_b = ({table.name for table in tables_in(folder)} for folder in (a, b))
    tables = tuple(
        _compare_in_folders(a / name, b / name, tolerance) for name in sorted(in_a & in_b)
    )
    return DiffReport(tolerance, tuple(sorted(in_a - in_b)), tuple(sorted(in_b - in_a)), tables)


def _compare_in_folders(a: Path, b: Path, tolerance: float) -> TableDiff:
    """A file that is not even HDF5 must not hide the rest of its folder."""
    try:
        return _compare(a, b, tolerance)
    except TableError as error:
        return TableDiff(a, b, False, {}, (), _NO_ANSWERS, (str(error),))


def _compare(a: Path, b: Path, tolerance: float) -> TableDiff:
    notes: list[str] = []
    one, other = _read(a, notes), _read(b, notes)
    in_a, in_b = _attributes(one), _attributes(other)
    attributes = {
        name: (in_a.get(name), in_b.get(name))
        for name in sorted(in_a.keys() | in_b.keys())
        if in_a.get(name) != in_b.get(name)
    }
    datasets = tuple(
        dataset_differences(one.arrays, other.arrays, _too_new_for(one), _too_new_for(other))
    )
    try:
        with np.errstate(all="ignore"):
            odds = _odds(one), _odds(other)
            is_copy = not (notes or attributes or any(each.largest for each in datasets))
            answers = Difference("answers", 0.0) if is_copy else answer_difference(*odds)
    except Exception:  # edited arrays can hold anything, and the datasets still tell what
        answers = _NO_ANSWERS

    forgiven = _NEVER_COUNTED | (_COUNTED_WHEN_EXACT if tolerance else set())
    close = all(difference.largest <= tolerance for difference in (*datasets, answers))
    ok = close and attributes.keys() <= forgiven and (tolerance > 0 or not notes)
    return TableDiff(a, b, ok, attributes, datasets, answers, tuple(notes))


def _attributes(contents: hdf5.Contents) -> dict[str, Any]:
    """Format 1 is silent about the rules that it cannot express."""
    if contents.attributes.get("format_version") != 1:
        return contents.attributes
    unused = {name: value for name, value in Rules().to_dict().items() if not value}
    return unused | contents.attributes


def _too_new_for(contents: hdf5.Contents) -> set[str]:
    """The datasets that its format does not have."""
    is_first = contents.attributes.get("format_version") == 1
    return DATASETS.keys() - datasets_of(Arrays).keys() if is_first else set()


def _read(path: Path, notes: list[str]) -> hdf5.Contents:
    try:
        open_table(path)
    except TableError as error:
        notes.append(f"the reader refuses it: {error}")
        return hdf5.read_suspect(path)
    return hdf5.read(path)


def _odds(contents: hdf5.Contents) -> Odds:
    version = contents.attributes["format_version"]
    file = TableFile(version, memoryview(b""), contents.attributes, {}, contents.arrays)
    table = as_table(file)
    return Odds(Setting(table.rules), table)
