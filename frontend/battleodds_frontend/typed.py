"""Counts, chances and ranges, as players type them."""

import re
from decimal import Decimal

from battleodds import InputError
from battleodds.internal.checks import refusal, whole_number
from battleodds.internal.counts import AmbiguousCount, read_count

_CHANCE = re.compile(r"(\d{1,30}(?:[.,]\d{0,30})?|[.,]\d{1,30})(e-\d{1,3})?\s*(%?)")
_RANGE = re.compile(r"(.+?)(?:(?:-|–|\.\.)(.+?))?(?::(.+))?")


def parse_count(name: str, text: str, allowed: str = "such as 30 or 1,000") -> int:
    """Read 1000, 1,000, 1e6 or 1k. The library judges whether the number is in range."""
    try:
        return read_count(text)
    except AmbiguousCount as cause:
        raise InputError(f"{name}: {text.strip()} {cause}", name) from None
    except ValueError:
        raise refusal(name, text.strip(), f"a whole number {allowed}") from None


def parse_count_within(name: str, text: str, least: int, most: int) -> int:
    """Whatever is wrong with the text, the error gives this range."""
    count = parse_count(name, text, f"from {least:,} to {most:,}")
    return whole_number(name, count, least, most)


def parse_chance(text: str, name: str = "chance", *, zero: bool = False) -> float:
    """Read 80%, 80, 0.8 or 80,5%, and 0 if `zero` makes sense."""
    typed = _CHANCE.fullmatch(text.strip().lower())
    number = Decimal(typed[1].replace(",", ".") + (typed[2] or "")) if typed else None
    if not typed or number is None or number > 100 or not (number or zero):
        span = "from 0% to 100%" if zero else "above 0% and at most 100%"
        raise refusal(name, text.strip(), f"{span}, such as 80% or 0.8")
    if number == 1 and not typed[3]:
        raise InputError(f"a chance of {text.strip()} is ambiguous: write 1% or 100%", name)
    return float(number / 100 if typed[3] or number > 1 else number)


def parse_range(name: str, text: str) -> range:
    """Read 5, 1-100, or 10-100:10 for every tenth."""
    typed = _RANGE.fullmatch(text.strip()[:200])
    if typed:
        first = parse_count(name, typed[1])
        last, step = parse_count(name, typed[2] or typed[1]), parse_count(name, typed[3] or "1")
        if 0 <= first <= last and step > 0:
            return range(first, last + 1, step)
    raise refusal(name, text.strip(), "a rising range of counts, such as 1-100 or 10-100:10")
