"""Numbering the forces that a side can be reduced to."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterable, Sequence

import numpy as np

from .._arrays import Counts, Indices, Mask, packed, unpacked
from .._limits import MOST_FORCES, too_large
from ._game import Game, Hit, Side

# The search for forces takes up to this many hits at a step, to make fewer calls of the game.
_STRIDE = 8


class Forces:
    """Some forces of one side, numbered from most hit points to fewest.

    `counts[number]` is a force. `by_likeness` lists the numbers sorted by the last unit's count,
    then by the one before, and so on.
    """

    def __init__(self, game: Game, side: Side, counts: Counts) -> None:
        self.game, self.side = game, side
        hit_points = counts @ np.array([unit.hit_points for unit in game.units(side)], np.int64)
        order = np.argsort(-hit_points, kind="stable")
        self.counts: Counts = counts[order]
        self.hit_points: Indices = hit_points[order].astype(np.intp)
        self.most_hit_points = int(hit_points.max())

        # A force's key has its counts for digits. Python's integers take over past 64 bits.
        bases = (counts.max(axis=0) + 1).tolist()
        *places, span = itertools.accumulate(bases, operator.mul, initial=1)
        self._places = np.array(places, dtype=np.int64 if span < 2**63 else object)
        keys = self.counts @ self._places
        self.by_likeness = np.argsort(keys)
        self._keys = keys[self.by_likeness]

    @classmethod
    def among(cls, game: Game, side: Side, batches: Iterable[Counts]) -> Forces:
        """The different forces in `batches`."""
        found: dict[bytes, None] = {}
        for batch in batches:
            found |= dict.fromkeys(packed(batch))
            if len(found) > MOST_FORCES:
                raise too_large(side.name.lower())
        return cls(game, side, unpacked(found))

    def __len__(self) -> int:
        return len(self.counts)

    def with_remnants(self, hits: Sequence[Hit], most: int) -> Forces:
        """These forces and all that hits of those kinds can leave of them, if at most `most`."""
        # (kind, blow): each blow is from one to `_STRIDE` hits of a single kind.
        blows = np.kron(np.eye(len(hits), dtype=np.int64), np.arange(1, _STRIDE + 1))
        found = dict.fromkeys(packed(self.counts))
        fresh = list(found)
        while fresh and hits and len(found) <= most:
            forces = unpacked(fresh).repeat(blows.shape[1], axis=0)
            taken = dict(zip(hits, np.tile(blows, len(fresh)), strict=True))
            left = dict.fromkeys(packed(self.game.survive(self.side, forces, taken)))
            fresh = [force for force in left if force not in found]
            found |= left
        if len(found) > most:
            raise too_large(self.side.name.lower())
        return Forces(self.game, self.side, unpacked(found))

    def after_one(self, hit: Hit) -> Indices:
        """What a single hit leaves of each force."""
        one = {hit: np.ones(len(self), np.int64)}
        after = self.find(self.game.survive(self.side, self.counts, one))
        # The sweeps would go wrong quietly on a hit that does no harm.
        if ((self.hit_points[after] < self.hit_points) != self.exposed_to(hit)).any():
            raise ValueError(
                "the survivor selector must lower the hit points of just those forces that have a "
                f"unit which {hit.name!r} can strike"
            )
        return after

    def find(self, counts: Counts) -> Indices:
        """The numbers of some forces."""
        keys = counts @ self._places
        places = self._keys.searchsorted(keys)
        if (self._keys.take(places, mode="clip") != keys).any():
            raise ValueError(
                "the survivor selector left a force that the same hits, one at a time, do not"
            )
        return np.asarray(self.by_likeness[places])

    def exposed_to(self, hit: Hit) -> Mask:
        """Which forces have a unit that `hit` can strike."""
        targets = [hit.strikes(unit) for unit in self.game.units(self.side)]
        return np.asarray(self.counts[:, targets].any(axis=1))
