"""The steps of a raid: anti-air fire, the air battle and the bombs."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from battleodds import InputError

from .._arrays import Chances, Counts, Indices, add_up
from .._parsing.forces import Piece, Pieces
from .._rulesets.model import RaidRules, UnitType
from ..engine import distinct


class Squadron:
    """A *force* is a row of counts, with a column for each of `pieces`.

    Each kind has a column for every number of hits, the last for its wrecks, so a hit moves an
    aircraft one column to the right.
    """

    def __init__(self, force: Pieces, order: Sequence[UnitType]) -> None:
        self.pieces = [Piece(unit, hits) for unit in order for hits in range(unit.hit_points + 1)]
        self.start: Counts = np.array([[force.get(piece, 0) for piece in self.pieces]], np.int64)
        self._hits_left = np.array([unit.hit_points - hits for unit, hits in self.pieces], np.int64)
        self.hit_points = int(self.start[0] @ self._hits_left)
        self.flying: list[int] = np.flatnonzero(self._hits_left).tolist()

    def after_hits(self, forces: Counts, hits: Counts | Indices) -> Counts:
        """Spare hits are taken first, and then aircraft are lost in order."""
        forces, left = forces.copy(), hits
        for column in sorted(self.flying, key=lambda column: bool(self._hits_left[column] == 1)):
            taken = np.minimum(left, forces[:, column])
            strike(forces, column, taken)
            left = left - taken
        return forces

    def totals(
        self, forces: Counts, throw: Callable[[UnitType], Chances], most: int
    ) -> tuple[Chances, Indices]:
        """The chances (row, total) of the sum of every aircraft's `throw`, and each force's row.

        A total above `most` counts as `most`.
        """
        throws = {column: throw(self.pieces[column].unit) for column in self.flying}
        columns = [column for column, chances in throws.items() if chances[0] < 1]
        different, rows = distinct(forces[:, columns])
        sums = [
            repeated(throws[column], int(counts.max()), most)
            for column, counts in zip(columns, different.T, strict=True)
        ]
        table = np.zeros((len(different), most + 1))
        for row, counts in zip(table, different.tolist(), strict=True):
            parts = [by_count[count] for by_count, count in zip(sums, counts, strict=True)]
            total = _capped(reduce(np.convolve, parts, np.ones(1)), most)
            row[: len(total)] = total
        return table, rows

    def ipc_lost(self, forces: Counts) -> Counts:
        costs = np.array([unit.cost for unit, _ in self.pieces], np.int64)
        lost: Counts = forces @ (costs * (self._hits_left == 0))
        return lost

    def mean_survivors(self, forces: Counts, chances: Chances) -> dict[str, float]:
        means = (chances @ forces).tolist()
        return {
            self.pieces[column].name: means[column]
            for column in self.flying
            if means[column] or self.start[0, column]
        }


def strike(forces: Counts, column: int, hits: Counts | Indices) -> None:
    """Hit so many of a column's aircraft in each force, in place."""
    forces[:, column] -= hits
    forces[:, column + 1] += hits


def repeated(throw: Chances, times: int, most: int) -> list[Chances]:
    """The chances of each total, capped at `most`, of none, one, … and `times` such throws."""
    sums = [np.ones(1)]
    for _ in range(times):
        sums.append(_capped(np.convolve(sums[-1], throw), most))
    return sums


def _capped(chances: Chances, most: int) -> Chances:
    return np.append(chances[:most], chances[most:].sum()) if len(chances) > most else chances


MOST_CELLS = 10_000_000  # in any one array
_PASSES = 20  # so many times that number may be worked through, a piece at a time


class States(NamedTuple):
    """The ways that a raid can stand: a row of each side's forces, and its chance."""

    raiders: Counts
    interceptors: Counts
    chances: Chances


