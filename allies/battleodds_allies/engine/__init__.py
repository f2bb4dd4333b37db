"""The solver behind the calculator, for any game in which two sides throw dice for hits.

It knows no unit and no edition. Describe a game as a `Game`, and pass it to `solve`.
"""

from ._chain import Chain as Chain
from ._chain import StateChances as StateChances
from ._game import Dice, Game, Hit, Phases, Side, Unit
from ._lookahead import Lookahead as Lookahead
from ._order_of_loss import lose_in_order
from ._solver import Endings, solve
from ._solver import Solver as Solver

# The calculator goes in by `Solver`. It and what it gives are not part of the public API.
__all__ = ["Dice", "Endings", "Game", "Hit", "Phases", "Side", "Unit", "lose_in_order", "solve"]
