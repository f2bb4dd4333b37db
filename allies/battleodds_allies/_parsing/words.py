"""Units as a sentence has them: "1 tank, 2 AA guns"."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from .._rulesets.model import DAMAGED

if TYPE_CHECKING:
    from .forces import OrderEntry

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


def order_in_words(order: Iterable[OrderEntry]) -> str:
    """As in "all but 1 tank, fighters, the last tank"."""
    parts = []
    left: dict[str, int] = {}
    for name, number, spared in order:
        if number or spared:
            parts.append("all but " * bool(spared) + in_words({name: number or spared}))
        else:
            parts.append("the last " * (name in left) + unit_in_words(name, left.get(name) or 2))
        left[name] = spared
    return ", ".join(parts)
