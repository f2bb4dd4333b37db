"""The best units to add to one side of a battle."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, Unpack

from battleodds import InputError
from battleodds.internal.checks import real_number, refusal, whole_number
from battleodds.internal.progress import Progress, unwatched

from .._combat.force_table import ForceTable
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force, Piece, Pieces
from .._request import assumed_play
from .._request.attack import check_goal
from .._request.offer import MOST_BOUGHT, Offer, Units, read_units
from .._request.options import Options, given_options
from .._request.plan import Sequels, Wave, ask_sequels, listed_waves, with_options
from .._request.question import Question, ask
from .._request.setting import Setting, side_named
from .._request.sides import check_place
from .._results.echo import as_given, named, on_the_game
from .._results.play import NOT_EXACT
from .._results.result import Result
from .._results.searches import Buy, Purchase
from .._results.series import TradeResult, WavesResult
from .._rulesets.loading import RulesetSource, load_ruleset
from .._rulesets.model import UnitType, on_sale, role
from .._solving.plan import Plan
from .._solving.purchase_search import PurchaseSearch
from .._solving.valuation import Search, Valuation
from ..engine import Side
from .trade import trade_result
from .waves import waves_result

MOST_BUDGET = 1_000_000


def purchase(
    attacker: Force | Iterable[Force | Wave],
    defender: Force,
    *,
    buyer: Literal["attacker", "defender"] = "defender",
    chance: float | None = None,
    budget: int | None = None,
    units: Units | None = None,
    most_units: int | None = None,
    counter: Force | None = None,
    reinforcements: Force | None = None,
    counter_options: Options | None = None,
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

    With the goal "swing" it is the buyer's best mean swing, within `budget` or within `units`.
    `attacker` may be a list, as for `waves`; an attacker then buys for the first. With a `counter`,
    as for `trade`, the attacker's chance is that of taking the place and holding it.

    units: the kinds to choose from, or the most of each. By default, all that can fight there.
    most_units: the most units to buy in all.
    The other keywords are as for `battle`.
    """
    side, rules = side_named("buyer", buyer), load_ruleset(ruleset)
    is_list = isinstance(attacker, list | tuple)
    waves = listed_waves(attacker if is_list else [attacker], "attacker")
    planned = [(force, given_options(own)) for force, own in with_options(waves, options)]
    given = planned[0][1]

    def asked_at(place: bool | None) -> Question:
        return ask(planned, defender, rules, place, prune, progress, may_grow=side is Side.ATTACKER)

    kinds = (
        {} if units is None else read_units(units, Setting.of(rules, prune, given).rules_of(side))
    )
    sea = _is_at_sea(asked_at(sea), kinds) if sea is None else sea
    goal = given.get("goal", "sink" if sea and side is Side.DEFENDER else "win")
    notes = [note for _, own in planned for note in assumed_play.notes(own, goal)]
    planned = [(force, assumed_play.assumed(own, goal)) for force, own in planned]
    question, played = asked_at(sea), given_options(planned[0][1])
    check_goal(goal, sea=sea)
    own = (
        assumed_play.assumed_of_reply(counter_options, planned[0][1])
        if counter is not None
        else counter_options
    )
    defence, sequels = ask_sequels(question, waves, played, (counter, reinforcements, own))
    forces = [question.attacks[0].force, defence]
    search = Search(Setting.of(rules, prune, played).at(sea), sequels, goal)
    offer = _offer(search.setting, side, forces[side], kinds, most_units)
    asked = _limits(chance, budget, goal, is_bounded=units is not None or most_units is not None)
    if side is Side.ATTACKER and "chance" in asked and not (sea or sequels.waves):
        _check_can_capture([*(unit for unit, _ in forces[side]), *offer.kinds])

    def best(valuation: Valuation) -> tuple[list[Buy], int, tuple[Pieces, Pieces], Valuation]:
        purchases = PurchaseSearch(valuation, side, forces, offer)
        ladder, tried = (
            purchases.reach(asked["chance"], question.progress)
            if "chance" in asked
            else purchases.spend(asked.get("budget"), question.progress)
        )
        return ladder, tried, purchases.forces_after(ladder[-1]), valuation

    varied = list(forces)
    varied[side] = (
        ForceTable.of(forces[side]).joined_by({Piece(u): 1 for u in offer.kinds}).force(0)
    )
    ladder, tried, after, valuation = search.played(best, *varied)
    is_fought = after[side] or sequels.waves or sequels.reply
    result = _result(valuation.plan(*after), sequels, is_list) if is_fought and after[0] else None
    notes += on_the_game(question.attacks[0])
    notes += result.notes if isinstance(result, Result) else [NOT_EXACT] * (not valuation.is_exact)
    offered: dict[str, Any] = {} if units is None else {"units": offer.by_name()}
    offered |= {} if most_units is None else {"most_units": offer.most_units}
    question.progress(1.0)
    return Purchase(
        **vars(ladder[-1]),
        buyer=buyer,
        goal=goal,
        best_losses=played.get("best_losses"),
        exact_play=valuation.is_exact,
        ruleset=rules.name,
        ruleset_file=rules.file,
        sea=sea,
        attacker=named(forces[Side.ATTACKER]),
        defender=named(defence),
        later_waves=tuple(named(attack.force) for _, attack in sequels.waves),
        counter=named(sequels.reply.attack.force) if sequels.reply else {},
        options=as_given(rules, given) | {"prune": question.prune} | offered | asked,
        tried=tried,
        ladder=tuple(ladder),
        result=result,
        notes=tuple(dict.fromkeys(notes)),
    )


