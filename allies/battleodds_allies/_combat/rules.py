"""The combat rules that every edition shares, as a game for the engine."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from .._arrays import Counts
from .._limits import MOST_UNITS
from .._request.attack import Attack
from .._rulesets.model import UnitType
from ..engine import Dice, Hit, Phases, Side, Unit, lose_in_order
from .anti_air import AntiAir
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


class Combat:
    """One attack on one defender."""

    def __init__(self, attack: Attack, rosters: tuple[Roster, Roster]) -> None:
        self._attack, self._rosters = attack, rosters
        self._faces = attack.ruleset.faces
        self._shells = () if attack.under_way else attack.shells
        # Where nothing could evade them, as on land, aircraft share the Low Luck pool of the rest.
        elsewhere = "land" if attack.sea else "sea"
        self._has_evaders = any(
            unit.evades_aircraft and unit.domain != elsewhere
            for unit in attack.ruleset.units.values()
        )
        self._gunnery = [Gunnery(rosters[side].types, side, self._faces) for side in _SIDES]
        self._strikers = [_first_strikers(rosters[side].types, side) for side in _SIDES]
        self._aims = [
            {unit.name: self._aims_of(unit, side) for unit in rosters[side].types}
            for side in _SIDES
        ]
        self._hit_by_aim = [self._hits_by_aim(side) for side in _SIDES]
        self._dives = [_dive(roster) for roster in rosters]
        self._anti_air = AntiAir(attack, rosters)
        self._flak = self._anti_air.targets

    def units(self, side: Side) -> Sequence[Unit]:
        return self._rosters[side].columns

    def phases(self) -> Phases:
        """Only the phases in which something can happen, as each one costs time."""
        ruleset = self._attack.ruleset
        dive = [SUBMERGE] if any(self._dives) else []
        before, after = ([], dive) if ruleset.submerge_after_round else (dive, [])
        before += [SURPRISE_STRIKE] if any(self._strikers) else []
        shells_first = bool(self._shells) and ruleset.shells_strike_first
        shells_with_fire = bool(self._shells) and not shells_first
        has_unarmed = any(not unit.defence for unit in self._rosters[Side.DEFENDER].types)
        return Phases(
            opening=(*self._flak, SHELLS) if shells_first else tuple(self._flak),
            first_round=(*before, FIRE_AND_SHELLS, *after) if shells_with_fire else None,
            cycle=(*before, GENERAL_FIRE, *after),
            closing=DEFENCELESS if has_unarmed else None,
        )

    def hits(self, phase: str, side: Side) -> Sequence[Hit]:
        if phase in self._flak:
            targets = self._flak[phase]
            return [self._hit(side.enemy, targets.__contains__)] if side is Side.DEFENDER else []
        if phase == SHELLS:
            return [_PLAIN] if side is Side.ATTACKER else []
        if phase == SUBMERGE:
            dive = self._dives[side.enemy]
            return [dive] if dive else []
        return list(dict.fromkeys(self._hit_by_aim[side].values()))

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
            (hit,), shots = self.hits(phase, side), self._anti_air.shots(phase, forces, enemy[0])
            return dice_for(hit, shots, self._faces, low_luck=self._attack.low_luck_aa)
        if phase == SHELLS:
            shells = self._bombardment(forces)
            return dice_for(_PLAIN, shells, self._faces, low_luck=self._attack.low_luck)
        if phase == SUBMERGE:
            return self._let_submerge(side, forces, Profile(*np.array(enemy, np.int64)))
        is_attacker = side is Side.ATTACKER
        return self._overrun(forces, Profile(*np.array(enemy, np.int64))) if is_attacker else []

    def survive(self, side: Side, forces: Counts, hits: Mapping[Hit, Counts]) -> Counts:
        roster, dive = self._rosters[side], self._dives[side]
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
        hits, low_luck = self._hit_by_aim[side], self._attack.low_luck
        return [
            dice
            for aim, shots in pools.items()
            for dice in dice_for(hits[aim], shots, self._faces, low_luck=low_luck)
        ]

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
            Dice(self._hit_by_aim[Side.ATTACKER][aim], hits * (shots.number > 0), 1.0)
            for _, aim, shots in self._shots(Side.ATTACKER, forces)
        ]

    def _shots(self, side: Side, forces: Counts) -> Iterator[tuple[UnitType, Aim, Shots]]:
        """All the shots of a round. Aircraft strike evaders only while their side detects them."""
        detects = None
        for unit, shots in self._gunnery[side].shots(self._rosters[side].fighting(forces)):
            first, *others = self._aims[side][unit.name]
            if not others:
                yield unit, first, shots
                continue
            detects = self._detects(side, forces) if detects is None else detects
            seeing = shots.number * detects
            yield unit, first, shots._replace(number=shots.number - seeing)
            yield unit, others[0], shots._replace(number=seeing)

    def _aims_of(self, unit: UnitType, side: Side) -> list[Aim]:
        if unit.domain != "air" or not self._has_evaders:
            return [Aim(unit.hits_aircraft, evaders=True)]
        if not any(friend.detects for friend in self._rosters[side].types):
            return [Aim(unit.hits_aircraft, evaders=False)]
        return [Aim(unit.hits_aircraft, evaders) for evaders in (False, True)]

    def _hits_by_aim(self, side: Side) -> dict[Aim, Hit]:
        aims = [aim for each in self._aims[side].values() for aim in each]
        aims += [ANYTHING] if self._shells else []
        return {aim: self._hit(side.enemy, aim.strikes) for aim in dict.fromkeys(aims)}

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
        roster, enemies = self._rosters[side], self._rosters[side.enemy].types
        for unit, count in zip(roster.types, roster.fighting(forces).T, strict=True):
            kinds = armed if unit.defence else unarmed
            kinds[count > 0] |= target_kind(unit)
        for _, aim, shots in self._shots(side, forces):
            reach[shots.number > 0] |= sum(
                {target_kind(unit) for unit in enemies if aim.strikes(unit)}
            )
        return Profile(self._detects(side, forces), armed, unarmed, reach)


def _first_strikers(types: Sequence[UnitType], side: Side) -> set[str]:
    when = (True, "attack") if side is Side.ATTACKER else (True,)
    return {unit.name for unit in types if unit.first_strike in when}


def _dive(roster: Roster) -> Hit | None:
    """To the engine, submerging is a kind of hit that strikes the units which may."""
    if not roster.divers:
        return None
    slots = zip(roster.slots, roster.columns, strict=True)
    return Hit(SUBMERGE, frozenset(name for slot, (name, _) in slots if slot.unit in roster.divers))
