"""Exact battle odds for Axis & Allies.

>>> result = battle("3 inf, 2 art, 1 fighter", {"infantry": 5, "aa_gun": 1})
>>> print(f"{result.attacker_captures:.1%}")
47.9%

`battleodds_allies.engine` solves other games of the kind.
"""

from ._battle import battle, by_round
from ._raid.call import RaidResult, raid
from ._results.records import Outcome, Result, RetreatLine, RoundSummary, WavesResult
from ._rulesets.loading import editions, load_ruleset
from ._rulesets.model import Ruleset, UnitType
from ._waves import Wave, waves

__all__ = [
    "Outcome",
    "RaidResult",
    "Result",
    "RetreatLine",
    "RoundSummary",
    "Ruleset",
    "UnitType",
    "Wave",
    "WavesResult",
    "battle",
    "by_round",
    "editions",
    "load_ruleset",
    "raid",
    "waves",
]
