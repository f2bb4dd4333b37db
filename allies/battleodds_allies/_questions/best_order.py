"""The best order in which to lose units."""

from __future__ import annotations

from typing import Literal, Unpack

from battleodds import InputError
from battleodds.internal.progress import Progress, checked_progress

from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force, parse_force
from .._request.options import Options
from .._request.setting import SIDES, Setting, one_of
from .._request.sides import parse_side, settle_place
from .._results.result import Result
from .._results.searches import BestOrder
from .._rulesets.loading import RulesetSource
from .._solving.order_search import OrderSearch
from ..engine import Side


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
    defending = parse_force(defender, setting.rules_of(Side.DEFENDER), "defender")
    setting = setting.at(settle_place(sea, [attacking], defending))

    def chance(result: Result) -> float:
        success = result.attacker_wins if result.sea else result.attacker_captures
        return 1 - success if chooser else success

    def swing(result: Result) -> float:
        return result.ipc_swing.mean() * (-1 if chooser else 1)

    search = OrderSearch(setting, (attacking, defending), chooser, swing if is_swing else chance)
    best = search.run(progress)
    default = search.battle(search.default)
    result = default if best == search.default else search.battle(best)
    progress(1.0)

    return BestOrder(
        order=best + search.last,
        chance=chance(result),
        ipc_swing=result.ipc_swing.mean(),
        side=side,
        goal=goal,
        exhaustive=search.is_exhaustive,
        tried=len(search.scores),
        default_order=search.default + search.last,
        default_chance=chance(default),
        default_ipc_swing=default.ipc_swing.mean(),
        result=result,
    )
