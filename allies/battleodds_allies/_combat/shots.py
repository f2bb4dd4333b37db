"""The values that units fire at, and the dice that those become."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Counts
from .._rulesets.model import UnitType
from ..engine import Dice, Hit, Side


class Shots(NamedTuple):
    """In each force, `number` shots. Each hits if the best of its `dice` shows `value` or less."""

    number: Counts
    value: int
    dice: int = 1


class Gunnery:
    """What some types of unit fire at on one side. A unit takes at most one bonus."""

    def __init__(self, types: Sequence[UnitType], side: Side, faces: int) -> None:
        self._types, self._faces = types, faces
        attacks = side is Side.ATTACKER
        self._values = [unit.attack if attacks else unit.defence for unit in types]
        self._dice = [unit.attack_dice if attacks else unit.defence_dice for unit in types]

        # The greatest bonuses are handed out first, and of those the ones with the fewest takers.
        places = {unit.name: place for place, unit in enumerate(types)}
        self._pairings = sorted(
            (-bonus, len(supports), giver.name, turn, places[giver.name], places[name])
            for giver in types
            if (supports := giver.supports if attacks else giver.supports_in_defence)
            for turn, (name, bonus) in enumerate(supports.items())
            if name in places
        )

    def shots(self, units: Counts) -> Iterator[tuple[UnitType, Shots]]:
        """The shots of forces that have so many `units` (force, type)."""
        unsupported = list(units.T)
        spare = {
            giver: unsupported[giver] * self._types[giver].support_count
            for *_, giver, _ in self._pairings
        }
        for less_bonus, *_, giver, taker in self._pairings:
            pairs = np.minimum(spare[giver], unsupported[taker])
            spare[giver] = spare[giver] - pairs
            unsupported[taker] = unsupported[taker] - pairs
            yield self._shots(taker, pairs, min(self._values[taker] - less_bonus, self._faces))
        for place, count in enumerate(unsupported):
            if self._values[place]:
                yield self._shots(place, count, self._values[place])

    def _shots(self, place: int, count: Counts, value: int) -> tuple[UnitType, Shots]:
        unit, dice = self._types[place], self._dice[place]
        is_one_shot = dice == 1 or unit.best_die
        return unit, Shots(count, value, dice) if is_one_shot else Shots(count * dice, value)


def dice_for(hit: Hit, shots: Iterable[Shots], faces: int, *, low_luck: bool) -> list[Dice]:
    """A die a shot; or under Low Luck, a sure hit for each `faces` in the pool and one die.

    In the pool, each further die of a shot adds 1 to its value.
    """
    if not low_luck:
        return [
            Dice(hit, count, (faces**dice - (faces - value) ** dice) / faces**dice)
            for count, value, dice in shots
        ]
    pool = sum(count * min(value + dice - 1, faces) for count, value, dice in shots)
    sure, rest = np.divmod(pool, faces)
    last_dice = [
        Dice(hit, (rest == value).astype(np.int64), value / faces) for value in set(rest.tolist())
    ]
    return [*last_dice, Dice(hit, sure, 1.0)]
