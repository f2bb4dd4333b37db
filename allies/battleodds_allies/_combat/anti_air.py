"""The fire of anti-air guns, before the first round."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .._arrays import Counts
from .._rulesets.model import Ruleset, UnitType
from .conditions import Conditions
from .roster import Roster
from .shots import Shots

_AT_ALL = "anti-air"


class AntiAir:
    """A phase for each kind of aircraft, for the guns that fire kind by kind; one for the rest.

    `targets[phase]` are the aircraft that a phase fires at.
    """

    def __init__(self, ruleset: Ruleset, conditions: Conditions, rosters: Sequence[Roster]) -> None:
        self._is_by_kind, self._lone_gun_fires = ruleset.anti_air_by_kind, conditions.lone_aa_fires
        self._attackers, self._defenders = rosters
        guns = [
            unit for unit in self._defenders.types if unit.anti_air and not conditions.under_way
        ]
        self._guns = sorted(guns, key=lambda gun: -gun.anti_air)
        aircraft = [u for u in self._attackers.types if u.domain == "air" and not u.evades_anti_air]
        self.targets: dict[str, list[UnitType]] = {}
        if any(map(self._fires_by_kind, guns)):
            self.targets |= {f"{_AT_ALL} at {unit.name}": [unit] for unit in aircraft}
        if aircraft and not all(map(self._fires_by_kind, guns)):
            self.targets[_AT_ALL] = aircraft

    def _fires_by_kind(self, gun: UnitType) -> bool:
        return gun.anti_air_shots == "each" and self._is_by_kind

    def aircraft(self, phase: str, attackers: Counts) -> Counts:
        """How many targets each attacking force has for a phase."""
        return _count(self._attackers, attackers, self.targets[phase])

    def guns(self, defenders: Counts) -> list[Counts]:
        """How many of each kind of gun may fire in each force, the best kind first."""
        is_escorted = self._defenders.total(defenders, lambda slot: slot.unit.defence) > 0
        may_fire = is_escorted | self._lone_gun_fires
        return [_count(self._defenders, defenders, [gun]) * may_fire for gun in self._guns]

    def shots(self, phase: str, guns: list[Counts], aircraft: int) -> list[Shots]:
        """At most one die an aircraft, from the best guns first."""
        shots: list[Shots] = []
        for gun, number in zip(self._guns, guns, strict=True):
            if self._fires_by_kind(gun) == (phase != _AT_ALL):
                each = aircraft if gun.anti_air_shots == "each" else gun.anti_air_shots
                untried = aircraft - sum(earlier.number for earlier in shots)
                shots.append(Shots(np.minimum(number * each, untried), gun.anti_air))
        return shots


def _count(roster: Roster, forces: Counts, types: list[UnitType]) -> Counts:
    return roster.total(forces, lambda slot: slot.unit in types)
