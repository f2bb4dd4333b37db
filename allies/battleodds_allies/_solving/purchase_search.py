"""The search for the best purchase.

More units can hurt: a retreat rule may pull a stronger army out, and a counted order of loss may
change its queue. So a purchase is ruled out only by its price, or as surely outclassed.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from battleodds import InputError
from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Chances, Counts
from .._combat.force_table import ForceTable
from .._limits import MOST_BATTLES_SEARCHED, TIE
from .._parsing.forces import Piece, Pieces
from .._parsing.words import in_words
from .._request.assumed_play import usual_goal
from .._request.offer import Offer
from .._request.question import naming
from .._results.searches import Buy
from ..engine import Numbering, Side, distinct
from .outclassed import outclassing, undominated, worthwhile
from .plan import for_the_enemy
from .valuation import Valuation

_FIRST_LOOK_STEP = 32  # purchases share their work, so at least so many are scored together
_WORTH_A_SECOND_LOOK = 1_000
_MOST_LIKE = 200
_TIE_OF_SWINGS = 1e-9
_TOO_LARGE = "this search is too large"


class PurchaseSearch:
    """Purchases, each scored once, by the buyer's chance or swing. Lists are cheapest first."""

    def __init__(
        self, valuation: Valuation, side: Side, forces: Sequence[Pieces], offer: Offer
    ) -> None:
        self.valuation, self._side, self._forces, self._offer = valuation, side, forces, offer
        self._is_swing = valuation.search.goal == "swing"
        self._scored = Numbering(len(offer.kinds))
        self._scores: Chances = np.empty(0)
        self._enough, self._argument = math.inf, "budget"

    def spend(self, budget: int | None, progress: Progress) -> tuple[list[Buy], int]:
        """The ladder up to the best buy within the budget, and how many were valued."""
        purchases = self._every_purchase(budget)
        self._score(purchases, stretch(progress, 0.0, 0.9))
        rungs, rest = self._ladder(purchases), stretch(progress, 0.9, 1.0)
        self.valuation.settle()
        if self._is_swing:
            return self._with_chances(rungs, rest), len(self._scores)
        ladder = [self._buy(rung) for rung in rungs]
        if ladder[-1].chance < 1 - TIE:
            dearest = self._dearest_like(rungs[-1], budget, rest)
            if (cost := int(dearest @ self._offer.costs)) > ladder[-1].cost:
                ladder.append(Buy(self._offer.units(dearest), cost, ladder[-1].chance))
        return ladder, len(self._scores)

    def reach(self, target: float, progress: Progress) -> tuple[list[Buy], int]:
        """The ladder up to the first buy that reaches the target, and how many were valued."""
        self._enough, self._argument = target * (1 - TIE), "chance"
        purchases = self._every_purchase(self._first_look(stretch(progress, 0.0, 0.2)))
        is_enough = self._score(purchases, stretch(progress, 0.2, 1.0)) >= self._enough
        if not is_enough.any():
            most = self._offer.most_units
            size = f" of up to {most} units" if sum(self._offer.most_of_each) >= most else ""
            flies = any(unit.domain == "air" for unit in self._offer.in_stock)
            decks = "; aircraft need a carrier" * (flies and self._offer.free_decks is not None)
            raise InputError(
                f"no purchase{size} reaches a chance of {_percent(target)}: {self._best()}{decks}",
                "chance",
            )
        prices = purchases @ self._offer.costs
        purchases = purchases[prices <= prices[is_enough.argmax()]]
        return [self._buy(rung) for rung in self._ladder(purchases)], len(purchases)

    def forces_after(self, buy: Buy) -> tuple[Pieces, Pieces]:
        purchase = [buy.units.get(unit.name, 0) for unit in self._offer.kinds]
        attackers, defenders = self._sides(np.array([purchase]))
        return attackers.force(0), defenders.force(0)

    def _buy(self, purchase: Counts) -> Buy:
        score = self._score(purchase[None], unwatched).item()
        return Buy(self._offer.units(purchase), int(purchase @ self._offer.costs), score)

    def _with_chances(self, rungs: Counts, progress: Progress) -> list[Buy]:
        """Of rungs that were scored by their swings."""
        search, side = self.valuation.search, self._side
        aim = usual_goal(side, sea=search.setting.sea)
        batches = self.valuation.laid_out(*self._sides(rungs), aim=aim)
        chances = batches.values(search._replace(goal=aim).measure, progress)
        swings = self._score(rungs, unwatched)
        if side is Side.DEFENDER:  # the chance is the buyer's, and the swing the attacker's
            chances, swings = for_the_enemy(chances, aim), for_the_enemy(swings, "swing")
        return [
            Buy(self._offer.units(rung), int(rung @ self._offer.costs), chance, swing)
            for rung, chance, swing in zip(rungs, chances.tolist(), swings.tolist(), strict=True)
        ]

    def _dearest_like(self, best: Counts, budget: int | None, progress: Progress) -> Counts:
        """What is left goes to dearer units that do as well, such as artillery for infantry."""
        offer, costs = self._offer, self._offer.costs
        swaps = outclassing(self.valuation.search, self._side, self._forces, offer)
        swaps, scored = swaps[swaps.sum(axis=1) == 0], self._scored.rows
        least = self._score(best[None], unwatched) - TIE
        like, known = scored[(self._scores > least) & (scored.sum(axis=1) == best.sum())], 0
        while known < len(like) < _MOST_LIKE:
            known, dearer = len(like), (like[:, None] - swaps).reshape(-1, len(costs))
            like, _ = distinct(
                np.vstack([like, dearer[offer.allows(dearer) & (dearer @ costs <= budget)]])
            )
        like = like[self._score(like, progress) > least]
        return np.asarray(like[np.lexsort([*like.T[::-1], like @ costs])[-1]])

    def _ladder(self, purchases: Counts) -> Counts:
        """The best at each price that beats every lower one, of purchases that are scored."""
        prices, scores = purchases @ self._offer.costs, self._score(purchases, unwatched)
        rungs, to_beat, tie = [], -math.inf, _TIE_OF_SWINGS if self._is_swing else TIE
        for level in np.split(np.arange(len(prices)), np.flatnonzero(np.diff(prices)) + 1):
            best = level[scores[level].argmax()]
            if scores[best] >= to_beat:
                rungs.append(best)
                to_beat = min(scores[best] + tie, self._enough)
        return purchases[rungs]

    def _first_look(self, progress: Progress) -> int | None:
        """A price that is enough, from ever dearer plain purchases; or one that is past the limit.

        It bounds the work ahead. None means that there is neither.
        """
        offer, _ = self._worthwhile(None)
        plain, done = offer.plain_purchases(), 0
        prices = plain @ offer.costs
        while done < len(plain):
            wanted = min(done + done // 2 + _FIRST_LOOK_STEP, len(plain))
            end = int(prices.searchsorted(prices[wanted - 1], "right"))
            share = stretch(progress, done / len(plain), end / len(plain))
            is_enough = self._score(plain[done:end], share) >= self._enough
            if is_enough.any():
                return self._second_look(plain[done + is_enough.argmax()])
            if self._purchases(price := int(prices[end - 1])) is None:
                return price
            done = end
        return None

    def _second_look(self, enough: Counts) -> int:
        """A little off the price spares much, so try one more kind beside those that are enough."""
        price = int(enough @ self._offer.costs)
        purchases = self._purchases(price)
        if purchases is None or len(purchases) < _WORTH_A_SECOND_LOOK:
            return price
        mixed = purchases[np.count_nonzero(purchases[:, enough == 0], axis=1) < 2]
        prices = mixed[self._score(mixed, unwatched) >= self._enough] @ self._offer.costs
        return int(prices.min(initial=price))

    def _worthwhile(self, budget: int | None) -> tuple[Offer, Counts]:
        return worthwhile(self.valuation.search, self._side, self._forces, self._offer, budget)

    def _purchases(self, budget: int | None) -> Counts | None:
        """Those within the budget that could be the best; or None if they are past the limit."""
        offer, exchanges = self._worthwhile(budget)
        purchases = offer.every_purchase(budget, MOST_BATTLES_SEARCHED)
        return None if purchases is None else undominated(purchases, offer, exchanges)

    def _every_purchase(self, budget: int | None) -> Counts:
        if (purchases := self._purchases(budget)) is not None:
            return purchases
        price = "" if budget is None else f"up to {budget:,} IPC "
        cure = "give a budget" if budget is None and self._is_swing else f"lower {self._argument}"
        found = f". Of a few plain purchases, {self._best()}" if len(self._scores) else ""
        raise InputError(
            f"{_TOO_LARGE}: {price}it has more than the limit of {MOST_BATTLES_SEARCHED:,} "
            f"purchases. Offer fewer in units or most_units, or {cure}{found}",
            self._argument,
        )

    def _best(self) -> str:
        ladder = list(map(self._buy, self._ladder(self._offer.cheapest_first(self._scored.rows))))
        buy = next((buy for buy in ladder if buy.chance >= self._enough), ladder[-1])
        bought = f"{in_words(buy.units)} for {buy.cost:,} IPC" if buy.units else "to buy nothing"
        return f"the best is {bought}, with {_percent(buy.chance)}"

    def _score(self, purchases: Counts, progress: Progress) -> Chances:
        new = purchases[self._scored.numbers(purchases, add=False) < 0]
        if len(new):
            # Purchases that differ only in the units lost first share the most, so go together.
            new = new[np.lexsort(new.T[np.argsort(self._offer.costs, kind="stable")])]
            with naming(_TOO_LARGE, self._argument):
                batches = self.valuation.laid_out(*self._sides(new))
            values = batches.values(measure := self.valuation.search.measure, progress)
            scores = for_the_enemy(values, measure) if self._side is Side.DEFENDER else values
            self._scores = np.append(self._scores, scores)
        return self._scores[self._scored.numbers(np.vstack([new, purchases]))[len(new) :]]

    def _sides(self, purchases: Counts) -> tuple[ForceTable, ForceTable]:
        """The forces of the battle after each purchase."""
        bought = ForceTable(list(map(Piece, self._offer.kinds)), purchases)
        own = bought.joined_by(self._forces[self._side], first=True).part(slice(None))
        enemy = ForceTable.of(self._forces[self._side.enemy], len(purchases))
        return (enemy, own) if self._side is Side.DEFENDER else (own, enemy)


def _percent(chance: float) -> str:
    """With enough places that a near miss does not read as a hit."""
    digits = 1 + math.ceil(-math.log10(1 - chance)) if 0.999 < chance < 1 else 4
    return f"{100 * chance:.{digits}g}%"
