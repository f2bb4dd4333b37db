"""The dice that a side throws in a phase, and the chances of the hits that they score."""

from __future__ import annotations

from functools import reduce
from typing import NamedTuple

import numpy as np

from ._forces import Forces, distinct
from ._game import Chances, Counts, Hit, Indices, Mask


class Scores(NamedTuple):
    """Some numbered results of a throw, with their chances."""

    numbers: Indices
    chances: Chances


class Volley(NamedTuple):
    """What a handful of dice can score.

    `plain` counts plain hits. `aimed` numbers the combinations of all other kinds, as the cells of
    an array with an axis a kind. `joint` numbers the pairs of the two in the same way. `trimmed` is
    the chance of the results that were too unlikely to list.
    """

    aimed: Scores
    plain: Scores
    joint: Scores
    trimmed: float


class Throws:
    """The dice of each of `shooters` against each of `targets`, in one phase.

    Targets that show the same share a view, and equal handfuls of dice share a number:
    `handful[view[target], shooter]`. Handful 0 is empty.
    """

    def __init__(self, phase: str, shooters: Forces, targets: Forces) -> None:
        game, side = shooters.game, shooters.side
        self.targets = targets
        self.hits = tuple(game.hits(phase, side))
        shown, self.view = distinct(game.show(phase, side.enemy, targets.counts))

        by_die: dict[tuple[Hit, float], Counts] = {}
        for view, enemy in enumerate(shown.tolist()):
            for hit, count, chance in game.roll(phase, side, shooters.counts, tuple(enemy)):
                if hit not in self.hits or not 0 <= chance <= 1:
                    raise ValueError(
                        f"the dice of {phase!r} need a kind of hit that `hits` lists and a "
                        f"chance from 0 to 1, not {hit.name!r} and {chance}"
                    )
                if chance and (hit, chance) not in by_die:
                    by_die[hit, chance] = np.zeros((len(shown), len(shooters)), np.int64)
                if chance:
                    by_die[hit, chance][view] += count

        self.dice = list(by_die)
        table = np.zeros((1 + len(shown) * len(shooters), len(by_die)), np.int64)
        for column, count in zip(table.T, by_die.values(), strict=True):
            column[1:] = count.ravel()
        self.handfuls, numbers = distinct(table)  # (handful, die)
        self.handful = numbers[1:].reshape(len(shown), len(shooters))

    def count(self, hit: Hit) -> Counts:
        """How many dice of one kind each handful has."""
        return np.asarray(self.handfuls[:, [kind == hit for kind, _ in self.dice]].sum(axis=1))

    def threats(self) -> Mask:
        """(shooter, target): whether a die is thrown that can strike something."""
        harms = np.zeros((len(self.handfuls), len(self.targets)), np.bool_)
        for hit in self.hits:
            harms[self.count(hit) > 0] |= self.targets.exposed_to(hit)
        threats = np.empty((self.handful.shape[1], len(self.targets)), np.bool_)
        for view, handfuls in enumerate(self.handful):
            seen = self.view == view
            threats[:, seen] = harms[:, seen][handfuls]
        return threats


class Volleys(dict[int, Volley]):
    """The volley of each handful in `throws`, worked out when first needed."""

    def __init__(self, throws: Throws, prune: float, *, plain_apart: bool) -> None:
        self._throws, self._prune = throws, prune
        # Hits past the hit points of the strongest target change nothing.
        self.most = {
            hit: min(most, throws.targets.most_hit_points)
            for hit in throws.hits
            if (most := int(throws.count(hit).max()))
        }
        self.plain = next((hit for hit in self.most if plain_apart and hit.targets is None), None)
        self.aimed = [hit for hit in self.most if hit != self.plain]
        self.aimed_shape = tuple(self.most[hit] + 1 for hit in self.aimed)
        self.plain_span = self.most[self.plain] + 1 if self.plain else 1
        self._sums: dict[tuple[tuple[float, int], ...], Chances] = {(): np.ones(1)}

    def __missing__(self, handful: int) -> Volley:
        dice: dict[Hit | None, list[tuple[float, int]]] = {}
        counts = self._throws.handfuls[handful].tolist()
        for (hit, chance), count in zip(self._throws.dice, counts, strict=True):
            if count:
                dice.setdefault(hit, []).append((chance, count))

        plain, plain_trimmed = self._scores([self.plain] if self.plain in dice else [], dice)
        if dice.keys() <= {self.plain}:
            volley = Volley(_NO_HITS, plain, plain, plain_trimmed)
        else:
            aimed, aimed_trimmed = self._scores(self.aimed, dice)
            joint = Scores(
                np.add.outer(aimed.numbers * self.plain_span, plain.numbers).ravel(),
                np.multiply.outer(aimed.chances, plain.chances).ravel(),
            )
            volley = Volley(aimed, plain, joint, either(aimed_trimmed, plain_trimmed))
        self[handful] = volley
        return volley

    def _scores(self, hits, dice) -> tuple[Scores, float]:
        """The likely combinations of some kinds of hit, and the chance of the others."""
        if not hits:
            return _NO_HITS, 0.0
        each = [self._hit_chances(tuple(dice.get(hit, ())), self.most[hit]) for hit in hits]
        chances = reduce(np.multiply.outer, each).ravel()
        likely = chances > self._prune
        numbers = likely.nonzero()[0]
        if not len(numbers):
            likely = chances > 0
            numbers = likely.nonzero()[0]
        return Scores(numbers, chances[numbers]), float(chances[~likely].sum())

    def _hit_chances(self, dice: tuple[tuple[float, int], ...], most: int) -> Chances:
        """The chances of 0, 1, … `most` or more hits."""
        exact = self._sum(dice)
        chances = np.zeros(most + 1)
        chances[: len(exact)] = exact[: most + 1]
        if len(exact) > most + 1:
            chances[most] = exact[most:].sum()
        return chances

    def _sum(self, dice: tuple[tuple[float, int], ...]) -> Chances:
        """The chances of each number of hits. Handfuls have much in common, so parts are kept."""
        if dice not in self._sums:
            (chance, count), rest = dice[0], dice[1:]
            if rest:
                chances = np.convolve(self._sum(dice[:1]), self._sum(rest))
            elif count > 1:
                halves = ((chance, count // 2),), ((chance, count - count // 2),)
                chances = np.convolve(*map(self._sum, halves))
            else:
                chances = np.array([1 - chance, chance])
            self._sums[dice] = chances
        return self._sums[dice]


_NO_HITS = Scores(np.zeros(1, np.intp), np.ones(1))


def either(first, second):
    """The chance of at least one of two independent events."""
    return first + second - first * second
