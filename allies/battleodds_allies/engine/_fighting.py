"""The method: which of the kernel's steps solve a battle, and in which order.

Matrix 0 holds the chances of the states between rounds. See docs/allies-engine.md.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from battleodds.internal.progress import Progress, stretch

from .._arrays import Chances
from . import _kernel as kernel
from ._job import Job, Step
from ._kernel import ALL, OPEN, STAYING
from ._layout import TRIM_SHARE, Layout
from ._terms import Fought, Policy, Reward, Rule, Starts

_RULES = {"below": kernel.BELOW, "worse": kernel.WORSE, "above": kernel.ABOVE}
# With one phase and up to so many hit points a side, too few states are unlikely to pay for finding
# out which.
_MOST_UNEXPLORED = 100
_LIST = Step(kernel.LIST, STAYING)
# Values are compared to 1e-12, and a search has very many states, so it drops next to nothing.
_MOST_PRUNE_OF_VALUES = 1e-18


def fight(
    layout: Layout,
    starts: Starts,
    policy: Policy | None,
    progress: Progress,
    least_noted: float | None = None,
) -> Fought:
    """How some battles end; and the attacker's decisions, if likelier than `least_noted`."""
    method = _Method(layout, policy)
    steps = (*method.start(), *method.to_the_end())
    return method.job(starts, layout.prune, least_noted).run(steps, progress)


def fight_by_round(
    layout: Layout, starts: Starts, policy: Policy | None, progress: Progress
) -> Iterator[Fought]:
    """Where one battle stands before its first round, and after each. There is no last."""
    method = _Method(layout, policy)
    job, most = method.job(starts, layout.prune), policy and policy.rounds
    planned = 0.75 if method.rewards else 0.0
    yield job.run((*method.start(), _LIST), stretch(progress, 0.0, planned))
    progress = stretch(progress, planned, 1.0)
    for number in itertools.count(1):
        steps = method.first_round() if number == 1 else method.later_round()
        is_last = number == most
        leaving = [Step(kernel.WITHDRAW, ALL)] if is_last and method.is_partial else []
        listing = Step(kernel.LIST, ALL) if is_last and not method.is_partial else _LIST
        share = stretch(progress, _share_done(number - 1, most), _share_done(number, most))
        yield job.run((*steps, *method.withdrawal(), *leaving, listing), share)


def start_values(
    layout: Layout,
    policy: Policy | None,
    reward: Reward,
    progress: Progress,
) -> Chances:
    """The mean `reward` from each pair of the layout's starts, all in one grid.

    The policy must have no limit on rounds.
    """
    method = _Method(layout, policy, reward)
    values, number = (
        method.induced * len(layout.plan.cycle) - len(layout.plan.cycle),
        method.induced - 1,
    )
    steps = [Step(kernel.GATHER), *method.look_ahead()]
    if method.has_first_round:
        steps += _pulled_round(layout.plan.first_round, values, number)
    steps += [
        Step(kernel.PULL, ALL, phase, 0, values, number) for phase in layout.plan.opening[::-1]
    ]
    attackers, defenders = layout.starts
    starts = Starts.together(attackers, defenders, np.ones(len(attackers)))
    job = method.job(starts, min(layout.prune, _MOST_PRUNE_OF_VALUES))
    job.run((*steps, Step(kernel.READ, source=values)), progress)
    return job.values


