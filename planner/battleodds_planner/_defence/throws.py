"""The dice themselves: what a side can throw, and how each attack roll fares once it is seen."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from battleodds import risk

from .._positions import Chances

Faces: TypeAlias = NDArray[np.int64]  # [throw, die], highest die first


class Throws(NamedTuple):
    """The different throws of some dice, in ascending order, and the chance of each."""

    faces: Faces
    chances: Chances

    def highest(self, dice: int) -> "Throws":
        """As they are seen when only so many dice are compared."""
        return _merged(self.faces[:, :dice], self.chances)


def throws(rules: risk.Rules, side: str, troops: int) -> Throws:
    """What `troops` of the side "attack" or "defend" throw, once dropped and raised."""
    most, listed, extra, bonus = (
        getattr(rules, f"{side}_{part}") for part in ("dice", "faces", "extra_dice", "bonus")
    )
    sizes = np.pad(np.atleast_1d(listed), (0, most + extra), "edge")[: most + extra].tolist()
    thrown = Throws(np.zeros((1, 0), np.int64), np.ones(1))
    for size in sizes[: troops + extra]:
        thrown = _with_die(thrown, size, keep=troops)
    faces = thrown.faces + np.array([*bonus, *[0] * troops][:troops])
    if rules.capped:
        faces = faces.clip(1, max(sizes))
    return _merged(_highest_first(faces), thrown.chances)


def losses_against(attack: Faces, defence: Throws, ties: str) -> Chances:
    """For each attack roll, the chance of each loss for the attacker: [throw, loss].

    Setting every roll against every defence would take the square of their number. So the pairs
    of dice are settled one at a time, each trading a die of the defence for one of the attack.
    `chances` is by [start of an attack roll, rest of the defence's, the attacker's loss so far].
    """
    pairs = attack.shape[1]
    rests, chances = defence.faces, defence.chances[None, :, None]
    starts = np.zeros(len(attack), np.int64)  # which start each attack roll has
    for pair in range(pairs):
        values, value_of = np.unique(rests[:, 0], return_inverse=True)
        rests, rest_of = _distinct(rests[:, 1:])
        # below[k] sums over the k lowest values of this die of the defence.
        below = np.zeros((len(values) + 1, len(chances), len(rests), pair + 1))
        below[value_of + 1, :, rest_of] = chances.swapaxes(0, 1)
        np.cumsum(below, axis=0, out=below)

        longer, starts = _distinct(np.column_stack((starts, attack[:, pair])))
        start, die = longer.T
        beaten = values.searchsorted(die, "right" if ties == "attacker" else "left")
        chances = np.zeros((len(longer), len(rests), pair + 2))
        chances[..., :-1] = won = below[beaten, start]
        chances[..., 1:] += below[-1, start] - won
    return chances[:, 0].take(starts, axis=0)


def _with_die(thrown: Throws, size: int, keep: int) -> Throws:
    die = np.tile(np.arange(1, size + 1), len(thrown.faces))
    faces = _highest_first(np.column_stack((thrown.faces.repeat(size, axis=0), die)))
    return _merged(faces[:, :keep], thrown.chances.repeat(size) / size)


def _highest_first(faces: Faces) -> Faces:
    return np.sort(faces, axis=1)[:, ::-1]


def _merged(faces: Faces, chances: Chances) -> Throws:
    distinct, places = _distinct(faces)
    return Throws(distinct, np.asarray(np.bincount(places, chances), np.float64))


def _distinct(rows: Faces) -> tuple[Faces, NDArray[np.intp]]:
    """As `np.unique` along rows with its inverse, but by one key a row, which is far quicker."""
    keys = np.zeros(len(rows), np.int64)
    for column in rows.T:
        keys = keys * (np.ptp(column) + 1) + (column - column.min())
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return rows[firsts], places
