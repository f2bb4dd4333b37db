"""What one side's fire does to the other, as matrices of chances."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from ._forces import Forces
from ._game import Chances, Counts, Indices
from ._limits import MOST_STATES, too_large
from ._progress import Progress
from ._volleys import Scores, Throws, Volleys

_BATCH = 20_000


class Casualties:
    """The losses that `throws` cause.

    In a round, what is left of a force is again one of `throws.targets`. A phase that is fought
    `once` leads to a new set of forces instead. Either way they are `remnants`.
    """

    def __init__(self, throws: Throws, prune: float, progress: Progress, *, once: bool) -> None:
        self.throws = throws
        self.volleys = volleys = Volleys(throws, prune, plain_apart=not once)
        targets = throws.targets
        game, side = targets.game, targets.side
        if len(targets) * math.prod(volleys.aimed_shape) > MOST_STATES:
            raise too_large(side)
        self.remnants = Forces.among(game, side, self._aimed_at(progress)) if once else targets

        # (force, aimed hits) and (force, plain hits) give the force that is left.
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
        targets, volleys = self.throws.targets, self.volleys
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
        volleys = [self.volleys[handful] for handful in handfuls.tolist()]
        scores = np.concatenate([volley.joint.numbers for volley in volleys])
        chances = np.concatenate([volley.joint.chances for volley in volleys])
        sizes = [len(volley.joint.numbers) for volley in volleys]
        after = self._after_plain[self._after_aimed[target]].ravel()
        remnants, places = self._compact(after[scores])
        width = len(remnants)
        places += np.arange(0, len(volleys) * width, width).repeat(sizes)
        moves = np.bincount(places, chances, len(volleys) * width).reshape(-1, width)
        return remnants, moves, np.array([volley.trimmed for volley in volleys])

    def of_many_targets(
        self, targets: Indices, handfuls: Indices
    ) -> tuple[slice, Chances, Chances]:
        """Throw `handfuls[i]` at `targets[i]`, where few of the handfuls differ.

        Gives a run of remnants, the chances (target, remnant), and what was trimmed.
        """
        first = int(self._after_aimed[targets, 0].min())
        run = slice(first, len(self.remnants))
        different = set(handfuls.tolist())
        if len(different) == 1:
            handful = different.pop()
            trimmed = np.full(len(targets), self.volleys[handful].trimmed)
            return run, self._moves(targets, handful, run), trimmed
        moves, trimmed = np.empty((len(targets), run.stop - first)), np.empty(len(targets))
        for handful in different:
            chosen = handfuls == handful
            moves[chosen] = self._moves(targets[chosen], handful, run)
            trimmed[chosen] = self.volleys[handful].trimmed
        return run, moves, trimmed

    def _moves(self, targets: Indices, handful: int, run: slice) -> Chances:
        aimed, plain, joint, _ = self.volleys[handful]
        wounded = self._after_aimed[targets][:, aimed.numbers]
        if len(joint.numbers) < 200:
            left = (
                self._after_plain[:, plain.numbers][wounded]
                if len(aimed.numbers) > 1
                else self._after_plain[wounded[:, 0]][:, plain.numbers]
            )
            return _spread(left.reshape(len(targets), -1), joint, run)
        between, places = self._compact(wounded)
        left = self._after_plain[between][:, plain.numbers]
        return _spread(places, aimed, slice(0, len(between))) @ _spread(left, plain, run)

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
    chances = np.empty(cells.shape)
    chances[:] = scores.chances
    return np.bincount(cells.ravel(), chances.ravel(), height * width).reshape(height, width)
