"""How good each of one side's choices is, against the same enemy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from battleodds.internal.progress import Progress, stretch

from .._arrays import Chances, Indices, add_up
from .._request.setting import Forces, Setting
from ..engine import Side
from .battle_group import BattleGroup, Remnants
from .each_battle import Means
from .loss_lines import Starts
from .sweeps import sweep_backward

# Scores that differ by less are equal: rounding alone could part them.
TIE = 1e-12
# Past this the ordinary solver, which passes over unlikely states, is the quicker.
_LONGEST_LINE = 160
# Laying out is most of the work in small battles, and progress is told only between sweeps.
_MOST_PARTS = 120


class Goal(NamedTuple):
    """What a side wants: the best mean IPC swing, or else the best chance."""

    side: Side
    sea: bool
    is_swing: bool = False

    def score(self, means: Means) -> Chances:
        if self.is_swing:
            return self.from_attacker(means.defender_ipc_lost - means.attacker_ipc_lost)
        return self.from_attacker(means.attacker_wins if self.sea else means.attacker_captures)

    def from_attacker(self, scores: Chances) -> Chances:
        if self.is_swing:
            return scores if self.side is Side.ATTACKER else -scores
        chances: Chances = scores.clip(0.0, 1.0)
        return chances if self.side is Side.ATTACKER else 1.0 - chances

    def of_ending(
        self, attackers: Remnants, rows: Indices, defenders: Remnants, columns: Indices
    ) -> Chances:
        """What it is worth to the attacker to end with those forces."""
        if self.is_swing:
            return np.asarray(attackers.ipc[rows] - defenders.ipc[columns], np.float64)
        takes = attackers.forest.length[rows] > 0 if self.sea else attackers.has_land_unit[rows]
        return np.asarray(takes & (defenders.forest.length[columns] == 0), np.float64)


def group_to_sweep(setting: Setting, attackers: Forces, defenders: Forces) -> BattleGroup | None:
    """The group, if the backward sweep is the way to score these battles."""
    if not (attackers.pieces and defenders.pieces):
        return None
    group = BattleGroup.if_suited(setting, attackers, defenders)
    return group if group and group.longest <= _LONGEST_LINE else None


def swept_scores(
    groups: Iterable[BattleGroup], battles: int, goal: Goal, progress: Progress
) -> Chances:
    """The score of each of the `battles` in some groups, which differ only on the goal's side."""
    scores, done = np.zeros(battles), 0.0
    for parts in _sweeps(groups, goal.side):
        numbers = np.concatenate([first + starts.battles for first, _, starts in parts])
        chances = np.concatenate([starts.chances for _, _, starts in parts])
        before, done = done, min(1.0, done + float(chances.sum()) / battles)
        worth = _worth(parts, goal, stretch(progress, before, done))
        scores += add_up(numbers, chances * worth, battles)
    return goal.from_attacker(scores)


class _Part(NamedTuple):
    first_battle: int
    group: BattleGroup
    starts: Starts


def _sweeps(groups: Iterable[BattleGroup], side: Side) -> Iterator[list[_Part]]:
    """The groups' starts, gathered into as few sweeps as memory allows."""
    parts: list[_Part] = []
    first_battle = gathered = 0
    for group in groups:
        for starts in group.starts():
            # The side's own lines take the memory, and anti-air makes more only of the attacker's.
            lines = len(starts.battles if side is Side.ATTACKER else np.unique(starts.battles))
            gathered += lines
            if parts and (gathered > group.most_starts or len(parts) == _MOST_PARTS):
                yield parts
                parts, gathered = [], lines
            parts.append(_Part(first_battle, group, starts))
        first_battle += group.battles
    yield parts


def _worth(parts: Sequence[_Part], goal: Goal, progress: Progress) -> Chances:
    """The attacker's mean worth from each start: one sweep for each force that the enemy has."""
    side = goal.side
    own = Remnants.joined([group.remnants(side, starts.forces(side)) for _, group, starts in parts])
    enemies = np.concatenate([starts.forces(side.enemy) for _, _, starts in parts])
    enemy = parts[0].group.remnants(side.enemy, enemies)

    means, every = np.empty(len(enemies)), np.arange(len(own.ipc))
    tops = np.unique(enemy.starts)
    for done, top in enumerate(tops):
        line = enemy.forest.lines(top[None])
        if side is Side.ATTACKER:
            worth = goal.of_ending(own, every, enemy, line)
        else:
            worth = goal.of_ending(enemy, line, own, every)
        length, after_hit, hits = own.forest
        sweep_backward(enemy.forest.hits[:, line[:, 0]], hits, length, after_hit, worth)
        meets = enemy.starts == top
        means[meets] = worth[-1, own.starts[meets]]
        progress((done + 1) / len(tops))
    if goal.is_swing:
        means += np.concatenate(
            [(of.ipc(Side.DEFENDER) - of.ipc(Side.ATTACKER))[s.battles] for _, of, s in parts]
        )
    return means
