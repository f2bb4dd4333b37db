"""Games whose forces lose their units in one fixed line, and those lines laid out as a forest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .._arrays import Chances, Counts, Indices, distinct, runs
from ..engine import Dice, Game, Side
from .sweeps import capped


def is_fought_in_lines(game: Game) -> bool:
    """Whether each round is one exchange of plain hits, with dice that the enemy has no say in.

    Before the first, only the defender may fire. A closing phase is passed over: where every hit
    can strike every unit, overrunning the defenceless only hastens what the dice would do.
    """
    phases = game.phases()
    if len(phases.cycle) != 1 or phases.first_round not in (None, phases.cycle):
        return False
    for phase in phases.opening:
        if game.hits(phase, Side.ATTACKER) or len(game.hits(phase, Side.DEFENDER)) > 1:
            return False
    for side in Side:
        hits, columns = game.hits(phases.cycle[0], side), len(game.units(side))
        shown = game.show(phases.cycle[0], side, np.eye(columns + 1, columns, dtype=np.int64))
        if len(hits) != 1 or hits[0].targets is not None or (shown != shown[0]).any():
            return False
    return True


def lengths(game: Game, side: Side, forces: Counts) -> Indices:
    """How many hits each force can take."""
    return forces @ np.array([unit.hit_points for unit in game.units(side)], np.intp)


class Starts(NamedTuple):
    """Ways for battles to start: battle `battles[i]` does so with row `i`, with `chances[i]`."""

    battles: Indices
    attackers: Counts
    defenders: Counts
    chances: Chances

    def forces(self, side: Side) -> Counts:
        return self.defenders if side else self.attackers

    def part(self, chosen: slice | Indices) -> Starts:
        battles, attackers, defenders, chances = self
        return Starts(battles[chosen], attackers[chosen], defenders[chosen], chances[chosen])


def after_opening(game: Game, starts: Starts, most: int) -> Iterator[Starts]:
    """The ways to start the first round, `most` at a time. Anti-air makes several of a battle."""

    def through(phases: Sequence[str], before: Starts) -> Iterator[Starts]:
        for first in range(0, len(before.battles), most):
            part = before.part(slice(first, first + most))
            if phases:
                yield from through(phases[1:], _after_fire(game, phases[0], part))
            else:
                yield part

    phases = game.phases().opening
    return through([phase for phase in phases if game.hits(phase, Side.DEFENDER)], starts)


def _after_fire(game: Game, phase: str, starts: Starts) -> Starts:
    (hit,) = game.hits(phase, Side.DEFENDER)
    shown, views = distinct(game.show(phase, Side.ATTACKER, starts.attackers))
    most = int(lengths(game, Side.ATTACKER, starts.attackers).max())
    table = np.zeros((len(views), most + 1))
    for view, enemy in enumerate(shown.tolist()):
        (seeing,) = (views == view).nonzero()
        dice = game.roll(phase, Side.DEFENDER, starts.defenders[seeing], tuple(enemy))
        chances = hit_chances(dice, len(seeing), most)
        table[seeing, : len(chances)] = chances.T
    rows, hits = table.nonzero()
    battles, attackers, defenders, before = starts.part(rows)
    left = game.survive(Side.ATTACKER, attackers, {hit: hits})
    return Starts(battles, left, defenders, before * table[rows, hits])


class Forest(NamedTuple):
    """The different forces in some lines. Lines that end alike share their last forces."""

    length: Indices
    after_hit: Indices
    hits: Chances  # (hits, force): the chance of scoring so many in a round

    def lines(self, starts: Indices) -> Indices:
        """(hits left, start): the forces that each passes. A short line repeats its start."""
        passed = [starts]
        for left in reversed(range(self.length[starts].max())):
            forces = passed[-1]
            passed.append(np.where(self.length[forces] > left, self.after_hit[forces], forces))
        return np.array(passed[::-1])


def grow(game: Game, side: Side, starts: Counts, most_hits: int) -> tuple[Forest, Counts, Indices]:
    """The forest below some forces, the forces in it, and the number of each of `starts`."""
    (phase,) = game.phases().cycle
    (hit,) = game.hits(phase, side.enemy)
    tops, top_of_start = distinct(starts)
    sizes = lengths(game, side, tops) + 1
    taken = runs(np.zeros_like(sizes), sizes)
    forces, numbers = distinct(game.survive(side, tops.repeat(sizes, axis=0), {hit: taken}))

    length = lengths(game, side, forces)
    after_hit = np.empty(len(forces), np.intp)
    after_hit[numbers] = np.where(length[numbers] > 0, np.roll(numbers, -1), numbers)
    nobody = np.zeros((1, len(game.units(side.enemy))), np.int64)
    enemy = tuple(game.show(phase, side.enemy, nobody)[0].tolist())
    hits = hit_chances(game.roll(phase, side, forces, enemy), len(forces), most_hits)
    return Forest(length, after_hit, hits), forces, numbers[taken == 0][top_of_start]


def hit_chances(dice: Sequence[Dice], forces: int, most: int) -> Chances:
    """(hits, force): the chance that each force's dice score so many, counting up to `most`."""
    by_chance: dict[float, Counts] = {}
    for _, number, chance in dice:
        if chance and number.any():
            by_chance[chance] = by_chance.get(chance, 0) + number
    if not by_chance:
        return np.ones((1, forces))
    handfuls, handful = distinct(np.column_stack(list(by_chance.values())))
    most = min(most, int(handfuls.sum(axis=1).max()))
    total = np.ones((1, len(handfuls)))
    for chance, numbers in zip(by_chance, handfuls.T, strict=True):
        more = capped(_binomials(chance, int(numbers.max())), most).take(numbers, axis=1)
        total = capped(_convolved(total, more), most)
    return total.take(handful, axis=1)


@lru_cache(maxsize=32)
def _binomials(chance: float, most_dice: int) -> Chances:
    """(hits, dice)"""
    table = np.zeros((most_dice + 1, most_dice + 1))
    table[0, 0] = 1.0
    for dice in range(most_dice):
        table[dice + 1] = table[dice] * (1 - chance)
        table[dice + 1, 1:] += table[dice, :-1] * chance
    return table.T


def _convolved(first: Chances, second: Chances) -> Chances:
    short, long = sorted((first, second), key=len)
    total = np.zeros((len(short) + len(long) - 1, long.shape[1]))
    for hits, chances in enumerate(short):
        total[hits : hits + len(long)] += chances * long
    return total
