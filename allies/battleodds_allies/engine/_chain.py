"""Moving the chances of a battle forward: a round at a time, or to the end at once."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Chances, Indices, Mask, add_up
from ._fronts import Fronts
from ._phase_table import PhaseTable, Transitions
from ._rows import Rows
from ._state_space import StateSpace

# A retreat must gain more than rounding could account for.
_LEAST_GAIN = 1e-9


class Sweep(Protocol):
    """A way to visit each state once. All arrays have an entry for each state."""

    def forward(self, chances: Chances, stops: Mask, progress: Progress) -> tuple[Mask, float]:
        """Move all the `chances` into `stops`. Gives the states fought, and what was pruned.

        Each other state that is fought is left holding the mean number of rounds that start in it.
        """

    def backward(self, worth: Chances, fought: Mask, progress: Progress) -> Chances:
        """The worth of pressing on under best play, from that of stopping, which is used up."""


class StateChances(NamedTuple):
    """The states that a fight may be in, as parallel arrays."""

    rows: Indices
    columns: Indices
    chances: Chances
    over: Mask  # the battle ended by itself
    stopped: Mask  # it ended, or the attacker left
    pruned: float

    @classmethod
    def joined(cls, standings: Sequence[StateChances]) -> StateChances:
        *arrays, pruned = zip(*standings, strict=True)
        return cls._make([*map(np.concatenate, arrays), sum(pruned)])


class Chain:
    """The chance of each state of `battle`, from the end of its opening phases on.

    `chances` are those of the defending forces that the battle was given. The attacker leaves
    after any round that ends in a state of `retreat`.
    """

    def __init__(self, battle: StateSpace, chances: Chances, retreat: Mask | None = None) -> None:
        self._battle = battle
        self._stops = battle.over if retreat is None else battle.over | retreat
        self._pruned = 0.0
        chances = add_up(battle.start_columns, chances)
        for fire in battle.opening:
            chances = self._through(fire, chances, unwatched)
        self._chances = np.zeros(len(battle.over))
        self._chances[battle.after_opening] = chances

    def standing(self, among: Mask | bool = True) -> StateChances:
        states = np.flatnonzero((self._chances > 0) & among)
        return StateChances(
            *self._battle.rows_and_columns(self._battle.closed(states)),
            self._chances[states],
            self._battle.over[states],
            self._stops[states],
            self._pruned,
        )

    def rounds(self, most: int | None, progress: Progress) -> Iterator[int]:
        """Fight round after round, yielding its number, until nothing is left to fight."""
        phases, stops = self._battle.first_round, self._battle.over
        for number in itertools.count(1):
            fighting = np.where(stops, 0.0, self._chances)
            if number > 1 and not fighting.any():
                return
            self._chances -= fighting
            in_round = stretch(progress, _share_done(number - 1, most), _share_done(number, most))
            for done, fire in enumerate(phases):
                in_phase = stretch(in_round, done / len(phases), (done + 1) / len(phases))
                fighting = self._through(fire, fighting, in_phase)
            self._chances += fighting
            if number == most:
                self._stops = np.ones_like(self._stops)
            phases, stops = self._battle.cycle, self._stops
            yield number

    def finish(self, most_rounds: int | None, progress: Progress) -> StateChances:
        """Fight to the end, or for `most_rounds`."""
        if most_rounds is None:
            self.sweep(progress)
        else:
            for _ in self.rounds(most_rounds, progress):
                pass
        return self.standing(self._stops)

    def sweep(self, progress: Progress) -> Mask:
        """Fight to the end. Gives the states fought after the first round."""
        # The first round is apart: it may have phases of its own, and no retreat comes before it.
        next(self.rounds(None, stretch(progress, 0.0, 0.02)))
        rest = stretch(progress, 0.02, 1.0)
        fought, pruned = _sweep(self._battle).forward(self._chances, self._stops, rest)
        self._pruned += pruned
        return fought

    def pressed(self, least: float) -> Mask:
        """After a sweep, the states in which more than `least` rounds start, on average."""
        return (self._chances > least) & ~self._stops

    def _through(self, fire: PhaseTable, before: Chances, progress: Progress) -> Chances:
        """Fight one phase from every state. This uses up `before`."""
        after = np.zeros(math.prod(map(len, fire.remnants)))
        batches = self._battle.batches(np.flatnonzero(before > self._battle.prune))
        for done, states in enumerate(batches):
            self._pruned += Transitions(fire, states).push(before[states], after)
            before[states] = 0.0
            progress(done / len(batches))
        self._pruned += float(before.sum())
        return after


def best_retreats(battle: StateSpace, chances: Chances, worth: Chances, progress: Progress) -> Mask:
    """The states to retreat from, given what it is `worth` to end in each. This uses up `worth`.

    Retreats only take states away, so a fight without them finds every state that matters.
    """
    fought = Chain(battle, chances).sweep(stretch(progress, 0.0, 0.5))
    closing = np.flatnonzero(battle.closes)
    worth[closing] = worth[battle.closed(closing)]
    pressing = _sweep(battle).backward(worth, fought, stretch(progress, 0.5, 1.0))
    return np.asarray(worth > pressing + _LEAST_GAIN)


def _sweep(battle: StateSpace) -> Sweep:
    return Rows(battle) if Rows.suit(battle) else Fronts(battle)


def _share_done(rounds: int, most: int | None) -> float:
    """A guess, as the number of rounds is not known ahead and the later ones are quicker."""
    return max(1 - 0.8**rounds, rounds / most if most else 0.0)
