"""Looking ahead from the states of a battle, to choose those to retreat from."""

from __future__ import annotations

import numpy as np

from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Chances, Indices, Mask, add_up
from ._chain import Chain, sweep_for
from ._state_space import StateSpace
from ._sweep import Policy
from ._transitions import transitions


class Lookahead:
    """Retreats only take states away, so a battle without them finds every state that matters.

    Values are given as (measure, state): what it is worth, by each measure, to end in each state.
    """

    def __init__(self, space: StateSpace, chances: Chances, progress: Progress) -> None:
        self._space, chain = space, Chain(space, chances)
        self._fought = chain.sweep(progress)
        self._visits = None if space.row_after_retreat is None else chain.visits()
        self.states: Indices = (self._fought & ~space.over).nonzero()[0]
        """The states in which the attacker may have a choice."""

    def after_a_round(self, states: Indices, values: Chances | Mask) -> Chances:
        """(measure, place in `states`): the mean of `values` after one more round."""
        space, steps, reached = self._space, [], states
        for phase in space.cycle:
            steps.append((phase, space.batches(reached)))
            if len(steps) < len(space.cycle):
                after = np.zeros(space.size)
                for batch in steps[-1][1]:
                    transitions(phase, batch)[0].push(np.ones(len(batch)), after)
                reached = after.nonzero()[0]

        means = self._closed(values)
        for phase, batches in reversed(steps):
            means, later = np.zeros(means.shape), means
            for batch in batches:
                means[:, batch] = transitions(phase, batch)[0].pull(later)
        return means[:, states]

    def retreats(self, values: Chances, policy: Policy, progress: Progress) -> Mask:
        """The states that `policy` retreats from, when it is also followed in every later one."""
        values = self._closed(values)
        if self._visits is not None:
            values = self._of_withdrawing(values, self._visits, stretch(progress, 0.0, 0.5))
            progress = stretch(progress, 0.5, 1.0)
        sweep = sweep_for(self._space, backward=True)
        return sweep.backward(values, self._fought, policy, progress)

    def _closed(self, values: Chances | Mask) -> Chances:
        """A copy of the values in which the closing phase has taken its toll."""
        closed, closing = values.astype(np.float64), self._space.closes.nonzero()[0]
        closed[:, closing] = closed[:, self._space.closed(closing)]
        return closed

    def _of_withdrawing(self, values: Chances, visits: Chances, progress: Progress) -> Chances:
        """The values of stopping, where a part of the attacker then fights on to the end."""
        space = self._space
        is_open = ~space.over
        open_states = is_open.nonzero()[0]
        after = space.after_retreat(open_states)
        withdrawn = add_up(after, visits[is_open], space.size)
        fought, _ = sweep_for(space).forward(withdrawn, space.over, unwatched)
        sweep_for(space, backward=True).backward(values, fought, _never, progress)
        values[:, open_states] = values[:, after]
        return values


def _never(states: Indices, pressing: Chances, stopping: Chances) -> Mask:
    return np.zeros(len(states), np.bool_)