def _result(
    plan: Plan, sequels: Sequels, is_list: bool
) -> Result | WavesResult | TradeResult | None:
    totals = plan.fight(unwatched, distributions=False)
    if is_list:
        return waves_result(plan, sequels, totals)
    return trade_result(plan, sequels, totals) if sequels.reply else plan.stages[0].result


def _is_at_sea(question: Question, kinds: Iterable[UnitType]) -> bool:
    """Ships on offer put aircraft alone at sea."""
    forces = [question.defender, *(attack.force for attack in question.attacks)]
    if all(unit.domain == "air" for force in forces for unit, _ in force):
        return any(unit.domain == "sea" for unit in kinds)
    return question.attacks[0].sea


def _limits(chance: object, budget: object, goal: str, *, is_bounded: bool) -> dict[str, Any]:
    if goal == "swing" and (chance is not None or (budget is None and not is_bounded)):
        raise InputError(
            'with the goal "swing", give budget or units for the best swing within them'
            + ", and no chance" * (chance is not None),
            "budget" if chance is None else "goal",
        )
    if goal != "swing" and (chance is None) == (budget is None):
        raise InputError(
            "give either chance, for the cheapest buy that reaches it, or budget, for the best "
            f"buy within it{'' if chance is None else ', and not both'}",
            "chance" if chance is None else "budget",
        )
    if chance is None:
        return {} if budget is None else {"budget": whole_number("budget", budget, 0, MOST_BUDGET)}
    if not (checked := real_number("chance", chance, 0, 1)):
        raise refusal("chance", chance, "above 0 and at most 1")
    return {"chance": checked}


def _check_can_capture(units: list[UnitType]) -> None:
    if not any(unit.domain == "land" for unit in units):
        raise InputError("aircraft cannot capture, so offer a land unit in units too", "units")


def _offer(
    setting: Setting, side: Side, force: Pieces, kinds: dict[UnitType, int], most: object
) -> Offer:
    rules, sea = setting.rules_of(side), setting.sea
    check_place(
        {Piece(unit): 1 for unit in kinds}, side, sea, "so it cannot be bought for it", "units"
    )
    able = rules.order[role(side, sea)]
    for_sale = on_sale(rules, (unit for unit, _ in force))
    kinds = kinds or {unit: MOST_BOUGHT for unit in for_sale if unit.name in able}
    most = MOST_BOUGHT if most is None else whole_number("most_units", most, 0, MOST_BOUGHT)
    decks = None
    if sea and side is Side.DEFENDER:  # aircraft that have no deck as it is have scrambled
        decks = max(0, -int(ForceTable.of(force).decks_wanted()[0]))
    return Offer(list(kinds), list(kinds.values()), most, decks)
