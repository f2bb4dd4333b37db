"""What one side's fire does to the other."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Chances, Counts, Indices, add_up, either
from ._dice_table import DiceTable
from ._forces import Forces
from ._hit_table import HitTable

# The survivor selector is given about this many forces at a time.
_BATCH = 20_000
# A matrix product for one distribution of plain hits costs about as much as listing so many scores.
_PRODUCT_COST = 15_000


class Moves(NamedTuple):
    """What becomes of some forces under fire."""

    remnants: Indices
    chances: Chances  # (force, place in `remnants`)
    unhurt: Chances  # (force,)


class Steps(NamedTuple):
    """Ways in which forces are reduced: `owners[j]` to `results[j]`, with `chances[j]`."""

    owners: Indices
    results: Indices
    chances: Chances

    def unhurt(self, targets: Indices) -> Chances:
        """The chance that each owner is left as the force that it was."""
        is_unhurt = self.results == targets[self.owners]
        return add_up(self.owners, self.chances * is_unhurt, len(targets))


class LossTable:
    """The losses that `dice` cause.

    Aimed hits, which are all but the plain ones, must be placed together. Plain hits then follow
    one by one: `after_plain[force, hits]`. A kind that is thrown alone is treated as plain.

    In a round, what is left of a force is again one of `dice.targets`. A phase that is fought
    `once` leads to a new set of forces instead. Either way they are the `remnants`.
    """

    def __init__(self, dice: DiceTable, trim: float, progress: Progress, *, once: bool) -> None:
        self._targets = targets = dice.targets
        one_by_one = [hit for hit in dice.dice if hit.targets is None or len(dice.dice) == 1]
        plain = [] if once else one_by_one[:1]
        aimed = [hit for hit in dice.dice if hit not in plain]
        self.plain = HitTable(dice, plain, trim)
        self.aimed = HitTable(dice, aimed, trim) if aimed else None

        self.remnants = targets
        self._after_aimed = np.arange(len(targets))[:, None]  # (force, score)
        if self.aimed:
            if once:
                left = self._aimed_at(self.aimed, progress)
                self.remnants = Forces.among(targets.game, targets.side, left)
            found = [self.remnants.find(left) for left in self._aimed_at(self.aimed, progress)]
            self._after_aimed = np.concatenate(found).reshape(len(targets), -1)

        # Every kind is tried alone, as that also checks the survivor selector.
        after_one = {} if once else {hit: targets.after_one(hit) for hit in dice.dice}
        after_plain = [np.arange(len(self.remnants))]
        for _ in range(math.prod(self.plain.shape) - 1):
            after_plain.append(after_one[plain[0]][after_plain[-1]])
        self.after_plain: Indices = np.array(after_plain).T.copy()

    @cached_property
    def trimmed(self) -> Chances:
        """The chance that is left out of each throw."""
        return either(self.plain.trimmed, self.aimed.trimmed) if self.aimed else self.plain.trimmed

    @cached_property
    def scores(self) -> Indices:
        """How many different scores each throw can make."""
        return self.plain.scores * self.aimed.scores if self.aimed else self.plain.scores

    def _aimed_at(self, aimed: HitTable, progress: Progress) -> Iterator[Counts]:
        """What is left of every target after every combination of aimed hits, in batches."""
        targets, scores = self._targets, math.prod(aimed.shape)
        step = max(1, _BATCH // scores)
        for start in range(0, len(targets), step):
            progress(0.0)
            forces = targets.counts[start : start + step]
            _, *hits = np.indices((len(forces), *aimed.shape), np.int64).reshape(
                -1, len(forces) * scores
            )
            taken = dict(zip(aimed.hits, hits, strict=True))
            yield targets.game.survive(targets.side, forces.repeat(scores, axis=0), taken)

    def steps(self, targets: Indices, throws: Indices) -> Steps:
        """Throw `throws[i]` at `targets[i]`, and list what comes of every score."""
        if not self.aimed:
            owners, scores, chances = self.plain.listed(throws)
            unhurt = self._after_aimed[targets, 0]
            return Steps(owners, self.after_plain[unhurt[owners], scores], chances)
        aimed = self._aimed_steps(self.aimed, targets, throws)
        firsts, scores, chances = self.plain.listed(throws[aimed.owners])
        results = self.after_plain[aimed.results[firsts], scores]
        return Steps(aimed.owners[firsts], results, chances * aimed.chances[firsts])

    def all_moves(self, targets: Indices, throws: Indices) -> Chances:
        """(target, remnant): as `moves`, with a column for every remnant. For a small battle."""
        owners, plain = np.arange(len(targets)), self.plain.of(throws)
        if not self.aimed:
            return self._scattered(Steps(owners, targets, plain), len(targets))
        owners, wounded, chances = self._aimed_steps(self.aimed, targets, throws)
        joint = plain.take(owners, axis=0) * chances[:, None]
        return self._scattered(Steps(owners, wounded, joint), len(targets))

    def _scattered(self, steps: Steps, height: int) -> Chances:
        return _matrix(steps, self.after_plain, height, len(self.remnants))

    def moves(self, targets: Indices, throws: Indices) -> Moves:
        """As `steps`, but added up in a matrix with a column for each remnant that is reached."""
        each, unhurt = np.arange(len(targets)), self._after_aimed[:, 0][targets]
        scores, plain = self.plain.spanned(throws)
        if not self.aimed:
            left = self.after_plain[unhurt, scores]
            remnants, place = self._numbered(left, unhurt)
            chances = _matrix(Steps(each, each, plain), place.take(left), len(each), len(remnants))
            return Moves(remnants, chances, chances[each, place[unhurt]])

        aimed = self._aimed_steps(self.aimed, targets, throws)
        wounded, place = self._numbered(aimed.results)
        aimed = aimed._replace(results=place[aimed.results])
        left = self.after_plain[wounded, scores]
        remnants, place = self._numbered(left, unhurt)
        left = place.take(left)  # (place in `wounded`, plain score)

        distributions = self.plain.distribution[throws]
        product_cost = len(set(distributions.tolist())) * (_PRODUCT_COST + left.size)
        if len(aimed.chances) * plain.shape[1] <= product_cost:
            chances = _by_listing(aimed, plain, left, len(remnants))
        else:
            chances = _by_products(aimed, plain, left, len(remnants), distributions)
        return Moves(remnants, chances, chances[each, place[unhurt]])

    def _aimed_steps(self, aimed: HitTable, targets: Indices, throws: Indices) -> Steps:
        owners, scores, chances = aimed.listed(throws)
        cells = (targets * self._after_aimed.shape[1])[owners] + scores
        return Steps(owners, self._after_aimed.take(cells), chances)

    def _numbered(self, *groups: Indices) -> tuple[Indices, Indices]:
        """The different remnants in `groups`, and a table of each one's place among them."""
        place = np.zeros(len(self.remnants), np.intp)
        for remnants in groups:
            place[remnants] = 1
        present = place.nonzero()[0]
        place[present] = np.arange(len(present))
        return present, place


