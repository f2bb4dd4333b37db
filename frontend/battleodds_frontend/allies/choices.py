"""The best buy and the best order of loss. A search does not tell 100% from what rounds to it."""

import battleodds_allies as allies
from battleodds_allies.internal import in_words, unit_in_words

from ..report import Colour, Report, Section, Table, Text, chance
from ..wording import counted, percent
from . import echo
from .figures import swing

_MOST_RUNGS = 10


def buy_report(best: allies.Purchase, rules: allies.Ruleset, full: bool = False) -> Report:
    colour: Colour = "attacker" if best.buyer == "attacker" else "defender"
    rows = [
        (
            f"{buy.cost:,}",
            in_words(buy.units),
            chance(f"buy_{buy.cost}", buy.chance, "", colour, certain=False),
        )
        for buy in reversed(best.ladder)
    ]
    headings = ["IPC", "Buy", _aim(best.buyer, best.sea).capitalize()]
    ladder = Table("><>", headings, rows if full else rows[:_MOST_RUNGS], "bars")
    return Report(
        echo.versus(best.attacker, best.defender),
        [Text(lead=_buy(best)), Text(_buy_method(best), aside=True)],
        [Section("The best buy at each price", [ladder])] * (len(rows) > 1),
        best.notes,
        echo.given(rules, echo.where(best.sea), {"": best.options | _orders(best, rules)}),
        abridged=len(ladder.rows) < len(rows),
    )


def order_report(best: allies.BestOrder, rules: allies.Ruleset) -> Report:
    result, orders = best.result, [("best", best.order, best.chance, best.ipc_swing)]
    if best.order != best.default_order:
        orders.append(("default", best.default_order, best.default_chance, best.default_ipc_swing))
    rows = [
        (
            name.capitalize(),
            _kinds(order),
            chance(f"{name}_chance", won, certain=False),
            swing(f"{name}_ipc_swing", gain),
        )
        for name, order, won, gain in orders
    ]
    aim = _aim(best.side, result.sea).capitalize()
    table = Table("<<>>", ["Order", "Lost first to last", aim, "Attacker's IPC swing"], rows)
    return Report(
        echo.versus(result.attacker, result.defender),
        [Text(lead=_order(best)), Text(_order_method(best), aside=True)],
        [Section("Compared", [table])],
        echo.notes({"": result}, result.pruned),
        echo.given(rules, echo.where(result.sea), {"": result.options}),
    )


def _aim(side: str, sea: bool) -> str:
    """What that side's chance is the chance of."""
    return "holds" if side == "defender" else "wins" if sea else "captures"


def _percent(share: float) -> str:
    return percent(share, certain_possible=False)


def _buy(best: allies.Purchase) -> str:
    outcome = f"the {best.buyer} {_aim(best.buyer, best.sea)} {_percent(best.chance)} of the time"
    if not best.units:
        return f"Buy nothing: {outcome} as it is."
    first = best.ladder[0]  # it is a purchase only if some units are free
    gain = "" if first.units else f", up from {_percent(first.chance)}"
    return f"Buy {in_words(best.units)} for {best.cost:,} IPC: {outcome}{gain}."


def _buy_method(best: allies.Purchase) -> str:
    if best.tried == 1:
        return "No other purchase was needed, or could be paid for."
    method = f"Nothing else within the price does better; {best.tried:,} purchases were tried."
    if len(best.ladder) > 1 and (below := best.ladder[-2]).chance == best.chance:
        method += (
            f" The same chance can be had for {below.cost:,} IPC, with {in_words(below.units)}."
        )
    return method


def _orders(best: allies.Purchase, rules: allies.Ruleset) -> dict[str, list[str]]:
    """Both orders of loss. The buyer's has every kind, as it served every purchase."""
    fought = best.result.options if best.result else best.options
    orders = {name: fought.get(name, []) for name in ("attacker_order", "defender_order")}
    part = "attack" if best.buyer == "attacker" else "defence"
    default = rules.order[f"{'sea' if best.sea else 'land'}_{part}"]
    given = best.options.get(f"{best.buyer}_order", [])
    return orders | {f"{best.buyer}_order": [*given, *(k for k in default if k not in given)]}


def _kinds(order: tuple[str, ...]) -> str:
    return ", ".join(unit_in_words(kind, 2) for kind in order)


def _order(best: allies.BestOrder) -> str:
    if not best.order:
        return f"The {best.side} has no unit that takes hits, so it has no order of loss."
    if best.order == best.default_order:
        found = "is the best" if best.exhaustive else "is the best found"
        return f"The {best.side}'s default order of loss {found}: {_kinds(best.order)}."
    if best.goal == "swing":
        gain = f"that gains {abs(best.ipc_swing - best.default_ipc_swing):,.2f} IPC on the default"
    else:
        now, before = _percent(best.chance), _percent(best.default_chance)
        gain = f"it {_aim(best.side, best.result.sea)} {now} of the time, up from {before}"
    return f"The {best.side} should lose {_kinds(best.order)}, in that order: {gain}."


def _order_method(best: allies.BestOrder) -> str:
    if best.tried == 1:
        return "There is only one order of whole kinds."
    if best.exhaustive:
        return f"Every order of whole kinds was tried: {best.tried:,}."
    return (
        f"There are too many kinds to try every order. Moving one kind at a time tried "
        f"{counted(best.tried, 'order')}, and a better one may exist."
    )
