"""What the command and the page know of the calculator. It is outside the promise to users."""

from ._combat.goals import figure
from ._combat.mid_round import SCORERS
from ._limits import DEFAULT_PRUNE
from ._parsing.forces import parse_force, parse_order, pieces_named
from ._parsing.orders import order_in_words
from ._parsing.words import in_words, kind_of, unit_in_words
from ._questions.board import anti_air_shots, playing_to_win, possible_hits, stranded_cost
from ._request.attack import NOT_WITH_BEST_LOSSES
from ._request.options import OPTIONS, Option
from ._request.position import options_from_here
from ._request.question import naming
from ._results.play import not_exact
from ._rulesets.loading import game_alone, ruleset_from_bytes
from ._rulesets.toml_files import read_toml
from ._rulesets.unit_keys import MOST_CARGO

__all__ = [
    "DEFAULT_PRUNE",
    "MOST_CARGO",
    "NOT_WITH_BEST_LOSSES",
    "OPTIONS",
    "SCORERS",
    "Option",
    "anti_air_shots",
    "figure",
    "game_alone",
    "in_words",
    "kind_of",
    "naming",
    "not_exact",
    "options_from_here",
    "order_in_words",
    "parse_force",
    "parse_order",
    "pieces_named",
    "playing_to_win",
    "possible_hits",
    "read_toml",
    "ruleset_from_bytes",
    "stranded_cost",
    "unit_in_words",
]