class _Method:
    """The steps for a layout and a policy. Backward induction also finds the mean of `wanted`."""

    def __init__(self, layout: Layout, policy: Policy | None, wanted: Reward | None = None) -> None:
        self._layout, self._policy = layout, policy
        rules = sorted(policy.rules, key=lambda rule: rule.when == "above") if policy else []
        self.induced = sum(rule.when != "above" for rule in rules)
        trim = layout.prune * TRIM_SHARE
        self.rewards = [_ruled(rule, min(trim, rule.least_score)) for rule in rules]
        if wanted:
            trim = min(trim, _MOST_PRUNE_OF_VALUES)
            self.rewards.insert(self.induced, _for_kernel(wanted, kernel.NEVER, 0.0, trim))
            self.rewards[0].trim = trim
            self.induced += 1
        self.is_partial = layout.after_retreat is not None
        # The first round is apart if it has phases of its own, or as no retreat comes before it.
        self.has_first_round = policy is not None or layout.plan.first_round != layout.plan.cycle
        self._matrices = max(len(layout.plan.cycle), min(len(layout.plan.first_round), 2))

    def job(self, starts: Starts, prune: float, least_noted: float | None = None) -> Job:
        layout, rewards, induced = self._layout, self.rewards, self.induced
        matrices = max(self._matrices, induced * len(layout.plan.cycle))
        return Job(layout, starts, self._policy, matrices, prune, rewards, induced, least_noted)

    def start(self) -> list[Step]:
        """Up to the first round, with the retreats planned."""
        planning = self.look_ahead() if self.rewards else []
        return [Step(kernel.GATHER), *planning, *self._opening(-1 if planning else 0)]

    def _opening(self, marks: int) -> list[Step]:
        phases = [Step(kernel.PUSH, ALL, phase) for phase in self._layout.plan.opening]
        return [Step(kernel.CLEAR, target=self._matrices, marks=marks), Step(kernel.SEED), *phases]

    def look_ahead(self) -> list[Step]:
        """Mark the states to retreat from, among those that a battle without retreats reaches."""
        layout = self._layout
        if len(layout.plan.cycle) == 1 and max(layout.hit_points) <= _MOST_UNEXPLORED:
            steps = [Step(kernel.CLEAR, marks=kernel.FOUGHT)]
        else:
            steps = self._opening(0)
            steps += self.first_round() if layout.plan.first_round != layout.plan.cycle else []
            steps.append(Step(kernel.EXPLORE))
        for number in range(self.induced, len(self.rewards)):
            steps += [
                Step(kernel.FILL, reward=number),
                *_pulled_round(layout.plan.cycle, 0, number),
            ]
        return steps + [Step(kernel.INDUCE)] * bool(self.induced)

    def first_round(self) -> list[Step]:
        return _pushed_round(self._layout.plan.first_round, OPEN)

    def later_round(self) -> list[Step]:
        return _pushed_round(self._layout.plan.cycle, STAYING)

    def withdrawal(self) -> list[Step]:
        return [Step(kernel.WITHDRAW, STAYING)] if self.is_partial else []

    def to_the_end(self) -> list[Step]:
        steps = self.first_round() if self.has_first_round else []
        if not (rounds := self._policy and self._policy.rounds):
            return [*steps, Step(kernel.SWEEP), _LIST]
        if rounds > 1:
            each = self.withdrawal() + self.later_round()
            steps += [*each, Step(kernel.REPEAT, back=len(each), times=rounds - 1)]
        if self.is_partial:
            return [*steps, Step(kernel.WITHDRAW, ALL), Step(kernel.SWEEP), _LIST]
        return [*steps, Step(kernel.LIST, ALL)]


def _pushed_round(phases: Sequence[int], among: int) -> list[Step]:
    """The states that fight are in matrix 1 during the round, apart from those that do not."""
    last = len(phases) - 1
    return [
        Step(kernel.PUSH, ALL if place else among, phase, min(place, 1), int(place < last))
        for place, phase in enumerate(phases)
    ]


def _pulled_round(phases: Sequence[int], matrix: int, reward: int) -> list[Step]:
    return [
        Step(kernel.PULL, ALL if place else OPEN, phase, target=matrix, reward=reward)
        for place, phase in reversed(list(enumerate(phases)))
    ]


def _ruled(rule: Rule, trim: float) -> Any:
    reward = _for_kernel(rule.reward, _RULES[rule.when], rule.limit, trim)
    if rule.levels is not None:
        reward.levels = kernel.counts(rule.levels)
    return reward


def _for_kernel(reward: Reward, rule: int, limit: float, trim: float) -> Any:
    factors = tuple(map(kernel.doubles, reward))
    return kernel.Reward(reward.attackers.shape[1], rule, limit, trim, factors)


def _share_done(rounds: int, most: int | None) -> float:
    """A guess, as the number of rounds is not known ahead and the later ones are quicker."""
    return min(1.0, max(1 - 0.8**rounds, rounds / most if most else 0.0))
