"""What the command and the page know of the calculator. It is outside the promise to users."""

from ._limits import DEFAULT_PRUNE
from ._parsing.words import in_words, kind_of, unit_in_words
from ._request.options import OPTIONS, Option
from ._request.position import options_from_here
from ._rulesets.loading import ruleset_from_bytes

__all__ = [
    "DEFAULT_PRUNE",
    "OPTIONS",
    "Option",
    "in_words",
    "kind_of",
    "options_from_here",
    "ruleset_from_bytes",
    "unit_in_words",
]
