"""The values that units fire at, and the dice that those become."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from .._arrays import Counts
from .._rulesets.model import UnitType
from ..engine import Dice, Hit, Side


class Shots(NamedTuple):
    """In each force, `number` shots that hit on `value` or less."""

    number: Counts
    value: int


def supported_shots(
    units: Mapping[UnitType, Counts], side: Side, faces: int
) -> Iterator[tuple[UnitType, Shots]]:
    """The shots of all `units`. A unit gives at most one bonus, and takes at most one."""

    def value(unit: UnitType) -> int:
        return unit.attack if side is Side.ATTACKER else unit.defence

    def supports(unit: UnitType) -> Mapping[str, int]:
        return unit.supports if side is Side.ATTACKER else unit.supports_in_defence

    by_name = {unit.name: unit for unit in units}
    pairings = [
        (giver, by_name[name], bonus)
        for giver in sorted(units, key=lambda unit: (len(supports(unit)), unit.name))
        for name, bonus in supports(giver).items()
        if name in by_name
    ]
    idle, unsupported = dict(units), dict(units)
    for giver, taker, bonus in sorted(pairings, key=lambda pairing: -pairing[2]):
        pairs = np.minimum(idle[giver], unsupported[taker])
        idle[giver] = idle[giver] - pairs
        unsupported[taker] = unsupported[taker] - pairs
        yield taker, Shots(pairs, min(value(taker) + bonus, faces))
    for unit, count in unsupported.items():
        if value(unit):
            yield unit, Shots(count, value(unit))


def dice_for(hit: Hit, shots: Iterable[Shots], faces: int, *, low_luck: bool) -> list[Dice]:
    """A die a shot; or under Low Luck, a sure hit for each `faces` in the pool and one die."""
    if not low_luck:
        return [Dice(hit, count, value / faces) for count, value in shots]
    sure, rest = np.divmod(sum(count * value for count, value in shots), faces)
    last_dice = [
        Dice(hit, (rest == value).astype(np.int64), value / faces) for value in set(rest.tolist())
    ]
    return [Dice(hit, sure, 1.0), *last_dice]
