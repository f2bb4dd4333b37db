"""The default orders of loss of a ruleset file."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping

from .model import ORDERS, Ruleset, UnitType
from .toml_values import Table


def read_orders(
    document: Table, base: Ruleset, units: Mapping[str, UnitType], version: int
) -> dict[str, tuple[str, ...]]:
    table = document.table("order", "[order]")
    table.allow(ORDERS)
    originals = _originals(document, units) if version > 1 else {}
    orders = {}
    for role in ORDERS:
        able = {name: unit for name, unit in units.items() if role in unit.roles}
        first = [name for name in table.names_among(role, units, "a unit") if name in able]
        copies = {
            name: original
            for name, original in originals.items()
            if name in able and original in able and name not in first
        }
        placed = {name: unit for name, unit in able.items() if name not in copies}
        order = _with_copies(_placed_by_cost(placed, first, base.order[role]), copies)
        orders[role] = tuple(sorted(order, key=lambda name: units[name].lost_last))
    return orders


def _originals(document: Table, units: Collection[str]) -> dict[str, str]:
    """The unit that each copy is `based_on`. An original stays put, so none leads in a circle."""
    tables = document.table("units", "[units.tank]")
    originals: dict[str, str] = {}
    for name in tables:
        table = tables.table(name, "[units.tank]")
        original = table.choice("based_on", units) if "based_on" in table else name
        if name != original and name not in originals.values():
            originals[name] = original
    return originals


def _placed_by_cost(
    units: Mapping[str, UnitType], first: list[str], inherited: tuple[str, ...]
) -> list[str]:
    """A unit that neither list has goes after `first`, and before the next dearer one."""
    order = [name for name in dict.fromkeys([*first, *inherited]) if name in units]
    for name, unit in units.items():
        if name not in order:
            places = range(len(first), len(order))
            dearer = (place for place in places if units[order[place]].cost > unit.cost)
            order.insert(next(dearer, len(order)), name)
    return order


def _with_copies(order: Iterable[str], copies: Mapping[str, str]) -> Iterator[str]:
    """Each unit of the order, followed by its copies and theirs."""
    for name in order:
        yield name
        yield from _with_copies([copy for copy in copies if copies[copy] == name], copies)
