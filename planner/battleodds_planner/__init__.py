"""Risk decisions: blitz or roll, when to stop, how to take a region, and how to defend one.

Every call takes the `Odds` of the dice in play, and counts attackers as it does: the troops free
to attack, so one fewer than stand in the territory.

>>> from battleodds import risk
>>> advice = blitz_or_roll(risk.load(), 15, 20)
>>> print(f"{advice.blitzing_chance:.1%} at once, {advice.win_chance:.1%} by rolling first")
22.0% at once, 37.7% by rolling first
"""

from ._blitz import Advice, Switch, blitz_or_roll
from ._combined import Combined, combined, troops_needed
from ._conquest.classic import CLASSIC_BORDERS, CLASSIC_CONTINENTS
from ._conquest.conquest import conquest
from ._conquest.plan import Attack, Defeat, Move, Plan
from ._defence.defence import Defence, Departure, best_defence
from ._fortify.fortify import Garrison, fortify
from ._retreat import Ending, retreat

__all__ = [
    "CLASSIC_BORDERS",
    "CLASSIC_CONTINENTS",
    "Advice",
    "Attack",
    "Combined",
    "Defeat",
    "Defence",
    "Departure",
    "Ending",
    "Garrison",
    "Move",
    "Plan",
    "Switch",
    "best_defence",
    "blitz_or_roll",
    "combined",
    "conquest",
    "fortify",
    "retreat",
    "troops_needed",
]
