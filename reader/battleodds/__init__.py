"""Exact battle odds. `battleodds.risk` answers for Risk; the types here serve every game."""

from . import risk
from ._distribution import Distribution
from ._errors import BattleOddsError, InputError, MissingTableError, TableError

__version__ = "1.2.0"
__all__ = [
    "BattleOddsError",
    "Distribution",
    "InputError",
    "MissingTableError",
    "TableError",
    "risk",
]
