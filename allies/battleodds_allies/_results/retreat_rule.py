"""The best retreats, as a rule that a player can follow."""

from __future__ import annotations

import numpy as np

from .._arrays import Counts, Indices, Mask, distinct
from .._combat.matchup import LEAST_RULED, Army, Matchup
from ..engine import StateChances
from .records import RetreatLine


def retreat_rule(
    matchup: Matchup, standing: StateChances, pressed: Mask
) -> tuple[RetreatLine, ...]:
    """A line for each force that the attacker may retreat with, the strongest first.

    It covers the states that a player who follows it can meet: those in which `standing` has the
    attacker leave, and those `pressed` on from.
    """
    attackers, defenders = matchup.attackers, matchup.defenders
    forces, force_of_row = distinct(attackers.in_battle)
    pressed = pressed.reshape(len(attackers.counts), -1)
    leaves = ~standing.over & (standing.chances > LEAST_RULED)
    leaving_with = force_of_row[standing.rows[leaves]]
    columns, chances = standing.columns[leaves], standing.chances[leaves]

    lines = []
    for force in np.unique(leaving_with):
        chosen = leaving_with == force
        feared = np.unique(columns[chosen])
        faced = np.flatnonzero(pressed[force_of_row == force].any(axis=0))
        weakest = _weakest(defenders.in_battle[feared])
        exceptions = defenders.in_battle[faced]
        contains = np.asarray((exceptions[:, None] >= weakest).all(axis=2))
        exceptions = exceptions[contains.any(axis=1)]
        lines.append(
            RetreatLine(
                attackers=attackers.named(forces[force]),
                defenders=tuple(map(defenders.named, weakest)),
                unless=tuple(map(defenders.named, distinct(exceptions)[0])),
                least_units=_least_units(defenders, feared, faced),
                chance=float(chances[chosen].sum()),
            )
        )
    return tuple(lines)


def _weakest(forces: Counts) -> Counts:
    """The forces that contain no other."""
    weakest = []
    while len(forces):
        weakest.append(forces[forces.sum(axis=1).argmin()])
        forces = forces[(forces < weakest[-1]).any(axis=1)]
    return np.array(weakest)


def _least_units(defenders: Army, feared: Indices, faced: Indices) -> int | None:
    least = int(defenders.units_in_battle[feared].min())
    return least if (defenders.units_in_battle[faced] < least).all() else None
