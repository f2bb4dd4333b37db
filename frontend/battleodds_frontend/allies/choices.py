"""The best buy and the best order of loss. A search does not tell 100% from what rounds to it."""

import battleodds_allies as allies
from battleodds_allies.internal import in_words, order_in_words, parse_order

from ..report import Colour, Figure, Report, Section, Table, Text, chance
from ..wording import counted, percent
from . import echo
from .figures import aim, swing

_MOST_RUNGS = 10


def buy_report(best: allies.Purchase, rules: allies.Ruleset, full: bool = False) -> Report:
    colour: Colour = "attacker" if best.buyer == "attacker" else "defender"
    rows: list[list[str | Figure]] = [
        [
            f"{buy.cost:,}",
            in_words(buy.units),
            *([] if buy.ipc_swing is None else [swing(f"swing_{buy.cost}", buy.ipc_swing)]),
            chance(f"buy_{buy.cost}", buy.chance, "", colour, certain=False),
        ]
        for buy in reversed(best.ladder)
    ]
    headings = [
        "IPC",
        "Buy",
        *["Attacker's IPC swing"] * (best.goal == "swing"),
        _aim(best).capitalize(),
    ]
    ladder = Table("><>>"[: len(headings)], headings, rows if full else rows[:_MOST_RUNGS], "bars")
    attackers, later = [in_words(best.attacker)], {"Counterattack": best.counter_options}
    for number, wave in enumerate(best.later_waves, 2):
        later[f"Wave {number}"] = own = dict(wave)
        attackers.append(echo.wave(*map(own.pop, ("force", "joining", "leaving"))))
    reply = echo.reply(best.counter, best.reinforcements)
    return Report(
        f"{'; then '.join(attackers)} v {in_words(best.defender)}{reply}",
        [Text(lead=_buy(best)), Text(f"{_buy_method(best)} {_assumed(best)}", aside=True)],
        [Section("The best buy at each price", [ladder])] * (len(rows) > 1),
        best.notes,
        echo.given(rules, echo.where(best.sea), {"": best.options | _played(best, rules), **later}),
        abridged=len(ladder.rows) < len(rows),
    )


def order_report(best: allies.BestOrder, rules: allies.Ruleset, usual: str = "default") -> Report:
    """`usual` is a word for the order that the side would have followed."""

    def words(order: tuple[str, ...]) -> str:
        return order_in_words(parse_order(order, rules, "order"))

    result, orders = best.result, [("best", best.order, best.chance, best.ipc_swing)]
    if best.order != best.default_order:
        orders.append(("default", best.default_order, best.default_chance, best.default_ipc_swing))
    rows = [
        (
            (usual if name == "default" else name).capitalize(),
            words(order),
            chance(f"{name}_chance", won, certain=False),
            swing(f"{name}_ipc_swing", gain),
        )
        for name, order, won, gain in orders
    ]
    heading = aim(best.side, best.goal, result.sea).capitalize()
    table = Table("<<>>", ["Order", "Lost first to last", heading, "Attacker's IPC swing"], rows)
    return Report(
        echo.versus(result.attacker, result.defender),
        [Text(lead=_order(best, words(best.order), usual)), Text(_order_method(best), aside=True)],
        [Section("Compared", [table])],
        echo.notes({"": result}, result.pruned),
        echo.given(rules, echo.where(result.sea), {"": result.options}),
    )


def _percent(share: float) -> str:
    return percent(share, certain_possible=False)


def _aim(best: allies.Purchase) -> str:
    """What the buyer's chance is the chance of."""
    if best.counter:
        return "takes and holds" if best.buyer == "attacker" else "holds or retakes"
    is_afloat = best.goal == "swing" and best.sea and best.buyer == "defender"
    return aim(best.buyer, "sink" if is_afloat else best.goal, best.sea)


def _buy(best: allies.Purchase) -> str:
    first = best.ladder[0]  # it is a purchase only if some units are free
    if best.ipc_swing is None or first.ipc_swing is None:
        outcome = f"the {best.buyer} {_aim(best)} {_percent(best.chance)} of the time"
        before = _percent(first.chance)
    else:
        sign = 1 if best.buyer == "attacker" else -1
        outcome = f"the {best.buyer}'s own mean swing is {sign * best.ipc_swing:+z,.2f} IPC"
        before = f"{sign * first.ipc_swing:+z,.2f}"
    if not best.units:
        return f"Buy nothing: {outcome} as it is."
    gain = "" if first.units else f", up from {before}"
    return f"Buy {in_words(best.units)} for {best.cost:,} IPC: {outcome}{gain}."


def _buy_method(best: allies.Purchase) -> str:
    if best.tried == 1:
        return "No other purchase was needed, or could be paid for."
    method = f"Nothing else within the price does better; {best.tried:,} purchases were tried."
    below = best.ladder[-2:][0]
    if below.cost < best.cost and (below.chance, below.ipc_swing) == (best.chance, best.ipc_swing):
        method += (
            f" The same chance can be had for {below.cost:,} IPC, with {in_words(below.units)}."
        )
    return method


def _assumed(best: allies.Purchase) -> str:
    if best.best_losses == "both":
        return "Both sides choose their best losses."
    if best.best_losses:
        return f"The {best.best_losses} chooses its best losses, and the other follows its order."
    return "Both sides follow their orders of loss."


def _played(best: allies.Purchase, rules: allies.Ruleset) -> dict[str, object]:
    """How losses were taken. The buyer's order has every kind, as it served every purchase."""
    first = best.result
    if not isinstance(first, allies.Result | None):
        first = first.attack if isinstance(first, allies.TradeResult) else first.waves[0]
    fought = first.options if first else best.options
    orders = {name: fought.get(name, []) for name in ("attacker_order", "defender_order")}
    if rules.weakest_first:  # or else each purchase had its own
        return {**orders, "best_losses": best.best_losses}
    part = "attack" if best.buyer == "attacker" else "defence"
    default = rules.order[f"{'sea' if best.sea else 'land'}_{part}"]
    given = best.options.get(f"{best.buyer}_order", [])
    orders[f"{best.buyer}_order"] = [*given, *(kind for kind in default if kind not in given)]
    return {**orders, "best_losses": best.best_losses}


def _order(best: allies.BestOrder, order: str, usual: str) -> str:
    if not best.order:
        return f"The {best.side} has no unit that takes hits, so it has no order of loss."
    if best.order == best.default_order:
        return f"The {best.side}'s {usual} order of loss is the best found: {order}."
    if best.goal == "swing":
        gain = f"that gains {abs(best.ipc_swing - best.default_ipc_swing):,.2f} IPC"
    else:
        now, before = _percent(best.chance), _percent(best.default_chance)
        gain = (
            f"it {aim(best.side, best.goal, best.result.sea)} {now} of the time, up from {before}"
        )
    return f"The {best.side} should lose {order}, in that order: {gain}."


def _order_method(best: allies.BestOrder) -> str:
    if best.tried == 1:
        return "There is only one order."
    tried = (
        "every order of whole kinds, and splits"
        if best.exhaustive
        else "moving and splitting kinds"
    )
    return (
        f"{counted(best.tried, 'order')} were tried: {tried}. "
        "Choosing each loss as the battle goes (best losses) can do better than any order."
    )
