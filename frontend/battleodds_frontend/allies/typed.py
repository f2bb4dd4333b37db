"""The value of an option, as players type it."""

import re

from battleodds.internal.checks import refusal
from battleodds_allies.internal import OPTIONS

from ..typed import parse_chance, parse_count


def parse_option(name: str, text: str, called: str = "") -> int | float | str:
    """Read a count, a chance such as 30% or 0.3, or IPC. Other text is the library's to read.

    An error names the option as it is `called`, or else by its keyword.
    """
    match OPTIONS[name].kind:
        case "count":
            return parse_count(called or name, text)
        case "chance":
            return parse_chance(text, called or name, zero=True)
        case "ipc":
            return _ipc(called or name, text.strip())
        case _:
            return text


def _ipc(name: str, text: str) -> float:
    """A count such as 1,000, or a decimal number; either may be negative."""
    digits = text.removeprefix("-").removeprefix("−")
    sign = 1 if digits == text else -1
    if re.fullmatch(r"\d{1,3}(,\d{3})+|[\d.]+[kK]|[\d' ]+", digits):
        return sign * parse_count(name, digits)
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        raise refusal(name, text, "a number such as 5, -3 or 2.5") from None
