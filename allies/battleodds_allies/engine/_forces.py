"""Finding and numbering the forces that a side can be reduced to."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterable, Sequence

import numpy as np

from .._arrays import Counts, Indices, Mask, packed, unpacked
from .._limits import MOST_FORCES, too_large
from ._game import Game, Hit, Side

# The search for forces takes this many hits at a step, to make fewer calls of the game.
_STRIDE = 4
_MOST_TRIED_AT_ONCE = 20_000


class Forces:
    """Some different forces of one side, numbered from most hit points to fewest.

    `counts[number]` is a force. `by_likeness` lists the numbers sorted by the last unit's count,
    then by the one before, and so on.
    """

    def __init__(self, game: Game, side: Side, counts: Counts) -> None:
        self.game, self.side = game, side
        hit_points = _hit_points(game, side, counts)
        order = (-hit_points).argsort(kind="stable")
        self.counts: Counts = counts.take(order, axis=0)
        self.hit_points: Indices = hit_points[order].astype(np.intp, copy=False)
        self.most_hit_points: int = self.hit_points.item(0)

        # A force's key has its counts for digits. Python's integers take over past 64 bits.
        bases = [most + 1 for most in np.maximum.reduce(counts).tolist()]
        *places, span = itertools.accumulate(bases, operator.mul, initial=1)
        self._places = np.array(places, dtype=np.int64 if span < 2**63 else object)
        keys = self.counts @ self._places
        self.by_likeness = keys.argsort()
        self._keys = keys[self.by_likeness]
        self._after_one: dict[Hit, Indices] = {}
        self._exposed: dict[Hit, Mask] = {}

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

    def find(self, counts: Counts) -> Indices:
        """The numbers of some forces."""
        keys = counts.dot(self._places)
        places = self._keys.searchsorted(keys)
        if np.count_nonzero(self._keys.take(places, mode="clip") != keys):
            raise ValueError(
                "the survivor selector left a force that the same hits, one at a time, do not"
            )
        return np.asarray(self.by_likeness[places])

    def after_one(self, hit: Hit) -> Indices:
        """What a single hit leaves of each force."""
        if hit not in self._after_one:
            one = {hit: np.ones(len(self), np.int64)}
            after = self.find(self.game.survive(self.side, self.counts, one))
            # The sweeps would go wrong quietly on a hit that does no harm.
            if np.count_nonzero((self.hit_points[after] < self.hit_points) != self.exposed_to(hit)):
                raise ValueError(
                    "the survivor selector must lower the hit points of just those forces that "
                    f"have a unit which {hit.name!r} can strike"
                )
            self._after_one[hit] = after
        return self._after_one[hit]

    def exposed_to(self, hit: Hit) -> Mask:
        """Which forces have a unit that `hit` can strike."""
        if hit.targets is None:
            return self.hit_points > 0
        if hit not in self._exposed:
            targets = np.array([hit.strikes(unit) for unit in self.game.units(self.side)], np.int64)
            self._exposed[hit] = self.counts @ targets > 0
        return self._exposed[hit]


def with_remnants(game: Game, side: Side, forces: Counts, hits: Sequence[Hit], most: int) -> Counts:
    """Some forces and all that hits of those kinds can leave of them, each once, up to `most`."""
    stride, is_one_step = _STRIDE, False
    if len(hits) == 1:  # which only ever leads down one line from each force
        length = max(_hit_points(game, side, forces).tolist())
        if is_one_step := len(forces) * length <= _MOST_TRIED_AT_ONCE:
            stride = length

    found = dict.fromkeys(packed(forces))
    while len(found) <= most:
        blows = np.arange(len(forces) * stride, dtype=np.int64) % max(stride, 1) + 1
        struck, known = forces.repeat(stride, axis=0), len(found)
        for hit in hits:
            found |= dict.fromkeys(packed(game.survive(side, struck, {hit: blows})))
        if is_one_step or len(found) == known:
            break
        forces = unpacked(itertools.islice(reversed(found), len(found) - known))
    if len(found) > most:
        raise too_large(side.name.lower())
    return unpacked(found)


def _hit_points(game: Game, side: Side, forces: Counts) -> Counts:
    return forces @ np.array([unit.hit_points for unit in game.units(side)], np.int64)
