"""The method: which of the kernel's steps solve a battle, and in which order.

Matrix 0 holds the chances of the states between rounds. See docs/allies-engine.md.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from battleodds.internal.progress import Progress, stretch

from .._arrays import Chances, add_up
from . import _kernel as kernel
from ._job import Job, Step
from ._kernel import ALL, OPEN, STARTING, STAYING
from ._layout import TRIM_SHARE, Layout
from ._terms import Fought, Policy, Reward, Rule, Starts, States

_RULES = {"below": kernel.BELOW, "worse": kernel.WORSE, "above": kernel.ABOVE}
# With one phase and up to so many hit points a side, too few states are unlikely to pay for finding
# out which.
_MOST_UNEXPLORED = 100
_GATHER, _SEED, _LIST = Step(kernel.GATHER), Step(kernel.SEED), Step(kernel.LIST, STAYING)
_OPENING, _FIRST_ROUND = range(2)
# Values are compared to 1e-12, and a search has very many states, so it drops next to nothing.
_MOST_PRUNE_OF_VALUES = 1e-18
# Choices are equally good if rounding could part them: by this share of the largest value.
_TIE = 3e-14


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


def fight_apart(
    layout: Layout, starts: Starts, policy: Policy | None, progress: Progress
) -> States:
    """How one battle ends from each of its starts, which number the battles in the answer."""
    method, count = _Method(layout, policy), len(starts.chances)
    (possible,) = starts.chances.nonzero()
    if not method.rewards:
        _, attackers, defenders, chances = starts
        apart = Starts.apart(attackers[possible], defenders[possible], chances[possible])
        states = fight(layout, apart, policy, progress).states
        return states._replace(battles=possible[states.battles])
    job = method.job(starts, layout.prune)
    job.run((_GATHER, *method.look_ahead()), stretch(progress, 0.0, 0.5))
    steps, parts = (*method.opening(), *method.to_the_end()), []
    for start in possible.tolist():
        job.chances[:] = starts.chances * (np.arange(count) == start)
        states = job.run(
            steps, stretch(progress, (count + start) / count / 2, (count + start + 1) / count / 2)
        ).states
        parts.append(states._replace(battles=states.battles + start))
    return States._make(map(np.concatenate, zip(*parts, strict=True)))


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
    """The mean `reward` from each pair of the layout's starts, all in one grid."""
    attackers, defenders = layout.starts
    attackers = attackers.repeat(len(defenders) // len(attackers))
    starts = Starts.together(attackers, defenders, np.ones(len(defenders)))
    if policy and not policy.can_value(reward):
        ends = fight_apart(layout, starts, policy, progress)
        return add_up(ends.battles, reward.at(ends) * ends.chances, len(defenders))
    method = _Method(layout, policy, reward)
    steps = (_GATHER, *method.look_ahead(), Step(kernel.READ, source=method.at_start))
    job = method.job(starts, min(layout.prune, _MOST_PRUNE_OF_VALUES))
    job.run(steps, progress)
    return job.values


class _Method:
    """The steps for a layout and a policy; if a reward is `wanted`, those that find its mean."""

    def __init__(self, layout: Layout, policy: Policy | None, wanted: Reward | None = None) -> None:
        self._layout, self._plan, self._policy = layout, (plan := layout.plan), policy
        self.is_partial = layout.after_retreat is not None
        # The first round is apart if it has phases of its own, or as no retreat comes before it.
        self._has_first_round = plan.first_round != plan.cycle or bool(
            policy and policy.ever_leaves
        )
        self._chances = self._matrices = max(len(plan.cycle), min(len(plan.first_round), 2))
        self.rewards: list[Any] = []
        self._induced = self._values = self.at_start = 0
        self._pulls: list[Step] = []
        self._after: dict[tuple[int, int], int] = {}
        if policy or wanted:
            self._set_rewards(wanted)

    def _set_rewards(self, wanted: Reward | None) -> None:
        """First come those of backward induction, and then those that look one round ahead."""
        policy, phases = self._policy, len(self._plan.cycle)
        goal, rules = (policy.goal, policy.rules) if policy else (None, ())
        trim = min(self._layout.prune * TRIM_SHARE, _MOST_PRUNE_OF_VALUES if wanted else 1.0)
        induced = [_ruled(rule, trim) for rule in rules if rule.when != "above"]
        if (extra := goal or wanted) and not (goal and induced):
            induced.append(_for_kernel(extra, kernel.NEVER, 0.0, trim))
        self.rewards = induced + [_ruled(rule, trim) for rule in rules if rule.when == "above"]
        self._induced = len(induced)
        # Choices need their values all through the fight, so those get matrices of their own.
        self._values = self._chances if goal and not wanted else 0
        self._matrices = max(self._chances, self._values + len(induced) * phases)
        if goal:
            induced[0].tie = _TIE * float(
                np.abs(goal.attackers).max(axis=0) @ np.abs(goal.defenders).max(axis=0)
            )
        if extra:
            self._pull_to_start(is_wanted=wanted is not None)

    def _pull_to_start(self, *, is_wanted: bool) -> None:
        """Plan the values of the phases before the sweep: for the start's, or for each choice."""
        plan, reward = self._plan, self._induced - 1
        cycle = source = self._values + reward * len(plan.cycle)
        earlier = [(_OPENING, place, phase) for place, phase in enumerate(plan.opening)]
        if self._has_first_round:
            earlier += [
                (_FIRST_ROUND, place, phase) for place, phase in enumerate(plan.first_round)
            ]
        for number, (part, place, phase) in reversed(list(enumerate(earlier))):
            self._after[part, place] = source
            if part == _FIRST_ROUND and place and plan.first_round == plan.cycle:
                source = cycle + place
            elif number or is_wanted:
                target = cycle if is_wanted else self._matrices
                self._matrices += not is_wanted
                among = STARTING if (part, place) == (_FIRST_ROUND, 0) else ALL
                self._pulls.append(Step(kernel.PULL, among, phase, source, target, reward=reward))
                source = target
        self.at_start = source

    def job(self, starts: Starts, prune: float, least_noted: float | None = None) -> Job:
        policy, rewards = self._policy, self.rewards
        return Job(
            self._layout, starts, policy, self._matrices, prune, rewards, self._induced, least_noted
        )

    def start(self) -> list[Step]:
        """Up to the first round, with all decisions made."""
        if self.rewards:
            return [_GATHER, *self.look_ahead(), *self.opening()]
        return [_GATHER, *self.opening(marks=0)]

    def opening(self, marks: int = -1) -> list[Step]:
        phases = [
            Step(kernel.PUSH, ALL, phase, values=self._after.get((_OPENING, place), 0))
            for place, phase in enumerate(self._plan.opening)
        ]
        return [Step(kernel.CLEAR, target=self._chances, marks=marks), _SEED, *phases]

    def look_ahead(self) -> list[Step]:
        """Find the values of the states that matter, and mark those to retreat from."""
        plan, chooses = self._plan, self._policy and self._policy.goal
        if chooses or (len(plan.cycle) == 1 and max(self._layout.hit_points) <= _MOST_UNEXPLORED):
            steps = [Step(kernel.CLEAR, marks=kernel.FOUGHT)]
        else:
            steps = self.opening(marks=0)
            steps += self.first_round() if plan.first_round != plan.cycle else []
            steps.append(Step(kernel.EXPLORE))
        for risk in range(self._induced, len(self.rewards)):
            steps.append(Step(kernel.FILL, reward=risk))
            steps += [
                Step(kernel.PULL, ALL if n else OPEN, n, reward=risk) for n in plan.cycle[::-1]
            ]
        return (
            steps + [Step(kernel.INDUCE, target=self._values)] * bool(self._induced) + self._pulls
        )

    def first_round(self) -> list[Step]:
        phases = self._plan.first_round
        if not self._has_first_round:
            return self.later_round()
        return _round(
            phases, OPEN, [self._after.get((_FIRST_ROUND, n), 0) for n in range(len(phases))]
        )

    def later_round(self) -> list[Step]:
        phases = self._plan.cycle
        return _round(phases, STAYING, [self._values + n for n in (*phases[1:], 0)])

    def withdrawal(self) -> list[Step]:
        return [Step(kernel.WITHDRAW, STAYING)] if self.is_partial else []

    def to_the_end(self) -> list[Step]:
        steps = self.first_round() if self._has_first_round else []
        sweep = Step(kernel.SWEEP, values=self._values)
        if not (rounds := self._policy and self._policy.rounds):
            return [*steps, sweep, _LIST]
        if rounds > 1:
            each = self.withdrawal() + self.later_round()
            steps += [*each, Step(kernel.REPEAT, back=len(each), times=rounds - 1)]
        if self.is_partial:
            return [*steps, Step(kernel.WITHDRAW, ALL), sweep, _LIST]
        return [*steps, Step(kernel.LIST, ALL)]


def _round(phases: Sequence[int], among: int, values: Sequence[int]) -> list[Step]:
    """The states that fight are in matrix 1 during the round, apart from those that do not."""
    last = len(phases) - 1
    return [
        Step(
            kernel.PUSH,
            ALL if place else among,
            phase,
            min(place, 1),
            int(place < last),
            values[place],
        )
        for place, phase in enumerate(phases)
    ]


def _ruled(rule: Rule, trim: float) -> Any:
    reward = _for_kernel(rule.reward, _RULES[rule.when], rule.limit, min(trim, rule.least_score))
    if rule.levels is not None:
        reward.levels = kernel.counts(rule.levels)
    return reward


def _for_kernel(reward: Reward, rule: int, limit: float, trim: float) -> Any:
    factors = tuple(map(kernel.doubles, reward))
    return kernel.Reward(reward.attackers.shape[1], rule, 0.0, limit, trim, factors)


def _share_done(rounds: int, most: int | None) -> float:
    """A guess, as the number of rounds is not known ahead and the later ones are quicker."""
    return min(1.0, max(1 - 0.8**rounds, rounds / most if most else 0.0))
