"""The search for the best order of loss."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from battleodds.internal.progress import Progress, stretch, unwatched

from .._combat import weakest
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._limits import TIE
from .._parsing.forces import OrderEntry, Pieces
from .._parsing.orders import turns
from .._request.attack import Attack
from .._rulesets.model import role
from ..engine import Side
from .solution import Solution

MOST_KINDS_FOR_EVERY_ORDER = 6
# Beyond every order of whole kinds, a search tries at most so many, and fewer in a large battle.
MOST_ORDERS_CLIMBED = 2_000
_MOST_STATES_CLIMBED = 20_000_000
_LEAST_ORDERS_CLIMBED = 40
# Orders are first compared with this much pruning, and only the likely winners in full.
_ROUGH_PRUNE = 1e-8
_MOST_RESCORED = 8

Line: TypeAlias = tuple[tuple[str, int], ...]
"""An order of loss for one force: so many units of a kind, then so many of another, and so on."""


class OrderSearch:
    """The orders of one side's `force`, each scored once for a goal.

    `lay_out(attack, prune)` sets the battle up. The side's order in `attack` is the one to beat.
    """

    def __init__(
        self,
        attack: Attack,
        side: Side,
        force: Pieces,
        goal: str,
        prune: float,
        lay_out: Callable[[Attack, float], Matchup],
    ) -> None:
        attack = weakest.ordered(attack, *[None] * side, ForceTable.of(force))
        self._attack, self._side, self._goal = attack, side, goal
        self._prune, self._lay_out = prune, lay_out
        queue = [
            turn
            for turn in turns(force, attack.orders[side])
            if turn.taken and turn.unit.takes_hits
        ]
        self._units = {turn.unit.name: turn.unit for turn in queue}
        self.usual = self._tidied((turn.unit.name, turn.taken) for turn in queue)
        self._counts: Counter[str] = Counter()
        for name, count in self.usual:
            self._counts[name] += count
        # A lone kind that the rules keep for last, as transports are, has no place to choose.
        last = [name for name, unit in self._units.items() if unit.lost_last]
        self._kinds = [name for name in self._units if [name] != last]
        self.scores: dict[Line, float] = {}
        self._errors: dict[Line, float] = {}

    @property
    def is_exhaustive(self) -> bool:
        return len(self._kinds) <= MOST_KINDS_FOR_EVERY_ORDER

    @property
    def whole_orders(self) -> int:
        """How many the search starts with, before it climbs."""
        return math.factorial(len(self._kinds)) if self.is_exhaustive else 1

    def run(self, progress: Progress, *, most_orders: int | None = None) -> Line:
        """The best order found: of `most_orders`, if a quick answer is wanted."""
        states = self._lay_out(self._attack, self._prune).layout.states
        climbed = min(
            MOST_ORDERS_CLIMBED, max(_LEAST_ORDERS_CLIMBED, _MOST_STATES_CLIMBED // states)
        )
        tries_all = self.is_exhaustive and self.whole_orders <= (most_orders or math.inf)
        self._most = most_orders or climbed + self.whole_orders * tries_all
        self._progress = stretch(progress, 0.0, 0.95)
        starts = [self._best_of([line]) for line in self._sensible_orders()]
        if tries_all:
            every = map(self._whole, itertools.permutations(self._kinds))
            starts.append(self._best_of(every))
        # Kinds are moved first, as a split is a smaller step.
        for moves in (_moves_of_runs,) * (not tries_all) + (_moves_of_units,):
            starts.sort(key=lambda line: -self.scores[line])
            starts = [self._climb(line, moves) for line in dict.fromkeys(starts)]
        return self._settled(tries_all)

    def entries(self, line: Line) -> tuple[OrderEntry, ...]:
        """As a player would say it: by those that go or, if they are fewer, by those that stay."""
        left, entries = self._counts.copy(), []
        for name, count in line:
            left[name] -= count
            is_counted = left[name] >= count
            entries.append(
                OrderEntry(name, count) if is_counted else OrderEntry(name, spared=left[name])
            )
        return tuple(entries)

    def attack_with(self, line: Line) -> Attack:
        attacking, defending = self._attack.orders
        attack = self._attack
        own = (
            *self.entries(line),
            *map(OrderEntry, attack.ruleset.order[role(self._side, attack.sea)]),
        )
        return replace(self._attack, orders=(attacking, own) if self._side else (own, defending))

    def _sensible_orders(self) -> Iterator[Line]:
        """The usual one; the weakest first; and that with a land unit, or all of them, last."""

        def strength(name: str) -> int:
            unit = self._units[name]
            return unit.defence if self._side else unit.attack

        yield self.usual
        yield (weakest := self._whole(sorted(self._kinds, key=strength)))
        on_land = [run for run in weakest if self._units[run[0]].domain == "land"]
        if on_land and not self._side:
            yield _moved(weakest, weakest.index(on_land[-1]), len(weakest), 1, self._tidied)
            yield self._tidied([*(run for run in weakest if run not in on_land), *on_land])

    def _climb(self, line: Line, moves: Callable[[Line], Iterable[tuple[int, int, int]]]) -> Line:
        """Make each move that helps, until none does."""
        while True:
            steps = (_moved(line, *move, self._tidied) for move in moves(line))
            better = next((each for each in steps if self._best_of([line, each]) != line), None)
            if better is None:
                return line
            line = better

    def _best_of(self, lines: Iterable[Line]) -> Line:
        """The first of the best. Once enough have been tried, new ones are passed over."""
        scored: list[Line] = []
        for line in lines:
            if line not in self.scores and (len(self.scores) < self._most or not scored):
                self._score(line, max(self._prune, _ROUGH_PRUNE))
                self._progress(min(1.0, len(self.scores) / self._most))
            scored += [line] * (line in self.scores)
        best = max(map(self.scores.__getitem__, scored))
        return next(line for line in scored if self.scores[line] >= best - TIE * max(1, abs(best)))

    def _settled(self, tries_all: bool) -> Line:
        """Score in full those that pruning may have put behind. The usual order wins a tie."""
        least = max(score - self._errors[line] for line, score in self.scores.items())
        least -= TIE * max(1, abs(least))
        near = [line for line, score in self.scores.items() if score + self._errors[line] >= least]
        if not tries_all:
            top = sorted(near, key=lambda line: -self.scores[line])[:_MOST_RESCORED]
            near = [line for line in near if line in top or line == self.usual]
        for line in near if len(near) > 1 else ():
            if self._errors[line]:
                self._score(line, self._prune)
                self._progress(1.0)
        return self._best_of(sorted(near, key=len))

    def _score(self, line: Line, prune: float) -> None:
        matchup = self._lay_out(self.attack_with(line), prune)
        solution = Solution(matchup, unwatched)
        span = np.ptp(matchup.reward(self._goal).at(solution.states))
        self.scores[line] = solution.mean(self._goal) * (-1 if self._side else 1)
        self._errors[line] = solution.pruned * max(1.0, float(span))

    def _whole(self, kinds: Iterable[str]) -> Line:
        return self._tidied(
            (name, self._counts[name]) for name in dict.fromkeys([*kinds, *self._units])
        )

    def _tidied(self, runs: Iterable[tuple[str, int]]) -> Line:
        """With what must be lost last at the end, and neighbours of one kind as one."""
        ordered = sorted(
            (run for run in runs if run[1]), key=lambda run: self._units[run[0]].lost_last
        )
        groups = itertools.groupby(ordered, key=lambda run: run[0])
        return tuple((name, sum(count for _, count in group)) for name, group in groups)


def _moved(
    line: Line, run: int, gap: int, count: int, tidied: Callable[[Iterable[tuple[str, int]]], Line]
) -> Line:
    """With so many units of one run moved to the gap before another, or to the end."""
    name, had = line[run]
    runs = [*line[:run], (name, had - count), *line[run + 1 :]]
    return tidied([*runs[:gap], (name, count), *runs[gap:]])


def _moves_of_runs(line: Line) -> Iterator[tuple[int, int, int]]:
    """(run, gap, count), the shortest moves first."""
    moves = itertools.product(range(len(line)), range(len(line) + 1))
    for run, gap in sorted(moves, key=lambda move: abs(move[1] - move[0] - 0.5)):
        if gap not in (run, run + 1):
            yield run, gap, line[run][1]


def _moves_of_units(line: Line) -> Iterator[tuple[int, int, int]]:
    """The same for one unit of a run, for all but one, and for all of it."""
    for run, gap, count in _moves_of_runs(line):
        yield from ((run, gap, some) for some in dict.fromkeys([1, max(1, count - 1), count]))
