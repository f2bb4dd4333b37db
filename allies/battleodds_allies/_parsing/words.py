"""Units as a sentence has them: "1 tank, 2 AA guns"."""

import re
from collections.abc import Mapping
from functools import lru_cache

from .._rulesets.model import DAMAGED

# The first ending that fits gives the plural. Names in other scripts, and with numbers, have none.
_PLURALS = (
    ("(infantry|artillery|cavalry|armou?r|craft|militia|men|[^su]s|[^a-z])$", r"\1"),
    ("(ar|[estwy])man$", r"\1men"),
    ("(s|x|ch|sh)$", r"\1es"),
    ("([^aeiou])y$", r"\1ies"),
    ("$", "s"),
)


def kind_of(piece: str) -> str:
    """A piece's name without its damage."""
    return re.sub(f"^({DAMAGED})+", "", piece)


def unit_in_words(name: str, count: float = 1) -> str:
    return _spelt(name, count != 1)


@lru_cache(1024)  # a report names each kind many times
def _spelt(name: str, is_plural: bool) -> str:
    if is_plural:
        name = next(re.sub(old, new, name) for old, new in _PLURALS if re.search(old, name))
    return " ".join("AA" if word == "aa" else word for word in name.split("_"))


def in_words(force: Mapping[str, float], style: str = ",") -> str:
    """`style` is the format of a count."""
    parts = (f"{count:{style}} {unit_in_words(name, count)}" for name, count in force.items())
    return ", ".join(parts) or "nothing"
