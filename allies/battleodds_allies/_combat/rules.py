"""The combat rules that every edition shares, as a game for the engine."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Counts
from .._limits import MOST_UNITS
from .._request.attack import Attack
from .._rulesets.model import UnitType
from ..engine import Dice, Hit, Phases, Side, Unit, lose_in_order
from .roster import Roster
from .shots import Shots, dice_for, supported_shots

ANTI_AIR = "anti-air"
SUBMERGE = "submerge"
SURPRISE_STRIKE = "surprise strike"
GENERAL_FIRE = "general fire"
FIRE_AND_SHELLS = "general fire with bombardment"
DEFENCELESS = "defenceless units"

_PLAIN = Hit("hit")


class Aim(NamedTuple):
    """What a shot can strike, besides ordinary land units and ships."""

    aircraft: bool
    evaders: bool

    def strikes(self, unit: UnitType) -> bool:
        is_too_high = unit.domain == "air" and not self.aircraft
        return not is_too_high and (self.evaders or not unit.evades_aircraft)


_ANYTHING = Aim(aircraft=True, evaders=True)


class Profile(NamedTuple):
    """What each force offers to an enemy and threatens it with. See `_kind` for the bits."""

    detects: Counts
    armed: Counts  # the kinds of its units that have a defence
    unarmed: Counts  # the kinds of those that have none
    reach: Counts  # the kinds that it can strike


class Combat:
    """One attack on one defender."""

    def __init__(self, attack: Attack, rosters: tuple[Roster, Roster]) -> None:
        self._attack, self._rosters = attack, rosters
        self._faces = attack.ruleset.faces
        # Where nothing could evade them, as on land, aircraft share the Low Luck pool of the rest.
        self._has_evaders = any(
            unit.evades_aircraft and unit.domain != ("land" if attack.sea else "sea")
            for unit in attack.ruleset.units.values()
        )
        self._hit_by_aim = [
            {aim: self._hit(side.enemy, aim.strikes) for aim in self._aims(side)} for side in Side
        ]
        self._dives = [
            Hit(SUBMERGE, frozenset(roster.columns[place].name for place in roster.divers))
            for roster in rosters
        ]
        self._guns = sorted(
            (unit for unit in rosters[Side.DEFENDER].types if unit.anti_air),
            key=lambda unit: -unit.anti_air,
        )
        # The aircraft that each anti-air phase fires at.
        aircraft = [unit for unit in rosters[Side.ATTACKER].types if unit.domain == "air"]
        self._flak: dict[str, list[UnitType]] = {}
        if any(gun.anti_air_shots == "each" for gun in self._guns):
            self._flak |= {f"{ANTI_AIR} at {unit.name}": [unit] for unit in aircraft}
        if aircraft and any(gun.anti_air_shots != "each" for gun in self._guns):
            self._flak[ANTI_AIR] = aircraft

    def units(self, side: Side) -> Sequence[Unit]:
        return self._rosters[side].columns

    def phases(self) -> Phases:
        """Only the phases in which something can happen, as each one costs time."""
        before_fire = []
        if any(roster.divers for roster in self._rosters):
            before_fire.append(SUBMERGE)
        if any(unit.first_strike for roster in self._rosters for unit in roster.types):
            before_fire.append(SURPRISE_STRIKE)
        has_unarmed = any(not unit.defence for unit in self._rosters[Side.DEFENDER].types)
        return Phases(
            opening=tuple(self._flak),
            first_round=(*before_fire, FIRE_AND_SHELLS) if self._attack.shells else None,
            cycle=(*before_fire, GENERAL_FIRE),
            closing=DEFENCELESS if has_unarmed else None,
        )

    def hits(self, phase: str, side: Side) -> Sequence[Hit]:
        if phase in self._flak:
            targets = self._flak[phase]
            return [self._hit(side.enemy, targets.__contains__)] if side is Side.DEFENDER else []
        if phase == SUBMERGE:
            return [self._dives[side.enemy]] if self._rosters[side.enemy].divers else []
        return list(dict.fromkeys(self._hit_by_aim[side].values()))

    def show(self, phase: str, side: Side, forces: Counts) -> Counts:
        roster = self._rosters[side]
        if phase in self._flak:
            return roster.alive(forces, self._flak[phase])[:, None]
        if phase in (SUBMERGE, DEFENCELESS):
            return np.column_stack(self._profile(side, forces))
        if any(unit.first_strike for unit in self._rosters[side.enemy].types):
            return self._detects(side, forces)[:, None]
        return np.zeros((len(forces), 1), np.int64)

    def roll(
        self, phase: str, side: Side, forces: Counts, enemy: tuple[int, ...]
    ) -> Sequence[Dice]:
        if not self.hits(phase, side):
            return []
        if phase in self._flak:
            return self._anti_air(phase, forces, aircraft=enemy[0])
        if phase == SUBMERGE:
            return self._let_submerge(side, forces, Profile(*np.array(enemy, np.int64)))
        if phase == DEFENCELESS:
            is_attacker = side is Side.ATTACKER
            return self._overrun(forces, Profile(*np.array(enemy, np.int64))) if is_attacker else []
        return self._fire(phase, side, forces, is_detected=bool(enemy[0]))

    def survive(self, side: Side, forces: Counts, hits: Mapping[Hit, Counts]) -> Counts:
        roster, dive = self._rosters[side], self._dives[side]
        if dive in hits:
            forces = roster.submerged(forces, hits[dive])
        return lose_in_order(roster.columns, forces, {k: n for k, n in hits.items() if k != dive})

    def _fire(self, phase: str, side: Side, forces: Counts, *, is_detected: bool) -> list[Dice]:
        """A strike only ever lands on a side without a detector, so `is_detected` outlasts it."""
        pools: defaultdict[Aim, list[Shots]] = defaultdict(list)
        for unit, aim, shots in self._shots(side, forces):
            if (unit.first_strike and not is_detected) == (phase == SURPRISE_STRIKE):
                pools[aim].append(shots)
        if phase == FIRE_AND_SHELLS and side is Side.ATTACKER:
            for value in set(self._attack.shells):
                count = np.full(len(forces), self._attack.shells.count(value), np.int64)
                pools[_ANYTHING].append(Shots(count, value))
        hits, low_luck = self._hit_by_aim[side], self._attack.low_luck
        return [
            dice
            for aim, shots in pools.items()
            for dice in dice_for(hits[aim], shots, self._faces, low_luck=low_luck)
        ]

    def _anti_air(self, phase: str, forces: Counts, aircraft: int) -> list[Dice]:
        """At most one die an aircraft, from the best guns first."""
        roster = self._rosters[Side.DEFENDER]
        is_escorted = roster.total(forces, lambda slot: slot.unit.defence) > 0
        targets = aircraft * (is_escorted | self._attack.lone_aa_fires).astype(np.int64)
        shots = []
        for gun in self._guns:
            if (gun.anti_air_shots == "each") == (phase != ANTI_AIR):
                each = aircraft if gun.anti_air_shots == "each" else gun.anti_air_shots
                guns = roster.alive(forces, [gun])
                shots.append(Shots(np.minimum(guns * each, targets), gun.anti_air))
                targets = targets - shots[-1].number
        (hit,) = self.hits(phase, Side.DEFENDER)
        return dice_for(hit, shots, self._faces, low_luck=self._attack.low_luck_aa)

    def _let_submerge(self, side: Side, forces: Counts, enemy: Profile) -> list[Dice]:
        """To the engine, submerging is a sure hit that a side without a detector scores."""
        own = self._profile(side, forces)
        can_fight = own.reach & (enemy.armed | enemy.unarmed) | enemy.reach & (
            own.armed | own.unarmed
        )
        lets = (own.detects == 0) & (can_fight != 0)
        return [Dice(self._dives[side.enemy], lets.astype(np.int64), 1.0)]

    def _overrun(self, forces: Counts, defender: Profile) -> list[Dice]:
        """Hits without number, when unarmed defenders are all that either side can strike."""
        own = self._profile(Side.ATTACKER, forces)
        can_fight = own.reach & defender.armed | defender.reach & (own.armed | own.unarmed)
        hits = MOST_UNITS * (can_fight == 0).astype(np.int64)
        return [
            Dice(self._hit_by_aim[Side.ATTACKER][aim], hits * (shots.number > 0), 1.0)
            for _, aim, shots in self._shots(Side.ATTACKER, forces)
        ]

    def _shots(self, side: Side, forces: Counts) -> Iterator[tuple[UnitType, Aim, Shots]]:
        """All the shots of a round. Aircraft strike evaders only while their side detects them."""
        units = self._rosters[side].fighting(forces)
        detects = self._detects(side, forces)
        for unit, shots in supported_shots(units, side, self._faces):
            aims = self._aims_of(unit, side)
            for aim in aims:
                is_aimed_so = detects == aim.evaders if len(aims) > 1 else 1
                yield unit, aim, Shots(shots.number * is_aimed_so, shots.value)

    def _aims_of(self, unit: UnitType, side: Side) -> list[Aim]:
        if unit.domain != "air" or not self._has_evaders:
            return [Aim(unit.hits_aircraft, evaders=True)]
        if not any(friend.detects for friend in self._rosters[side].types):
            return [Aim(unit.hits_aircraft, evaders=False)]
        return [Aim(unit.hits_aircraft, evaders) for evaders in (False, True)]

    def _aims(self, side: Side) -> list[Aim]:
        aims = [aim for unit in self._rosters[side].types for aim in self._aims_of(unit, side)]
        return [*aims, _ANYTHING] if self._attack.shells else aims

    def _hit(self, side: Side, strikes: Callable[[UnitType], bool]) -> Hit:
        """The kind of hit that strikes those units of `side`. Equal targets make an equal kind."""
        roster = self._rosters[side]
        if all(map(strikes, roster.types)):
            return _PLAIN
        slots = zip(roster.slots, roster.columns, strict=True)
        return Hit("aimed hit", frozenset(name for slot, (name, _) in slots if strikes(slot.unit)))

    def _detects(self, side: Side, forces: Counts) -> Counts:
        roster = self._rosters[side]
        return np.sign(roster.total(forces, lambda slot: slot.in_battle and slot.unit.detects))

    def _profile(self, side: Side, forces: Counts) -> Profile:
        armed, unarmed, reach = np.zeros((3, len(forces)), np.int64)
        for unit, count in self._rosters[side].fighting(forces).items():
            kinds = armed if unit.defence else unarmed
            kinds[count > 0] |= _kind(unit)
        for _, aim, shots in self._shots(side, forces):
            enemies = self._rosters[side.enemy].types
            reach[shots.number > 0] |= sum({_kind(unit) for unit in enemies if aim.strikes(unit)})
        return Profile(self._detects(side, forces), armed, unarmed, reach)


def _kind(unit: UnitType) -> int:
    """A bit for each of the four kinds of target that an `Aim` tells apart."""
    return 1 << (2 * (unit.domain == "air") + unit.evades_aircraft)
