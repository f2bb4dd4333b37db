"""Battles laid out for the kernel: every force that can occur in them, and every phase."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from ctypes import POINTER, pointer
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from battleodds.internal.progress import Progress, unwatched

from .._arrays import Counts, Indices
from .._limits import MOST_FORCES, MOST_STATES, too_large
from . import _kernel as kernel
from ._fire import FireTable
from ._game import Game, Hit, Phases, Side
from ._graph import Chooser, ForceGraph, Kinds
from ._menus import MenuTable

# A battle of up to so many states drops nothing.
MOST_UNPRUNED = 2_500
# The tables leave out tails that are this much less likely than a state that is dropped.
TRIM_SHARE = 1e-3

_SIDES = tuple(Side)


class Plan(NamedTuple):
    """A game's phases, by the numbers that the kernel knows them by."""

    names: tuple[str, ...]
    cycle: tuple[int, ...]
    opening: tuple[int, ...]
    first_round: tuple[int, ...]
    closing: str | None
    after_opening: tuple[str, ...]


class Layout:
    """All that follows from a game and the forces that each side may start with.

    `forces[side]` are those that a side can be reduced to, a row each, and `starts[side]` are the
    numbers of those given. A *state* is a pair of forces, and there may be `most_states`: up to
    `most_in_a_grid` in any one battle, and `most_cells` in any table. A layout holds no chances of
    states, so any number of battles can share it. Making one only finds the forces; the dice are
    tabulated when it is first fought.

    States less likely than `prune` are dropped, and no score as likely as `least_score`. If a
    retreat does not end the battle, `withdraw` gives what it makes of some attacking forces.
    `in_order` says for each side whether the game's survivor selector is just `lose_in_order`.
    Unless it `is_trusted`, it is held to the promises of a `Game`.
    """

    def __init__(
        self,
        game: Game,
        starts: Sequence[Counts],
        prune: float,
        progress: Progress,
        *,
        in_order: Sequence[bool] = (False, False),
        is_trusted: bool = True,
        choosers: Sequence[Chooser | None] = (None, None),
        least_score: float = 1.0,
        withdraw: Callable[[Counts], Counts] | None = None,
        most_states: int = MOST_STATES,
        most_cells: int = MOST_STATES,
        most_in_a_grid: int = MOST_STATES,
    ) -> None:
        self.most_in_a_grid = most_in_a_grid
        self.plan = plan = _plan(game.phases())
        self.prune, self._progress = prune, progress
        self._graphs = attackers, defenders = [
            ForceGraph(game, side, starts[side], most_cells, choosers[side], in_order[side])
            for side in _SIDES
        ]
        self._opening = {number: self._tables(number, is_opening=True) for number in plan.opening}
        self._opened = len(attackers.counts), len(defenders.counts)
        for side, graph in enumerate(self._graphs):
            enemy = _SIDES[1 - side]
            if side:
                graph.most = min(MOST_FORCES, most_states // len(attackers.counts))
                if len(graph.counts) > graph.most:
                    raise too_large("defender")
            graph.close(
                _groups(tuple([tuple(game.hits(name, enemy)) for name in plan.after_opening])),
                [
                    each[side].after_aimed
                    for each in self._opening.values()
                    if each[side].hits and not each[side].menus
                ],
                None if side else withdraw,
                is_trusted=is_trusted,
            )
        self.forces = attackers.counts, defenders.counts
        self.starts = attackers.starts, defenders.starts
        self.hit_points = attackers.most_hit_points, defenders.most_hit_points
        self.states = len(attackers.counts) * len(defenders.counts)
        self.after_retreat: Indices | None = attackers.links[-1] if withdraw else None
        self._trim = min(prune * TRIM_SHARE, least_score) * (self.states > MOST_UNPRUNED)
        self._for_kernel: Any = None
        self.menus: list[list[MenuTable]] = [[], []]
        """Those of each side, once the layout is tabulated."""

    def _tables(self, phase: int, *, is_opening: bool = False) -> tuple[FireTable, FireTable]:
        """The fire that each side takes. Both are rolled before either adds a force."""
        (attackers, defenders), name = self._graphs, self.plan.names[phase]
        tables = FireTable(name, defenders, attackers), FireTable(name, attackers, defenders)
        for table in tables:
            if table.hits:
                table.aim(self._progress, is_opening=is_opening)
        return tables

    def for_kernel(self) -> Any:
        if self._for_kernel is None:
            self._for_kernel = self._tabulated()
        return self._for_kernel

    def nanoseconds(self) -> float:
        """Roughly how long it takes to weigh every choice in every state, as fitted to timings."""
        self.for_kernel()
        height, width = map(len, self.forces)
        menus, members = (
            [max((getattr(table, name) for table in own), default=0) for own in self.menus]
            for name in ("menu_count", "member_count")
        )
        rows = menus[0] / height or self.hit_points[0] / 3
        columns = members[1] / width or self.hit_points[1] / 3
        return self.states * (600 + rows * columns / 2) + members[0] * width / 3

    def _tabulated(self) -> Any:
        plan, graphs = self.plan, self._graphs
        fires = (POINTER(kernel.Fire) * (2 * len(plan.names)))()
        for phase in range(len(plan.names)):
            for side, table in enumerate(self._opening.get(phase) or self._tables(phase)):
                if table.hits:
                    fires[2 * phase + side] = table.convolved(self._trim)
                    self.menus[side] += [table.menus] if table.menus else []
        sides = pointer(graphs[0].for_kernel), pointer(graphs[1].for_kernel)
        layout = kernel.Layout(sides, (), len(plan.cycle), len(plan.opening), self._opened, fires)
        for side, graph in enumerate(graphs):
            if plan.closing and (table := FireTable(plan.closing, graphs[1 - side], graph)).hits:
                layout.closing[side] = table.closing(self._progress)
        if self.after_retreat is not None:
            layout.after_retreat = kernel.indices(self.after_retreat)
        return pointer(layout)


def legal_choices(
    game: Game, side: Side, force: Counts, chooser: Chooser, hits: Mapping[Hit, int]
) -> Counts:
    """(choice, unit): what some hits can leave of a force, by its order of loss first."""
    graph = ForceGraph(game, side, force[None], MOST_STATES, chooser, in_order=False)
    taken = {hit: min(number, graph.most_hit_points) for hit, number in hits.items()}
    kinds = tuple(sorted(taken, key=lambda hit: hit.targets is None))
    menus = MenuTable(graph, 1, kinds, [taken[hit] + 1 for hit in kinds], unwatched)
    return np.asarray(graph.counts[menus.menu(0, -1)])


@lru_cache(maxsize=256)
def _plan(phases: Phases) -> Plan:
    cycle, opening, first_round = phases.cycle, phases.opening, phases.first_round
    others = [name for name in dict.fromkeys(first_round or ()) if name not in cycle]
    numbers = {name: len(cycle) + len(opening) + n for n, name in enumerate(others)}
    numbers |= {name: number for number, name in enumerate(cycle)}
    every = tuple(range(len(cycle)))
    return Plan(
        names=(*cycle, *opening, *others),
        cycle=every,
        opening=tuple(range(len(cycle), len(cycle) + len(opening))),
        first_round=every if first_round is None else tuple(numbers[n] for n in first_round),
        closing=phases.closing,
        after_opening=(*cycle, *others, *filter(None, [phases.closing])),
    )


@lru_cache(maxsize=1024)
def _groups(by_phase: tuple[Kinds, ...]) -> list[Kinds]:
    """Each kind once, with those that a phase lists beside it."""
    seen: set[Hit] = set()
    groups = []
    for hits in by_phase:
        if new := tuple(hit for hit in dict.fromkeys(hits) if hit not in seen):
            groups.append(new)
            seen.update(new)
    return groups
