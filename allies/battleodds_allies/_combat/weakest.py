"""TripleA's default order of loss, which depends on the force.

A side loses the unit whose loss takes the least from its *power*: the sum of the values that its
dice hit on, with support. So units that give support and units that take it can alternate.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from .._arrays import Counts, Indices
from .._parsing.forces import OrderEntry, WorkedOut
from .._request.attack import Attack
from .._rulesets.model import UnitType, role
from ..engine import Side, distinct
from .force_table import ForceTable
from .shots import Gunnery

Order = tuple[OrderEntry, ...]

_NEVER = np.int64(2**40)  # more than any force's power


def ordered(attack: Attack, *sides: ForceTable | None) -> Attack:
    """With each side's order worked out for the most that any of its forces has of each kind.

    What is left of a force keeps the rest of its order, so this serves for its remnants too.
    """
    if attack.ruleset.weakest_first:
        for side, forces in zip(Side, sides, strict=False):
            if forces:
                largest = ForceTable(forces.pieces, forces.counts.max(axis=0, keepdims=True))
                attack = _following(attack, side, _orders(attack, side, largest)[0][0])
    return attack


def by_order(
    attack: Attack, battles: Indices, sides: Sequence[ForceTable], skipped: Collection[Side] = ()
) -> Iterator[tuple[Attack, Indices]]:
    """The `battles` in groups that each have their own orders, but for the sides `skipped`."""
    groups = [(attack, battles)]
    for side in set(Side) - set(skipped) if attack.ruleset.weakest_first else ():
        orders, which = _orders(attack, side, sides[side].part(battles))
        of_battle = np.zeros(len(sides[side].counts), np.intp)
        of_battle[battles] = which
        groups = [
            (_following(each, side, orders[number]), some[of_battle[some] == number])
            for each, some in groups
            for number in np.unique(of_battle[some]).tolist()
        ]
    return iter(groups)


def _following(attack: Attack, side: Side, order: Order) -> Attack:
    """With `order` after the entries that were given, and before the ruleset's own."""
    given, ties = _parts(attack, side)
    orders = list(attack.orders)
    orders[side] = (*given, *map(WorkedOut._make, order), *ties)
    return replace(attack, orders=(orders[0], orders[1]))


def _orders(attack: Attack, side: Side, forces: ForceTable) -> tuple[list[Order], Indices]:
    """The different orders for the units that no given entry takes, and each force's."""
    given, ties = _parts(attack, side)
    placed = {name for name, number, spared in given if number is None and not spared}
    by_name = {unit.name: unit for unit in forces.units if unit.takes_hits}
    types = [by_name[entry.name] for entry in ties if entry.name in by_name.keys() - placed]
    if not types:
        return [()], np.zeros(len(forces.counts), np.intp)
    counts, which = distinct(_left_after(given, forces, types))
    power = _Power(types, side, attack.ruleset.faces, dict(attack.marines) if not side else {})

    # Most forces lose whole kinds, weakest first, and so can share one order.
    alone = power.of(np.eye(len(types), dtype=np.int64)) + power.last
    rank = np.argsort(np.argsort(alone, kind="stable"))
    usual = tuple(OrderEntry(types[kind].name) for kind in np.argsort(rank))
    if not power.is_shared:
        return [usual], np.zeros(len(forces.counts), np.intp)
    numbers: dict[Order, int] = {}
    of_force = []
    for line in _lines(power, counts):
        is_usual = (np.diff(rank[line]) >= 0).all()
        order = usual if is_usual else _entries([types[kind].name for kind in line.tolist()])
        of_force.append(numbers.setdefault(order, len(numbers)))
    return list(numbers), np.array(of_force, np.intp)[which]


def _parts(attack: Attack, side: Side) -> tuple[Order, Order]:
    """The entries that were given, and the ruleset's order, which settles ties."""
    order = attack.orders[side]
    given = len(order) - len(attack.ruleset.order[role(side, attack.sea)])
    return order[:given], order[given:]


def _left_after(given: Order, forces: ForceTable, types: Sequence[UnitType]) -> Counts:
    """(force, type)"""
    is_of_type = [[unit.name == each.name for each in types] for unit in forces.units]
    counts = forces.counts @ np.array(is_of_type, np.int64)
    places = {unit.name: place for place, unit in enumerate(types)}
    for name, number, spared in given:
        if name in places:
            counts[:, places[name]] -= np.clip(counts[:, places[name]] - spared, 0, number)
    return counts


class _Power:
    """Of forces of some `types`. So many of each kind of marine came `overland`."""

    def __init__(
        self, types: Sequence[UnitType], side: Side, faces: int, overland: Mapping[str, int]
    ) -> None:
        self._gunnery, self._faces = Gunnery(types, side, faces), faces
        self._overland = {n: overland[u.name] for n, u in enumerate(types) if u.name in overland}
        takers = {name for u in types for rule in u.support(side).values() for name in rule.units}
        self.is_shared = bool(self._overland) or any(unit.name in takers for unit in types)
        self.last = np.array([unit.lost_last for unit in types]) * _NEVER // 2

    def of(self, counts: Counts) -> Counts:
        landed = {n: np.maximum(counts[:, n] - walked, 0) for n, walked in self._overland.items()}
        total = np.zeros(len(counts), np.int64)
        for _, (number, value, dice) in self._gunnery.shots(counts, landed):
            total += number * min(value + (dice - 1) * max(1, self._faces // 6), self._faces)
        return total


def _lines(power: _Power, counts: Counts) -> list[Indices]:
    """For each force, the type of each unit in the order in which they are lost."""
    sizes, counts = counts.sum(axis=1), counts.copy()
    one_less = np.eye(counts.shape[1], dtype=np.int64)
    lines = np.zeros((len(counts), sizes.max()), np.intp)
    for step in range(sizes.max()):
        (alive,) = (sizes > step).nonzero()
        after = np.maximum(counts[alive, None] - one_less, 0)  # (force, type lost, type)
        left = power.of(after.reshape(-1, len(one_less))).reshape(len(alive), -1)
        lines[alive, step] = lost = (left - power.last - _NEVER * (counts[alive] == 0)).argmax(
            axis=1
        )
        counts[alive, lost] -= 1
    return [line[:size] for line, size in zip(lines, sizes, strict=True)]


def _entries(line: Sequence[str]) -> Order:
    """By the units that stay, which is as true of what is left of the force."""
    left, entries = Counter(line), []
    for name, run in itertools.groupby(line):
        left[name] -= len(list(run))
        entries.append(OrderEntry(name, spared=left[name]))
    return tuple(entries)
