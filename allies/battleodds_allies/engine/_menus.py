"""What a side that chooses its losses can be left with, tabulated for the kernel."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Indices
from .._limits import too_large
from . import _kernel as kernel
from ._graph import ForceGraph, Kinds

_LEAST_ROOM = 4_096


class MenuTable:
    """The *menu* of forces that each score can leave of each of the first `count` in a graph.

    A score is a combination of fewer than `spans` hits of each kind. A menu has the legal choices
    among those that the side weighs: as many hits as possible are placed, and on the columns that
    it must spare as few as that allows. The one that its order of loss would leave comes first.
    """

    def __init__(
        self, graph: ForceGraph, count: int, hits: Kinds, spans: Sequence[int], progress: Progress
    ) -> None:
        assert graph.chooser
        links = graph.choices(hits, sum(spans) - len(spans))
        forces, scores = graph.counts, math.prod(spans)
        by_preference = np.lexsort(forces.T[::-1])
        spared = forces @ graph.chooser.spared
        flaws = (forces @ graph.hit_points) * (spared.max() + 1) - spared
        slots = 2 << scores.bit_length()
        choices = kernel.Choices(
            count,
            *links.shape,
            len(hits),
            kernel.indices(np.array(spans, np.intp)),
            kernel.flags(np.array([list(map(hit.strikes, graph.units)) for hit in hits], np.bool_)),
            kernel.indices(links),
            kernel.counts(flaws),
            kernel.indices(by_preference),
            kernel.indices(by_preference.argsort()),
            kernel.scratch((len(hits) + 2) * (len(forces) // 64 + 1) * kernel.WORD),
            slots,
            kernel.scratch(2 * slots * kernel.INDEX),
            hits[-1].targets is None,
        )
        self.after: Indices = np.empty((count, scores), np.intp)
        """(force, score): the menu's number among the force's own."""
        self._first_menus = np.zeros(count + 1, np.intp)
        self._first_members, self._members = np.zeros(1, np.intp), np.empty(0, np.intp)
        self.for_kernel = menus = kernel.Menus(first_menus=kernel.indices(self._first_menus))
        while not menus.member_room or not kernel.library().list_menus(
            menus, choices, kernel.indices(self.after)
        ):
            if menus.member_count > graph.most_cells:
                raise too_large(graph.side.name.lower())
            progress(0.0)
            self._grow(len(forces))
        self.most_menus = int(np.diff(self._first_menus).max())
        self.menu_count, self.member_count = int(menus.menu_count), int(menus.member_count)

    def _grow(self, forces: int) -> None:
        menus = self.for_kernel
        menus.menu_room = max(menus.menu_room, 2 * menus.menu_count + _LEAST_ROOM)
        menus.member_room = max(menus.member_room, 2 * (menus.member_count + forces) + _LEAST_ROOM)
        self._first_members = _lengthened(self._first_members, menus.menu_room + 1)
        self._members = _lengthened(self._members, menus.member_room)
        menus.first_members, menus.members = map(
            kernel.indices, (self._first_members, self._members)
        )

    def menu(self, force: int, score: int) -> Indices:
        number = self._first_menus[force] + self.after[force, score]
        return self._members[self._first_members[number] : self._first_members[number + 1]]


def _lengthened(numbers: Indices, length: int) -> Indices:
    longer = np.empty(length, np.intp)
    longer[: len(numbers)] = numbers
    return longer
