"""Counts as people type them."""

import re
from decimal import Decimal

_LONGEST = 40
_GROUPED = r"\d{1,3}(?:[,_'’ \u00a0\u202f]\d{3})+|\d+(?:_\d+)*"
_COUNT = re.compile(
    rf"(?P<sign>[-+]?)(?:(?P<dotted>[1-9]\d{{0,2}}(?:\.\d{{3}}){{2,}})"
    rf"|(?P<whole>{_GROUPED})(?P<part>\.\d+)?(?:e\+?(?P<power>\d{{1,2}})|(?P<suffix>[km]))?)"
)
_POWERS = {"k": 3, "m": 6}


class AmbiguousCount(ValueError):
    """Text that is one count in some countries, and another elsewhere."""


def read_count(text: str) -> int:
    """Read 1000, 1,000, 1'000, 1.000.000, 1e6 or 1.5k. The caller judges the range.

    A `ValueError` gives the cause, in words that follow the text.
    """
    text = text.strip().lower()
    typed = _COUNT.fullmatch(text) if len(text) <= _LONGEST else None
    if not typed:
        raise ValueError("is not a whole number")
    digits, part = re.sub(r"\D", "", typed["dotted"] or typed["whole"]), typed["part"] or ""
    if len(part) == len(".000") and len(digits) <= 3 and int(digits) and not typed["power"]:
        suffix = typed["suffix"] or ""
        raise AmbiguousCount(
            "is ambiguous, as its point may mark thousands or decimals; "
            f"write {digits}{part[1:]}{suffix} or {digits}{part.rstrip('.0')}{suffix}"
        )
    power = int(typed["power"] or _POWERS.get(typed["suffix"], 0))
    count, denominator = Decimal(f"{typed['sign']}{digits}{part}e{power}").as_integer_ratio()
    if denominator != 1:
        raise ValueError("is a fraction")
    return count
