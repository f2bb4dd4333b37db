"""The fire of anti-air guns, before the first round."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from .._arrays import Counts
from .._rulesets.model import Ruleset, UnitType
from ..engine import Dice, Hit
from .conditions import Conditions
from .roster import Roster
from .shots import Shots, dice_for

_AT_ALL = "anti-air"


def sharing_a_pool(
    ruleset: Ruleset, conditions: Conditions, types: Sequence[Iterable[UnitType]]
) -> list[UnitType]:
    """Under Low Luck, the kinds of aircraft that are fired at kind by kind, if several."""
    guns, aircraft = _guns(conditions, types[1]), _aircraft(types[0])
    is_shared = conditions.low_luck_aa and any(_fires_by_kind(ruleset, gun) for gun in guns)
    return aircraft if is_shared and len(aircraft) > 1 else []


class AntiAir:
    """A phase for each kind of aircraft, for the guns that fire kind by kind; one for the rest.

    `targets[phase]` are the aircraft that a phase fires at. Where kinds share a pool, a kind's own
    phase has its sure hits. Each hit of what is left over is a *draw* of a random victim. The
    engine's dice are independent, so a draw is offered to one kind after another, a phase each.
    """

    def __init__(self, ruleset: Ruleset, conditions: Conditions, rosters: Sequence[Roster]) -> None:
        self._ruleset, self._conditions = ruleset, conditions
        self._attackers, self._defenders = rosters
        self._guns = guns = _guns(conditions, self._defenders.types)
        self._pooled = sharing_a_pool(ruleset, conditions, [each.types for each in rosters])
        aircraft = _aircraft(self._attackers.types)
        by_kind = [_fires_by_kind(ruleset, gun) for gun in guns]
        self.targets = {f"{_AT_ALL} at {unit.name}": [unit] for unit in aircraft if any(by_kind)}
        self._draws: dict[str, tuple[int, int]] = {}
        for draw in range(len(self._pooled)):
            for kind, unit in enumerate(self._pooled):
                phase = f"{_AT_ALL} draw {draw} at {unit.name}"
                self._draws[phase], self.targets[phase] = (draw, kind), [unit]
        if aircraft and not all(by_kind):
            self.targets[_AT_ALL] = aircraft

    def show(self, phase: str, attackers: Counts) -> Counts:
        """A phase's targets. For a draw, each kind's aircraft at first, and its hits since."""
        roster = self._attackers
        if phase not in self._draws:
            return roster.count(attackers, self.targets[phase])[:, None]
        at_first = roster.as_remembered(attackers)
        is_of_kind = [[s.in_battle and s.unit is u for u in self._pooled] for s in roster.slots]
        hits = (at_first - attackers) @ np.array(is_of_kind, np.int64)
        return np.column_stack([*(roster.count(at_first, [u]) for u in self._pooled), hits])

    def guns(self, defenders: Counts) -> list[Counts]:
        """How many of each kind of gun may fire in each force, the best kind first."""
        is_escorted = self._defenders.total(defenders, lambda slot: slot.unit.defence) > 0
        may_fire = is_escorted | self._conditions.lone_aa_fires
        return [self._defenders.count(defenders, [gun]) * may_fire for gun in self._guns]

    def exposed(self) -> set[UnitType]:
        return {unit for units in self.targets.values() for unit in units}

    def most_hits(self, attackers: Counts, defenders: Counts) -> int:
        """In all the phases, between one force of each side."""
        guns, count = self.guns(defenders), self._attackers.count
        shots = sum(
            number.item()
            for phase, targets in self.targets.items()
            if phase not in self._draws
            for number, *_ in self._shots(phase, guns, count(attackers, targets).item())
        )
        return int(min(shots, count(attackers, self.exposed()).item()))

    def dice(self, phase: str, hit: Hit, guns: list[Counts], shown: Sequence[int]) -> list[Dice]:
        faces = self._ruleset.faces
        if phase in self._draws:
            return [
                Dice(hit, is_best, _chance_of_draw(*self._draws[phase], shown, value, faces))
                for is_best, value, _ in self._shots(phase, guns, 1)
            ]
        shots = self._shots(phase, guns, shown[0])
        if self._pooled and phase != _AT_ALL:
            return [Dice(hit, number * value // faces, 1.0) for number, value, _ in shots]
        return dice_for(hit, shots, faces, low_luck=self._conditions.low_luck_aa)

    def _shots(self, phase: str, guns: list[Counts], aircraft: int) -> list[Shots]:
        """At most one die an aircraft, from the best guns first."""
        shots: list[Shots] = []
        for gun, number in zip(self._guns, guns, strict=True):
            if _fires_by_kind(self._ruleset, gun) == (phase != _AT_ALL):
                each = aircraft if gun.anti_air_shots == "each" else gun.anti_air_shots
                untried = aircraft - sum(earlier.number for earlier in shots)
                shots.append(Shots(np.minimum(number * each, untried), gun.anti_air))
        return shots


def _chance_of_draw(draw: int, kind: int, shown: Sequence[int], value: int, faces: int) -> float:
    """That a draw falls on a kind, given that it has not fallen on an earlier one."""
    aircraft, hits = np.reshape(shown, (2, -1))
    sure, left_over = np.divmod(aircraft * value, faces)
    drawn = hits - sure
    pips = min(faces, left_over.sum() - draw * faces)
    weights = np.maximum(left_over - drawn * value, 0)
    if pips <= 0 or drawn.min() < 0 or drawn.sum() != draw or not weights[kind]:
        return 0.0
    return float(pips * weights[kind] / (faces * weights.sum() - pips * weights[:kind].sum()))


def _guns(conditions: Conditions, types: Iterable[UnitType]) -> list[UnitType]:
    guns = [unit for unit in types if unit.anti_air and not conditions.under_way]
    return sorted(guns, key=lambda gun: -gun.anti_air)


def _aircraft(types: Iterable[UnitType]) -> list[UnitType]:
    return [unit for unit in types if unit.domain == "air" and not unit.evades_anti_air]


def _fires_by_kind(ruleset: Ruleset, gun: UnitType) -> bool:
    return gun.anti_air_shots == "each" and ruleset.anti_air_by_kind
