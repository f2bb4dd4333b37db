"""The solver behind the calculator, for any game in which two sides throw dice for hits.

It knows no unit and no edition. Describe a game as a `Game`, and pass it to `solve`.
"""

from ._fighting import fight as fight
from ._fighting import fight_by_round as fight_by_round
from ._fighting import start_values as start_values
from ._game import Dice, Game, Hit, Phases, Side, Unit
from ._kernel import OVER as OVER
from ._kernel import STOPPED as STOPPED
from ._kernel import library as library
from ._layout import Layout as Layout
from ._numbering import Numbering as Numbering
from ._numbering import distinct as distinct
from ._order_of_loss import lose_in_order
from ._solve import Endings, solve
from ._terms import Fought as Fought
from ._terms import Policy as Policy
from ._terms import Reward as Reward
from ._terms import Rule as Rule
from ._terms import Starts as Starts
from ._terms import States as States

# The other names are for the calculator, and are not part of the public API.
__all__ = ["Dice", "Endings", "Game", "Hit", "Phases", "Side", "Unit", "lose_in_order", "solve"]
