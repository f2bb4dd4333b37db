"""Counting throws of any dice, exactly.

A *hand* is what a side compares: its dice once dropped, changed and sorted, the highest first.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .rules import Dice

Faces: TypeAlias = NDArray[np.int64]  # [hand, die]
Ways: TypeAlias = NDArray[np.int64]


class Hands(NamedTuple):
    """The different hands of some dice, in ascending order, and the throws that give each."""

    faces: Faces
    ways: Ways

    @property
    def chances(self) -> NDArray[np.float64]:
        chances: NDArray[np.float64] = self.ways / self.ways.sum()
        return chances

    def highest(self, dice: int) -> "Hands":
        """As they are seen when only so many dice are compared."""
        return _merged(self.faces[:, :dice], self.ways)


def hands(dice: Dice, troops: int) -> Hands:
    """Those of so many troops, each of which throws a die."""
    thrown = Hands(np.zeros((1, 0), np.int64), np.ones(1, np.int64))
    for size in dice.thrown(troops):
        thrown = _with_die(thrown, size, keep=troops)
    faces = thrown.faces + np.array([*dice.bonus, *[0] * troops][:troops])
    if dice.capped:
        faces = faces.clip(1, max(dice.faces))
    return _merged(_highest_first(faces), thrown.ways)


def losses_against(attack: Faces, defence: Hands, ties: str) -> Ways:
    """By [attack hand, the attacker's loss], the defender's throws that bring it about.

    Setting every hand against every other would take the square of their number. So the pairs
    of dice are settled one at a time, each trading a die of the defence for one of the attack.
    `ways` is by [start of an attack hand, rest of the defence's, the attacker's loss so far].
    """
    pairs = attack.shape[1]
    rests, ways = defence.faces, defence.ways[None, :, None]
    starts = np.zeros(len(attack), np.int64)  # which start each attack hand has
    for pair in range(pairs):
        values, value_of = np.unique(rests[:, 0], return_inverse=True)
        rests, rest_of = _distinct(rests[:, 1:])
        # below[k] sums over the k lowest values of this die of the defence.
        below = np.zeros((len(values) + 1, len(ways), len(rests), pair + 1), np.int64)
        below[value_of + 1, :, rest_of] = ways.swapaxes(0, 1)
        np.cumsum(below, axis=0, out=below)

        longer, starts = _distinct(np.column_stack((starts, attack[:, pair])))
        start, die = longer.T
        beaten = values.searchsorted(die, "right" if ties == "attacker" else "left")
        ways = np.zeros((len(longer), len(rests), pair + 2), np.int64)
        ways[..., :-1] = won = below[beaten, start]
        ways[..., 1:] += below[-1, start] - won
    return ways[:, 0].take(starts, axis=0)


def _with_die(thrown: Hands, size: int, keep: int) -> Hands:
    die = np.tile(np.arange(1, size + 1), len(thrown.faces))
    faces = _highest_first(np.column_stack((thrown.faces.repeat(size, axis=0), die)))
    return _merged(faces[:, :keep], thrown.ways.repeat(size))


def _highest_first(faces: Faces) -> Faces:
    return np.sort(faces, axis=1)[:, ::-1]


def _merged(faces: Faces, ways: Ways) -> Hands:
    distinct, places = _distinct(faces)
    totals = np.zeros(len(distinct), np.int64)
    np.add.at(totals, places, ways)
    return Hands(distinct, totals)


def _distinct(rows: Faces) -> tuple[Faces, NDArray[np.intp]]:
    """As `np.unique` along rows with its inverse, but by one key a row, which is far quicker."""
    keys = np.zeros(len(rows), np.int64)
    for column in rows.T:
        keys = keys * (np.ptp(column) + 1) + (column - column.min())
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return rows[firsts], places
