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
from .anti_air import AntiAir, sharing_a_pool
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
RECOUNT = "recount"

_PLAIN = Hit("hit")
_RECOUNT = Hit(RECOUNT, frozenset())  # it strikes nothing, and only updates what is remembered
_SIDES = tuple(Side)
_FIRE = (SURPRISE_STRIKE, GENERAL_FIRE, FIRE_AND_SHELLS)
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
    """The rules under some conditions. `rosters` give each side's columns.

    Where submarines always strike first, a destroyer only lets their victims fire. That comes to
    the same as their firing late, with the rest, but as many as there were when the round began.
    """

    @staticmethod
    def under(ruleset: Ruleset, conditions: Conditions) -> Combat:
        """For one layout. They are kept, as setting them up takes as long as a small battle."""
        if Combat not in ruleset._derived:
            ruleset._derived[Combat] = lru_cache(_KEPT_CONDITIONS)(partial(Combat, ruleset))
        combat = object.__new__(Combat)
        vars(combat).update(vars(ruleset._derived[Combat](conditions)), _known={})
        return combat

    def __init__(self, ruleset: Ruleset, conditions: Conditions) -> None:
        self._conditions, self._faces = conditions, ruleset.faces
        self._shells = () if conditions.under_way else conditions.shells
        self._always_first = ruleset.always_strike_first
        units = [_units(ruleset, conditions, side) for side in _SIDES]
        self._late = [_late_strikers(units, side) if self._always_first else [] for side in _SIDES]
        remembered = self._late[0] + sharing_a_pool(ruleset, conditions, units), self._late[1]
        self.rosters = rosters = [
            _roster(conditions, side, units[side], remembered[side]) for side in _SIDES
        ]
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
        self.anti_air = AntiAir(ruleset, conditions, rosters)
        self._flak = {
            phase: self.hit_on(Side.ATTACKER, targets.__contains__)
            for phase, targets in self.anti_air.targets.items()
        }
        self._phases = self._phases_of(ruleset)
        self.unchosen = [
            (*self.hits(SUBMERGE, s.enemy), *self.hits(RECOUNT, s.enemy)) for s in Side
        ]
        """By side, the kinds of hit on it that are no losses, and so follow no order or choice."""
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
        recount = [RECOUNT] if any(self._late) else []
        after += recount
        shells_first = bool(self._shells) and ruleset.shells_strike_first
        shells_with_fire = bool(self._shells) and not shells_first
        has_unarmed = any(not unit.defence for unit in self.rosters[Side.DEFENDER].types)
        opening = (*self._flak, SHELLS) if shells_first else tuple(self._flak)
        return Phases(
            opening=opening and (*opening, *recount),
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
        if phase == RECOUNT:
            return [_RECOUNT] if self._late[side.enemy] else []
        return self._fired[side]

    def show(self, phase: str, side: Side, forces: Counts) -> Counts:
        if phase in self._flak:
            is_defender = side is Side.DEFENDER
            return forces[:, :0] if is_defender else self.anti_air.show(phase, forces)
        if phase == SUBMERGE or (phase == DEFENCELESS and side is Side.DEFENDER):
            return np.column_stack(self.profile(side, forces))
        if phase in _FIRE and self._conditions.low_luck and len(self._fired[side.enemy]) > 1:
            detects, armed, unarmed, _ = self.profile(side, forces)
            return np.column_stack([detects, armed | unarmed])
        if phase in _FIRE and self._strikers[side.enemy]:
            return self._detects(side, forces)[:, None]
        return forces[:, :0]

    def roll(
        self, phase: str, side: Side, forces: Counts, enemy: tuple[int, ...]
    ) -> Sequence[Dice]:
        if phase in _FIRE:
            return self._fire(phase, side, forces, *enemy)
        if not self.hits(phase, side):
            return []
        if phase in self._flak:
            return self.anti_air.dice(phase, self._flak[phase], self._guns(side, forces), enemy)
        if phase == SHELLS:
            return self._bombardment(forces)
        if phase == RECOUNT:
            return [Dice(_RECOUNT, np.ones(len(forces), np.int64), 1.0)]
        if phase == SUBMERGE:
            return self._let_submerge(side, forces, Profile(*np.array(enemy, np.int64)))
        is_attacker = side is Side.ATTACKER
        return self._overrun(forces, Profile(*np.array(enemy, np.int64))) if is_attacker else []

    def survive(self, side: Side, forces: Counts, hits: Mapping[Hit, Counts]) -> Counts:
        roster, dive = self.rosters[side], self._dives[side]
        if _RECOUNT in hits:
            return np.where(hits[_RECOUNT][:, None] > 0, roster.recounted(forces), forces)
        if dive and dive in hits:
            forces = roster.submerged(forces, hits[dive])
            hits = {hit: number for hit, number in hits.items() if hit != dive}
        return lose_in_order(roster.columns, forces, hits)

    def strikes_first(self, side: Side, unit: UnitType) -> bool:
        """Unless it is detected."""
        return bool(_first_strikers([unit], side))

    def manner(self, side: Side, unit: UnitType) -> tuple[object, ...]:
        """How a unit fights, but for its value, as far as that can matter in this battle."""
        pools = dict.fromkeys(self._hit_by_aim[side][aim] for aim in self._aims[side][unit.name])
        is_armed = unit.defence > 0 or self.is_plain
        return (
            *pools,
            unit.name in self._strikers[side],
            unit in self.rosters[side].divers,
            is_armed,
        )

    def detection_matters(self, side: Side) -> bool:
        hits = [[self._hit_by_aim[side][aim] for aim in aims] for aims in self._aims[side].values()]
        aims_differ = any(len(set(each)) > 1 for each in hits)
        return bool(aims_differ or self._strikers[side.enemy] or self._dives[side.enemy])

    @property
    def is_plain(self) -> bool:
        """Whether all fire at once, and any hit of a round can strike any unit."""
        is_aimed = any(hit != _PLAIN for hits in self._fired for hit in hits)
        return not (is_aimed or any(self._strikers) or any(self._dives))

    def _fire(
        self, phase: str, side: Side, forces: Counts, is_detected: int = 0, kinds: int | None = None
    ) -> list[Dice]:
        """A strike only ever lands on a side without a detector, so `is_detected` outlasts it.

        Under Low Luck, shots share a pool if they strike the same of the enemy's `kinds`.
        """
        strikers, is_strike = self._strikers[side], phase == SURPRISE_STRIKE
        if is_strike and (is_detected or not strikers):
            return []
        shots = self._shots(side, forces)
        first = [each for each in shots if each[0].name in strikers]
        if is_strike:
            groups = [first]
        elif is_detected and not self._always_first:
            groups = [shots]
        else:
            groups = [[each for each in shots if each[0].name not in strikers]]
            if is_detected:
                earlier = self._shots(side, self.rosters[side].as_remembered(forces))
                groups.append([each for each in earlier if each[0].name in strikers])

        hits, pooled = self._hit_by_aim[side], self._pooled(side, kinds)
        dice = (
            self._bombardment(forces) if (phase, side) == (FIRE_AND_SHELLS, Side.ATTACKER) else []
        )
        for group in groups:
            pools: defaultdict[Hit, list[Shots]] = defaultdict(list)
            for _, aim, some in group:
                pools[pooled.get(hits[aim], hits[aim])].append(some)
            for hit, pool in pools.items():
                dice += dice_for(hit, pool, self._faces, low_luck=self._conditions.low_luck)
        return dice

    def _pooled(self, side: Side, kinds: int | None) -> dict[Hit, Hit]:
        """For each kind of hit, the widest that strikes the same of those kinds of target."""
        if kinds is None:
            return {}
        *_, reaches = self._target_kinds[side]
        widest = {reaches[hit] & kinds: hit for hit in sorted(reaches, key=reaches.__getitem__)}
        return {hit: widest[reach & kinds] for hit, reach in reaches.items()}

    @_once_for_each
    def _guns(self, side: Side, forces: Counts) -> list[Counts]:
        return self.anti_air.guns(forces)

    def _bombardment(self, forces: Counts) -> list[Dice]:
        shells = [
            Shots(np.full(len(forces), self._shells.count(value), np.int64), value)
            for value in set(self._shells)
        ]
        return dice_for(_PLAIN, shells, self._faces, low_luck=self._conditions.low_luck)

    def _let_submerge(self, side: Side, forces: Counts, enemy: Profile) -> list[Dice]:
        """A side without a detector scores it for sure, as long as there is a battle to leave."""
        own = self.profile(side, forces)
        can_fight = own.reach & (enemy.armed | enemy.unarmed) | enemy.reach & (
            own.armed | own.unarmed
        )
        lets = (own.detects == 0) & (can_fight != 0)
        return [Dice(dive, lets.astype(np.int64), 1.0) for dive in self.hits(SUBMERGE, side)]

    def _overrun(self, forces: Counts, defender: Profile) -> list[Dice]:
        """Hits without number, when unarmed defenders are all that either side can strike."""
        own = self.profile(Side.ATTACKER, forces)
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
        roster, aimed = self.rosters[side], []
        landed = roster.landed(forces, dict(self._conditions.marines)) if not side else {}
        for unit, shots in self._gunnery[side].shots(roster.fighting(forces), landed):
            first, *others = self._aims[side][unit.name]
            if others:
                seeing = shots.number * self._detects(side, forces)
                aimed.append((unit, others[0], Shots(seeing, *shots[1:])))
                shots = Shots(shots.number - seeing, *shots[1:])
            aimed.append((unit, first, shots))
        return aimed

    def _aims_of(self, unit: UnitType, side: Side) -> list[Aim]:
        enemies = self.rosters[side.enemy].types
        if unit.domain != "air" or not any(enemy.evades_aircraft for enemy in enemies):
            return [Aim(unit.hits_aircraft, evaders=True)]
        if not any(friend.detects for friend in self.rosters[side].types):
            return [Aim(unit.hits_aircraft, evaders=False)]
        return [Aim(unit.hits_aircraft, evaders) for evaders in (False, True)]

    def _hits_by_aim(self, side: Side) -> dict[Aim, Hit]:
        aims = [aim for each in self._aims[side].values() for aim in each]
        aims += [ANYTHING] if self._shells else []
        return {aim: self.hit_on(side.enemy, aim.strikes) for aim in dict.fromkeys(aims)}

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

    def hit_on(self, side: Side, strikes: Callable[[UnitType], bool]) -> Hit:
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
    def profile(self, side: Side, forces: Counts) -> Profile:
        roster, (armed, unarmed, reaches) = self.rosters[side], self._target_kinds[side]
        is_present = np.ascontiguousarray(roster.fighting(forces).T > 0)
        armed, unarmed = (
            np.bitwise_or.reduce(is_present * kinds[:, None]) for kinds in (armed, unarmed)
        )
        reach = np.zeros(len(forces), np.int64)
        for hit, can in self._can_score(side, forces).items():
            reach |= can * reaches[hit]
        return Profile(self._detects(side, forces), armed, unarmed, reach)


def _units(ruleset: Ruleset, conditions: Conditions, side: Side) -> list[UnitType]:
    units = equipped(ruleset, conditions.technologies[side], f"{side.name.lower()}_tech").units
    return [units[name] for name in sorted(conditions.kinds[side])]


def _roster(
    conditions: Conditions, side: Side, units: list[UnitType], remembered: list[UnitType]
) -> Roster:
    attacks = side is Side.ATTACKER
    return Roster(
        units,
        conditions.orders[side],
        keep_land_unit=attacks and conditions.keep_land_unit,
        submerge=conditions.submerge[side],
        withdrawn=[unit for unit in units if attacks and unit.name in conditions.withdrawing],
        remembered=remembered,
    )


def _late_strikers(units: Sequence[list[UnitType]], side: Side) -> list[UnitType]:
    """Those that may be detected, and sunk before they fire. Support brings in all."""
    own, enemies = units[side], units[side.enemy]
    strikers = _first_strikers(own, side)
    if not (_first_strikers(enemies, side.enemy) and any(unit.detects for unit in enemies)):
        return []
    rules = [rule for unit in own for rule in unit.support(side).values()]
    is_supported = any(strikers & rule.units.keys() for rule in rules)
    return [unit for unit in own if is_supported or unit.name in strikers]


def _first_strikers(types: Sequence[UnitType], side: Side) -> set[str]:
    when = (True, "attack") if side is Side.ATTACKER else (True,)
    return {unit.name for unit in types if unit.first_strike in when}


def _dive(roster: Roster) -> Hit | None:
    """To the engine, submerging is a kind of hit that strikes the units which may."""
    if not roster.divers:
        return None
    slots = zip(roster.slots, roster.columns, strict=True)
    return Hit(SUBMERGE, frozenset(name for slot, (name, _) in slots if slot.unit in roster.divers))
