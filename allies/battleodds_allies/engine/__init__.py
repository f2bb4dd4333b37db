"""The solver behind the calculator, for any game in which two sides throw dice for hits.

It knows no unit and no edition. Describe a game as a `Game`, and pass it to `solve`.
"""

from ._chain import Chain as Chain
from ._chain import StateChances as StateChances
from ._chain import best_retreats as best_retreats
from ._game import Dice, Game, Hit, Phases, Side, Unit
from ._placing import lose_in_order
from ._solve import Endings, solve
from ._state_space import StateSpace as StateSpace

__all__ = ["Dice", "Endings", "Game", "Hit", "Phases", "Side", "Unit", "lose_in_order", "solve"]
