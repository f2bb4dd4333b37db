"""One side's dice in one phase, and what they do to the other, tabulated for the kernel."""

from __future__ import annotations

import math
from ctypes import pointer
from functools import lru_cache
from typing import Any

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Counts, Indices
from .._limits import too_large
from . import _kernel as kernel
from ._game import Hit
from ._graph import ForceGraph, Kinds
from ._numbering import distinct

# A battle within the limit on states has about as many scores for each view and kind, at most.
_VIEWS_AND_KINDS = 8


class FireTable:
    """The dice of the `shooters` found so far in a phase, at the `targets` found so far.

    Targets that show the same share a view. The game gives the dice of a view in lots, each for one
    kind of hit with one chance. `hits` are the kinds that anyone scores, a plain one last.
    """

    def __init__(self, phase: str, shooters: ForceGraph, targets: ForceGraph) -> None:
        self._shooters, self._targets = shooters, targets
        self.hits: Kinds = ()
        game, side, forces = shooters.game, shooters.side, shooters.counts
        listed, kinds = _plain_last(tuple(game.hits(phase, side)))
        enemies, self._views = _views(phase, targets)
        numbers, chances = [], []
        labels: list[int] = []
        for view, enemy in enumerate(enemies):
            for hit, number, chance in game.roll(phase, side, forces, enemy):
                if hit not in kinds or not 0 <= chance <= 1:
                    raise ValueError(
                        f"the dice of {phase!r} need a kind of hit that `hits` lists and a "
                        f"chance from 0 to 1, not {hit.name!r} and {chance}"
                    )
                if chance:
                    numbers.append(number)
                    labels += view, kinds[hit]
                    chances.append(chance)
        if not numbers:
            return

        self._numbers, self._labels = _stacked(numbers, len(forces)), np.array(labels, np.intp)
        self._fire = fire = kernel.Fire(len(forces), len(targets.counts), len(listed))
        self._throws = kernel.Throws(
            len(numbers),
            len(enemies),
            min(targets.most_hit_points, 2**30),  # as any more change nothing
            kernel.counts(self._numbers),
            kernel.indices(self._labels),
            kernel.doubles(np.array(chances, np.float64)),
        )
        spans = np.empty(len(listed), np.intp)
        self._room = kernel.library().measure_throws(fire, self._throws, kernel.indices(spans))
        if self._room < 0:
            raise ValueError(f"a force must throw from 0 to a million dice at once in {phase!r}")
        self._spans = {hit: n for hit, n in zip(listed, spans.tolist(), strict=True) if n > 1}
        self.hits = tuple(self._spans)

    def aim(self, progress: Progress, *, is_opening: bool) -> None:
        """Tabulate what the hits leave.

        In a round, a kind that is plain or scored alone follows the links of the graph, a hit at a
        time. The others are *aimed*, and tabulated together. In an opening phase all are aimed.
        """
        fire, targets, aimed = self._fire, self._targets, self.hits
        if not is_opening and (aimed[-1].targets is None or len(aimed) == 1):
            fire.after_plain = kernel.indices(targets.links[targets.kinds.index(aimed[-1])])
            aimed = aimed[:-1]
        shape = tuple(self._spans.values())[: len(aimed)]
        if (
            max(self._room // _VIEWS_AND_KINDS, fire.targets * math.prod(shape))
            > targets.most_cells
        ):
            raise too_large(targets.side.name.lower())
        if aimed:
            scores, fire.strides = _every_score(shape)
            self.after_aimed = targets.struck(fire.targets, aimed, scores, progress)
            fire.aimed_kinds, fire.scores = scores.shape
            fire.after_aimed = kernel.indices(self.after_aimed)

    def convolved(self, trim: float) -> Any:
        """For the kernel, once aimed. Tails less likely than `trim` may be left out."""
        fire, throws = self._fire, self._throws
        if self._views is not None:
            fire.views = kernel.indices(self._views)
        fire.hits = kernel.scratch(throws.views * fire.shooters * fire.kinds * kernel.HITS)
        fire.chances = kernel.doubles(np.empty(self._room))
        scratch = kernel.scratch(max(self._spans.values()) * kernel.WORD)
        kernel.library().convolve_throws(fire, throws, self._shooters.for_kernel, trim, scratch)
        return pointer(fire)

    def closing(self, progress: Progress) -> Any:
        """For the kernel, what is left when every die hits."""
        targets, kinds = self._targets, len(self.hits)
        hits = np.zeros((self._throws.views, self._fire.shooters, kinds), np.int64)
        for numbers, (view, kind) in zip(
            self._numbers, self._labels.reshape(-1, 2).tolist(), strict=True
        ):
            if kind >= 0:
                hits[view, :, kind] += numbers
        scores, throws = distinct(np.minimum(hits.reshape(-1, kinds), targets.most_hit_points))
        count = len(targets.counts)
        if count * len(scores) > targets.most_cells:
            raise too_large(targets.side.name.lower())
        after = targets.struck(count, self.hits, scores.T.copy(), progress)
        views = np.zeros(count, np.intp) if self._views is None else self._views
        return pointer(kernel.Closing(*map(kernel.indices, (views, throws, after.T.copy()))))


def _views(phase: str, targets: ForceGraph) -> tuple[list[tuple[int, ...]], Indices | None]:
    """What the targets show, and each one's place among that; None if they show nothing."""
    shown = np.asarray(targets.game.show(phase, targets.side, targets.counts))
    if shown.ndim != 2 or len(shown) != len(targets.counts):
        raise ValueError(f"`show` must give a row for each force in {phase!r}")
    if not shown.shape[1]:
        return [()], None
    different, views = distinct(shown)
    return list(map(tuple, different.tolist())), views


def _stacked(numbers: list[Counts], forces: int) -> Counts:
    stacked = np.empty((len(numbers), forces), np.int64)
    try:
        for row, number in zip(stacked, numbers, strict=True):
            np.copyto(row, number)
    except (TypeError, ValueError):
        raise ValueError("dice need a whole number for each force") from None
    return stacked


@lru_cache(maxsize=1024)
def _plain_last(hits: Kinds) -> tuple[Kinds, dict[Hit, int]]:
    ordered = tuple(sorted(dict.fromkeys(hits), key=lambda hit: hit.targets is None))
    return ordered, {hit: kind for kind, hit in enumerate(ordered)}


@lru_cache(maxsize=64)
def _every_score(shape: tuple[int, ...]) -> tuple[Counts, Any]:
    """(kind, score): the hits of each score; and for the kernel, what a hit of each kind adds."""
    strides = [math.prod(shape[kind + 1 :]) for kind in range(len(shape))]
    scores = np.indices(shape, np.int64).reshape(len(shape), -1)
    return scores, kernel.indices(np.array(strides, np.intp))
