"""The combat rules that every edition shares, as a game for the engine."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np

from .._arrays import Counts, Mask
from .._limits import MOST_UNITS
from .._rulesets.model import Ruleset, UnitType
from .._rulesets.technologies import equipped
from ..engine import Dice, Hit, Phases, Side, Unit, lose_in_order
from .anti_air import AntiAir
from .conditions import Conditions
from .roster import Roster
from .shots import Gunnery, Shots, dice_for
from .targets import ANYTHING, Aim, Profile, target_kind

SHELLS = "bombardment"
SUBMERGE = "submerge"
SURPRISE_STRIKE = "surprise strike"
GENERAL_FIRE = "general fire"
FIRE_AND_SHELLS = "general fire with bombardment"
DEFENCELESS = "defenceless units"

_PLAIN = Hit("hit")
_SIDES = tuple(Side)
_KEPT_CONDITIONS = 256

_Fact = TypeVar("_Fact")


def _once_for_each(
    find: Callable[[Combat, Side, Counts], _Fact],
) -> Callable[[Combat, Side, Counts], _Fact]:
    """The engine asks about the same array of forces for every phase and view."""

    def found(combat: Combat, side: Side, forces: Counts) -> _Fact:
        known = combat._known.get((find, side))
        if known is None or known[0] is not forces:
            known = combat._known[find, side] = forces, find(combat, side, forces)
        fact: _Fact = known[1]
        return fact

    return found


class Combat:
    """The rules under some conditions. `rosters` give each side's columns."""

    @staticmethod
    def under(ruleset: Ruleset, conditions: Conditions) -> Combat:
        """For one layout. They are kept, as setting them up takes as long as a small battle."""
        if Combat not in ruleset._derived:
            ruleset._derived[Combat] = lru_cache(_KEPT_CONDITIONS)(partial(Combat, ruleset))
        combat = object.__new__(Combat)
        vars(combat).update(vars(ruleset._derived[Combat](conditions)), _known={})
        return combat

    def __init__(self, ruleset: Ruleset, conditions: Conditions) -> None:
        self.rosters = rosters = [_roster(ruleset, conditions, side) for side in _SIDES]
        self._conditions, self._faces = conditions, ruleset.faces
        self._shells = () if conditions.under_way else conditions.shells
        # Where nothing could evade them, as on land, aircraft share the Low Luck pool of the rest.
        elsewhere = "land" if conditions.sea else "sea"
        self._has_evaders = any(
            unit.evades_aircraft and unit.domain != elsewhere for unit in ruleset.units.values()
        )
        self._gunnery = [Gunnery(rosters[side].types, side, self._faces) for side in _SIDES]
        self._strikers = [_first_strikers(rosters[side].types, side) for side in _SIDES]
        self._aims = [
            {unit.name: self._aims_of(unit, side) for unit in rosters[side].types}
            for side in _SIDES
        ]
        self._hit_by_aim = [self._hits_by_aim(side) for side in _SIDES]
        self._target_kinds = [self._target_kinds_of(side) for side in _SIDES]
        self._fired = [tuple(dict.fromkeys(hits.values())) for hits in self._hit_by_aim]
        self._dives = [_dive(roster) for roster in rosters]
        self._anti_air = AntiAir(ruleset, conditions, rosters)
        self._flak = {
            phase: self._hit(Side.ATTACKER, targets.__contains__)
            for phase, targets in self._anti_air.targets.items()
        }
        self._phases = self._phases_of(ruleset)
        self._known: dict[tuple[object, Side], tuple[Counts, Any]] = {}

    def units(self, side: Side) -> Sequence[Unit]:
        return self.rosters[side].columns

    def phases(self) -> Phases:
        return self._phases

    def _phases_of(self, ruleset: Ruleset) -> Phases:
        """Only the phases in which something can happen, as each one costs time."""
        dive = [SUBMERGE] if any(self._dives) else []
        before, after = ([], dive) if ruleset.submerge_after_round else (dive, [])
        before += [SURPRISE_STRIKE] if any(self._strikers) else []
        shells_first = bool(self._shells) and ruleset.shells_strike_first
        shells_with_fire = bool(self._shells) and not shells_first
        has_unarmed = any(not unit.defence for unit in self.rosters[Side.DEFENDER].types)
        return Phases(
            opening=(*self._flak, SHELLS) if shells_first else tuple(self._flak),
            first_round=(*before, FIRE_AND_SHELLS, *after) if shells_with_fire else None,
            cycle=(*before, GENERAL_FIRE, *after),
            closing=DEFENCELESS if has_unarmed else None,
        )

    def hits(self, phase: str, side: Side) -> Sequence[Hit]:
        if phase in self._flak:
            return [self._flak[phase]] if side is Side.DEFENDER else []
        if phase == SHELLS:
            return [_PLAIN] if side is Side.ATTACKER else []
        if phase == SUBMERGE:
            dive = self._dives[side.enemy]
            return [dive] if dive else []
        return self._fired[side]

    def show(self, phase: str, side: Side, forces: Counts) -> Counts:
        if phase in self._flak:
            is_defender = side is Side.DEFENDER
            return forces[:, :0] if is_defender else self._anti_air.aircraft(phase, forces)[:, None]
        if phase == SUBMERGE or (phase == DEFENCELESS and side is Side.DEFENDER):
            return np.column_stack(self._profile(side, forces))
        if self._strikers[side.enemy] and phase not in (SHELLS, DEFENCELESS):
            return self._detects(side, forces)[:, None]
        return forces[:, :0]

    def roll(
        self, phase: str, side: Side, forces: Counts, enemy: tuple[int, ...]
    ) -> Sequence[Dice]:
        if phase in (SURPRISE_STRIKE, GENERAL_FIRE, FIRE_AND_SHELLS):
            return self._fire(phase, side, forces, is_detected=any(enemy))
        if not self.hits(phase, side):
            return []
        if phase in self._flak:
            shots = self._anti_air.shots(phase, self._guns(side, forces), enemy[0])
            return dice_for(
                self._flak[phase], shots, self._faces, low_luck=self._conditions.low_luck_aa
            )
        if phase == SHELLS:
            shells = self._bombardment(forces)
            return dice_for(_PLAIN, shells, self._faces, low_luck=self._conditions.low_luck)
        if phase == SUBMERGE:
            return self._let_submerge(side, forces, Profile(*np.array(enemy, np.int64)))
        is_attacker = side is Side.ATTACKER
        return self._overrun(forces, Profile(*np.array(enemy, np.int64))) if is_attacker else []

    def survive(self, side: Side, forces: Counts, hits: Mapping[Hit, Counts]) -> Counts:
        roster, dive = self.rosters[side], self._dives[side]
        if dive and dive in hits:
            forces = roster.submerged(forces, hits[dive])
            hits = {hit: number for hit, number in hits.items() if hit != dive}
        return lose_in_order(roster.columns, forces, hits)

    def _fire(self, phase: str, side: Side, forces: Counts, *, is_detected: bool) -> list[Dice]:
        """A strike only ever lands on a side without a detector, so `is_detected` outlasts it."""
        strikers, is_strike = () if is_detected else self._strikers[side], phase == SURPRISE_STRIKE
        if is_strike and not strikers:
            return []
        pools: defaultdict[Aim, list[Shots]] = defaultdict(list)
        for unit, aim, shots in self._shots(side, forces):
            if (unit.name in strikers) == is_strike:
                pools[aim].append(shots)
        if phase == FIRE_AND_SHELLS and side is Side.ATTACKER:
            pools[ANYTHING] += self._bombardment(forces)
        hits, low_luck = self._hit_by_aim[side], self._conditions.low_luck
        return [
            dice
            for aim, shots in pools.items()
            for dice in dice_for(hits[aim], shots, self._faces, low_luck=low_luck)
        ]

    @_once_for_each
    def _guns(self, side: Side, forces: Counts) -> list[Counts]:
        return self._anti_air.guns(forces)

    def _bombardment(self, forces: Counts) -> list[Shots]:
        return [
            Shots(np.full(len(forces), self._shells.count(value), np.int64), value)
            for value in set(self._shells)
        ]

    def _let_submerge(self, side: Side, forces: Counts, enemy: Profile) -> list[Dice]:
        """A side without a detector scores it for sure, as long as there is a battle to leave."""
        own = self._profile(side, forces)
        can_fight = own.reach & (enemy.armed | enemy.unarmed) | enemy.reach & (
            own.armed | own.unarmed
        )
        lets = (own.detects == 0) & (can_fight != 0)
        return [Dice(dive, lets.astype(np.int64), 1.0) for dive in self.hits(SUBMERGE, side)]

    def _overrun(self, forces: Counts, defender: Profile) -> list[Dice]:
        """Hits without number, when unarmed defenders are all that either side can strike."""
        own = self._profile(Side.ATTACKER, forces)
        can_fight = own.reach & defender.armed | defender.reach & (own.armed | own.unarmed)
        hits = MOST_UNITS * (can_fight == 0).astype(np.int64)
        return [
            Dice(hit, hits * can, 1.0)
            for hit, can in self._can_score(Side.ATTACKER, forces).items()
        ]

    @_once_for_each
    def _can_score(self, side: Side, forces: Counts) -> dict[Hit, Mask]:
        found: dict[Hit, Mask] = {}
        for _, aim, shots in self._shots(side, forces):
            hit = self._hit_by_aim[side][aim]
            found[hit] = found.get(hit, False) | (shots.number > 0)
        return found

    @_once_for_each
    def _shots(self, side: Side, forces: Counts) -> list[tuple[UnitType, Aim, Shots]]:
        """All the shots of a round. Aircraft strike evaders only while their side detects them."""
        aimed = []
        for unit, shots in self._gunnery[side].shots(self.rosters[side].fighting(forces)):
            first, *others = self._aims[side][unit.name]
            if others:
                seeing = shots.number * self._detects(side, forces)
                aimed.append((unit, others[0], Shots(seeing, *shots[1:])))
                shots = Shots(shots.number - seeing, *shots[1:])
            aimed.append((unit, first, shots))
        return aimed

    def _aims_of(self, unit: UnitType, side: Side) -> list[Aim]:
        if unit.domain != "air" or not self._has_evaders:
            return [Aim(unit.hits_aircraft, evaders=True)]
        if not any(friend.detects for friend in self.rosters[side].types):
            return [Aim(unit.hits_aircraft, evaders=False)]
        return [Aim(unit.hits_aircraft, evaders) for evaders in (False, True)]

    def _hits_by_aim(self, side: Side) -> dict[Aim, Hit]:
        aims = [aim for each in self._aims[side].values() for aim in each]
        aims += [ANYTHING] if self._shells else []
        return {aim: self._hit(side.enemy, aim.strikes) for aim in dict.fromkeys(aims)}

    def _target_kinds_of(self, side: Side) -> tuple[Counts, Counts, dict[Hit, int]]:
        """What kind of target each type is, if armed and if unarmed; and those that hits reach."""
        own, enemies = self.rosters[side].types, self.rosters[side.enemy].types
        kinds = np.array([target_kind(unit) for unit in own], np.int64)
        is_armed = np.array([unit.defence > 0 for unit in own], np.bool_)
        reaches = {
            hit: sum({target_kind(unit) for unit in enemies if aim.strikes(unit)})
            for aim, hit in self._hit_by_aim[side].items()
        }
        return kinds * is_armed, kinds * ~is_armed, reaches

    def _hit(self, side: Side, strikes: Callable[[UnitType], bool]) -> Hit:
        """The kind of hit that strikes those units of `side`. Equal targets make an equal kind."""
        roster = self.rosters[side]
        if all(map(strikes, roster.types)):
            return _PLAIN
        slots = zip(roster.slots, roster.columns, strict=True)
        return Hit("aimed hit", frozenset(name for slot, (name, _) in slots if strikes(slot.unit)))

    @_once_for_each
    def _detects(self, side: Side, forces: Counts) -> Counts:
        roster = self.rosters[side]
        return np.sign(roster.total(forces, lambda slot: slot.in_battle and slot.unit.detects))

    @_once_for_each
    def _profile(self, side: Side, forces: Counts) -> Profile:
        roster, (armed, unarmed, reaches) = self.rosters[side], self._target_kinds[side]
        is_present = np.ascontiguousarray(roster.fighting(forces).T > 0)
        armed, unarmed = (
            np.bitwise_or.reduce(is_present * kinds[:, None]) for kinds in (armed, unarmed)
        )
        reach = np.zeros(len(forces), np.int64)
        for hit, can in self._can_score(side, forces).items():
            reach |= can * reaches[hit]
        return Profile(self._detects(side, forces), armed, unarmed, reach)


def _roster(ruleset: Ruleset, conditions: Conditions, side: Side) -> Roster:
    units = equipped(ruleset, conditions.technologies[side], f"{side.name.lower()}_tech").units
    attacks = side is Side.ATTACKER
    return Roster(
        [units[name] for name in conditions.kinds[side]],
        conditions.orders[side],
        keep_land_unit=attacks and conditions.keep_land_unit,
        submerge=conditions.submerge[side],
        withdrawn=[units[name] for name in sorted(conditions.withdrawing) if attacks],
    )


def _first_strikers(types: Sequence[UnitType], side: Side) -> set[str]:
    when = (True, "attack") if side is Side.ATTACKER else (True,)
    return {unit.name for unit in types if unit.first_strike in when}


def _dive(roster: Roster) -> Hit | None:
    """To the engine, submerging is a kind of hit that strikes the units which may."""
    if not roster.divers:
        return None
    slots = zip(roster.slots, roster.columns, strict=True)
    return Hit(SUBMERGE, frozenset(name for slot, (name, _) in slots if slot.unit in roster.divers))
