"""What one side's fire does to the other."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Chances, Counts, Indices, add_up, either
from ._dice_table import DiceTable
from ._forces import Forces
from ._hit_table import HitTable

# The survivor selector is given about this many forces at a time.
_BATCH = 20_000
# A matrix product for a plain volley costs about as much as listing this many scores.
_PRODUCT_COST = 15_000


class Moves(NamedTuple):
    """What becomes of some forces under fire."""

    remnants: Indices
    chances: Chances  # (force, place in `remnants`)
    unhurt: Chances  # (force,)


class LossTable:
    """The losses that `throws` cause.

    Aimed hits, which are all but the plain ones, must be placed together. Plain hits then follow
    one by one: `after_plain[force, hits]`. A kind that is thrown alone is treated as plain.

    In a round, what is left of a force is again one of `throws.targets`. A phase that is fought
    `once` leads to a new set of forces instead. Either way they are the `remnants`.
    """

    def __init__(self, throws: DiceTable, prune: float, progress: Progress, *, once: bool) -> None:
        self._targets = targets = throws.targets
        game, side = targets.game, targets.side
        thrown = [hit for hit in throws.hits if throws.count(hit).any()]
        one_by_one = [hit for hit in thrown if hit.targets is None or len(thrown) == 1]
        plain = [] if once else one_by_one[:1]
        self.plain = HitTable(throws, plain, prune)
        self.aimed = HitTable(throws, [hit for hit in thrown if hit not in plain], prune)
        self.trimmed = either(self.aimed.trimmed, self.plain.trimmed)  # (handful,)
        self.remnants = Forces.among(game, side, self._aimed_at(progress)) if once else targets

        found = [self.remnants.find(left) for left in self._aimed_at(progress)]
        self._after_aimed = np.concatenate(found).reshape(len(targets), -1)  # (force, score)
        # Every kind is tried alone, as that also checks the survivor selector.
        after_one = {} if once else {hit: targets.after_one(hit) for hit in thrown}
        after_plain = [np.arange(len(self.remnants))]
        while len(after_plain) < math.prod(self.plain.shape):
            after_plain.append(after_one[plain[0]][after_plain[-1]])
        self.after_plain: Indices = np.array(after_plain).T.copy()

    def _aimed_at(self, progress: Progress) -> Iterator[Counts]:
        """What is left of every target after every combination of aimed hits, in batches."""
        targets, aimed = self._targets, self.aimed
        if not aimed.hits:
            yield targets.counts
            return
        combinations = np.indices(aimed.shape, np.int64).reshape(len(aimed.hits), -1)
        step = max(1, _BATCH // combinations.shape[1])
        for start in range(0, len(targets), step):
            progress(0.0)
            forces = targets.counts[start : start + step]
            hits = dict(zip(aimed.hits, np.tile(combinations, len(forces)), strict=True))
            repeated = forces.repeat(combinations.shape[1], axis=0)
            yield targets.game.survive(targets.side, repeated, hits)

    def moves(self, targets: Indices, handfuls: Indices) -> Moves:
        """Throw `handfuls[i]` at `targets[i]`."""
        each = np.arange(len(targets))
        unhurt = self._after_aimed[:, 0][targets]
        if self.aimed.hits:
            remnants, place, chances = self._by_aimed_hits(targets, handfuls, unhurt)
        else:
            scores, plain = self.plain.spanned(handfuls)
            left = self.after_plain[unhurt, scores]
            remnants, place = self._numbered(left, unhurt)
            chances = _matrix(each[:, None], place.take(left), plain, len(each), len(remnants))
        return Moves(remnants, chances, chances[each, place[unhurt]])

    def _by_aimed_hits(
        self, targets: Indices, handfuls: Indices, unhurt: Indices
    ) -> tuple[Indices, Indices, Chances]:
        """The remnants, their places as from `_numbered`, and the chances (target, remnant)."""
        # Target `owners[j]` is reduced to `wounded[j]` with the chance `aimed[j]`.
        owners, scores, aimed = self.aimed.listed(handfuls)
        wounded = self._after_aimed.take((targets * self._after_aimed.shape[1])[owners] + scores)
        between, place = self._numbered(wounded)
        wounded = place[wounded]
        plain_scores, plain = self.plain.spanned(handfuls)
        left = self.after_plain[between, plain_scores]
        remnants, place = self._numbered(left, unhurt)
        left = place.take(left)  # (place in `between`, plain score)

        # Either list every pair of an aimed and a plain score, or multiply a matrix for each step.
        volleys = self.plain.volley[handfuls]
        different = set(volleys.tolist())
        if len(aimed) * plain.shape[1] <= len(different) * (_PRODUCT_COST + left.size):
            joint = plain.take(owners, axis=0)
            joint *= aimed[:, None]
            cells = owners[:, None], left.take(wounded, axis=0)
            return remnants, place, _matrix(*cells, joint, len(targets), len(remnants))

        first_step = _matrix(owners, wounded, aimed, len(targets), len(between))
        chances, each = np.empty((len(targets), len(remnants))), np.arange(len(between))[:, None]
        for volley in different:
            chosen = (volleys == volley).nonzero()[0]
            same = plain[chosen[:1]].repeat(len(between), axis=0)
            second_step = _matrix(each, left.copy(), same, len(between), len(remnants))
            chances[chosen] = first_step[chosen] @ second_step
        return remnants, place, chances

    def _numbered(self, *groups: Indices) -> tuple[Indices, Indices]:
        """The different remnants in `groups`, and a table of each one's place among them."""
        place = np.zeros(len(self.remnants), np.intp)
        for remnants in groups:
            place[remnants] = 1
        present = place.nonzero()[0]
        place[present] = np.arange(len(present))
        return present, place


def _matrix(rows: Indices, columns: Indices, chances: Chances, height: int, width: int) -> Chances:
    """Add up chances in the cells of a matrix. This uses up `columns`, to spare a large copy."""
    columns += rows * width
    return add_up(columns.ravel(), chances.ravel(), height * width).reshape(height, width)
