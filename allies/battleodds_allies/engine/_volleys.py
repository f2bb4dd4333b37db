"""The chances of the hits that a handful of dice scores."""

from __future__ import annotations

from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np

from ._arrays import Chances, Indices, either
from ._game import Hit
from ._throws import Throws

_Dice: TypeAlias = tuple[tuple[float, int], ...]  # (chance of a hit, number of dice)


class Scores(NamedTuple):
    """Some numbered results of a throw, their chances, and the chance of those left out."""

    numbers: Indices
    chances: Chances
    trimmed: float


_NO_HITS = Scores(np.zeros(1, np.intp), np.ones(1), 0.0)


class Volley(NamedTuple):
    """What a handful can score.

    `plain` counts plain hits. `aimed` numbers the combinations of all other kinds, as the cells of
    an array with an axis a kind. `joint` numbers the pairs of the two in the same way.
    """

    aimed: Scores
    plain: Scores
    joint: Scores


class Volleys(dict[int, Volley]):
    """The volley of each handful in `throws`, worked out when first needed.

    Unless `plain_apart`, plain hits are counted among the aimed ones.
    """

    def __init__(self, throws: Throws, prune: float, *, plain_apart: bool) -> None:
        self._throws, self._prune = throws, prune
        # Hits past the hit points of the strongest target change nothing.
        self._most = {
            hit: min(most, throws.targets.most_hit_points)
            for hit in throws.hits
            if (most := int(throws.count(hit).max()))
        }
        self.plain = next((hit for hit in self._most if plain_apart and hit.targets is None), None)
        self.plain_span = self._most[self.plain] + 1 if self.plain else 1
        self.aimed = [hit for hit in self._most if hit != self.plain]
        self.aimed_shape = tuple(self._most[hit] + 1 for hit in self.aimed)
        self._sums: dict[_Dice, Chances] = {(): np.ones(1)}

    def __missing__(self, handful: int) -> Volley:
        dice: dict[Hit, _Dice] = {}
        counts = self._throws.handfuls[handful].tolist()
        for (hit, chance), count in zip(self._throws.dice, counts, strict=True):
            if count:
                dice[hit] = (*dice.get(hit, ()), (chance, count))

        plain = _NO_HITS
        if self.plain in dice:
            plain = self._likely(self._hit_chances(dice.pop(self.plain), self.plain_span))
        aimed, joint = _NO_HITS, plain
        if dice:
            cells = np.zeros(self.aimed_shape)
            by_kind = [
                self._hit_chances(dice.get(hit, ()), self._most[hit] + 1) for hit in self.aimed
            ]
            cells[tuple(slice(len(each)) for each in by_kind)] = reduce(np.multiply.outer, by_kind)
            aimed = self._likely(cells.ravel())
            joint = Scores(
                np.add.outer(aimed.numbers * self.plain_span, plain.numbers).ravel(),
                np.multiply.outer(aimed.chances, plain.chances).ravel(),
                either(aimed.trimmed, plain.trimmed),
            )
        self[handful] = Volley(aimed, plain, joint)
        return self[handful]

    def _likely(self, chances: Chances) -> Scores:
        is_likely = chances > self._prune
        numbers = is_likely.nonzero()[0]
        if not len(numbers):
            numbers = chances.nonzero()[0]
            return Scores(numbers, chances[numbers], 0.0)
        return Scores(numbers, chances[numbers], float(chances.dot(~is_likely)))

    def _hit_chances(self, dice: _Dice, span: int) -> Chances:
        """The chances of 0, 1, … hits, of which the last in `span` stands for any more."""
        chances = self._sum(dice)
        if len(chances) <= span:
            return chances
        return np.append(chances[: span - 1], chances[span - 1 :].sum())

    def _sum(self, dice: _Dice) -> Chances:
        """The chances of each number of hits. Handfuls have much in common, so parts are kept."""
        if dice not in self._sums:
            (chance, count), rest = dice[0], dice[1:]
            if rest:
                self._sums[dice] = np.convolve(self._sum(dice[:1]), self._sum(rest))
            elif count > 1:
                half, other = ((chance, count // 2),), ((chance, count - count // 2),)
                self._sums[dice] = np.convolve(self._sum(half), self._sum(other))
            else:
                self._sums[dice] = np.array([1 - chance, chance])
        return self._sums[dice]
