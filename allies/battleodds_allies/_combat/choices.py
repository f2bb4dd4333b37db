"""Which losses a side that plays its best has to weigh.

All subsets of a force are too many. But a unit need not be lost while a *worse* one is there: one
that the same hits can strike, that fights in the same manner but no better, and that the goal has
no more use for. It must also come earlier in the order of loss, so that ties still go by that.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from .._arrays import Counts, Mask
from .._parsing.forces import OrderEntry
from .._request.attack import Attack
from .._rulesets.model import UnitType
from ..engine import Chooser, Hit, Side
from .queue import Slot
from .retreats import leaves_helpless
from .rules import GENERAL_FIRE, Combat


class Breadth(IntEnum):
    """How many choices a side weighs."""

    ORDER = 0  # none: it follows an order
    LINES = 1  # the order holds among units of a class, such as aircraft, and it chooses the class
    WORTHWHILE = 2  # all but losing a unit while a worse one is there
    EVERY = 3


class Play(NamedTuple):
    """How best losses are worked out. `orders` replace the attack's, if they are given."""

    breadth: Breadth
    is_exact: bool
    orders: tuple[tuple[OrderEntry, ...], tuple[OrderEntry, ...]] | None = None
    is_followed: bool = False  # by a battle that also counts towards the goal


def is_safe_to_skip(
    attack: Attack, attackers: Sequence[UnitType], defenders: Sequence[UnitType]
) -> bool:
    """Whether a worse unit can be trusted to be the better loss.

    That takes a side to gain by every hit that it scores. It does not if hits can force a retreat
    or a dive, and need not where units mix abilities as none of the editions' do.
    """
    is_forced_out = attack.retreat_at or attack.retreat_air_only or any(attack.submerge)
    if attack.goal == "swing" and not attack.best_retreat:  # the others are lost by then anyway
        is_forced_out = is_forced_out or leaves_helpless(attack, attackers, defenders)
    is_split = attack.is_landing and attack.may_retreat
    return not (is_forced_out or is_split or attack.territory_value < 0) and all(
        map(_is_usual, (*attackers, *defenders))
    )


def _is_usual(unit: UnitType) -> bool:
    if unit.first_strike or unit.evades_aircraft or not unit.hits_aircraft:
        is_submarine = unit.domain == "sea" and unit.first_strike and not unit.hits_aircraft
        return bool(is_submarine and unit.hit_points == 1 and not (unit.detects or unit.lost_last))
    return not (unit.lost_last and (unit.attack or unit.defence or unit.detects)) and (
        unit.domain == "sea" or not unit.detects
    )


class _Precedence(NamedTuple):
    """Slot `worse` goes before `better`, if it has `least` units and no type `unless` is there."""

    worse: int
    better: int
    unless: frozenset[str] = frozenset()
    least: int = 1


