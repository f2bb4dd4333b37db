"""The dice that one side throws in a phase."""

from __future__ import annotations

import numpy as np

from .._arrays import Counts, Mask, distinct
from ._forces import Forces
from ._game import Hit


class DiceTable:
    """The dice of each of `shooters` against each of `targets`.

    Targets that show the same share a view, and equal handfuls of dice share a number:
    `handful[view[target], shooter]`. `handfuls[number]` counts each of `dice`; number 0 has none.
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
                if not chance:
                    continue
                if (hit, chance) not in by_die:
                    by_die[hit, chance] = np.zeros((len(shown), len(shooters)), np.int64)
                by_die[hit, chance][view] += count

        self.dice = list(by_die)
        table = np.zeros((1 + len(shown) * len(shooters), len(by_die)), np.int64)
        for column, counts in zip(table.T, by_die.values(), strict=True):
            column[1:] = counts.ravel()
        self.handfuls, numbers = distinct(table)
        self.handful = numbers[1:].reshape(len(shown), len(shooters))

    def count(self, hit: Hit) -> Counts:
        """How many dice of one kind each handful has."""
        return self.handfuls @ np.array([kind == hit for kind, _ in self.dice], np.int64)

    def threats(self) -> Mask:
        """(shooter, target): whether a die is thrown that can strike something."""
        harms = np.zeros((len(self.handfuls), len(self.targets)), np.bool_)
        for hit in self.hits:
            harms[self.count(hit) > 0] |= self.targets.exposed_to(hit)
        threats = np.zeros((self.handful.shape[1], len(self.targets)), np.bool_)
        for view, handfuls in enumerate(self.handful):
            threats |= harms[handfuls] & (self.view == view)
        return threats
