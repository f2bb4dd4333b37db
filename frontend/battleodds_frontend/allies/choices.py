"""The best buy and the best order of loss, in words."""

from collections.abc import Sequence

import battleodds_allies as allies

from ..wording import counted, percent
from .wording import force, swing


def aim(side: str, sea: bool) -> str:
    """What that side's chance is the chance of."""
    if side == "attacker":
        return "Wins" if sea else "Captures"
    return "Holds"


def chance(share: float) -> str:
    """A search does not tell a certainty from a chance that rounds to one."""
    return percent(share, certain_possible=False)


def buy_headline(best: allies.Purchase) -> str:
    outcome = (
        f"the {best.buyer} {aim(best.buyer, best.sea).lower()} {chance(best.chance)} of the time"
    )
    if not best.units:
        return f"Buy nothing: {outcome} as it is."
    first = best.ladder[0]  # it is a purchase only if some units are free
    gain = "" if first.units else f", up from {chance(first.chance)}"
    return f"Buy {force(best.units)} for {best.cost:,} IPC: {outcome}{gain}."


def buy_method(best: allies.Purchase) -> str:
    if best.tried == 1:
        return "No other purchase was needed, or could be paid for."
    method = f"Nothing else within the price does better; {best.tried:,} purchases were tried."
    if len(best.ladder) > 1 and (below := best.ladder[-2]).chance == best.chance:
        method += f" The same chance can be had for {below.cost:,} IPC, with {force(below.units)}."
    return method


def ladder_rows(ladder: Sequence[allies.Buy]) -> list[tuple[str, str, str]]:
    """The cost, the units and the chance of each rung."""
    return [(f"{buy.cost:,}", force(buy.units), chance(buy.chance)) for buy in ladder]


def order_headline(best: allies.BestOrder) -> str:
    order = ", ".join(best.order)
    if not order:
        return f"The {best.side} has no unit that takes hits, so it has no order of loss."
    if best.order == best.default_order:
        found = "is the best" if best.exhaustive else "is the best found"
        return f"The {best.side}'s default order of loss {found}: {order}."
    if best.goal == "swing":
        gain = f"that gains {abs(best.ipc_swing - best.default_ipc_swing):,.2f} IPC on the default"
    else:
        verb = aim(best.side, best.result.sea).lower()
        gain = f"it {verb} {chance(best.chance)} of the time, up from {chance(best.default_chance)}"
    return f"The {best.side} should lose {order}, in that order: {gain}."


def order_rows(best: allies.BestOrder) -> list[tuple[str, str, str, str]]:
    """The name, the order, the chance and the attacker's mean swing: the best, and the default."""
    rows = [("Best", best.order, best.chance, best.ipc_swing)]
    if best.order != best.default_order:
        rows.append(("Default", best.default_order, best.default_chance, best.default_ipc_swing))
    return [(name, ", ".join(order), chance(p), swing(ipc)) for name, order, p, ipc in rows]


def order_method(best: allies.BestOrder) -> str:
    if best.tried == 1:
        return "There is only one order of whole kinds."
    if best.exhaustive:
        return f"Every order of whole kinds was tried: {best.tried:,}."
    return (
        f"There are too many kinds to try every order. Moving one kind at a time tried "
        f"{counted(best.tried, 'order')}, and a better one may exist."
    )