def _by_listing(aimed: Steps, plain: Chances, left: Indices, width: int) -> Chances:
    """Follow aimed hits with plain ones by listing every pair of their scores."""
    joint = plain.take(aimed.owners, axis=0)
    joint *= aimed.chances[:, None]
    return _matrix(aimed._replace(chances=joint), left, len(plain), width)


def _by_products(
    aimed: Steps, plain: Chances, left: Indices, width: int, distributions: Indices
) -> Chances:
    """Follow aimed hits with plain ones by a matrix product for each distribution of the latter."""
    cells = aimed.owners * len(left) + aimed.results
    first = add_up(cells, aimed.chances, len(plain) * len(left)).reshape(len(plain), -1)
    chances, each = np.empty((len(plain), width)), np.arange(len(left))
    for distribution in set(distributions.tolist()):
        chosen = (distributions == distribution).nonzero()[0]
        same = plain[chosen[:1]].repeat(len(left), axis=0)
        chances[chosen] = first[chosen] @ _matrix(Steps(each, each, same), left, len(left), width)
    return chances


def _matrix(steps: Steps, left: Indices, height: int, width: int) -> Chances:
    """Add each `steps.chances[j, hits]` to the cell `(owners[j], left[results[j], hits])`."""
    cells = left.take(steps.results, axis=0)
    cells += (steps.owners * width)[:, None]
    return add_up(cells.ravel(), steps.chances.ravel(), height * width).reshape(height, width)