def air_battle(
    states: States, raiders: Squadron, interceptors: Squadron, faces: int, rules: RaidRules
) -> States:
    """One round. The interceptors are all still there when it starts."""

    def throw(value: int, dice: int, unit: UnitType) -> Chances:
        dice, miss = dice if rules.all_dice_in_air else 1, 1 - value / faces
        if unit.best_die and dice > 1:
            return np.array([miss**dice, 1 - miss**dice])
        return repeated(np.array([miss, value / faces]), dice, dice)[-1]

    def attack(unit: UnitType) -> Chances:
        return throw(unit.air_attack, unit.attack_dice, unit)

    def defence(unit: UnitType) -> Chances:
        return throw(unit.air_defence, unit.defence_dice, unit)

    most_downed = interceptors.hit_points
    replies = [len(defence(unit)) - 1 for unit, _ in interceptors.pieces]
    most_lost = min(raiders.hit_points, int(interceptors.start[0] @ replies))
    _check_size(len(states.chances) * (most_downed + 1) * (most_lost + 1))
    by_downed = interceptors.after_hits(
        interceptors.start.repeat(most_downed + 1, axis=0), np.arange(most_downed + 1)
    )
    scored, scorers = raiders.totals(states.raiders, attack, most_downed)
    replied, repliers = interceptors.totals(
        by_downed if rules.attackers_first else interceptors.start,
        defence,
        most_lost,
    )
    # (state, hits on the interceptors, hits on the raiders)
    joint = (states.chances[:, None] * scored[scorers])[:, :, None] * replied[repliers]

    before, lost = np.indices((len(joint), most_lost + 1)).reshape(2, -1)
    left, places = distinct(raiders.after_hits(states.raiders[before], lost))
    merged = np.zeros((len(left), most_downed + 1))
    np.add.at(merged, places, joint[before, :, lost])
    rows, downed = merged.nonzero()
    return States(left[rows], by_downed[downed], merged[rows, downed])


def anti_air(states: States, raiders: Squadron, chance: float, *, at_escorts: bool) -> States:
    """A die at each aircraft, which can hit only that one."""
    # The damaged go first, so that an aircraft which is hit is not fired at again.
    for column in reversed(raiders.flying):
        unit, counts = raiders.pieces[column].unit, states.raiders[:, column]
        if unit.evades_anti_air or not (unit.bombs or at_escorts):
            continue
        most = int(counts.max())
        _check_size(int((counts + 1).sum()) * (len(raiders.pieces) + states.interceptors.shape[1]))
        by_count = np.zeros((most + 1, most + 1))
        for count, chances in enumerate(repeated(np.array([1 - chance, chance]), most, most)):
            by_count[count, : count + 1] = chances
        before, hits = (by_count > 0)[counts].nonzero()
        after = states.raiders[before]
        strike(after, column, hits)
        chances = states.chances[before] * by_count[counts[before], hits]
        states = States(after, states.interceptors[before], chances)
    return states


def damage_by_group(
    states: States, groups: Indices, raiders: Squadron, rules: RaidRules, cap: int
) -> Chances:
    """The chances (group of states, damage) of what the bombers that are left do."""

    def load(unit: UnitType) -> Chances:
        return _capped(_bomb_load(unit, rules.damage_faces), cap)

    greatest = [len(load(unit)) - 1 for unit, _ in raiders.pieces]
    most = int(raiders.start[0] @ greatest)
    most = most if rules.cap_each_bomber else min(cap, most)
    bombers = [column for column in raiders.flying if greatest[column]]
    fleets = math.prod((states.raiders[:, bombers].max(axis=0) + 1).tolist())
    rows_held = max(min(fleets, len(groups)), int(groups.max()) + 1, len(groups) // _PASSES)
    _check_size(rows_held * (most + 1))
    table, rows = raiders.totals(states.raiders, load, most)
    return np.column_stack([add_up(groups, states.chances * column[rows]) for column in table.T])


def _bomb_load(unit: UnitType, faces: int) -> Chances:
    """The chance of each amount of damage from one aircraft."""
    if not unit.bombs:
        return np.ones(1)
    at_most = np.arange(faces + 1) / faces
    if unit.best_die:
        rolled = np.diff(at_most**unit.attack_dice, prepend=0)
    else:
        die = np.diff(at_most, prepend=0)
        rolled = repeated(die, unit.attack_dice, unit.attack_dice * faces)[-1]
    return np.pad(rolled, (unit.bomb_bonus, 0))


def _check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise InputError(
            f"this raid is too large: a step of it has over {MOST_CELLS:,} cases. "
            "Use fewer aircraft, fewer kinds of them, or a lower cap",
            "attacker",
        )
