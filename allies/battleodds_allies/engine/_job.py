"""Running the kernel: its memory, its pauses, and its lists."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from battleodds.internal.progress import Progress, unwatched

from .._arrays import Chances, Indices
from .._limits import too_large
from . import _kernel as kernel
from ._graph import NOT_ONE_AT_A_TIME
from ._layout import MOST_UNPRUNED, Layout
from ._terms import Fought, Policy, Starts, States

# The kernel pauses after about so many multiplications, for progress and for Ctrl+C.
_WORK_A_PAUSE = 20_000_000
_WORK_TO_FIRST_PAUSE = 100_000  # so that a watcher soon sees some
# Steps that fight every state take about so many times as long as the others.
_SWEEP_COST = 30


class Step(NamedTuple):
    """As in `kernel.h`."""

    action: int
    among: int = kernel.ALL
    phase: int = 0
    source: int = 0
    target: int = 0
    values: int = 0
    reward: int = 0
    marks: int = -1
    back: int = 0
    times: int = 0


class Job:
    """Some battles of a layout, and room for the kernel to take them through steps.

    The `rewards` are the kernel's, of which the first `induced` are for backward induction.
    Decisions are listed if they are likelier than `least_noted`.
    """

    def __init__(
        self,
        layout: Layout,
        starts: Starts,
        policy: Policy | None,
        matrices: int,
        prune: float,
        rewards: Sequence[Any] = (),
        induced: int = 0,
        least_noted: float | None = None,
    ) -> None:
        battles, (height, width) = len(starts.firsts) - 1, map(len, layout.forces)
        layout.for_kernel()
        menus = [max((table.most_menus for table in own), default=0) for own in layout.menus]
        most, lists = max(height, width, *menus), 2 * len(layout.plan.cycle) + 1
        self._most_states = layout.most_in_a_grid
        self._matrices, self._pruned = matrices, np.empty(battles)
        self._tabulated, self.chances = len(layout.plan.cycle) * menus[0], starts.chances.copy()
        """The starts' chances, which may be changed between runs."""
        index, word, scratch = kernel.INDEX, kernel.WORD, kernel.scratch
        self._job = job = kernel.Job(layout.for_kernel(), battles)
        job.first_starts, job.start_chances = (
            kernel.indices(starts.firsts),
            kernel.doubles(self.chances),
        )
        job.starts = kernel.indices(starts.attackers), kernel.indices(starts.defenders)
        job.prune, job.most_unpruned, job.most_remnants = prune, MOST_UNPRUNED, most
        job.least_noted = math.inf if least_noted is None else least_noted
        job.pruned = kernel.doubles(self._pruned)
        job.forces = scratch(height * index), scratch(width * index)
        job.places = scratch(height * index), scratch(width * index)
        job.found = scratch((height // 64 + 1) * word), scratch((width // 64 + 1) * word)
        job.remnants, job.sums = scratch(lists * kernel.REMNANTS), scratch(most * word)
        job.remnant_places = scratch(lists * (most + 1) * index)
        job.remnant_chances = scratch(lists * (most + 1) * word)
        if policy:
            job.may_leave = kernel.flags(policy.may_leave)
            job.stays = tuple(map(kernel.counts, policy.stays))
        if rewards:
            job.rewards, job.reward_count = (kernel.Reward * len(rewards))(*rewards), induced
            job.stopping = scratch(induced * word)
            self.values = np.empty(len(starts.chances))
            job.values = kernel.doubles(self.values)
        self._drift = [np.zeros(height), np.zeros(width)] if any(menus) else []
        if any(menus):
            job.most_menus, job.best_stamps = menus[0], scratch(self._tabulated * word)
            job.rows, job.columns = scratch(most * index), scratch((width + 4) * index)
            job.by_column, job.column_stamps = scratch(width * word), scratch(width * word)
            job.drift = tuple(map(kernel.doubles, self._drift))
        if battles == 1:
            self._make_grid(layout.states, width)
        self._endings = _List(job.endings, 2 * (height + width))
        self._decisions = None if least_noted is None else _List(job.decisions, 4 * most)

    def _make_grid(self, states: int, width: int) -> None:
        job = self._job
        job.most_width = width
        if self._tabulated:
            job.best = kernel.doubles(np.empty(self._tabulated * width))
            job.best_rows = kernel.indices(np.empty(self._tabulated * width, np.intp))
        job.matrices = kernel.doubles(np.empty(self._matrices * states))
        job.marks, job.most_states = kernel.scratch(states), states

    def run(self, steps: tuple[Step, ...], progress: Progress) -> Fought:
        """Take every battle through `steps`. A single battle may then be taken through more."""
        job, run, done = self._job, kernel.library().run_job, 0.0
        job.steps, shares = _compiled(steps)
        job.step_count, job.battle, job.work = len(steps), 0, 0
        job.most_work = _WORK_A_PAUSE if progress is unwatched else _WORK_TO_FIRST_PAUSE
        while (status := run(job)) != kernel.DONE:
            if status == kernel.PAUSED:
                job.work, (before, after) = 0, shares[job.step : job.step + 2]
                job.most_work = min(_WORK_A_PAUSE, job.most_work * 3 // 2)
                of_battle = before + (after - before) * job.row / job.size[0]
                progress(done := max(done, (job.battle + of_battle) / job.battle_count))
            elif status == kernel.NEEDS_GRID:
                if (states := job.size[0] * job.size[1]) > self._most_states:
                    raise too_large("defender")
                job.matrices = kernel.doubles(np.empty(0))  # the old one goes first
                self._make_grid(max(states, job.most_states), max(job.size[1], job.most_width))
            elif status == kernel.NEEDS_LISTS:
                for each in filter(None, (self._endings, self._decisions)):
                    each.make_room(2 * job.size[1])
            else:
                raise ValueError(NOT_ONE_AT_A_TIME)
        progress(1.0)
        decisions = self._decisions.taken() if self._decisions else None
        return Fought(self._endings.taken(), self._pruned.copy(), decisions, self._drift)


class _List:
    """States that the kernel lists, in memory that grows."""

    def __init__(self, listed: Any, room: int) -> None:
        self._listed = listed
        self._allot(room)

    def _allot(self, room: int) -> None:
        self._entries: Indices = np.empty((4, room), np.intp)
        self._chances: Chances = np.empty(room)
        listed = self._listed
        listed.entries, listed.chances = (
            kernel.indices(self._entries),
            kernel.doubles(self._chances),
        )
        listed.room = room

    def make_room(self, more: int) -> None:
        count, entries, chances = self._listed.count, self._entries, self._chances
        if count + more > len(chances):
            self._allot(count + count // 2 + 2 * more)
            self._entries[:, :count], self._chances[:count] = entries[:, :count], chances[:count]

    def taken(self) -> States:
        """Those listed so far, which leaves the list empty."""
        count, self._listed.count = self._listed.count, 0
        battles, attackers, defenders, marks = self._entries[:, :count].copy()
        return States(battles, attackers, defenders, marks, self._chances[:count].copy())


@lru_cache(maxsize=256)
def _compiled(steps: tuple[Step, ...]) -> tuple[Any, list[float]]:
    """The steps for the kernel, and a guess at the share of the work that is done before each."""
    sweeps = (kernel.EXPLORE, kernel.SWEEP, kernel.INDUCE)
    costs = [_SWEEP_COST if step.action in sweeps else 1 for step in steps]
    shares = [cost / sum(costs) for cost in itertools.accumulate(costs, initial=0)]
    return kernel.indices(np.array(steps, np.intp)), shares
