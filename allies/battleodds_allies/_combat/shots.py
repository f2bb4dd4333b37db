"""The values that units fire at, and the dice that those become."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from .._arrays import Counts
from .._limits import MOST_UNITS
from .._rulesets.model import UnitType
from ..engine import Dice, Hit, Side


class Shots(NamedTuple):
    """In each force, `number` shots. Each hits if the best of its `dice` shows `value` or less."""

    number: Counts
    value: int
    dice: int = 1


# For each bonus, how many units of a type have that much or more, in each force.
_Lifted: TypeAlias = dict[int, Counts]


class _Pairing(NamedTuple):
    bonus: int
    rule: tuple[int, str]  # the giver's place, and the rule's name
    lifts: int  # so many units for each giver
    taker: int


class Gunnery:
    """What some types of unit fire at on one side.

    A unit takes one bonus of each type, and those that have the most already are served first.
    """

    def __init__(self, types: Sequence[UnitType], side: Side, faces: int) -> None:
        self._types, self._faces = types, faces
        attacks = side is Side.ATTACKER
        self._values = [unit.attack if attacks else unit.defence for unit in types]
        self._dice = [unit.attack_dice if attacks else unit.defence_dice for unit in types]

        # The greatest bonuses are handed out first, and of those the ones with the fewest takers.
        places = {unit.name: place for place, unit in enumerate(types)}
        offers = sorted(
            (-bonus, len(rule.units), name, giver.name, turn, taker, rule.count, rule.bonus_type)
            for giver in types
            for name, rule in giver.support(side).items()
            for turn, (taker, bonus) in enumerate(rule.units.items())
            if taker in places
        )
        self._pairings: dict[str, list[_Pairing]] = {}
        for less, _, name, giver, _, taker, count, bonus_type in offers:
            each = MOST_UNITS if count == "all" else count
            pairing = _Pairing(-less, (places[giver], name), each, places[taker])
            self._pairings.setdefault(bonus_type, []).append(pairing)

    def shots(
        self, units: Counts, landed: Mapping[int, Counts]
    ) -> Iterator[tuple[UnitType, Shots]]:
        """The shots of forces that have so many `units` (force, type), some of them `landed`."""
        counts = list(units.T)
        lifted = {
            place: {self._types[place].landing_bonus: np.minimum(number, counts[place])}
            for place, number in landed.items()
        }
        for pairings in self._pairings.values():
            for taker, more in _handed_out(pairings, counts).items():
                lifted[taker] = _added(lifted[taker], more) if taker in lifted else more
        for place, count in enumerate(counts):
            served = None
            for bonus, number in sorted(lifted.get(place, {}).items(), reverse=True):
                fresh = number if served is None else np.maximum(number - served, 0)
                served = number if served is None else served + fresh
                yield self._shots(place, fresh, min(self._values[place] + bonus, self._faces))
            if self._values[place]:
                rest = count if served is None else count - served
                yield self._shots(place, rest, self._values[place])

    def _shots(self, place: int, count: Counts, value: int) -> tuple[UnitType, Shots]:
        unit, dice = self._types[place], self._dice[place]
        is_one_shot = dice == 1 or unit.best_die
        return unit, Shots(count, value, dice) if is_one_shot else Shots(count * dice, value)


def _handed_out(pairings: Sequence[_Pairing], counts: Sequence[Counts]) -> dict[int, _Lifted]:
    """The bonuses of one type that each taker gets."""
    waiting = list(counts)
    spare = {rule: counts[rule[0]] * count for _, rule, count, _ in pairings}
    lifted: dict[int, _Lifted] = {}
    for bonus, rule, _, taker in pairings:
        pairs = np.minimum(spare[rule], waiting[taker])
        spare[rule], waiting[taker] = spare[rule] - pairs, waiting[taker] - pairs
        lifted.setdefault(taker, {})[bonus] = counts[taker] - waiting[taker]
    return lifted


def _added(one: _Lifted, other: _Lifted) -> _Lifted:
    """Both kinds of bonus go to the same units first."""
    total = dict(one)
    both = ((a + b, np.minimum(m, n)) for a, m in one.items() for b, n in other.items())
    for bonus, number in (*other.items(), *both):
        total[bonus] = np.maximum(total.get(bonus, 0), number)
    return total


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
