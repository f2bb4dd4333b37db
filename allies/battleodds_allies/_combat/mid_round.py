"""A round that has begun: the hits that one side has just taken, and the battle from there on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from battleodds import InputError

from .._arrays import Counts
from .._parsing.forces import Pieces
from .._request.attack import Attack
from .._rulesets.model import UnitType, role
from ..engine import Dice, Game, Hit, Phases, Side, Unit
from .force_table import ForceTable
from .matchup import combat_of
from .rules import GENERAL_FIRE, SUBMERGE, SURPRISE_STRIKE, Combat
from .targets import Aim

SCORERS = ("submarines", "aircraft", "other")
_REPLY = "reply"


def _scorer(unit: UnitType) -> str:
    if unit.domain == "air":
        return "aircraft"
    return "submarines" if unit.first_strike or not unit.hits_aircraft else "other"


class Volley:
    """The dice that have just been thrown at `side`.

    The defender takes its losses first. So the units that hit an attacker can be gone by now.
    Submarines that submerge before a round have done so, unless a detector is there.
    """

    def __init__(self, attack: Attack, defender: Pieces, side: Side, *, surprise: bool) -> None:
        self._attack, self._forces, self._side = attack, (attack.force, defender), side
        self.phase = SURPRISE_STRIKE if surprise else GENERAL_FIRE
        self.combat = combat_of(attack, ForceTable.of(attack.force), ForceTable.of(defender))
        self._shells = len(attack.shells) * (side is Side.DEFENDER and not surprise)
        self._submerged = [self._divers(each) for each in Side]

    def in_play(self, combat: Combat, side: Side, forces: Counts) -> Counts:
        """Those forces of a side, with its submarines where they are now."""
        if not self._submerged[side]:
            return forces
        return combat.rosters[side].submerged(forces, np.ones(len(forces), np.int64))

    def scored(self, hits: int | Mapping[str, int]) -> dict[str, int]:
        """By scorer, if the other side can have scored them. A count must leave no doubt."""
        shooters, enemy = self._shooters(), self._side.enemy.name.lower()
        if self.phase == SURPRISE_STRIKE and not shooters:
            raise InputError(f"the {enemy} can have made no surprise strike here", "surprise")
        total = hits if isinstance(hits, int) else sum(hits.values())
        if total > (most := self._most_in_all()):
            raise InputError(
                f"the {enemy} can have scored at most {_hits(most)}, not {total}", "hits"
            )
        if isinstance(hits, int):
            return {self._only_scorer(): hits} if hits else {}
        for scorer, number in hits.items():
            if number > (most := self._most_by(scorer)):
                whose = "other units" if scorer == "other" else scorer
                bound = f"at most {_hits(most)}, not {number}" if most else "no hit just now"
                raise InputError(f"the {enemy}'s {whose} can have scored {bound}", "hits")
        return {scorer: number for scorer, number in hits.items() if number}

    def at_most(self) -> list[tuple[str, Hit, int]]:
        """Each scorer of the other side that has a target, its kind of hit, and its most hits."""
        most = Counter({"other": self._shells})
        for (unit, _), count in self._forces[self._side.enemy].items():
            most[_scorer(unit)] += self._fires(unit) * self._dice(unit) * count
        targets = [u for u, _ in self._forces[self._side] if u not in self._submerged[self._side]]
        return [
            (scorer, self._hit_by(scorer), most[scorer])
            for scorer in SCORERS
            if most[scorer] and any(map(self._aim_of(scorer).strikes, targets))
        ]

    def by_kind(self, scored: Mapping[str, int]) -> Counter[Hit]:
        hits: Counter[Hit] = Counter()
        for scorer, number in scored.items():
            hits[self._hit_by(scorer)] += number
        return hits

    def resume(
        self, combat: Combat, starts: tuple[Counts, Counts]
    ) -> tuple[Game, tuple[Counts, Counts]]:
        """The game from here on, for a `Matchup`. The forces remember what they were before."""
        attackers, defenders = (
            roster.recounted(left, like=roster.forces(ForceTable.of(before)))
            for roster, left, before in zip(combat.rosters, starts, self._forces, strict=True)
        )
        replying = self._before(combat, Side.DEFENDER) if self._side is Side.DEFENDER else None
        return RestOfTheBattle(combat, self.phase, replying), (
            self.in_play(combat, Side.ATTACKER, attackers),
            self.in_play(combat, Side.DEFENDER, defenders),
        )

    def _before(self, combat: Combat, side: Side) -> Counts:
        force = combat.rosters[side].forces(ForceTable.of(self._forces[side]))
        return self.in_play(combat, side, force)

    def _divers(self, side: Side) -> Sequence[UnitType]:
        """Those that left as the round began."""
        rosters = self.combat.rosters
        if self._attack.ruleset.submerge_after_round or not rosters[side].divers:
            return ()
        own, enemy = (rosters[s].forces(ForceTable.of(self._forces[s])) for s in (side, side.enemy))
        ((_, lets, _),) = self._roll(SUBMERGE, side.enemy, enemy, own)
        return rosters[side].divers if lets[0] else ()

    def _roll(self, phase: str, side: Side, force: Counts, enemy: Counts) -> Sequence[Dice]:
        shown = tuple(self.combat.show(phase, side.enemy, enemy)[0].tolist())
        return self.combat.roll(phase, side, force, shown)

    def _only_scorer(self) -> str:
        present = {_scorer(unit) for unit, _ in self._forces[self._side.enemy] if self._fires(unit)}
        present |= {"other"} if self._shells else set()
        if len({self._hit_by(scorer) for scorer in present}) > 1:
            raise InputError(
                "not all of those hits can strike every unit, so say how many were scored by "
                + " and by ".join(each for each in SCORERS if each in present),
                "hits",
            )
        return max(present or map(_scorer, self._shooters()), key=SCORERS.index)

    def _hit_by(self, scorer: str) -> Hit:
        return self.combat.hit_on(self._side, self._aim_of(scorer).strikes)

    def _aim_of(self, scorer: str) -> Aim:
        units = [unit for unit in self._shooters() if _scorer(unit) == scorer]
        hits_aircraft = any(unit.hits_aircraft for unit in units) or not units
        return Aim(hits_aircraft, evaders=scorer != "aircraft" or self._detects(self._side.enemy))

    def _most_by(self, scorer: str) -> int:
        enemy = self._forces[self._side.enemy]
        own = [(u, n) for (u, _), n in enemy.items() if _scorer(u) == scorer and self._fires(u)]
        fallen = [unit for unit in self._may_have_fallen() if _scorer(unit) == scorer]
        shells = self._shells * (scorer == "other")
        return sum(self._dice(unit) * n for unit, n in own) + self._most_of_fallen(fallen) + shells

    def _most_in_all(self) -> int:
        fallen = self._most_of_fallen(self._may_have_fallen())
        return self._most_hits(self._side.enemy) + fallen + self._shells

    def _most_of_fallen(self, units: Sequence[UnitType]) -> int:
        return max(map(self._dice, units), default=0) * self._most_hits(Side.ATTACKER)

    def _most_hits(self, side: Side) -> int:
        force, enemy = (self._before(self.combat, each) for each in (side, side.enemy))
        dice = self._roll(self.phase, side, force, enemy)
        shells = len(self._attack.shells) * (side is Side.ATTACKER is self._side)
        return sum(int(number[0]) for _, number, chance in dice if chance) + shells

    def _shooters(self) -> list[UnitType]:
        there = [unit for unit, _ in self._forces[self._side.enemy] if self._fires(unit)]
        return there + self._may_have_fallen()

    def _may_have_fallen(self) -> list[UnitType]:
        if self._side is Side.DEFENDER or not self._most_hits(Side.ATTACKER):
            return []
        rules, sees = self._attack.rules_of(Side.DEFENDER), self._detects(Side.ATTACKER)
        aims = {Aim(u.hits_aircraft, u.domain != "air" or sees) for u, _ in self._attack.force}
        units = (rules.units[name] for name in rules.order[role(Side.DEFENDER, self._attack.sea)])
        return [u for u in units if self._fires(u) and any(aim.strikes(u) for aim in aims)]

    def _fires(self, unit: UnitType) -> bool:
        """Whether such a unit of the other side throws in this phase."""
        enemy = self._side.enemy
        if unit in self._submerged[enemy]:
            return False
        is_first = self.combat.strikes_first(enemy, unit) and not self._detects(self._side)
        is_armed = (
            unit.defence > 0
            if enemy is Side.DEFENDER
            else unit.attack > 0
            or (unit.landing_bonus > 0 and any(unit is each for each, _ in self._attack.landed))
            or any(
                unit.name in rule.units
                for giver, _ in self._attack.force
                for rule in giver.support(enemy).values()
            )
        )
        return is_armed and is_first == (self.phase == SURPRISE_STRIKE)

    def _dice(self, unit: UnitType) -> int:
        dice = unit.defence_dice if self._side is Side.ATTACKER else unit.attack_dice
        return 1 if unit.best_die else dice

    def _detects(self, side: Side) -> bool:
        return any(unit.detects for unit, _ in self._forces[side])


def _hits(number: int) -> str:
    return "1 hit" if number == 1 else f"{number} hits"


class RestOfTheBattle:
    """The game once a side has taken its losses in a `phase`.

    If that was the defender, it is yet to throw: with `replying`, its force before those losses.
    """

    def __init__(self, combat: Combat, phase: str, replying: Counts | None) -> None:
        self._combat, self._phase, self._replying = combat, phase, replying

    def phases(self) -> Phases:
        phases = self._combat.phases()
        is_to_come = self._phase not in phases.cycle  # as no striker is left
        done = phases.cycle.index(GENERAL_FIRE if is_to_come else self._phase) + (not is_to_come)
        opening = (_REPLY,) if self._replying is not None else ()
        return replace(phases, opening=opening, first_round=phases.cycle[done:])

    def units(self, side: Side) -> Sequence[Unit]:
        return self._combat.units(side)

    def hits(self, phase: str, side: Side) -> Sequence[Hit]:
        if phase == _REPLY:
            return self._combat.hits(self._phase, side) if side is Side.DEFENDER else []
        return self._combat.hits(phase, side)

    def show(self, phase: str, side: Side, forces: Counts) -> Counts:
        return self._combat.show(self._phase if phase == _REPLY else phase, side, forces)

    def roll(
        self, phase: str, side: Side, forces: Counts, enemy: tuple[int, ...]
    ) -> Sequence[Dice]:
        if phase != _REPLY:
            return self._combat.roll(phase, side, forces, enemy)
        if self._replying is None or not self.hits(phase, side):
            return []
        whole = np.repeat(self._replying, len(forces), axis=0)
        return self._combat.roll(self._phase, side, whole, enemy)

    def survive(self, side: Side, forces: Counts, hits: Mapping[Hit, Counts]) -> Counts:
        return self._combat.survive(side, forces, hits)
