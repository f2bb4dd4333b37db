"""What one side's fire does to the other, as matrices of chances."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ._arrays import Chances, Counts, Indices, add_up
from ._forces import Forces
from ._limits import MOST_STATES, too_large
from ._progress import Progress
from ._throws import Throws
from ._volleys import Scores, Volleys

_BATCH = 20_000
# With more scores than this, placing aimed and plain hits in two steps is worth a matrix product.
_MOST_JOINT_SCORES = 100


class _Listing(NamedTuple):
    """The joint scores of several handfuls, end to end."""

    owners: Indices
    scores: Indices
    chances: Chances
    trimmed: Chances  # (owner,)
    different_scores: Indices


class Casualties:
    """The losses that `throws` cause.

    In a round, what is left of a force is again one of `throws.targets`. A phase that is fought
    `once` leads to a new set of forces instead. Either way they are the `remnants`.
    """

    def __init__(self, throws: Throws, prune: float, progress: Progress, *, once: bool) -> None:
        self._throws = throws
        self._volleys = volleys = Volleys(throws, prune, plain_apart=not once)
        self._listings: dict[bytes, _Listing] = {}
        targets = throws.targets
        game, side = targets.game, targets.side
        if len(targets) * math.prod(volleys.aimed_shape) > MOST_STATES:
            raise too_large(side)
        self.remnants = Forces.among(game, side, self._aimed_at(progress)) if once else targets

        # (force, aimed score) and (force, plain score) give the force that is left.
        found = [self.remnants.find(left) for left in self._aimed_at(progress)]
        self._after_aimed = np.concatenate(found).reshape(len(targets), -1)
        after_plain = [np.arange(len(self.remnants))]
        if volleys.plain:
            one_hit = {volleys.plain: np.ones(len(targets), np.int64)}
            after_one = targets.find(game.survive(side, targets.counts, one_hit))
            while len(after_plain) < volleys.plain_span:
                after_plain.append(after_one[after_plain[-1]])
        self._after_plain = np.array(after_plain).T.copy()

    def _aimed_at(self, progress: Progress) -> Iterator[Counts]:
        """What is left of every target after every combination of aimed hits, in batches."""
        targets, volleys = self._throws.targets, self._volleys
        if not volleys.aimed:
            yield targets.counts
            return
        combinations = np.indices(volleys.aimed_shape, np.int64).reshape(len(volleys.aimed), -1)
        step = max(1, _BATCH // combinations.shape[1])
        for start in range(0, len(targets), step):
            progress(0.0)
            forces = targets.counts[start : start + step]
            hits = dict(zip(volleys.aimed, np.tile(combinations, len(forces)), strict=True))
            repeated = forces.repeat(combinations.shape[1], axis=0)
            yield targets.game.survive(targets.side, repeated, hits)

    def of_one_target(self, target: int, handfuls: Indices) -> tuple[Indices, Chances, Chances]:
        """Throw each of `handfuls` at one force.

        Gives the remnants that can result, the chances (handful, remnant), and what was trimmed.
        """
        if not self._volleys.aimed:
            return self._by_plain_hits(self._after_aimed[target, 0], handfuls)
        listing = self._listing(handfuls)
        after = self._after_plain[self._after_aimed[target]].ravel()
        remnants, places = self._compact(after[listing.different_scores])
        after[listing.different_scores] = places
        cells = after[listing.scores] + listing.owners * len(remnants)
        moves = add_up(cells, listing.chances, len(handfuls) * len(remnants))
        return remnants, moves.reshape(len(handfuls), -1), listing.trimmed

    def _listing(self, handfuls: Indices) -> _Listing:
        """Neighbouring rows often meet the same handfuls, so the last few listings are kept."""
        key = handfuls.tobytes()
        if key not in self._listings:
            if len(self._listings) > 8:
                self._listings.clear()
            joint = [self._volleys[handful].joint for handful in handfuls.tolist()]
            numbers, chances, trimmed = zip(*joint, strict=True)
            scores = np.concatenate(numbers)
            self._listings[key] = _Listing(
                np.arange(len(joint)).repeat(list(map(len, numbers))),
                scores,
                np.concatenate(chances),
                np.array(trimmed),
                np.bincount(scores).nonzero()[0],
            )
        return self._listings[key]

    def _by_plain_hits(self, target: int, handfuls: Indices) -> tuple[Indices, Chances, Chances]:
        """Each plain hit leaves another force until none is left, so scores are moves already."""
        table, trimmed = self._plain_table
        chances, after = table[handfuls], self._after_plain[target]
        possible = chances.sum(axis=0).nonzero()[0]
        last = min(after.argmax(), possible[-1])
        first = min(possible[0], last)
        if last < possible[-1]:
            chances[:, last] = chances[:, last:].sum(axis=1)
        return after[first : last + 1], chances[:, first : last + 1], trimmed[handfuls]

    @cached_property
    def _plain_table(self) -> tuple[Chances, Chances]:
        """The chances (handful, plain hits), and what was trimmed from each handful."""
        plain = [self._volleys[handful].plain for handful in range(len(self._throws.handfuls))]
        table = np.zeros((len(plain), self._volleys.plain_span))
        for chances, scores in zip(table, plain, strict=True):
            chances[scores.numbers] = scores.chances
        return table, np.array([scores.trimmed for scores in plain])

    def of_many_targets(
        self, targets: Indices, handfuls: Indices
    ) -> tuple[slice, Chances, Chances]:
        """Throw `handfuls[i]` at `targets[i]`, where few of the handfuls differ.

        Gives a run of remnants, the chances (target, remnant), and what was trimmed.
        """
        # Both sets of forces are in the same order, so nothing comes before the first one unhurt.
        run = slice(int(self._after_aimed[targets[0], 0]), len(self.remnants))
        trimmed = np.empty(len(targets))
        different = set(handfuls.tolist())
        if len(different) == 1:
            handful = different.pop()
            trimmed.fill(self._volleys[handful].joint.trimmed)
            return run, self._moves(targets, handful, run), trimmed
        moves = np.empty((len(targets), run.stop - run.start))
        for handful in different:
            chosen = (handfuls == handful).nonzero()[0]
            moves[chosen] = self._moves(targets[chosen], handful, run)
            trimmed[chosen] = self._volleys[handful].joint.trimmed
        return run, moves, trimmed

    def _moves(self, targets: Indices, handful: int, run: slice) -> Chances:
        aimed, plain, joint = self._volleys[handful]
        wounded = self._after_aimed.take(targets, axis=0).take(aimed.numbers, axis=1)
        if len(joint.numbers) <= max(_MOST_JOINT_SCORES, len(aimed.numbers), len(plain.numbers)):
            return _spread(self._left(wounded, plain), joint, run)
        between, places = self._compact(wounded)
        first_step = _spread(places, aimed, slice(0, len(between)))
        return first_step @ _spread(self._left(between, plain), plain, run)

    def _left(self, forces: Indices, plain: Scores) -> Indices:
        """The remnants after each plain score, a row for each row of `forces`."""
        cells = (forces * self._volleys.plain_span)[..., None] + plain.numbers
        return self._after_plain.take(cells).reshape(len(forces), -1)

    def _compact(self, remnants: Indices) -> tuple[Indices, Indices]:
        """As `np.unique(remnants, return_inverse=True)`, without the sorting."""
        places = np.zeros(len(self.remnants), np.intp)
        places[remnants] = 1
        present = places.nonzero()[0]
        places[present] = np.arange(len(present))
        return present, places[remnants]


def _spread(left: Indices, scores: Scores, run: slice) -> Chances:
    """The matrix that takes force `i` to `left[i, j]` with the chance of score `j`."""
    height, width = len(left), run.stop - run.start
    cells = left + np.arange(-run.start, height * width - run.start, width)[:, None]
    chances = scores.chances[None].repeat(height, axis=0)
    return add_up(cells.ravel(), chances.ravel(), height * width).reshape(height, width)
