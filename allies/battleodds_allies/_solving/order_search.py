"""The search for the best order of loss."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from battleodds.internal.progress import Progress, stretch

from .._parsing.forces import Pieces
from .._request.setting import SIDES, Setting
from .._results.result import Result
from .._rulesets.model import role
from ..engine import Side
from .search_limits import TIE, excess_work, too_much_work
from .solution import result_of

MOST_KINDS_FOR_EVERY_ORDER = 6
# With more kinds, the search ends after so many orders at the latest.
MOST_ORDERS_CLIMBED = 2_000

_Order: TypeAlias = tuple[str, ...]


class OrderSearch:
    """The orders of one side's kinds, each scored once."""

    def __init__(
        self,
        setting: Setting,
        forces: tuple[Pieces, Pieces],
        side: Side,
        score: Callable[[Result], float],
    ) -> None:
        self._setting, self._forces, self._side, self._score = setting, forces, side, score
        present = {unit.name: unit for unit, _ in forces[side] if unit.takes_hits}
        names = setting.ruleset.order[role(side, setting.sea)]
        units = [present[name] for name in names if name in present]
        # A lone kind that the rules keep for last, as transports are, has no place to choose.
        last = [unit for unit in units if unit.lost_last]
        self.last = (last[0].name,) if len(last) == 1 else ()
        self._units = {unit.name: unit for unit in units if unit.name not in self.last}
        self.default = self._allowed(tuple(self._units))
        self.scores: dict[_Order, float] = {}

    @property
    def is_exhaustive(self) -> bool:
        return len(self.default) <= MOST_KINDS_FOR_EVERY_ORDER

    def run(self, progress: Progress) -> _Order:
        """The best order found, without the kind that comes `last`."""
        orders = math.factorial(len(self.default)) if self.is_exhaustive else MOST_ORDERS_CLIMBED
        if orders > 1 and (excess := excess_work(self._setting, *self._forces, orders)):
            cure = "Use fewer units, or fewer kinds of unit"
            raise too_much_work(excess, cure, SIDES[self._side])
        if self.is_exhaustive:
            return self._best_of(list(itertools.permutations(self.default)), progress)
        return self._climb(progress)

    def battle(self, order: _Order) -> Result:
        return result_of(
            self._setting.with_option(f"{SIDES[self._side]}_order", order), *self._forces
        )

    def _best_of(self, orders: Sequence[_Order], progress: Progress) -> _Order:
        """The first of the best."""
        orders = list(dict.fromkeys(map(self._allowed, orders)))
        new = [order for order in orders if order not in self.scores]
        for done, order in enumerate(new, 1):
            self.scores[order] = self._score(self.battle(order))
            progress(done / len(new))
        best = max(map(self.scores.__getitem__, orders))
        good_enough = best - TIE * max(1.0, abs(best))
        return next(order for order in orders if self.scores[order] >= good_enough)

    def _climb(self, progress: Progress) -> _Order:
        """From each of a few sensible orders, make the best move of one kind until none helps."""
        starts = list(dict.fromkeys(self._sensible_orders()))
        for number, order in enumerate(starts):
            climbing = stretch(progress, number / len(starts), (number + 1) / len(starts))
            for step in itertools.count():
                nearby = [order, *_moves(order)][: MOST_ORDERS_CLIMBED - len(self.scores)]
                if not nearby:
                    break
                moved = self._best_of(
                    nearby, stretch(climbing, 1 - 0.6**step, 1 - 0.6 ** (step + 1))
                )
                if moved == order:
                    break
                order = moved
        return self._best_of(list(self.scores), progress)

    def _sensible_orders(self) -> Iterator[_Order]:
        """The ruleset's own, the weakest first, and the weakest first with land units last."""

        def strength(name: str) -> int:
            unit = self._units[name]
            return unit.defence if self._side else unit.attack

        yield self.default
        yield (weakest := self._allowed(tuple(sorted(self.default, key=strength))))
        yield self._allowed(tuple(sorted(weakest, key=lambda n: self._units[n].domain == "land")))

    def _allowed(self, order: _Order) -> _Order:
        return tuple(sorted(order, key=lambda name: self._units[name].lost_last))


def _moves(order: _Order) -> Iterator[_Order]:
    """The orders with one kind moved to another place."""
    for old, new in itertools.permutations(range(len(order)), 2):
        rest = order[:old] + order[old + 1 :]
        yield (*rest[:new], order[old], *rest[new:])