class LossChoices:
    """The hits that one side weighs, slot by slot."""

    def __init__(self, combat: Combat, attack: Attack, play: Play, side: Side) -> None:
        self._combat, self._attack, self._play, self._side = combat, attack, play, side
        self._roster = roster = combat.rosters[side]
        slots = list(enumerate(roster.slots))
        is_alike = [
            [a.unit is b.unit and a.in_battle and b.in_battle for _, b in slots] for _, a in slots
        ]
        levels, places = (
            np.array([slot.level for _, slot in slots], np.int64),
            np.arange(len(slots)),
        )
        alike = np.array(is_alike, np.int64).reshape(len(slots), len(slots))
        same_level = alike * (levels[:, None] == levels)
        # (slot, slot): the units with just that slot's hit points, and those ahead of it.
        self._at_level = same_level - alike * (levels[:, None] == levels + 1)
        self._ahead = same_level * (places[:, None] < places)
        self._scored: tuple[Hit, ...] = ()
        self._tables: dict[tuple[Hit, ...] | None, tuple[Counts, Counts, Counts, Counts]] = {}

    def chooser(self, scored: Iterable[Hit] = ()) -> Chooser:
        """`scored` are any further kinds of hit that have to be placed."""
        self._scored = tuple(scored)
        spared = np.array([s.in_battle and s.unit.lost_last for s in self._roster.slots], np.int64)
        return Chooser(self._weighs, spared, self._combat.unchosen[self._side])

    def _weighs(self, forces: Counts, hits: tuple[Hit, ...] | None) -> Mask:
        """(force, slot). Of a type's slots at one level, only the first that is filled counts."""
        can_take = (forces > 0) & (forces @ self._at_level > 0) & (forces @ self._ahead == 0)
        if hits not in self._tables:
            self._tables[hits] = self._tabulated(hits or ())
        worse, least, unless, better = self._tables[hits]
        holds = can_take[:, worse] & (forces @ self._at_level[:, worse] >= least)
        holds &= forces @ unless == 0
        return np.asarray(can_take & (holds @ better == 0))

    def _tabulated(self, opening: tuple[Hit, ...]) -> tuple[Counts, Counts, Counts, Counts]:
        """The precedences: each one's worse slot and least count, (slot, one) and (one, slot)."""
        slots, rules = self._roster.slots, self._precedences(opening)
        unless = [[s.in_battle and s.unit.name in rule.unless for rule in rules] for s in slots]
        return (
            np.array([rule.worse for rule in rules], np.int64),
            np.array([rule.least for rule in rules], np.int64),
            np.array(unless, np.int64).reshape(len(slots), len(rules)),
            np.eye(len(slots), dtype=np.int64)[[rule.better for rule in rules]],
        )

    def _precedences(self, opening: tuple[Hit, ...]) -> list[_Precedence]:
        hits = (*self._combat.hits(GENERAL_FIRE, self._side.enemy), *opening, *self._scored)
        slots = [(place, slot) for place, slot in enumerate(self._roster.slots) if slot.in_battle]
        exposure = [{hit for hit in hits if hit.strikes(column)} for column in self._roster.columns]
        rules = []
        for (one, worse), (other, better) in itertools.combinations(slots, 2):
            if exposure[one] == exposure[other] and (rule := self._precedence(worse, better)):
                rules.append(_Precedence(one, other, *rule))
        return rules

    def _precedence(self, worse: Slot, better: Slot) -> tuple[frozenset[str], int] | None:
        """The conditions on which the first slot is the worse, if any, given the same exposure."""
        if worse.unit.lost_last != better.unit.lost_last:
            return frozenset(), 1
        detects = self._combat.detection_matters(self._side)
        least = 2 if detects and worse.unit.detects else 1  # the last destroyer may be kept
        if self._play.breadth is Breadth.LINES:
            return (frozenset(), least) if self._counts_alike(worse.unit, better.unit) else None
        # A side can gain by losing its last destroyer, as its aircraft's hits then fall on ships.
        if self._play.breadth is Breadth.EVERY or (detects and better.unit.detects):
            return None
        if self._minds_decks() and any(
            s.unit.carries or s.unit.domain == "air" for s in (worse, better)
        ):
            return None
        if worse.level > 1:
            return frozenset(), 1
        if better.level > 1 or not self._is_no_more_use(worse.unit, better.unit):
            return None
        unless = self._outdone_unless(worse.unit, better.unit)
        return None if unless is None else (unless, least)

    def _counts_alike(self, one: UnitType, other: UnitType) -> bool:
        return self._is_needed(one) == self._is_needed(other)

    def _is_needed(self, unit: UnitType) -> bool:
        """Whether the goal turns on such a unit being left."""
        attack = self._attack
        if self._side is Side.DEFENDER:
            return attack.goal == "sink" and unit.is_surface_ship
        captures = (
            attack.goal in ("win", "hold") or attack.territory_value or self._play.is_followed
        )
        return bool(captures and unit.domain == "land") or (
            self._play.is_followed and unit.carries_cargo
        )

    def _minds_decks(self) -> bool:
        counts_stranded = self._attack.stranded_lost or self._play.is_followed
        return self._side is Side.DEFENDER and self._attack.sea and counts_stranded

    def _is_no_more_use(self, worse: UnitType, better: UnitType) -> bool:
        manner = self._combat.manner
        return (
            manner(self._side, worse) == manner(self._side, better)
            and self._is_needed(worse) <= self._is_needed(better)
            and (self._attack.goal != "swing" or worse.cost <= better.cost)
            and not (self._play.is_followed and worse.anti_air)
        )

    def _outdone_unless(self, worse: UnitType, better: UnitType) -> frozenset[str] | None:
        """The types whose presence could make the first unit the stronger; None if it is anyway."""
        (value, dice), (other_value, other_dice) = map(self._fire_of, (worse, better))
        marines = dict(self._attack.marines) if self._side is Side.ATTACKER else {}
        value += worse.landing_bonus * (worse.name in marines)
        if value > other_value or (dice[0] > 1 and dice != other_dice):
            return None
        present = {unit.name for unit in self._roster.types}
        offers = [
            (giver.name, rule.bonus_type, {k: n for k, n in rule.units.items() if k in present})
            for giver in self._roster.types
            for rule in giver.support(self._side).values()
        ]
        most: dict[str, int] = {}
        for _, bonus_type, bonuses in offers:
            most[bonus_type] = max(most.get(bonus_type, 0), bonuses.get(worse.name, 0))
        are_twins = (value, dice) == (other_value, other_dice) and len(most) == 1 and not marines
        unless = {name for giver, _, bonuses in offers if giver == worse.name for name in bonuses}
        for giver, bonus_type, bonuses in offers:
            bonus = bonuses.get(worse.name, 0)
            if are_twins and bonuses == {worse.name: bonus, better.name: bonus}:
                continue
            lifted = value + bonus + sum(most.values()) - most[bonus_type]
            # The better unit may take a bonus away from another.
            if (bonus and lifted > other_value) or (better.name in bonuses and len(bonuses) > 1):
                unless.add(giver)
        return frozenset(unless)

    def _fire_of(self, unit: UnitType) -> tuple[int, tuple[int, bool]]:
        """Its value and its dice."""
        if self._side is Side.ATTACKER:
            return unit.attack, (unit.attack_dice, unit.best_die)
        return unit.defence, (unit.defence_dice, unit.best_die)
