"""The search for the best purchase.

More units can hurt: a retreat rule may pull a stronger army out, and a counted order of loss may
change its queue. So no purchase is ruled out by another's score, only by its price.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator

import numpy as np

from battleodds import InputError
from battleodds.internal.progress import Progress, stretch

from .._arrays import Chances, Counts
from .._combat.force_table import ForceTable
from .._parsing.forces import Piece, Pieces
from .._parsing.words import in_words
from .._request.offer import Offer
from .._request.setting import Setting
from .._results.result import Result
from .._results.searches import Buy
from ..engine import Numbering, Side
from .batches import success_chances
from .search_limits import MOST_BATTLES, TIE, excess_work, too_much_work
from .solution import result_of

# Purchases share their work, so at least so many are scored together: in the first look, and after.
_FIRST_LOOK_STEP = 128
_SEARCH_STEP = 400


class PurchaseSearch:
    """Purchases, each scored once. All lists of them are cheapest first."""

    def __init__(self, setting: Setting, side: Side, forces: list[Pieces], offer: Offer) -> None:
        self._setting, self._forces, self._offer = setting, forces, offer
        self._side, self._scored = side, Numbering(len(offer.kinds))
        self._scores: Chances = np.empty(0)
        self._enough = math.inf

    def spend(self, budget: int, progress: Progress) -> tuple[list[Buy], int]:
        """The ladder up to the best buy within the budget, and how many it is the best of."""
        purchases = self._every_purchase(budget, "budget")
        chances = self._chances(purchases, progress)
        ladder = self._ladder(purchases)
        cheapest = ladder[-1]
        # What is left over goes to dearer units that do as well, such as artillery for infantry.
        as_good = chances > cheapest.chance - TIE
        last = np.flatnonzero(as_good & (purchases.sum(axis=1) == sum(cheapest.units.values())))[-1]
        dearest = self._buy(purchases[last], cheapest.chance)
        if dearest.cost > cheapest.cost and cheapest.chance < 1 - TIE:
            ladder.append(dearest)
        return ladder, len(purchases)

    def reach(self, target: float, progress: Progress) -> tuple[list[Buy], int]:
        """The ladder up to the first buy that reaches the target, and how many were tried."""
        self._enough = target * (1 - TIE)
        purchases = self._purchases_or_excess(None)
        if isinstance(purchases, str):
            bound = self._first_look(stretch(progress, 0.0, 0.2))
            purchases, progress = self._every_purchase(bound, "chance"), stretch(progress, 0.2, 1.0)
        price = self._first_price(purchases, self._steps(purchases, _SEARCH_STEP), progress)
        if price is None:
            most = self._offer.most_units
            size = f" of up to {most} units" if sum(self._offer.most_of_each) >= most else ""
            raise InputError(
                f"no purchase{size} reaches a chance of {_percent(target)}: {self._best()}",
                "chance",
            )
        purchases = purchases[purchases @ self._offer.costs <= price]
        return self._ladder(purchases), len(purchases)

    def battle(self, buy: Buy) -> Result | None:
        purchase = [buy.units.get(unit.name, 0) for unit in self._offer.kinds]
        attacker, defender = (side.force(0) for side in self._sides(np.array([purchase])))
        return result_of(self._setting, attacker, defender) if attacker and defender else None

    def _buy(self, purchase: Counts, chance: float) -> Buy:
        return Buy(self._offer.units(purchase), int(purchase @ self._offer.costs), chance)

    def _ladder(self, purchases: Counts) -> list[Buy]:
        """The best buy at each price that beats every lower one, of purchases that are scored."""
        prices = purchases @ self._offer.costs
        chances = self._scores[self._scored.numbers(purchases, add=False)]
        rungs: list[Buy] = []
        to_beat = -math.inf
        for level in np.split(np.arange(len(prices)), np.flatnonzero(np.diff(prices)) + 1):
            best = level[chances[level].argmax()]
            if (chance := float(chances[best])) >= to_beat:
                rungs.append(self._buy(purchases[best], chance))
                to_beat = min(chance + TIE, self._enough)
        return rungs

    def _first_look(self, progress: Progress) -> int | None:
        """A price that is enough, from a few plain purchases, or else one that is past the limit.

        It bounds the work ahead. None means that there is neither.
        """
        plain = self._offer.plain_purchases()
        prices = (plain @ self._offer.costs).tolist()

        def is_past_limit(price: int) -> bool:
            return isinstance(self._purchases_or_excess(price), str)

        too_dear = None

        def steps_within_limit() -> Iterator[slice]:
            nonlocal too_dear
            for step in self._steps(plain, _FIRST_LOOK_STEP):
                if is_past_limit(prices[step.stop - 1]):
                    end = bisect_left(prices, True, step.start, step.stop, key=is_past_limit)
                    too_dear = prices[end]
                    yield from [slice(step.start, end)] if end > step.start else []
                    return
                yield step

        enough = self._first_price(plain, steps_within_limit(), progress)
        return too_dear if enough is None else enough

    def _steps(self, purchases: Counts, size: int) -> Iterator[slice]:
        """Runs of whole prices: `size` purchases, and then ever more."""
        prices, done = purchases @ self._offer.costs, 0
        while done < len(prices):
            wanted = min(2 * done + size, len(prices))
            end = int(prices.searchsorted(prices[wanted - 1], "right"))
            yield slice(done, end)
            done = end

    def _first_price(
        self, purchases: Counts, steps: Iterable[slice], progress: Progress
    ) -> int | None:
        """Score ever dearer purchases until one is enough."""
        for step in steps:
            during = stretch(progress, step.start / len(purchases), step.stop / len(purchases))
            is_enough = self._chances(purchases[step], during) >= self._enough
            if is_enough.any():
                return int(purchases[step][is_enough.argmax()] @ self._offer.costs)
        return None

    def _every_purchase(self, budget: int | None, argument: str) -> Counts:
        found = self._purchases_or_excess(budget)
        if not isinstance(found, str):
            return found
        cure = f"Offer fewer kinds in units, or fewer of each, or lower most_units or {argument}"
        if len(self._scores):
            cure += f". Of a few plain purchases, {self._best()}"
        price = "" if budget is None else f"up to {budget:,} IPC "
        raise too_much_work(price + found, cure, argument)

    def _purchases_or_excess(self, budget: int | None) -> Counts | str:
        """Every purchase within the budget, or else the limit that they are past."""
        purchases = self._offer.every_purchase(budget, MOST_BATTLES)
        if purchases is None:
            return f"it has more than the limit of {MOST_BATTLES:,} purchases"
        if len(purchases) == 1:
            return purchases
        sides = self._sides(purchases)
        own = sides[self._side]
        # The largest and most varied force stands for the one with the most states.
        largest = int((own.hit_points() * np.count_nonzero(own.counts, axis=1)).argmax())
        attacker, defender = (side.force(largest) for side in sides)
        return excess_work(self._setting, attacker, defender, len(purchases)) or purchases

    def _best(self) -> str:
        ladder = self._ladder(self._offer.cheapest_first(self._scored.rows))
        buy = next((buy for buy in ladder if buy.chance >= self._enough), ladder[-1])
        bought = f"{in_words(buy.units)} for {buy.cost:,} IPC" if buy.units else "to buy nothing"
        return f"the best is {bought}, with {_percent(buy.chance)}"

    def _chances(self, purchases: Counts, progress: Progress) -> Chances:
        new = purchases[self._scored.numbers(purchases, add=False) < 0]
        # Purchases that differ only in the units lost first share the most, so they go together.
        new = new[np.lexsort(new.T[np.argsort(self._offer.costs, kind="stable")])]
        if len(new):
            self._scores = np.append(self._scores, self._score(new, progress))
        return self._scores[self._scored.numbers(np.vstack([new, purchases]))[len(new) :]]

    def _score(self, purchases: Counts, progress: Progress) -> Chances:
        sides = self._sides(purchases)
        # Aircraft alone capture nothing, and are no landing for ships to cover.
        is_fought = sides[Side.ATTACKER].having_land_units() | self._setting.sea
        attackers, defenders = (side.part(is_fought) for side in sides)
        successes = np.zeros(len(purchases))
        successes[is_fought] = success_chances(self._setting, attackers, defenders, progress).clip(
            0, 1
        )
        return 1 - successes if self._side is Side.DEFENDER else successes

    def _sides(self, purchases: Counts) -> tuple[ForceTable, ForceTable]:
        """The forces of the battle after each purchase."""
        bought = ForceTable(list(map(Piece, self._offer.kinds)), purchases)
        own = bought.joined_by(self._forces[self._side]).part(slice(None))
        enemy = ForceTable.of(self._forces[self._side.enemy], len(purchases))
        return (enemy, own) if self._side is Side.DEFENDER else (own, enemy)


def _percent(chance: float) -> str:
    """With enough places that a near miss does not read as a hit."""
    return f"{100 * chance:.10g}%" if 0.9999 < chance < 1 else f"{100 * chance:.4g}%"
