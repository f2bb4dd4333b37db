"""Solving any battle without a loop over rounds, a front at a time.

A *front* is all the states with the same total of hit points. Every loss leads to a later front,
so the states of one front do not affect each other, and none is entered once it has been left.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Chances, Indices, Mask, runs
from ._phase_table import Transitions
from ._state_space import StateSpace


class Fronts:
    """The general `Sweep`."""

    def __init__(self, battle: StateSpace) -> None:
        self._battle = battle

    def forward(self, chances: Chances, stops: Mask, progress: Progress) -> tuple[Mask, float]:
        battle = self._battle
        waiting = [chances, *(np.zeros(len(chances)) for _ in battle.cycle[1:])]  # before a phase
        fought, pruned = np.zeros(len(chances), np.bool_), 0.0
        for states in self._fronts(progress, strongest_first=True):
            left = chances[states] * ~stops[states]
            for in_round in waiting[1:]:
                left += in_round[states]
            is_likely = left > battle.prune
            pruned += float(left @ ~is_likely)
            for batch in battle.batches(states[is_likely]):
                pruned += self._fight_out(batch, stops[batch], waiting)
                fought[batch] = True
        return fought, pruned

    def _fight_out(self, states: Indices, stops: Mask, waiting: list[Chances]) -> float:
        """Fight, as one round, all the rounds that start in some states."""
        first, *later = exchanges = [Transitions(fire, states) for fire in self._battle.cycle]

        # A state that a whole round leaves as it is starts another round: a geometric series.
        arrivals, stays = np.zeros(len(states)), first.stays
        for exchange, in_round in zip(later, waiting[1:], strict=True):
            arrivals = (arrivals + in_round[states]) * exchange.stays
            stays = stays * exchange.stays
        arrivals += waiting[0][states]
        starts = np.divide(arrivals, 1 - stays, np.zeros(len(states)), where=~stops)

        trimmed = 0.0
        for phase, exchange in enumerate(exchanges):
            entering = waiting[phase][states] if phase else starts
            trimmed += exchange.push(entering, waiting[(phase + 1) % len(waiting)])
        waiting[0][states] = np.where(stops, waiting[0][states], starts)
        return trimmed

    def backward(self, worth: Chances, fought: Mask, progress: Progress) -> Chances:
        pressing = worth.copy()
        worth_before = [worth, *(worth.copy() for _ in self._battle.cycle[1:])]  # each phase
        for states in self._fronts(progress, strongest_first=False):
            for batch in self._battle.batches(states[fought[states]]):
                pressing[batch] = self._value(batch, worth_before)
        return pressing

    def _value(self, states: Indices, worth_before: list[Chances]) -> Chances:
        """Fill in the worth of some states under best play, and give that of pressing on."""
        exchanges = [Transitions(fire, states) for fire in self._battle.cycle]
        stopping = worth_before[0][states]
        for worth in worth_before:
            worth[states] = 0.0

        # From each phase on: the worth of the ways out of a state, and the chance of staying in.
        ways_out, stays = [np.zeros(len(states))], [np.ones(len(states))]
        for phase, exchange in reversed(list(enumerate(exchanges))):
            after = worth_before[(phase + 1) % len(exchanges)]
            ways_out.insert(0, exchange.pull(after) + exchange.stays * ways_out[0])
            stays.insert(0, exchange.stays * stays[0])

        # Whoever presses on does so again after a round without losses.
        is_open = ~self._battle.over[states]
        pressing: Chances = np.divide(ways_out[0], 1 - stays[0], stopping.copy(), where=is_open)
        worth_before[0][states] = best = np.maximum(stopping, pressing)
        for phase in range(1, len(exchanges)):
            worth_before[phase][states] = ways_out[phase] + stays[phase] * best
        return pressing

    def _fronts(self, progress: Progress, *, strongest_first: bool) -> Iterator[Indices]:
        """The states of each front. Those whose attackers are alike are next to each other."""
        attackers, defenders = self._battle.forces
        rows = attackers.by_likeness
        row_starts, row_points = rows * len(defenders), attackers.hit_points[rows]
        most = attackers.most_hit_points + defenders.most_hit_points
        # The run of columns with so many hit points. A negative number wraps round to an empty one.
        lengths = np.bincount(defenders.hit_points, minlength=2 * most + 1)
        starts = len(defenders) - lengths.cumsum()
        done = 0
        for total in range(most, -1, -1) if strongest_first else range(most + 1):
            points = total - row_points
            states = runs(row_starts + starts[points], lengths[points])
            yield states
            done += len(states)
            progress(done / len(self._battle.over))
