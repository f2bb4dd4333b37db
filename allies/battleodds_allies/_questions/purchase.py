"""The best units to add to one side of a battle, or of a plan."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any, Literal, Unpack

from battleodds import InputError
from battleodds.internal.progress import Progress, checked_progress, never_falling, unwatched

from .._combat.force_table import ForceTable
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force, Piece, Pieces
from .._request.attack import Attack
from .._request.offer import Units, read_units
from .._request.options import Options, given_options
from .._request.plan import Change, Wave, listed_waves, with_options
from .._request.purchase import ask_contest, ask_limits, ask_offer, can_capture
from .._request.setting import Setting, side_named
from .._results.echo import as_given, named
from .._results.play import not_exact
from .._results.result import Result
from .._results.searches import Buy, Purchase
from .._results.series import TradeResult, WavesResult
from .._rulesets.loading import RulesetSource, load_ruleset
from .._rulesets.model import Ruleset
from .._solving.purchase_search import PurchaseSearch
from .._solving.valuation import Search, Valuation
from ..engine import Side
from .trade import trade_result
from .waves import waves_result

_CANNOT_CAPTURE = "Aircraft cannot capture, so offer a land unit in units too."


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
    progress, is_list = (
        never_falling(checked_progress(progress)),
        isinstance(attacker, list | tuple),
    )
    waves = listed_waves(attacker if is_list else [attacker], "attacker")
    own_rules = Setting.of(rules, prune, with_options(waves, options)[0][1]).rules_of(side)
    kinds = {} if units is None else read_units(units, own_rules)
    reply = counter, reinforcements, counter_options
    contest = ask_contest(rules, waves, defender, reply, side, kinds, sea, options)
    forces, sequels = contest.forces, contest.sequels
    search = Search(Setting.of(rules, prune, contest.played).at(contest.sea), sequels, contest.goal)
    offer = ask_offer(search.setting, side, forces[side], kinds, most_units)
    offered: dict[str, Any] = {} if units is None else {"units": offer.by_name()}
    offered |= {} if most_units is None else {"most_units": offer.most_units}
    limits = ask_limits(chance, budget, contest.goal, is_bounded=offer.is_bounded)
    hopeless = [_CANNOT_CAPTURE] * (side is Side.ATTACKER and not can_capture(contest, offer))
    if hopeless and "chance" in limits:
        raise InputError(_CANNOT_CAPTURE[0].lower() + _CANNOT_CAPTURE[1:-1], "units")

    def best(valuation: Valuation) -> tuple[PurchaseSearch, tuple[list[Buy], int]]:
        purchases = PurchaseSearch(valuation, side, forces, offer)
        if "chance" in limits:
            return purchases, purchases.reach(limits["chance"], progress)
        return purchases, purchases.spend(limits.get("budget"), progress)

    varied, one_of_each = list(forces), {Piece(unit): 1 for unit in offer.kinds}
    varied[side] = ForceTable.of(forces[side]).joined_by(one_of_each).force(0)
    purchases, (ladder, tried) = search.played(best, *varied)
    after, is_exact = purchases.forces_after(ladder[-1]), purchases.valuation.is_exact
    is_fought = after[Side.ATTACKER] and (after[side] or sequels.attacks)
    result = _result(purchases.valuation, after, is_list) if is_fought else None
    narrowed = [not_exact(is_quick=False)] * (not is_exact)
    notes = result.notes if isinstance(result, Result) else narrowed
    progress(1.0)
    return Purchase(
        **vars(ladder[-1]),
        buyer=buyer,
        goal=contest.goal,
        best_losses=contest.played.get("best_losses"),
        exact_play=is_exact,
        ruleset=rules.name,
        ruleset_file=rules.file,
        sea=contest.sea,
        attacker=named(forces[Side.ATTACKER]),
        defender=named(forces[Side.DEFENDER]),
        later_waves=tuple(map(partial(_as_given, rules), waves[1:], sequels.waves)),
        counter=named(sequels.reply.attack.force) if sequels.reply else {},
        reinforcements=named(sequels.reply.reinforcements) if sequels.reply else {},
        counter_options=as_given(rules, given_options(counter_options or {})),
        options=as_given(rules, contest.given) | {"prune": search.setting.prune} | offered | limits,
        tried=tried,
        ladder=tuple(ladder),
        result=result,
        notes=tuple(dict.fromkeys([*hopeless, *contest.notes, *notes])),
    )


def _as_given(rules: Ruleset, wave: Wave, asked: tuple[Change, Attack]) -> dict[str, Any]:
    change, attack = asked
    forces = {"force": attack.force, **change._asdict()}
    return {name: named(force) for name, force in forces.items()} | as_given(
        rules, given_options(wave.options)
    )


def _result(
    valuation: Valuation, forces: tuple[Pieces, Pieces], is_list: bool
) -> Result | WavesResult | TradeResult | None:
    plan, sequels = valuation.plan(*forces), valuation.search.sequels
    totals = plan.fight(unwatched, distributions=False)
    if is_list:
        return waves_result(plan, sequels, totals)
    return trade_result(plan, sequels, totals) if sequels.reply else plan.stages[0].result
