"""Reading the plan out of a finished search, which keeps chances but not the choices behind them.

The choices are made again, from the largest duty down, for just the attacks that can arise.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray

from battleodds.internal.progress import Progress

from .._positions import Chances
from .duties import DONE
from .placing import Order
from .plan import Attack, Move
from .search import Search
from .sharing import best_share, shared, steady_choice


@dataclass(eq=False)
class _Step:
    """An attack while it is drawn up. Its moves name steps in the order in which they arose."""

    holder: int
    target: int
    rest: int
    shares: Chances
    """Of successful conquests, by the troops with which they come here."""
    most_troops: int = 0
    moves: list[Move] = field(default_factory=list)


class Policy:
    def __init__(self, search: Search, orders: list[Order], progress: Progress) -> None:
        self._search = search
        self._steps: list[_Step] = []
        self._numbers: dict[tuple[int, int], int] = {}  # by the row of the duty, and the target
        self._targets = cache(self._best_targets)
        troops = [0] * len(search.question.enemies) + list(search.question.stacks.values())
        firsts = [
            self._send(holder, search.rows.item(holder, duty), troops[holder] + placed, 1.0)
            for holder, duty, placed in orders
        ]
        sizes = range(len(search.question.enemies))
        for size in reversed(sizes):
            for step in [step for step in self._steps if step.rest.bit_count() == size]:
                step.moves = list(self._moves(step))
            progress(1 - size / len(sizes))
        self._firsts = [first for first in firsts if first is not None]

    def _send(self, holder: int, row: int, troops: int, share: float) -> int | None:
        """Give `troops` a duty, and return the step at which they go on."""
        if row == DONE:
            return None
        search = self._search
        target = self._targets(holder, row).item(troops)
        number = self._numbers.setdefault((row, target), len(self._steps))
        if number == len(self._steps):
            rest = search.sets.item(row) ^ 1 << target
            self._steps.append(_Step(holder, target, rest, np.zeros(search.chances.shape[1])))
        step = self._steps[number]
        step.shares[troops] += share
        step.most_troops = max(step.most_troops, troops)
        return number

    def _best_targets(self, holder: int, row: int) -> NDArray[np.intp]:
        """Whom to attack first for a duty, by troops."""
        search = self._search
        duty = search.sets.item(row)
        targets = np.array(_members(duty & search.beside[holder]))
        chances = [
            search.attacking(target, np.array([holder]), np.array([duty ^ 1 << target]))[0]
            for target in targets.tolist()
        ]
        return targets[steady_choice(np.array(chances))]

    def _moves(self, step: _Step) -> Iterator[Move]:
        divisions = list(self._divisions(step))
        chances = np.array([0.0] + [chance for *_, chance in divisions])
        # Given that all goes well, survivors are likely in proportion to their own chance.
        successes = self._search.endings[step.target][:, : chances.size] * chances
        totals = successes.sum(axis=1, keepdims=True)
        shares = step.shares @ np.divide(successes, totals, out=successes, where=totals > 0)
        for survivors, (move_in, ahead_row, behind_row, chance) in enumerate(divisions, 1):
            share, ahead, behind = shares.item(survivors), None, None
            if chance:
                ahead = self._send(step.target, ahead_row, move_in - 1, share)
                behind = self._send(step.holder, behind_row, survivors - move_in, share)
            yield Move(survivors, move_in, ahead, behind, chance, share)

    def _divisions(self, step: _Step) -> Iterator[tuple[int, int, int, float]]:
        """By survivors from 1: the troops to move in, both sides' duties, and their chance."""
        search, target = self._search, step.target
        least, onward = search.least_move(target), search.rows.item(target, step.rest)
        for survivors in range(1, min(least, step.most_troops + 1)):
            yield survivors, onward, DONE, search.chances.item(onward, survivors - 1)

        spare = range(step.most_troops - least + 1)
        if not spare:
            return
        ways = search.splits(target, np.array([step.holder]), np.array([step.rest]))
        # Of equal ways, the plainest is the one that leaves the least behind.
        firsts, seconds = ways.first[::-1], ways.second[::-1]
        ahead, behind = search.parties(target)
        ahead, behind = ahead[firsts, : len(spare)], behind[seconds, : len(spare)]
        for troops, way in enumerate(steady_choice(shared(ahead, behind)).tolist()):
            more = best_share(ahead[way], behind[way], troops)
            chance = ahead.item(way, more) * behind.item(way, troops - more)
            yield least + more, firsts.item(way), seconds.item(way), chance

    def written_out(self) -> tuple[tuple[Attack, ...], tuple[int, ...], tuple[int, ...]]:
        """A plan's `attacks`, `first_attacks` and `main_line`."""
        main_line = [number for first in self._firsts for number in self._likeliest_from(first)]
        by_share = sorted(range(len(self._steps)), key=lambda n: -self._steps[n].shares.sum())
        places = {number: place for place, number in enumerate(dict.fromkeys(main_line + by_share))}
        attacks = tuple(self._attack(self._steps[number], places) for number in places)
        return attacks, tuple(places[first] for first in self._firsts), tuple(range(len(main_line)))

    def _likeliest_from(self, number: int | None) -> Iterator[int]:
        if number is None:
            return
        yield number
        sequels: dict[tuple[int | None, int | None], float] = defaultdict(float)
        for move in self._steps[number].moves:
            if move.chance:
                sequels[move.ahead, move.behind] += move.share
        for sequel in max(sequels, key=sequels.__getitem__, default=()):
            yield from self._likeliest_from(sequel)

    def _attack(self, step: _Step, places: dict[int, int]) -> Attack:
        def renumbered(number: int | None) -> int | None:
            return None if number is None else places[number]

        names = self._search.names
        return Attack(
            names[step.holder],
            names[step.target],
            tuple(names[enemy] for enemy in (step.target, *_members(step.rest))),
            min(float(step.shares.sum()), 1.0),
            tuple(
                move._replace(ahead=renumbered(move.ahead), behind=renumbered(move.behind))
                for move in step.moves
            ),
        )


def _members(territories: int) -> list[int]:
    return [place for place in range(territories.bit_length()) if territories >> place & 1]
