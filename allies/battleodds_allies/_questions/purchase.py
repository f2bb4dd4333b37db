"""The best units to add to one side of a battle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, Unpack

from battleodds import InputError
from battleodds.internal.checks import real_number, refusal, whole_number
from battleodds.internal.progress import Progress, checked_progress

from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force, Piece, Pieces, parse_force
from .._request.offer import MOST_BOUGHT, Offer, Units, read_units
from .._request.options import Options
from .._request.setting import SIDES, Setting, one_of
from .._request.sides import check_place, parse_side, settle_place
from .._results.echo import named
from .._results.searches import Purchase
from .._rulesets.loading import RulesetSource
from .._rulesets.model import Ruleset, role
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

    The attacker's chance is that of capturing, or at sea of winning; the defender's is that this
    does not happen. The answer is the true optimum. A `chance` that no purchase reaches is an
    `InputError`, which says how near the best comes. What is left of a `budget` goes to dearer
    units that do as well, such as artillery for infantry, but not to more units that do not help.
    The buyer may start with no units.

    units: the kinds to choose from, or the most of each. By default, all that can fight there.
    most_units: the most units to buy in all.
    The other keywords are as for `battle`.
    """
    side = Side(SIDES.index(one_of("buyer", buyer, SIDES)))
    setting, progress = Setting.of(ruleset, prune, options), checked_progress(progress)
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

    search = PurchaseSearch(setting, side, forces, offer)
    if budget is None:
        asked["chance"] = _checked_chance(chance)
        ladder, tried = search.reach(asked["chance"], progress)
    else:
        asked["budget"] = whole_number("budget", budget, 0, MOST_BUDGET)
        ladder, tried = search.spend(asked["budget"], progress)
    result = search.battle(ladder[-1])
    notes = result.notes if result else ()
    if result and result.sea and side is Side.DEFENDER:
        notes += tuple(_on_deck_room(setting.rules_of(side), result.defender, ladder[-1].units))
    progress(1.0)
    return Purchase(
        **vars(ladder[-1]),
        buyer=buyer,
        ruleset=setting.ruleset.name,
        ruleset_file=setting.ruleset.file,
        sea=setting.sea,
        attacker=named(forces[Side.ATTACKER]),
        defender=named(forces[Side.DEFENDER]),
        options=setting.options | asked,
        tried=tried,
        ladder=tuple(ladder),
        result=result,
        notes=notes,
    )


def _on_deck_room(rules: Ruleset, fleet: dict[str, int], bought: dict[str, int]) -> Iterator[str]:
    """Aircraft with no carrier fight as if they had scrambled, which a buyer may not expect."""
    pieces = parse_force(fleet, rules, "defender")
    room = sum(unit.carries * count for (unit, damage), count in pieces.items() if not damage)
    aircraft = sum(count for (unit, _), count in pieces.items() if unit.domain == "air")
    if aircraft > room and any(rules.units[name].domain == "air" for name in bought):
        yield (
            f"The carriers hold {room} of the {aircraft} aircraft. Unless the others can scramble "
            "from land, allow fewer aircraft to be bought."
        )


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
    kinds = kinds or {unit: MOST_BOUGHT for unit in rules.units.values() if unit.name in able}
    most = MOST_BOUGHT if most is None else whole_number("most_units", most, 0, MOST_BOUGHT)
    return setting.at(at_sea), Offer(list(kinds), list(kinds.values()), most)
