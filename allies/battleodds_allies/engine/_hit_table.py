"""The chances of the hits that each handful of dice scores."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from .._arrays import Chances, Counts, Indices, distinct, runs
from .._limits import MOST_STATES, too_large
from ._dice_table import DiceTable
from ._game import Hit

_Dice: TypeAlias = tuple[tuple[float, int], ...]  # (chance of a hit, number of dice)


class HitTable:
    """What the dice of some kinds of hit can score.

    A *score* numbers a combination of hits, as the cells of an array of that `shape`, with an axis
    a kind. Handfuls with the same dice of these kinds share a number, `volley[handful]`. Scores
    less likely than `prune` are left out, and their total is `trimmed[handful]`.
    """

    def __init__(self, throws: DiceTable, hits: Sequence[Hit], prune: float) -> None:
        self.hits = hits
        kinds = [hit for hit, _ in throws.dice]
        different, self.volley = distinct(throws.handfuls * [kind in hits for kind in kinds])

        # Hits past the hit points of the strongest target change nothing.
        most = throws.targets.most_hit_points
        self.shape = tuple(1 + min(most, int(throws.count(hit).max())) for hit in hits)
        chances = np.ones((len(different), 1))
        for hit, span in zip(hits, self.shape, strict=True):
            if max(len(different), len(throws.targets)) * chances.shape[1] * span > MOST_STATES:
                raise too_large(throws.targets.side.name.lower())
            dice = [chance for kind, chance in throws.dice if kind == hit]
            table = _hit_table(dice, different[:, [kind == hit for kind in kinds]], span)
            chances = (chances[:, :, None] * table[:, None]).reshape(len(different), -1)

        is_trimmed = chances < np.minimum(prune, chances.max(axis=1, keepdims=True))
        self.trimmed: Chances = chances.sum(axis=1, where=is_trimmed)[self.volley]
        chances[is_trimmed] = 0.0
        self.chances = chances  # (volley, score)

        volleys, self._scores = chances.nonzero()
        self._listed = chances[volleys, self._scores]
        self._lengths = np.bincount(volleys)
        self._starts = self._lengths.cumsum() - self._lengths
        # The run of scores that each volley can make.
        self.least = self._scores[self._starts]
        self.ends = self._scores[self._starts + self._lengths - 1] + 1

    def listed(self, handfuls: Indices) -> tuple[Indices, Indices, Chances]:
        """Every score of every handful: its place in `handfuls`, the score, and its chance."""
        volleys = self.volley[handfuls]
        lengths = self._lengths[volleys]
        entries = runs(self._starts[volleys], lengths)
        return np.arange(len(volleys)).repeat(lengths), self._scores[entries], self._listed[entries]

    def spanned(self, handfuls: Indices) -> tuple[slice, Chances]:
        """The run of scores that some handfuls can make, and the chances (handful, score)."""
        volleys = self.volley[handfuls]
        least, ends = self.least[volleys], self.ends[volleys]
        scores = slice(least[least.argmin()], ends[ends.argmax()])
        return scores, self.chances.take(volleys, axis=0)[:, scores]


def _hit_table(dice: list[float], counts: Counts, span: int) -> Chances:
    """(row of `counts`, hits), where the last number of hits in `span` stands for any more."""
    known: dict[_Dice, Chances] = {(): np.ones(1)}

    def hit_chances(handful: _Dice) -> Chances:
        """Handfuls have much in common, so each is cut in two, and the parts are kept."""
        if handful in known:
            return known[handful]
        chance, count = handful[0]
        if len(handful) > 1:
            chances = np.convolve(hit_chances(handful[:1]), hit_chances(handful[1:]))
        elif count > 1:
            half, rest = (chance, count // 2), (chance, count - count // 2)
            chances = np.convolve(hit_chances((half,)), hit_chances((rest,)))
        else:
            chances = np.array([1 - chance, chance])
        if len(chances) > span:
            chances[span - 1] = chances[span - 1 :].sum()
        known[handful] = chances[:span]
        return known[handful]

    different, places = distinct(counts)
    table = np.zeros((len(different), span))
    for row, numbers in zip(table, different.tolist(), strict=True):
        chances = hit_chances(tuple(die for die in zip(dice, numbers, strict=True) if die[1]))
        row[: len(chances)] = chances
    return table.take(places, axis=0)
