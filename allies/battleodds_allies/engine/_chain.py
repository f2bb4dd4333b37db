"""Moving the chances of a battle forward: a round at a time, or to the end at once."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Chances, Indices, Mask, add_up
from ._fronts import Fronts
from ._phase_table import PhaseTable
from ._rows import Rows
from ._state_space import StateSpace
from ._sweep import Sweep
from ._transitions import transitions


class StateChances(NamedTuple):
    """The states that a battle may be in, as parallel arrays."""

    rows: Indices
    columns: Indices
    chances: Chances
    over: Mask  # the battle ended by itself
    stopped: Mask  # it ended, or the attacker left
    pruned: float

    @classmethod
    def joined(cls, parts: Sequence[StateChances]) -> StateChances:
        *arrays, pruned = zip(*parts, strict=True)
        return cls._make([*map(np.concatenate, arrays), sum(pruned)])


class Chain:
    """The chance of each state of `space`, from the end of its opening phases on.

    `chances` are those of the defending forces that the space was given. The attacker leaves
    after any round that ends in a state of `retreat`. If only a part leaves, the rest fights on.
    """

    def __init__(self, space: StateSpace, chances: Chances, retreat: Mask | None = None) -> None:
        self._space, self._pruned = space, 0.0
        self._stops = space.over if retreat is None else space.over | retreat
        self._visits: Chances | None = None
        # Where a part fights on, the chance of having retreated from each state.
        self._left = None if space.row_after_retreat is None else np.zeros(space.size)
        chances = add_up(space.start_columns, chances)
        for phase in space.opening:
            chances = self._through(phase, chances, unwatched)
        self._chances = add_up(space.after_opening, chances, space.size)

    def standing(self, among: Mask | bool = True) -> StateChances:
        """Where the battle stands now."""
        return self._listed(self._chances, among)

    def departures(self) -> StateChances:
        """The states that the attacker has retreated from."""
        if self._left is None:
            return self.standing(self._stops & ~self._space.over)
        return self._listed(self._left, True)

    def _listed(self, chances: Chances, among: Mask | bool) -> StateChances:
        states = ((chances > 0) & among).nonzero()[0]
        return StateChances(
            *self._space.rows_and_columns(self._space.closed(states)),
            chances[states],
            self._space.over[states],
            self._stops[states],
            self._pruned,
        )

    def rounds(self, most: int | None, progress: Progress) -> Iterator[int]:
        """Fight round after round, yielding its number, until nothing is left to fight.

        The attacker retreats after round `most` at the latest.
        """
        phases, stops = self._space.first_round, self._space.over
        for number in itertools.count(1):
            fighting = np.where(stops, 0.0, self._chances)
            if number > 1 and not fighting.any():
                return
            self._chances -= fighting
            in_round = stretch(progress, _share_done(number - 1, most), _share_done(number, most))
            for done, phase in enumerate(phases):
                in_phase = stretch(in_round, done / len(phases), (done + 1) / len(phases))
                fighting = self._through(phase, fighting, in_phase)
            self._chances += fighting
            if number == most and self._left is None:
                self._stops = np.ones_like(self._stops)
            self._withdraw(True if number == most else self._stops)
            phases, stops = self._space.cycle, self._stops
            yield number

    def finish(self, most_rounds: int | None, progress: Progress) -> StateChances:
        """Fight to the end, retreating after `most_rounds` at the latest."""
        if most_rounds is None:
            self.sweep(progress)
            return self.standing(self._stops)
        for number in self.rounds(most_rounds, progress):
            if number == most_rounds and self._left is not None:
                self._sweep_on(unwatched)
                break
        return self.standing(self._stops)

    def sweep(self, progress: Progress) -> Mask:
        """Fight to the end. Gives the states fought after the first round, at least."""
        space = self._space
        # The first round is apart if it has phases of its own, or as no retreat comes before it.
        if space.first_round is not space.cycle or self._stops is not space.over:
            next(self.rounds(None, stretch(progress, 0.0, 0.02)))
        fought = self._sweep_on(stretch(progress, 0.02, 1.0))
        self._visits = self._chances
        if self._left is not None:
            self._chances = self._chances * self._stops
            if self._withdraw(self._stops):
                self._sweep_on(unwatched)
        return fought

    def visits(self) -> Chances:
        """After a sweep, the mean number of rounds that start in each state before any retreat."""
        assert self._visits is not None
        return self._visits * ~self._stops

    def _sweep_on(self, progress: Progress) -> Mask:
        fought, pruned = sweep_for(self._space).forward(self._chances, self._stops, progress)
        self._pruned += pruned
        return fought

    def _withdraw(self, leaves: Mask | bool) -> bool:
        """Where a part fights on, take the rest out of those states. Tells whether any left."""
        if self._left is None:
            return False
        states = ((self._chances > 0) & ~self._space.over & leaves).nonzero()[0]
        after = self._space.after_retreat(states)
        states, after = states[after != states], after[after != states]
        moving = self._chances[states]
        self._left[states] += moving
        self._chances[states] = 0.0
        np.add.at(self._chances, after, moving)
        return bool(len(states))

    def _through(self, phase: PhaseTable, before: Chances, progress: Progress) -> Chances:
        """Fight one phase from every state."""
        after = np.zeros(math.prod(map(len, phase.remnants)))
        is_likely = before > self._space.prune
        batches = self._space.batches(is_likely.nonzero()[0])
        for done, states in enumerate(batches):
            step, trimmed = transitions(phase, states)
            step.push(before[states], after)
            self._pruned += float(before[states] @ trimmed)
            progress(done / len(batches))
        self._pruned += float(before.sum(where=~is_likely))
        return after


def sweep_for(space: StateSpace, *, backward: bool = False) -> Sweep:
    """Fronts are quickest forward through a small battle, and otherwise rows, if they suit."""
    by_rows = (backward or not space.is_small) and Rows.suit(space)
    return Rows(space) if by_rows else Fronts(space)


def _share_done(rounds: int, most: int | None) -> float:
    """A guess, as the number of rounds is not known ahead and the later ones are quicker."""
    return min(1.0, max(1 - 0.8**rounds, rounds / most if most else 0.0))
