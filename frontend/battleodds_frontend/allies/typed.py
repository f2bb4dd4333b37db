"""The value of an option, as players type it."""

import re

from battleodds.internal.checks import refusal
from battleodds_allies.internal import OPTIONS, SCORERS

from ..typed import parse_chance, parse_count

_SCORERS = {
    **dict.fromkeys(("sub", "submarine"), "submarines"),
    **dict.fromkeys(("air", "aircraft", "plane"), "aircraft"),
    "other": "other",
}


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
        case "choice":
            return text.strip().lower()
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


def parse_hits(text: str) -> int | dict[str, int]:
    """A count, or counts by who scored them: `1 sub, 2 aircraft, 1 other`."""
    if not re.search(r"[^\W\d]", text):
        return parse_count("hits", text)
    hits = dict.fromkeys(SCORERS, 0)
    for part in re.split(r"[,;+]|\band\b", text.lower()):
        found = re.fullmatch(r"\s*(\d{1,9})\s*(?:hits?\s+)?(?:by\s+|from\s+)?([a-z]+)\s*", part)
        if not found or found[2].removesuffix("s") not in _SCORERS:
            raise refusal("hits", text, 'a count, or such as "1 sub, 2 aircraft, 1 other"')
        hits[_SCORERS[found[2].removesuffix("s")]] += int(found[1])
    return hits
