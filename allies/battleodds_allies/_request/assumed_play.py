"""The play that a decision assumes: a side that is given no order of loss tries its best."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..engine import Side
from .attack import NOT_WITH_BEST_LOSSES
from .setting import SIDES

BY_ORDERS = "With this way to retreat, both sides are taken to follow an order of loss."


def usual_goal(buyer: Side, *, sea: bool) -> str:
    """A sea zone is held by a surface ship."""
    return "sink" if sea and buyer is Side.DEFENDER else "win"


def free_sides(given: Mapping[str, Any]) -> list[str]:
    """Those with no order of loss."""
    free = [side for side in SIDES if given.get(f"{side}_order") is None]
    return [side for side in free if not (side == "attacker" and given.get("keep_land_unit"))]


def rules_out_best_losses(given: Mapping[str, Any], goal: str) -> bool:
    clashes = any(given.get(name) is not None for name in NOT_WITH_BEST_LOSSES)
    return clashes or bool(given.get("best_retreat") and goal != "swing")


def assumed(given: Mapping[str, Any], goal: str, among: tuple[str, ...] = SIDES) -> dict[str, Any]:
    """The options, with best losses for the free sides `among` some, unless they say otherwise."""
    chooser = given.get("best_losses")
    if chooser is None and not rules_out_best_losses(given, goal):
        free = [side for side in free_sides(given) if side in among]
        chooser = "both" if len(free) > 1 else next(iter(free), None)
    return {**given, "best_losses": chooser, "goal": goal if chooser else None}


def assumed_of_reply(own: object, first: Mapping[str, Any]) -> object:
    """A player who chooses its losses in the `first` battle does so again, if it is free to."""
    if not isinstance(own := {} if own is None else own, Mapping) or own.get("best_losses"):
        return own
    swapped = {"both": SIDES, "attacker": SIDES[1:], "defender": SIDES[:1], None: ()}
    chooser = assumed(own, "swing", swapped[first.get("best_losses")])["best_losses"]
    return {**own, "best_losses": chooser}


def notes(given: Mapping[str, Any], goal: str) -> tuple[str, ...]:
    is_forced = not given.get("best_losses") and rules_out_best_losses(given, goal)
    return (BY_ORDERS,) if is_forced and free_sides(given) else ()
