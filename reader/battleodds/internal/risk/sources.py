"""Where an `Odds` gets its tables: its own, and those of a path's other territories."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeAlias

from .locate import find_table
from .modifiers import Modifiers
from .rules import Rules
from .table import Table, open_table

# Gives the table for some rules, or raises a `BattleOddsError`.
TableSource: TypeAlias = Callable[[Rules], Table]


@dataclass(frozen=True)
class Folders:
    """The reader's own source: the folder `first`, then the user's, then the package's."""

    first: Path | None = None
    in_memory: bool = False

    def __call__(self, rules: Rules) -> Table:
        return open_table(find_table(rules, self.first), self.in_memory)


class Setting(NamedTuple):
    """All that makes an `Odds`."""

    base_rules: Rules
    modifiers: Modifiers = Modifiers()
    source: TableSource = Folders()
