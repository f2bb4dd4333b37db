"""The chances of the hits that each throw scores."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from .._arrays import Chances, Indices, runs
from .._limits import MOST_STATES, too_large
from ._dice_table import DiceTable
from ._game import Hit

_NO_DICE = np.ones(1)


class _Listed(NamedTuple):
    """The possible scores of all distributions, end to end."""

    scores: Indices
    chances: Chances
    starts: Indices
    lengths: Indices


class HitTable:
    """The distributions of what the dice of some kinds of hit score.

    A *score* numbers a combination of hits, as the cells of an array of that `shape`, with an axis
    a kind. `chances[distribution[throw], score]` is its chance, so throws with the same dice share
    a row. Scores less likely than `trim` are left out, and their total is `trimmed[throw]`.
    """

    def __init__(self, table: DiceTable, hits: Sequence[Hit], trim: float) -> None:
        self.hits = hits
        # Hits past the hit points of the strongest target change nothing.
        most = table.targets.most_hit_points
        self.shape = tuple(1 + min(most, max(table.counts[hit].tolist())) for hit in hits)

        columns = [counts.tolist() for hit in hits for counts in table.dice[hit].values()]
        throws = zip(*columns, strict=True) if columns else [()] * table.size
        rows: dict[tuple[int, ...], int] = {}
        self.distribution = np.array([rows.setdefault(each, len(rows)) for each in throws], np.intp)
        if max(len(rows), len(table.targets)) * math.prod(self.shape) > MOST_STATES:
            raise too_large(table.targets.side.name.lower())

        self.chances, first = _NO_DICE[None], 0
        for hit, span in zip(hits, self.shape, strict=True):
            dice = list(table.dice[hit])
            of_kind = _hit_chances(dice, [row[first : first + len(dice)] for row in rows], span)
            self.chances = _joint(self.chances, of_kind) if first else of_kind
            first += len(dice)
        self.trimmed = np.zeros(table.size)
        if trim and hits:
            self.trimmed = self._trim(trim)[self.distribution]

    def _trim(self, trim: float) -> Chances:
        chances = self.chances
        is_trimmed = chances < np.minimum(trim, chances.max(axis=1, keepdims=True))
        trimmed: Chances = chances.sum(axis=1, where=is_trimmed)
        chances[is_trimmed] = 0.0
        return trimmed

    @cached_property
    def _listed(self) -> _Listed:
        rows, scores = self.chances.nonzero()
        lengths = np.bincount(rows)
        return _Listed(scores, self.chances[rows, scores], lengths.cumsum() - lengths, lengths)

    @property
    def scores(self) -> Indices:
        """How many different scores each throw can make."""
        return self._listed.lengths[self.distribution]

    @cached_property
    def bounds(self) -> tuple[Indices, Indices]:
        """For each throw, its least score and one more than its greatest."""
        is_possible = self.chances > 0
        ends = is_possible.shape[1] - is_possible[:, ::-1].argmax(axis=1)
        return is_possible.argmax(axis=1)[self.distribution], ends[self.distribution]

    def of(self, throws: Indices) -> Chances:
        """(place in `throws`, score)"""
        return self.chances.take(self.distribution[throws], axis=0)

    def spanned(self, throws: Indices) -> tuple[slice, Chances]:
        """The run of scores that some throws can make, and the chances (throw, score in it)."""
        least, ends = self.bounds[0][throws], self.bounds[1][throws]
        scores = slice(least[least.argmin()], ends[ends.argmax()])
        return scores, self.chances[:, scores].take(self.distribution[throws], axis=0)

    def listed(self, throws: Indices) -> tuple[Indices, Indices, Chances]:
        """Every score of every throw: its place in `throws`, the score, and its chance."""
        listed, rows = self._listed, self.distribution[throws]
        lengths = listed.lengths[rows]
        entries = runs(listed.starts[rows], lengths)
        return np.arange(len(rows)).repeat(lengths), listed.scores[entries], listed.chances[entries]


def _joint(first: Chances, second: Chances) -> Chances:
    """Row by row, the chances of each pair of two independent scores."""
    return (first[:, :, None] * second[:, None]).reshape(len(first), -1)


def _hit_chances(dice: list[float], throws: list[tuple[int, ...]], span: int) -> Chances:
    """(throw, hits), for throws that count each of `dice`. The last column stands for any more."""
    known: dict[tuple[int, ...], Chances] = {(): _NO_DICE}

    def of_last(counts: tuple[int, ...]) -> Chances:
        """Throws differ mostly in their first dice, so the chances of the last ones are kept."""
        chances = known.get(counts)
        if chances is None:
            chances = of_last(counts[1:])
            if counts[0]:
                more = _binomial(dice[-len(counts)], counts[0])
                chances = more if chances is _NO_DICE else np.correlate(chances, more[::-1], "full")
            if len(chances) > span:
                chances = np.append(chances[: span - 1], chances[span - 1 :].sum())
            known[counts] = chances
        return chances

    table = np.zeros((len(throws), span))
    for row, counts in enumerate(throws):
        chances = of_last(counts)
        table[row, : len(chances)] = chances
    return table


@lru_cache(maxsize=2048)
def _binomial(chance: float, dice: int) -> Chances:
    """Convolving only adds positive terms, so small tails keep their digits."""
    if dice == 1:
        return np.array([1 - chance, chance])
    return np.convolve(_binomial(chance, dice // 2), _binomial(chance, dice - dice // 2))
