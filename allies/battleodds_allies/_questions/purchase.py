"""The best units to add to one side of a battle."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, Unpack

from battleodds import InputError
from battleodds.internal.checks import real_number, refusal, whole_number
from battleodds.internal.progress import Progress, checked_progress, never_falling, unwatched

from .._combat.choices import Breadth, Play
from .._combat.force_table import ForceTable
from .._limits import DEFAULT_PRUNE, TooLargeError
from .._parsing.forces import Force, Piece, Pieces, parse_force
from .._request.attack import NOT_WITH_BEST_LOSSES, check_goal
from .._request.landing import LANDING_OPTIONS
from .._request.offer import MOST_BOUGHT, Offer, Units, read_units
from .._request.options import Options
from .._request.setting import SIDES, Setting, side_named
from .._request.sides import check_place, parse_side, settle_place
from .._results.echo import named
from .._results.searches import Purchase
from .._rulesets.loading import RulesetSource
from .._rulesets.model import UnitType, role
from .._solving.best_play import MOST_QUICK_WORK, full_plays, narrowed
from .._solving.outclassed import outclassed_defenders
from .._solving.purchase_search import PurchaseSearch
from ..engine import Side

MOST_BUDGET = 1_000_000


def purchase(
    attacker: Force,
    defender: Force,
    *,
    buyer: Literal["attacker", "defender"] = "defender",
    chance: float | None = None,
    budget: int | None = None,
    units: Units | None = None,
    most_units: int | None = None,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Purchase:
    """The cheapest units that give `buyer` a `chance`, or the best that a `budget` in IPC buys.

    >>> buy = purchase("6 inf, 2 art, 2 tanks", "5 inf", chance=0.8, units=["inf", "fighter"])
    >>> buy.units, buy.cost, round(buy.chance, 3)
    ({'infantry': 7}, 21, 0.811)

    The attacker's chance is that of reaching its `goal`, and the defender's is that it does not.
    For a defender at sea the goal is "sink", unless it is given. A side with no order of loss
    chooses its losses best for that goal. The answer is the true optimum. A `chance` that no
    purchase reaches is an `InputError`, which says how near the best comes. What is left of a
    `budget` goes to dearer units that do as well, such as artillery for infantry, but not to more
    units that do not help. The buyer may start with no units.

    units: the kinds to choose from, or the most of each. By default, all that can fight there.
    most_units: the most units to buy in all.
    The other keywords are as for `battle`.
    """
    side = side_named("buyer", buyer)
    setting, progress = (
        Setting.of(ruleset, prune, options),
        never_falling(checked_progress(progress)),
    )
    if (chance is None) == (budget is None):
        raise InputError(
            "give either chance, for the cheapest buy that reaches it, or budget, for the best "
            f"buy within it{'' if chance is None else ', and not both'}",
            "chance" if chance is None else "budget",
        )
    read_attacker = parse_force if side is Side.ATTACKER else parse_side
    forces = [
        read_attacker(attacker, setting.rules_of(Side.ATTACKER), "attacker"),
        parse_force(defender, setting.rules_of(Side.DEFENDER), "defender"),
    ]
    setting, offer = _settle_offer(setting, side, forces, sea, units, most_units)
    asked: dict[str, Any] = {"prune": setting.prune}
    if units is not None:
        asked["units"] = offer.by_name()
    elif side is Side.DEFENDER and budget is None:
        offer = offer.without(outclassed_defenders(setting, forces[Side.ATTACKER]))
    if most_units is not None:
        asked["most_units"] = offer.most_units

    if budget is None:
        asked["chance"] = _checked_chance(chance)
    else:
        asked["budget"] = whole_number("budget", budget, 0, MOST_BUDGET)

    if side is Side.ATTACKER and budget is None and not setting.sea:
        _check_can_capture([*(unit for unit, _ in forces[side]), *offer.kinds])

    given, (setting, goal, notes) = setting.options, _assumed_play(setting, side)
    for play, is_last in _plays(setting, side, forces, offer):
        search = PurchaseSearch(setting, side, forces, offer, goal, play)
        with suppress(*[] if is_last else [TooLargeError]):
            ladder, tried = (
                search.reach(asked["chance"], progress)
                if budget is None
                else search.spend(asked["budget"], progress)
            )
            break
    result = search.battle(ladder[-1])
    notes += result.notes if result else ()
    progress(1.0)
    return Purchase(
        **vars(ladder[-1]),
        buyer=buyer,
        goal=goal,
        best_losses=setting.options.get("best_losses"),
        exact_play=play is None or play.is_exact,
        ruleset=setting.ruleset.name,
        ruleset_file=setting.ruleset.file,
        sea=setting.sea,
        attacker=named(forces[Side.ATTACKER]),
        defender=named(forces[Side.DEFENDER]),
        options=given | asked,
        tried=tried,
        ladder=tuple(ladder),
        result=result,
        notes=notes,
    )


def _check_can_capture(units: list[UnitType]) -> None:
    if not any(unit.domain == "land" for unit in units):
        raise InputError("aircraft cannot capture, so offer a land unit in units too", "units")


def _assumed_play(setting: Setting, buyer: Side) -> tuple[Setting, str, tuple[str, ...]]:
    """With best losses for the sides that were given no order; the goal; and any note on that."""
    given = setting.options
    goal = given.get("goal", "sink" if setting.sea and buyer is Side.DEFENDER else "win")
    if goal == "swing":
        raise refusal("goal", goal, '"win" or "sink", as a purchase is judged by its chance')
    check_goal(goal, sea=setting.sea)
    ordered = (
        "attacker_order" in given or given.get("keep_land_unit", False),
        "defender_order" in given,
    )
    free = [name for name, has_order in zip(SIDES, ordered, strict=True) if not has_order]
    clashes = [name for name in NOT_WITH_BEST_LOSSES if name in given]
    clashes += ["best_retreat"] if given.get("best_retreat") else []
    if "best_losses" not in given:
        if clashes or not free:
            note = "With this way to retreat, both sides are taken to follow an order of loss."
            return setting.without("goal"), goal, (note,) if free else ()
        setting = setting.with_option("best_losses", "both" if len(free) > 1 else free[0])
    return setting.with_option("goal", goal), goal, ()


def _plays(
    setting: Setting, side: Side, forces: list[Pieces], offer: Offer
) -> Iterator[tuple[Play | None, bool]]:
    """Ever narrower choices of losses, for all purchases alike; and whether each is the last."""
    if "best_losses" not in setting.options:
        yield None, True
        return
    attack = setting.without(*LANDING_OPTIONS).attack(forces[Side.ATTACKER])
    sides = [ForceTable.of(force) for force in forces]
    sides[side] = sides[side].joined_by({Piece(unit): 1 for unit in offer.kinds})
    if setting.has_landing:
        attack = setting.attack(sides[Side.ATTACKER].force(0))
    plays = list(full_plays(attack, sides[0], sides[1], most_subsets=math.inf))
    yield from ((play, False) for play in (plays[-1:] if plays[-1].is_exact else plays))
    play = narrowed(attack, sides[0], sides[1], setting.prune, unwatched, MOST_QUICK_WORK)
    yield play, False
    yield play._replace(breadth=Breadth.ORDER), True


def _checked_chance(chance: object) -> float:
    if not (checked := real_number("chance", chance, 0, 1)):
        raise refusal("chance", chance, "above 0 and at most 1")
    return checked


def _settle_offer(
    setting: Setting, side: Side, forces: list[Pieces], sea: object, units: object, most: object
) -> tuple[Setting, Offer]:
    """Settle where the battle is, and what may be bought for it."""
    rules = setting.rules_of(side)
    kinds = {} if units is None else read_units(units, rules)
    offered = {Piece(unit): 1 for unit in kinds}
    if sea is None and all(unit.domain == "air" for force in forces for unit, _ in force):
        sea = any(unit.domain == "sea" for unit in kinds)
    at_sea = settle_place(sea, forces[:1], forces[Side.DEFENDER])
    check_place(offered, side, at_sea, "so it cannot be bought for it", "units")
    able = rules.order[role(side, at_sea)]
    for_sale = [unit for unit in rules.units.values() if unit.for_sale and unit.name in able]
    kinds = kinds or dict.fromkeys(for_sale, MOST_BOUGHT)
    most = MOST_BOUGHT if most is None else whole_number("most_units", most, 0, MOST_BOUGHT)
    decks = None
    if at_sea and side is Side.DEFENDER:  # aircraft that have no deck as it is have scrambled
        decks = max(0, -int(ForceTable.of(forces[side]).decks_wanted()[0]))
    return setting.at(at_sea), Offer(list(kinds), list(kinds.values()), most, decks)
