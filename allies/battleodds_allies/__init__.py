"""Exact battle odds for Axis & Allies.

>>> result = battle("3 inf, 2 art, 1 fighter", {"infantry": 5, "aa_gun": 1})
>>> print(f"{result.attacker_captures:.1%}")
47.9%

`battleodds_allies.engine` solves other games of the kind.
"""

from ._questions.advise import advise
from ._questions.allocate import allocate
from ._questions.battle import battle, by_round
from ._questions.best_order import best_order
from ._questions.casualties import casualties
from ._questions.invasion import invasion
from ._questions.many import many
from ._questions.purchase import purchase
from ._questions.raid import RaidResult, raid
from ._questions.sample import sample
from ._questions.trade import trade
from ._questions.waves import waves
from ._request.plan import Wave
from ._request.turn import Pool, Target
from ._results.arrays import ManyResult, Sample
from ._results.outcomes import Outcome
from ._results.result import Result, RoundSummary
from ._results.retreats.advice import Advice
from ._results.retreats.rule import RetreatLine
from ._results.retreats.summary import RetreatSummary, SummaryLine
from ._results.searches import Allocation, BestOrder, Buy, Casualties, Choice, Purchase
from ._results.series import InvasionResult, Landing, TradeResult, WavesResult
from ._rulesets.loading import editions, load_ruleset
from ._rulesets.model import Ruleset, UnitType

__all__ = [
    "Advice",
    "Allocation",
    "BestOrder",
    "Buy",
    "Casualties",
    "Choice",
    "InvasionResult",
    "Landing",
    "ManyResult",
    "Outcome",
    "Pool",
    "Purchase",
    "RaidResult",
    "Result",
    "RetreatLine",
    "RetreatSummary",
    "RoundSummary",
    "Ruleset",
    "Sample",
    "SummaryLine",
    "Target",
    "TradeResult",
    "UnitType",
    "Wave",
    "WavesResult",
    "advise",
    "allocate",
    "battle",
    "best_order",
    "by_round",
    "casualties",
    "editions",
    "invasion",
    "load_ruleset",
    "many",
    "purchase",
    "raid",
    "sample",
    "trade",
    "waves",
]
