"""Exact battle odds for Axis & Allies.

>>> result = battle("3 inf, 2 art, 1 fighter", {"infantry": 5, "aa_gun": 1})
>>> print(f"{result.attacker_captures:.1%}")
47.9%

`battleodds_allies.engine` solves other games of the kind.
"""

from ._advice import advise
from ._battle import battle, by_round
from ._best_order import best_order
from ._choices.records import BestOrder, Buy, ManyResult, Purchase
from ._invasion import invasion
from ._many import many
from ._purchase import purchase
from ._raid.call import RaidResult, raid
from ._results.advice import Advice
from ._results.outcomes import Outcome
from ._results.records import Result, RoundSummary
from ._results.retreat_rule import RetreatLine
from ._results.retreat_summary import RetreatSummary, SummaryLine
from ._results.series import InvasionResult, Landing, TradeResult, WavesResult
from ._rulesets.loading import editions, load_ruleset
from ._rulesets.model import Ruleset, UnitType
from ._trade import trade
from ._waves import Wave, waves

__all__ = [
    "Advice",
    "BestOrder",
    "Buy",
    "InvasionResult",
    "Landing",
    "ManyResult",
    "Outcome",
    "Purchase",
    "RaidResult",
    "Result",
    "RetreatLine",
    "RetreatSummary",
    "RoundSummary",
    "Ruleset",
    "SummaryLine",
    "TradeResult",
    "UnitType",
    "Wave",
    "WavesResult",
    "advise",
    "battle",
    "best_order",
    "by_round",
    "editions",
    "invasion",
    "load_ruleset",
    "many",
    "purchase",
    "raid",
    "trade",
    "waves",
]
