"""A Risk table, and the checks that a file holds one."""

import math
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from ..._errors import InputError, TableError
from ..tablefile import TableFile, Unusable, open_table_file
from .datasets import BY_FORMAT, DATASETS, Arrays, datasets_of
from .locate import build_command, rules_named_by
from .rules import Rules, dice_of


@dataclass(frozen=True, eq=False)
class Table:
    """All that is needed to answer for one rule set, wherever it came from."""

    rules: Rules
    arrays: Arrays


@dataclass(frozen=True, eq=False)
class StoredTable(Table):
    """A table in a file that has been checked."""

    path: Path
    file: TableFile
    in_memory: bool = False


def open_table(path: Path, in_memory: bool = False) -> StoredTable:
    """Map the file, or with `in_memory` read a private copy of it."""
    expected = rules_named_by(path)
    try:
        file = open_table_file(path, in_memory)
        table = as_table(file)
        if expected not in (None, table.rules):
            raise Unusable(f"was renamed: it holds the table for {table.rules}, not {expected}")
    except Unusable as fault:
        cure = f", or rebuild it with: {build_command(expected, path.parent)}" if expected else ""
        raise TableError(f"{path} {fault}. Replace it with a good copy{cure}") from None
    return StoredTable(**vars(table), path=path, file=file, in_memory=in_memory)


def as_table(file: TableFile) -> Table:
    try:
        group = BY_FORMAT[file.format_version]
        arrays = group(**{name: file.arrays[name] for name in datasets_of(group)})
        table = Table(_rules_in(file), arrays)
        consistent = _shapes_fit(table) and _attributes_fit(table, file) and _rows_fit(table.arrays)
    except (KeyError, IndexError, InputError):
        consistent = False
    if not consistent:
        raise Unusable("is damaged: its datasets and attributes do not make a Risk table")
    return table


def _rules_in(file: TableFile) -> Rules:
    """Format 1 has none of the fields that are given by keyword alone."""
    names = [each.name for each in fields(Rules) if file.format_version > 1 or not each.kw_only]
    return Rules(**{name: file.attributes[name] for name in names})


def _shapes_fit(table: Table) -> bool:
    return all(
        array.shape == DATASETS[name].shape(table.arrays)
        and (array.dtype.kind == "i") == (DATASETS[name].kind == "integers")
        for name, array in vars(table.arrays).items()
    )


def _attributes_fit(table: Table, file: TableFile) -> bool:
    attributes, rules, arrays = file.attributes, table.rules, table.arrays
    attack, defence = dice_of(rules)
    texts = (attributes["checksum"], attributes["generator_version"])
    errors = (attributes["cutoff"], attributes["extrapolation_error"])
    return (
        all(isinstance(text, str) for text in texts)
        and all(isinstance(error, float) and 0 <= error < 1 for error in errors)
        and attributes["depth"] == arrays.depth
        and (rules.attack_dice, rules.defend_dice) == (arrays.attack_dice, arrays.defend_dice)
        and attributes["format_version"] == file.format_version
        and int(arrays.roll_counts[-1, -1].sum()) == math.prod(attack.faces + defence.faces)
    )


def _rows_fit(arrays: Arrays) -> bool:
    starts, gap = arrays.full_dice_starts, arrays.per_roll
    return bool(arrays.depth >= 1 and starts[0] == gap and (np.diff(starts) > gap).all())
