"""Solving any battle without a loop over rounds, a front at a time.

A *front* is all the states with the same total of hit points. Every loss leads to a later front,
so the states of one front do not affect each other, and none is entered once it has been left.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Chances, Indices, Mask, runs
from ._state_space import StateSpace
from ._sweep import Policy
from ._transitions import transitions

# Tables of about this many moves stay in the processor's cache, and their memory is used again.
_MOST_MOVES = 20_000


class Fronts:
    """The general `Sweep`. `waiting[phase]` are the states' chances just before that phase."""

    def __init__(self, space: StateSpace) -> None:
        self._space = space

    def forward(self, chances: Chances, stops: Mask, progress: Progress) -> tuple[Mask, float]:
        waiting = [chances, *(np.zeros(len(chances)) for _ in self._space.cycle[1:])]
        if self._space.is_small:
            return self._forward_all(waiting, ~stops), 0.0
        return self._forward_likely(waiting, ~stops, progress)

    def _forward_all(self, waiting: list[Chances], is_going: Mask) -> Mask:
        """Tabulate the moves of many fronts at once, which leaves little to do for each."""
        attackers, defenders = self._space.forces
        hit_points = (attackers.hit_points[:, None] + defenders.hit_points).ravel()
        lost = hit_points[0] - hit_points
        states, cuts = lost.argsort(kind="stable"), [0]
        most_states = _MOST_MOVES // max(self._space.shape)
        for end in np.bincount(lost).cumsum().tolist():
            cuts.append(end)
            if end - cuts[0] >= most_states or end == len(states):
                fronts = itertools.pairwise(cut - cuts[0] for cut in cuts)
                self._fight_fronts(states[cuts[0] : end], fronts, is_going, waiting)
                cuts = [end]
        return sum(waiting[1:], waiting[0] * is_going) > 0

    def _fight_fronts(
        self,
        states: Indices,
        fronts: Iterable[tuple[int, int]],
        is_going: Mask,
        waiting: list[Chances],
    ) -> None:
        """As `_fight_out`, for `states` that are cut into `fronts`."""
        rows, columns = self._space.rows_and_columns(states)
        each, steps, stays = np.arange(len(states)), [], []
        for phase, after in zip(self._space.cycle, [*waiting[1:], waiting[0]], strict=True):
            at_attacker, at_defender = phase.throws(rows, columns)
            attackers = phase.on_attacker.all_moves(rows, at_attacker)
            defenders = phase.on_defender.all_moves(columns, at_defender)
            steps.append((attackers.T, defenders, after.reshape(self._space.shape)))
            stays.append(attackers[each, rows] * defenders[each, columns])
        repeats = _repeats(stays, is_going[states])

        for start, end in fronts:
            front = states[start:end]
            entering = waiting[0][front] * repeats[0][start:end]
            for number in range(1, len(steps)):
                entering += waiting[number][front] * repeats[number][start:end]
            for number, (attackers, defenders, after) in enumerate(steps):
                entering = waiting[number][front] if number else entering
                after += (attackers[:, start:end] * entering).dot(defenders[start:end])

    def _forward_likely(
        self, waiting: list[Chances], is_going: Mask, progress: Progress
    ) -> tuple[Mask, float]:
        """Work out the moves of each front when its turn comes, for its likely states alone."""
        space = self._space
        fought, trimmed = np.zeros(space.size, np.bool_), 0.0
        for front in self._fronts(progress, strongest_first=True):
            is_likely = (waiting[0].take(front) > space.prune) & is_going.take(front)
            for in_round in waiting[1:]:
                is_likely |= in_round.take(front) > space.prune
            for batch in space.batches(front[is_likely]):
                trimmed += self._fight_out(batch, is_going[batch], waiting)
                fought[batch] = True
        unlikely = [waiting[0] @ (is_going > fought), *(each @ ~fought for each in waiting[1:])]
        return fought, trimmed + float(sum(unlikely))

    def _fight_out(self, states: Indices, is_going: Mask, waiting: list[Chances]) -> float:
        """Fight as one all the rounds that start in some states. Gives the chance trimmed."""
        steps = [transitions(phase, states) for phase in self._space.cycle]
        repeats = _repeats([step.stays for step, _ in steps], is_going)
        first, *later = (
            chances[states] * each for chances, each in zip(waiting, repeats, strict=True)
        )
        starts, pruned = sum(later, first), 0.0
        for phase, (step, trimmed) in enumerate(steps):
            entering = waiting[phase][states] if phase else starts
            step.push(entering, waiting[(phase + 1) % len(waiting)])
            pruned += float(entering @ trimmed)
        return pruned

    def backward(self, values: Chances, fought: Mask, policy: Policy, progress: Progress) -> Mask:
        retreat = np.zeros(len(fought), np.bool_)
        before = [values, *(values.copy() for _ in self._space.cycle[1:])]  # each phase
        for states in self._fronts(progress, strongest_first=False):
            for batch in self._space.batches(states[fought[states]]):
                retreat[batch] = self._decide(batch, before, policy)
        return retreat

    def _decide(self, states: Indices, before: list[Chances], policy: Policy) -> Mask:
        """Fill in the values of some states under the policy, and give those that it leaves."""
        steps = [transitions(phase, states)[0] for phase in self._space.cycle]
        stopping = before[0][:, states]
        for values in before:
            values[:, states] = 0.0

        # From each phase on: the value of the ways out of a state, and the chance of staying in.
        ways_out, stays = [np.zeros_like(stopping)], [np.ones(len(states))]
        for phase, step in reversed(list(enumerate(steps))):
            after = before[(phase + 1) % len(steps)]
            ways_out.insert(0, step.pull(after) + step.stays * ways_out[0])
            stays.insert(0, step.stays * stays[0])

        # Whoever presses on does so again after a round without losses.
        is_open = ~self._space.over[states]
        pressing = np.divide(ways_out[0], 1 - stays[0], stopping.copy(), where=is_open)
        leaves = policy(states, pressing, stopping) & is_open
        before[0][:, states] = chosen = np.where(leaves, stopping, pressing)
        for phase in range(1, len(steps)):
            before[phase][:, states] = ways_out[phase] + stays[phase] * chosen
        return leaves

    def _fronts(self, progress: Progress, *, strongest_first: bool) -> Iterator[Indices]:
        """The states of each front. Those whose attackers are alike are next to each other."""
        attackers, defenders = self._space.forces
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
            progress(done / self._space.size)


def _repeats(stays: Sequence[Chances], is_going: Mask) -> list[Chances]:
    """For each phase, the mean number of rounds that start in a state that is entered before it.

    A state that a whole round leaves as it is starts another round: a geometric series.
    """
    to_the_end = list(itertools.accumulate(stays[::-1], np.multiply))[::-1]
    rounds = np.divide(1, 1 - to_the_end[0], np.zeros(len(is_going)), where=is_going)
    return [rounds, *(rounds * each for each in to_the_end[1:])]
