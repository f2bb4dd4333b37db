"""What the arrays of a Risk table mean. docs/table-format.md defines each of them."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._errors import InputError, TableError
from ..internal.tablefile import TableFile, Unusable, open_table_file
from ._locate import build_command, rules_named_by
from ._rules import Rules, troops_per_roll

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Arrays(NamedTuple):
    """The datasets of a table, under their names in the file."""

    roll_counts: NDArray[np.int64]  # [attack dice − 1, defence dice − 1, attacker's loss]
    small_win_chances: NDArray[np.float64]  # flat; see `diagonal_start`
    short_defender_settled: NDArray[np.float64]  # [defenders, attacker's loss]
    short_defender_close: NDArray[np.float64]  # [defenders, attackers, close outcome]
    short_attacker_settled: NDArray[np.float64]  # [attackers, defender's loss]
    short_attacker_close: NDArray[np.float64]  # [attackers, defenders, close outcome]
    full_dice_chances: NDArray[np.float64]  # flat; a row for each number of rolls, zeros between
    full_dice_starts: NDArray[np.int64]  # [rolls]: where the row starts; one more marks the end
    full_dice_first_losses: NDArray[np.int64]  # [rolls]: the attacker's loss at the row's start
    gaussian_density: NDArray[np.float64]  # [term, power of z]
    gaussian_win: NDArray[np.float64]  # [diagonal, term, power of z]
    gaussian_win_shifts: NDArray[np.float64]  # [diagonal, (added mean, added rolls)]


_INTEGER_ARRAYS = ("roll_counts", "full_dice_starts", "full_dice_first_losses")


def diagonal_start(total: int) -> int:
    """Where the battles of `total` troops start in `small_win_chances`, from 0 attackers up."""
    return total * (total + 1) // 2


def diagonal_count(small_win_chances: NDArray[np.float64]) -> int:
    """The inverse of `diagonal_start`: every battle with fewer troops than this is stored."""
    return math.isqrt(2 * small_win_chances.size)


@dataclass(frozen=True)
class Table:
    """An open, checked table."""

    path: Path
    file: TableFile
    rules: Rules
    arrays: Arrays

    @property
    def depth(self) -> int:
        return self.arrays.full_dice_first_losses.size - 1


def open_table(path: Path) -> Table:
    expected = rules_named_by(path)
    try:
        file = open_table_file(path)
        table = as_table(path, file)
        if expected not in (None, table.rules):
            raise Unusable(f"was renamed: it holds the table for {table.rules}, not {expected}")
    except Unusable as fault:
        cure = f", or rebuild it with: {build_command(expected, path.parent)}" if expected else ""
        raise TableError(f"{path} {fault}. Replace it with a good copy{cure}") from None
    return table


def as_table(path: Path, file: TableFile) -> Table:
    try:
        rules = Rules(**{field.name: file.attributes[field.name] for field in fields(Rules)})
        table = Table(path, file, rules, Arrays(*(file.arrays[name] for name in Arrays._fields)))
        consistent = _attributes_fit(table) and _shapes_fit(table) and _rows_fit(table)
    except (KeyError, IndexError, InputError):
        consistent = False
    if not consistent:
        raise Unusable("is damaged: its datasets and attributes do not make a Risk table")
    return table


def _attributes_fit(table: Table) -> bool:
    attributes: dict[str, Any] = table.file.attributes
    rules = table.rules
    texts = (attributes["checksum"], attributes["generator_version"])
    errors = (attributes["cutoff"], attributes["extrapolation_error"])
    return (
        all(isinstance(text, str) for text in texts)
        and all(isinstance(error, float) and 0 <= error < 1 for error in errors)
        and attributes["depth"] == table.depth
        and int(table.arrays.roll_counts[0, 0].sum()) == rules.attack_faces * rules.defend_faces
    )


def _shapes_fit(table: Table) -> bool:
    arrays, attack, defend = table.arrays, table.rules.attack_dice, table.rules.defend_dice
    per_roll = troops_per_roll(table.rules)
    close = attack + defend - 2
    attacker_tail = arrays.short_defender_settled.shape[1]
    defender_tail = arrays.short_attacker_settled.shape[1]
    diagonals = diagonal_count(arrays.small_win_chances)
    terms, powers = arrays.gaussian_density.shape[0], arrays.gaussian_density.shape[1]
    expected = {
        "roll_counts": (attack, defend, per_roll + 1),
        "small_win_chances": (diagonal_start(max(diagonals, per_roll + 1)),),
        "short_defender_settled": (defend, attacker_tail),
        "short_defender_close": (defend, attacker_tail + attack, close),
        "short_attacker_settled": (attack, defender_tail),
        "short_attacker_close": (attack, defender_tail + defend, close),
        "full_dice_chances": (arrays.full_dice_starts.ravel()[-1],),
        "full_dice_starts": (table.depth + 2,),
        "full_dice_first_losses": (table.depth + 1,),
        "gaussian_density": (terms, powers),
        "gaussian_win": (per_roll, terms, powers),
        "gaussian_win_shifts": (per_roll, 2),
    }
    return all(
        array.shape == expected[name] and (array.dtype.kind == "i") == (name in _INTEGER_ARRAYS)
        for name, array in arrays._asdict().items()
    )


def _rows_fit(table: Table) -> bool:
    starts, gap = table.arrays.full_dice_starts, troops_per_roll(table.rules)
    return bool(table.depth >= 1 and starts[0] == gap and (np.diff(starts) > gap).all())
