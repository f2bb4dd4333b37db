"""The dice that one side throws in a phase."""

from __future__ import annotations

import numpy as np

from .._arrays import Counts, Indices, Mask, distinct
from ._forces import Forces
from ._game import Hit


class DiceTable:
    """The dice of each of `shooters` against each of `targets`.

    Targets that show the same share a view. A *throw* is what one shooter throws in one view, and
    `dice[hit][chance][throw]` counts its dice of that kind. Kinds that nobody throws are left out.
    """

    def __init__(self, phase: str, shooters: Forces, targets: Forces) -> None:
        game, side = shooters.game, shooters.side
        self.targets, self._shooters = targets, len(shooters)
        shown, self._view = distinct(game.show(phase, side.enemy, targets.counts))
        self.views = len(shown)
        self.size = self.views * len(shooters)

        listed = game.hits(phase, side)
        self.dice: dict[Hit, dict[float, Counts]] = {}
        for view, enemy in enumerate(shown.tolist()):
            throws = slice(view * len(shooters), (view + 1) * len(shooters))
            for hit, number, chance in game.roll(phase, side, shooters.counts, tuple(enemy)):
                if hit not in listed or not 0 <= chance <= 1:
                    raise ValueError(
                        f"the dice of {phase!r} need a kind of hit that `hits` lists and a "
                        f"chance from 0 to 1, not {hit.name!r} and {chance}"
                    )
                if chance and np.count_nonzero(number):
                    by_chance = self.dice.setdefault(hit, {})
                    if chance not in by_chance:
                        by_chance[chance] = np.zeros(self.size, np.int64)
                    by_chance[chance][throws] += number
        self.counts: dict[Hit, Counts] = {
            hit: sum(others, first)
            for hit, (first, *others) in ((hit, each.values()) for hit, each in self.dice.items())
        }
        """How many dice of each kind of hit each throw has."""

    def throws(self, shooters: Indices, targets: Indices) -> Indices:
        """What `shooters[i]` throws at `targets[i]`."""
        return shooters if self.views == 1 else self._view[targets] * self._shooters + shooters

    def threats(self) -> Mask:
        """(target, shooter): whether a die is thrown that can strike something."""
        threats = np.zeros((len(self.targets), self._shooters), np.bool_)
        for hit, counts in self.counts.items():
            is_thrown = (counts > 0).reshape(self.views, -1).take(self._view, axis=0)
            threats |= is_thrown & self.targets.exposed_to(hit)[:, None]
        return threats
