"""The fire of anti-air guns, before the first round."""

from __future__ import annotations

import numpy as np

from .._arrays import Counts
from .._request.attack import Attack
from .._rulesets.model import UnitType
from .roster import Roster
from .shots import Shots

_AT_ALL = "anti-air"


class AntiAir:
    """A phase for each kind of aircraft, for the guns that fire kind by kind; one for the rest.

    `targets[phase]` are the aircraft that a phase fires at.
    """

    def __init__(self, attack: Attack, rosters: tuple[Roster, Roster]) -> None:
        self._attack, (self._attackers, self._defenders) = attack, rosters
        guns = [unit for unit in self._defenders.types if unit.anti_air and not attack.under_way]
        self._guns = sorted(guns, key=lambda gun: -gun.anti_air)
        aircraft = [u for u in self._attackers.types if u.domain == "air" and not u.evades_anti_air]
        self.targets: dict[str, list[UnitType]] = {}
        if any(map(self._fires_by_kind, guns)):
            self.targets |= {f"{_AT_ALL} at {unit.name}": [unit] for unit in aircraft}
        if aircraft and not all(map(self._fires_by_kind, guns)):
            self.targets[_AT_ALL] = aircraft

    def _fires_by_kind(self, gun: UnitType) -> bool:
        return gun.anti_air_shots == "each" and self._attack.ruleset.anti_air_by_kind

    def aircraft(self, phase: str, attackers: Counts) -> Counts:
        """How many targets each attacking force has for a phase."""
        return _count(self._attackers, attackers, self.targets[phase])

    def shots(self, phase: str, defenders: Counts, aircraft: int) -> list[Shots]:
        """At most one die an aircraft, from the best guns first."""
        is_escorted = self._defenders.total(defenders, lambda slot: slot.unit.defence) > 0
        untried = aircraft * (is_escorted | self._attack.lone_aa_fires).astype(np.int64)
        shots = []
        for gun in self._guns:
            if self._fires_by_kind(gun) == (phase != _AT_ALL):
                each = aircraft if gun.anti_air_shots == "each" else gun.anti_air_shots
                dice = np.minimum(_count(self._defenders, defenders, [gun]) * each, untried)
                shots.append(Shots(dice, gun.anti_air))
                untried = untried - dice
        return shots


def _count(roster: Roster, forces: Counts, types: list[UnitType]) -> Counts:
    return roster.total(forces, lambda slot: slot.unit in types)
