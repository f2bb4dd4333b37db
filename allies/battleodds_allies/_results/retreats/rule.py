"""When the attacker retreats, in full."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..._arrays import Indices
from ..._parsing.words import in_words
from ..record import Record
from .positions import BoardForces, Positions


@dataclass(frozen=True)
class RetreatLine(Record):
    """With `attackers` in the battle, retreat if the defender has at least one of `defenders`.

    `unless` lists stronger forces to press on against all the same. Where the defender's number of
    units settles it, `least_units` is the least to retreat from; otherwise it is None. `chance` is
    the chance that the attacker retreats by this line.

    >>> from battleodds_allies import battle
    >>> print(battle("1 fighter", "1 inf", best_retreat=True).retreat_rule[0])
    With 1 fighter: retreat from 1 or more units
    """

    attackers: dict[str, int]
    defenders: tuple[dict[str, int], ...]
    unless: tuple[dict[str, int], ...]
    least_units: int | None
    chance: float

    @property
    def condition(self) -> str:
        """What to retreat from, in words."""
        if self.least_units is not None:
            return f"{self.least_units} or more units"
        exceptions = f", but not {_any_of(self.unless)}" if self.unless else ""
        return f"at least {_any_of(self.defenders)}{exceptions}"

    def __str__(self) -> str:
        return f"With {in_words(self.attackers)}: retreat from {self.condition}"


def _any_of(forces: Sequence[Mapping[str, int]]) -> str:
    return " or ".join(f"({in_words(force)})" for force in forces)


def retreat_rule(positions: Positions) -> tuple[RetreatLine, ...]:
    """A line for each force that the attacker may retreat with, the strongest first."""
    forces = np.unique(positions.leaving)
    forces = forces[np.argsort(-positions.attackers.ipc[forces], kind="stable")]
    return tuple(_line(positions, force) for force in forces.tolist())


def _line(positions: Positions, force: int) -> RetreatLine:
    defenders, chosen = positions.defenders, positions.leaving == force
    feared, faced = positions.feared[chosen], positions.pressed[force].nonzero()[0]
    weakest = list(_weakest(defenders, feared))
    contains = (defenders.strength[faced, None] >= defenders.strength[weakest]).all(axis=2)
    least = int(defenders.units[feared].min())
    return RetreatLine(
        attackers=positions.attackers.named(force),
        defenders=tuple(map(defenders.named, weakest)),
        unless=tuple(map(defenders.named, faced[np.any(contains, axis=1)])),
        least_units=least if (defenders.units[faced] < least).all() else None,
        chance=float(positions.chances[chosen].sum()),
    )


def _weakest(forces: BoardForces, among: Indices) -> Iterator[int]:
    """The forces `among` some that contain no other of them."""
    while len(among):
        strength = forces.strength[among]
        weakest = strength.sum(axis=1).argmin()
        yield int(among[weakest])
        among = among[(strength < strength[weakest]).any(axis=1)]
