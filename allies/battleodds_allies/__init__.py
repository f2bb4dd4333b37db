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
from ._invasion.call import invasion
from ._invasion.result import InvasionResult, Landing
from ._many import many
from ._purchase import purchase
from ._raid.call import RaidResult, raid
from ._results.outcomes import Outcome
from ._results.result import Result, RoundSummary
from ._results.retreats.advice import Advice
from ._results.retreats.rule import RetreatLine
from ._results.retreats.summary import RetreatSummary, SummaryLine
from ._rulesets.loading import editions, load_ruleset
from ._rulesets.model import Ruleset, UnitType
from ._trade.call import trade
from ._trade.result import TradeResult
from ._waves.call import Wave, waves
from ._waves.result import WavesResult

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
