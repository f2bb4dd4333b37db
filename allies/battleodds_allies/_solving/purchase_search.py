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

from .._arrays import Chances, Counts, packed, unpacked
from .._choices.choice_scores import TIE, Goal, group_to_sweep, swept_scores
from .._choices.each_battle import means
from .._parsing.forces import Piece, Pieces
from .._request.offer import Offer
from .._request.setting import Forces, Setting
from .._results.echo import in_words
from .._results.result import Result
from .._results.searches import Buy
from ..engine import Side
from .search_limits import SWEPT_LIMIT, excess_work, too_much_work

# A sweep has a fixed cost, so it takes at least so many purchases: in the first look, and after.
_FIRST_LOOK_STEP = 128
_SEARCH_STEP = 400


class PurchaseSearch:
    """Purchases, each scored once. All lists of them are cheapest first."""

    def __init__(self, setting: Setting, side: Side, forces: list[Pieces], offer: Offer) -> None:
        self._setting, self._forces, self._offer = setting, forces, offer
        self._goal = Goal(side, setting.sea)
        self._known: dict[bytes, float] = {}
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
        return self._setting.battle(attacker, defender) if attacker and defender else None

    def _buy(self, purchase: Counts, chance: float) -> Buy:
        return Buy(self._offer.units(purchase), int(purchase @ self._offer.costs), chance)

    def _ladder(self, purchases: Counts) -> list[Buy]:
        """The best buy at each price that beats every lower one, of purchases that are scored."""
        prices = purchases @ self._offer.costs
        chances = np.array([self._known[key] for key in packed(purchases)])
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
        """Runs of whole prices: `size` purchases to sweep and then ever more, or else one price."""
        prices, done = purchases @ self._offer.costs, 0
        is_swept = group_to_sweep(self._setting, *self._sides(purchases[:size]))
        while done < len(prices):
            wanted = min(2 * done + size, len(prices)) if is_swept else done + 1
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
        if self._known:
            cure += f". Of a few plain purchases, {self._best()}"
        price = "" if budget is None else f"up to {budget:,} IPC "
        raise too_much_work(price + found, cure, argument)

    def _purchases_or_excess(self, budget: int | None) -> Counts | str:
        """Every purchase within the budget, or else the limit that they are past."""
        purchases = self._offer.every_purchase(budget, SWEPT_LIMIT.battles)
        if purchases is None:
            return f"it has more than the limit of {SWEPT_LIMIT.battles:,} purchases"
        if len(purchases) == 1:
            return purchases
        sides = self._sides(purchases)
        own = sides[self._goal.side]
        # The largest and most varied force stands for the one with the most states.
        largest = int((own.hit_points() * np.count_nonzero(own.counts, axis=1)).argmax())
        return excess_work(self._setting, *sides, largest, len(purchases)) or purchases

    def _best(self) -> str:
        ladder = self._ladder(self._offer.cheapest_first(unpacked(self._known)))
        buy = next((buy for buy in ladder if buy.chance >= self._enough), ladder[-1])
        bought = f"{in_words(buy.units)} for {buy.cost:,} IPC" if buy.units else "to buy nothing"
        return f"the best is {bought}, with {_percent(buy.chance)}"

    def _chances(self, purchases: Counts, progress: Progress) -> Chances:
        keys = packed(purchases)
        new = purchases[[key not in self._known for key in keys]]
        # Purchases that differ only in the units lost first share the most, so they go together.
        new = new[np.lexsort(new.T[np.argsort(self._offer.costs, kind="stable")])]
        if len(new):
            self._known |= zip(packed(new), self._score(new, progress).tolist(), strict=True)
        return np.array([self._known[key] for key in keys])

    def _score(self, purchases: Counts, progress: Progress) -> Chances:
        sides = self._sides(purchases)
        if group := group_to_sweep(self._setting, *sides):
            return swept_scores([group], len(purchases), self._goal, progress)
        # Aircraft alone capture nothing, and are no landing for ships to cover.
        is_fought = sides[Side.ATTACKER].having_land_units() | self._setting.sea
        scores = self._goal.from_attacker(np.zeros(len(purchases)))
        attackers, defenders = (side.part(is_fought) for side in sides)
        scores[is_fought] = self._goal.score(means(self._setting, attackers, defenders, progress))
        return scores

    def _sides(self, purchases: Counts) -> tuple[Forces, Forces]:
        """The forces of the battle after each purchase."""
        side, bought = self._goal.side, list(map(Piece, self._offer.kinds))
        own = Forces.repeated(dict.fromkeys(bought, 0) | self._forces[side], len(purchases))
        own.counts[:, : len(bought)] += purchases
        own = own.part(np.arange(len(purchases)))
        enemy = Forces.repeated(self._forces[side.enemy], len(purchases))
        return (enemy, own) if side is Side.DEFENDER else (own, enemy)


def _percent(chance: float) -> str:
    """With enough places that a near miss does not read as a hit."""
    return f"{100 * chance:.10g}%" if 0.9999 < chance < 1 else f"{100 * chance:.4g}%"
