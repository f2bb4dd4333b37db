"""The best order in which to lose units."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal, Unpack

from battleodds import InputError
from battleodds.internal.progress import Progress, checked_progress, unwatched

from .._combat.force_table import ForceTable
from .._combat.goals import figure
from .._combat.matchup import Matchup
from .._limits import DEFAULT_PRUNE, check_search
from .._parsing.forces import Force, parse_force
from .._parsing.orders import typed
from .._request.attack import Attack, check_goal
from .._request.options import Options
from .._request.question import naming
from .._request.setting import Setting, side_named
from .._request.sides import parse_side, settle_place
from .._results.searches import BestOrder
from .._rulesets.loading import RulesetSource
from .._solving.best_play import lay_out
from .._solving.order_search import Line, OrderSearch
from .._solving.solution import Solution
from ..engine import Side


def best_order(  # type: ignore[misc]
    attacker: Force,
    defender: Force,
    *,
    side: Literal["attacker", "defender"] = "attacker",
    goal: Literal["win", "sink", "swing"] = "win",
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

    `goal` is as for `battle`; the defender's chance is that the attacker misses it. Every order of
    whole kinds is tried if there are up to six kinds. Then kinds, and units of a kind, are moved
    while that helps. An order given for `side` is the one to beat, and wins a tie, as the ruleset's
    does otherwise. The other keywords are as for `battle`.
    """
    chooser = side_named("side", side)
    setting, progress = (
        Setting.of(ruleset, prune, {**options, "goal": goal}),
        checked_progress(progress),
    )
    attacking = parse_side(attacker, setting.rules_of(Side.ATTACKER), "attacker")
    defending = parse_force(defender, setting.rules_of(Side.DEFENDER), "defender")
    setting = setting.at(settle_place(sea, [attacking], defending))
    check_goal(goal, sea=setting.sea)
    if "best_losses" not in setting.options:
        setting = setting.without("goal")
    attack, defenders = setting.attack(attacking), ForceTable.of(defending)
    if chooser in attack.choosers:
        raise InputError(
            f"a side with best_losses follows no order, so they cannot be the {side}'s",
            "best_losses",
        )

    def matchup(attack: Attack, prune: float) -> Matchup:
        return lay_out(attack, defenders, prune)

    search = OrderSearch(
        attack, chooser, (attacking, defending)[chooser], goal, setting.prune, matchup
    )
    with naming("this search is too large", side):
        each = matchup(replace(attack, best_losses=None), setting.prune).layout.states
        check_search(search.whole_orders, search.whole_orders * each)
    orders = search.run(progress), search.usual
    results = {
        line: Solution(matchup(search.attack_with(line), setting.prune), unwatched).result(
            defending
        )
        for line in dict.fromkeys(orders)
    }
    progress(1.0)

    def chance(line: Line) -> float:
        success: float = getattr(
            results[line], figure("win" if goal == "swing" else goal, sea=setting.sea)
        )
        return 1 - success if chooser else success

    best, usual = orders
    return BestOrder(
        order=tuple(map(typed, search.entries(best))),
        chance=chance(best),
        ipc_swing=results[best].ipc_swing.mean(),
        side=side,
        goal=goal,
        exhaustive=search.is_exhaustive,
        tried=len(search.scores),
        default_order=tuple(map(typed, search.entries(usual))),
        default_chance=chance(usual),
        default_ipc_swing=results[usual].ipc_swing.mean(),
        result=results[best],
    )
