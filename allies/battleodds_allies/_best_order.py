"""The best order in which to lose units."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias, Unpack

import numpy as np

from battleodds import InputError
from battleodds.internal.progress import Progress, stretch

from ._arrays import Chances
from ._choices.layout import Layout
from ._choices.means import Means
from ._choices.records import BestOrder
from ._choices.scores import TIE, Goal, excess_work, layout_for_search, swept_scores, too_much_work
from ._choices.setting import SIDES, Forces, Setting, one_of
from ._limits import DEFAULT_PRUNE
from ._request.forces import Force, Pieces
from ._request.options import Options
from ._request.question import checked_progress
from ._request.sides import parse_side, settle_place
from ._results.records import Result
from ._rulesets.loading import RulesetSource
from ._rulesets.model import UnitType, role
from .engine import Side

MOST_KINDS_FOR_EVERY_ORDER = 6
# With more kinds, the search ends after so many orders at the latest.
MOST_ORDERS_CLIMBED = 2_000

_Order: TypeAlias = tuple[str, ...]


def best_order(
    attacker: Force,
    defender: Force,
    *,
    side: Literal["attacker", "defender"] = "attacker",
    goal: Literal["win", "swing"] = "win",
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> BestOrder:
    """The order of loss that gives `side` its best chance, or its best mean IPC swing.

    >>> best = best_order("3 inf, 2 tanks", "3 inf, 1 bomber", side="defender")
    >>> best.order, round(best.chance, 3), round(best.default_chance, 3)
    (('bomber', 'infantry'), 0.174, 0.118)

    The attacker's chance is that of capturing, or at sea of winning; the defender's is that this
    does not happen. Every order of whole kinds is tried if there are up to six kinds to order.
    With more, kinds are moved one at a time while that helps. The ruleset's own order wins a tie.
    The other keywords are as for `battle`.
    """
    chooser = Side(SIDES.index(one_of("side", side, SIDES)))
    is_swing = one_of("goal", goal, ("win", "swing")) == "swing"
    setting, progress = Setting.of(ruleset, prune, options), checked_progress(progress)
    if f"{side}_order" in setting.options:
        raise InputError(
            f"{side}_order is what is being searched for, so leave it out", f"{side}_order"
        )
    attacking = parse_side(attacker, setting.rules_of(Side.ATTACKER), "attacker")
    defending = parse_side(defender, setting.rules_of(Side.DEFENDER), "defender")
    setting = setting.at(settle_place(sea, [attacking], defending))

    search = _Search(setting, (attacking, defending), Goal(chooser, setting.sea, is_swing))
    exhaustive = len(search.default) <= MOST_KINDS_FOR_EVERY_ORDER
    orders = math.factorial(len(search.default)) if exhaustive else MOST_ORDERS_CLIMBED
    if orders > 1 and (excess := excess_work(setting, *search.sides, 0, orders)):
        raise too_much_work(excess, "Use fewer units, or fewer kinds of unit", side)
    default = search.battle(search.default)
    if exhaustive:
        best = search.best_of(list(itertools.permutations(search.default)), progress)
    else:
        best = search.climb(progress)
    result = default if best == search.default else search.battle(best)
    progress(1.0)

    chance = Goal(chooser, setting.sea).score
    return BestOrder(
        order=best + search.last,
        chance=chance(Means.of(result)).item(),
        ipc_swing=result.ipc_swing.mean(),
        side=side,
        goal=goal,
        exhaustive=exhaustive,
        tried=len(search.scores),
        default_order=search.default + search.last,
        default_chance=chance(Means.of(default)).item(),
        default_ipc_swing=default.ipc_swing.mean(),
        result=result,
    )


class _Search:
    """The orders of one side's kinds, each scored once."""

    def __init__(self, setting: Setting, forces: tuple[Pieces, Pieces], goal: Goal) -> None:
        self._setting, self._forces, self._goal = setting, forces, goal
        self.sides = Forces.repeated(forces[0], 1), Forces.repeated(forces[1], 1)
        present = {unit.name: unit for unit, _ in forces[goal.side] if unit.takes_hits}
        names = setting.ruleset.order[role(goal.side, setting.sea)]
        units = [present[name] for name in names if name in present]
        # A lone kind that the rules keep for last, as transports are, has no place to choose.
        last = [unit for unit in units if unit.lost_last]
        self.last = (last[0].name,) if len(last) == 1 else ()
        self._units = {unit.name: unit for unit in units if unit.name not in self.last}
        self.default = self._allowed(tuple(self._units))
        self.scores: dict[_Order, float] = {}

    def battle(self, order: _Order) -> Result:
        return self._with(order).battle(*self._forces)

    def best_of(self, orders: Sequence[_Order], progress: Progress) -> _Order:
        """The first of the best."""
        orders = list(dict.fromkeys(map(self._allowed, orders)))
        if new := [order for order in orders if order not in self.scores]:
            self.scores |= zip(new, self._score(new, progress).tolist(), strict=True)
        best = max(map(self.scores.__getitem__, orders))
        good_enough = best - TIE * max(1.0, abs(best))
        return next(order for order in orders if self.scores[order] >= good_enough)

    def climb(self, progress: Progress) -> _Order:
        """From each of a few sensible orders, make the best move of one kind until none helps."""
        starts = list(dict.fromkeys(self._sensible_orders()))
        for number, order in enumerate(starts):
            climbing = stretch(progress, number / len(starts), (number + 1) / len(starts))
            for step in itertools.count():
                nearby = [order, *_moves(order)][: MOST_ORDERS_CLIMBED - len(self.scores)]
                if not nearby:
                    break
                moved = self.best_of(
                    nearby, stretch(climbing, 1 - 0.6**step, 1 - 0.6 ** (step + 1))
                )
                if moved == order:
                    break
                order = moved
        return self.best_of(list(self.scores), progress)

    def _sensible_orders(self) -> Iterator[_Order]:
        """The ruleset's own, the weakest first, and the weakest first with land units last."""

        def strength(name: str) -> int:
            unit: UnitType = self._units[name]
            return unit.defence if self._goal.side else unit.attack

        yield self.default
        yield (weakest := self._allowed(tuple(sorted(self.default, key=strength))))
        yield self._allowed(tuple(sorted(weakest, key=lambda n: self._units[n].domain == "land")))

    def _allowed(self, order: _Order) -> _Order:
        return tuple(sorted(order, key=lambda name: self._units[name].lost_last))

    def _with(self, order: _Order) -> Setting:
        return self._setting.with_option(f"{SIDES[self._goal.side]}_order", order)

    def _score(self, orders: Sequence[_Order], progress: Progress) -> Chances:
        if layout_for_search(self._setting, *self.sides):
            layouts = (Layout(self._with(order), *self.sides) for order in orders)
            return swept_scores(layouts, len(orders), self._goal, progress)
        scores = []
        for order in orders:
            scores.append(self._goal.score(Means.of(self.battle(order))))
            progress(len(scores) / len(orders))
        return np.concatenate(scores)


def _moves(order: _Order) -> Iterator[_Order]:
    """The orders with one kind moved to another place."""
    for old, new in itertools.permutations(range(len(order)), 2):
        rest = order[:old] + order[old + 1 :]
        yield (*rest[:new], order[old], *rest[new:])
