"""Finding the forces that a side can be reduced to, and what each hit makes of each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from ctypes import pointer
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Counts, Indices, Mask
from .._limits import MOST_FORCES, too_large
from . import _kernel as kernel
from ._game import Game, Hit, Side, Unit
from ._numbering import Numbering
from ._order_of_loss import kernel_order

Kinds: TypeAlias = tuple[Hit, ...]

# The search takes several hits at a step, to make fewer calls, while that makes about so many rows.
_ROWS_A_STEP = 500
# A table is filled in about this many cells at a time.
_BATCH = 20_000
_MOST_HIT_POINTS = 10**9

NOT_ONE_AT_A_TIME = "the survivor selector left a force that the same hits, one at a time, do not"


class Chooser(NamedTuple):
    """A side that chooses its losses, in a game where a hit takes one from a column.

    `weighs(forces, hits)` gives (force, column): the hits that are worth weighing. `hits` are the
    kinds of an opening phase, or None for the rounds. It must leave each kind a column if there is
    one. Columns marked as `spared` take as few hits as possible. The game's own survivor selector
    still places the `unchosen` kinds, and the hits of the closing phase.
    """

    weighs: Callable[[Counts, Kinds | None], Mask]
    spared: Counts
    unchosen: Kinds = ()


class ForceGraph:
    """One side's forces, numbered as they are found: at `most` so many, in tables of `most_cells`.

    Once it is closed, `links` (link, force) has what one hit of each of `kinds` leaves; then, for a
    `chooser`, a hit on each column; and then a retreat. If the game's survivor selector is just
    `lose_in_order`, the kernel can stand in for it, which saves a small battle a third of its time.
    """

    def __init__(
        self,
        game: Game,
        side: Side,
        starts: Counts,
        most_cells: int,
        chooser: Chooser | None,
        in_order: bool,
    ) -> None:
        self.game, self.side, self.most, self.most_cells = game, side, MOST_FORCES, most_cells
        self.chooser, self._is_closed = chooser, False
        self.units, self._in_order = tuple(game.units(side)), in_order
        self.hit_points, self._hit_points_for_kernel = _hit_points(self.units)
        self._numbering = Numbering(len(self.units), 4 * len(starts))
        self.starts = self._numbering.numbers(starts)
        self.most_hit_points: int = max(0, *starts.dot(self.hit_points).tolist())
        self._count_forces()

    def _count_forces(self) -> None:
        self.counts = self._numbering.rows
        """(force, unit). A game is shown these very rows, so they cannot be changed."""
        self.counts.setflags(write=False)
        if len(self.counts) > self.most:
            raise too_large(self.side.name.lower())

    def struck(self, count: int, hits: Kinds, scores: Counts, progress: Progress) -> Indices:
        """(force, score): what each of `scores` (kind, score) leaves of the first `count` forces.

        Until the graph is closed, that may be a new force.
        """
        step, parts, known = 1 + _BATCH // scores.shape[1], [], len(self.counts)
        for first in range(0, count, step):
            if first:
                progress(0.0)
            parts.append(self._strike(first, min(first + step, count), hits, scores))
            if len(self.counts) > known and self._is_closed:
                raise ValueError(NOT_ONE_AT_A_TIME)
        return np.concatenate(parts) if first else parts[0]

    def _strike(self, first: int, end: int, hits: Kinds, scores: Counts) -> Indices:
        strike = self._by_kernel if self._in_order else self._by_game
        after = strike(first, end, hits, scores)
        if self._numbering.known.count > len(self.counts):
            self._count_forces()
        return after

    def _by_kernel(self, first: int, end: int, hits: Kinds, scores: Counts) -> Indices:
        """Forces that are found on the way count among those from `first` to `end`."""
        order, each = kernel_order(self.units, hits), scores.shape[1]
        known, after = self._numbering.known, np.empty((end - first, each), np.intp)
        scratch = kernel.scratch((order.units + order.groups) * kernel.WORD)
        asked = (
            order,
            known,
            first,
            end,
            kernel.counts(scores),
            each,
            kernel.indices(after),
            scratch,
        )
        while (end := kernel.library().strike_in_order(*asked)) < 0:
            self._numbering.grow()
        return after[: end - first]

    def _by_game(self, first: int, end: int, hits: Kinds, scores: Counts) -> Indices:
        forces, each = self.counts[first:end], scores.shape[1]
        taken = dict(zip(hits, np.tile(scores, len(forces)), strict=True))
        left = self.game.survive(self.side, forces := forces.repeat(each, axis=0), taken)
        if np.shape(left) != forces.shape:
            raise ValueError(
                f"the survivor selector must give an array of the shape of its forces, "
                f"{forces.shape}, and not {np.shape(left)}"
            )
        if np.asarray(left).dtype.kind not in "iu" and np.any(np.mod(left, 1)):
            raise ValueError("the survivor selector must give whole numbers")
        return self._numbering.numbers(left).reshape(-1, each)

    def close(
        self,
        groups: Sequence[Kinds],
        opened: Sequence[Indices],
        withdraw: Callable[[Counts], Counts] | None,
        *,
        is_trusted: bool,
    ) -> None:
        """Add all that hits and retreats can leave, and put the forces in order.

        The game is asked about each of the `groups` of kinds at once. `opened` are the tables
        (force, score) of the opening phases.
        """
        if self.chooser:
            groups = [hits for hits in groups if hits[0] in self.chooser.unchosen]
        self.kinds: Kinds = sum(groups, ())
        found, done = [], 0
        while done < len(self.counts):
            after = self._one_hit_each(done, groups)
            if self.chooser:
                after = np.hstack([after, self._one_from_each(done, done + len(after), None)])
            if withdraw:
                left = withdraw(self.counts[done : done + len(after)])
                after = np.column_stack([after, self._numbering.numbers(left)])
                self._count_forces()
            found.append(after)
            done += len(after)
        self.links = (np.concatenate(found) if len(found) > 1 else found[0]).T.copy()
        if not is_trusted:
            self._check()
        self._sort(opened)
        self._is_closed = True

    def _one_hit_each(self, first: int, groups: Sequence[Kinds]) -> Indices:
        """(force, kind), for some forces from `first` on."""
        end, kinds = len(self.counts), len(self.kinds)
        if not kinds:
            return np.empty((end - first, 0), np.intp)
        if self._in_order:
            return self._strike(first, 2 * end + _ROWS_A_STEP, self.kinds, _runs_of_hits(kinds, 1))
        stride = max(1, min(self.most_hit_points, _ROWS_A_STEP // ((end - first) * kinds)))
        after = [
            self._strike(first, end, hits, _runs_of_hits(len(hits), stride)) for hits in groups
        ]
        return np.hstack(after)[:, ::stride]

    def _one_from_each(self, first: int, end: int, hits: Kinds | None) -> Indices:
        """(force, column): what a hit there leaves if the side weighs it, and else the force."""
        assert self.chooser
        forces = self.counts[first:end]
        owners, columns = self.chooser.weighs(forces, hits).nonzero()
        left = forces[owners]
        left[np.arange(len(left)), columns] -= 1
        links = np.arange(first, end).repeat(len(self.units)).reshape(forces.shape)
        links[owners, columns] = self._numbering.numbers(left)
        self._count_forces()
        return links

    def choices(self, hits: Kinds, most_hits: int) -> Indices:
        """The same for every force. Before the rounds, it adds all that `most_hits` can leave."""
        if self._is_closed:
            return self.links[len(self.kinds) :][: len(self.units)].T.copy()
        found, done = [], 0
        for _ in range(most_hits):
            if done < (end := len(self.counts)):
                found.append(self._one_from_each(done, done := end, hits))
        unstruck = np.arange(done, len(self.counts)).repeat(len(self.units))
        return np.vstack([*found, unstruck.reshape(-1, len(self.units))])

    def _check(self) -> None:
        """The kernel would go wrong quietly on a hit that does no harm."""
        hit_points = self.counts @ self.hit_points
        for hit, after in zip(self.kinds, self.links, strict=False):
            is_exposed = self.counts @ np.array(list(map(hit.strikes, self.units)), np.int64) > 0
            is_unchanged = after == np.arange(len(after))
            if not np.where(is_exposed, hit_points[after] < hit_points, is_unchanged).all():
                raise ValueError(
                    "the survivor selector must lower the hit points of just those forces that "
                    f"have a unit which {hit.name!r} can strike"
                )

    def _sort(self, opened: Sequence[Indices]) -> None:
        """By their counts, which keeps a force's remnants close together, or else by hit points.

        The first serves unless a hit can turn one fighting unit into another.
        """
        library, size = kernel.library(), len(self.counts) * kernel.INDEX
        self.for_kernel = graph = kernel.Graph(
            pointer(self._numbering.known),
            self._hit_points_for_kernel,
            len(self.links),
            kernel.indices(self.links),
            kernel.scratch(size),
            kernel.scratch(size),
        )
        for by_hit_points in (False, True):
            if library.sort_forces(graph, by_hit_points) and all(
                library.leads_on(graph, kernel.indices(after), *after.shape) for after in opened
            ):
                return
        raise ValueError("the survivor selector must lower the hit points of any force it changes")


@lru_cache(maxsize=256)
def _runs_of_hits(kinds: int, most: int) -> Counts:
    """(kind, score): from 1 to `most` hits of the first kind alone, then the second, and so on."""
    return np.kron(np.eye(kinds, dtype=np.int64), np.arange(1, most + 1))


@lru_cache(maxsize=256)
def _hit_points(units: tuple[Unit, ...]) -> tuple[Counts, Any]:
    if not all(0 <= unit.hit_points <= _MOST_HIT_POINTS for unit in units):
        raise ValueError(f"a unit must have from 0 to {_MOST_HIT_POINTS:,} hit points")
    hit_points = np.array([unit.hit_points for unit in units], np.int64)
    return hit_points, kernel.counts(hit_points)
