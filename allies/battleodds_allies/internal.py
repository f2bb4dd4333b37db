"""What the command and the page know of the calculator. It is outside the promise to users."""

from ._limits import DEFAULT_PRUNE
from ._request.attack import NO_RETREAT
from ._request.options import OPTIONS, Option

__all__ = ["DEFAULT_PRUNE", "NO_RETREAT", "OPTIONS", "Option"]
