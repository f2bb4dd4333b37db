"""What the command and the page know of the calculator. It is outside the promise to users."""

from ._request.options import OPTIONS, Option

__all__ = ["OPTIONS", "Option"]
