"""Exact odds for Risk, at any army size.

>>> from battleodds import risk
>>> round(risk.load().win_chance(10, 10), 4)
0.5676
"""

from ..internal.risk.rules import Rules
from ..internal.risk.territories import Territory
from ._balance import Balance
from ._battle import Battle, Outcomes
from ._load import load
from ._odds import Odds
from ._path import Path

__all__ = ["Balance", "Battle", "Odds", "Outcomes", "Path", "Rules", "Territory", "load"]
