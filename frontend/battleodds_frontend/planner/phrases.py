"""Pieces of the planner's sentences."""

from collections.abc import Mapping, Sequence

import battleodds_planner as planner
from battleodds.internal.names import listed

from ..report import Text


def span(first: int, last: int, between: str = " to ") -> str:
    return f"{first:,}" if first == last else f"{first:,}{between}{last:,}"


def placing(placement: Mapping[str, int]) -> str:
    placed = [f"{troops:,} on {name}" for name, troops in placement.items() if troops]
    return f"Place {listed(placed)}."


def on_borders(borders: Sequence[tuple[str, str]]) -> list[Text]:
    """Those that were read from a map of the player's own."""
    if set(map(frozenset, borders)) <= set(map(frozenset, planner.CLASSIC_BORDERS)):
        return []
    return [Text(f"Borders used: {', '.join(map(' – '.join, borders))}.", aside=True)]
