"""Pieces of the planner's sentences."""

from collections.abc import Mapping, Sequence

import battleodds_planner as planner

from ..report import Text


def listed(items: Sequence[str], joiner: str = "and", most: int | None = None) -> str:
    """`a, b and c`; past `most` of them, `a, b and 3 more`."""
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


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
