"""The fewest troops that reach a target chance, found by bisection on the public answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .._errors import InputError
from ..internal.checks import real_number, refusal, whole_number
from ..internal.limits import MOST_PATH_TROOPS, MOST_TROOPS, RESOLUTION
from ..internal.progress import Progress
from ..internal.risk.legs import Dice, Leg
from ._balance import Balance, as_balance
from ._batches import Troops, checked_troops, in_batches, refuse_too_many
from ._march import chances_by_stack, march

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import NDArray

Side = Literal["attackers", "defenders"]

# Up to so many battles are quicker one by one.
_FEW = 32
# Two ways of working out one chance may differ by this much.
_ROUNDING = 1e-14


def fewest(
    side: Side, odds: Dice, enemies: Any, chance: Any, balanced: bool | Balance
) -> int | Troops:
    """The fewest troops of `side` for each battle, given as numbers or as arrays."""
    other = "defenders" if side == "attackers" else "attackers"
    if type(enemies) is int and type(chance) is float:
        enemies = whole_number(other, enemies, 0, MOST_TROOPS)
        return fewest_of_one(side, odds, enemies, chance, balanced)
    arguments = {other: checked_troops(other, enemies), "chance": _targets(chance, balanced)}

    def answer(against: Troops, targets: NDArray[np.float64]) -> list[Any]:
        if against.size > _FEW:
            return [_bisect_many(side, _chance_for(side, odds, balanced), against, targets)]
        each = zip(against.tolist(), targets.tolist(), strict=True)
        return [[fewest_of_one(side, odds, *battle, balanced) for battle in each]]

    troops: int | Troops = in_batches(answer, arguments, [np.int64])[0]
    return troops


def fewest_of_one(
    side: Side, odds: Dice, enemies: int, chance: float, balanced: bool | Balance
) -> int:
    """Double until there are enough, and then bisect, as more troops never hurt."""
    target, chance_with = _target(chance, balanced), _chance_for(side, odds, balanced)
    too_few, enough = 0, max(enemies, int(side == "attackers"))
    while chance_with(enough, enemies) < target:
        if enough == MOST_TROOPS:
            raise _out_of_reach(MOST_TROOPS, side)
        too_few, enough = enough, min(2 * enough, MOST_TROOPS)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if chance_with(middle, enemies) >= target:
            enough = middle
        else:
            too_few = middle
    return enough


def _chance_for(side: Side, odds: Dice, balanced: bool | Balance) -> Callable[[Any, Any], Any]:
    """A side's chance, by its troops and the enemy's."""
    if side == "attackers":
        return lambda troops, enemies: odds.win_chance(troops, enemies, balanced)
    return lambda troops, enemies: 1 - odds.win_chance(enemies, troops, balanced)


def attackers_for_path(legs: list[Leg], chance: float, progress: Progress) -> int:
    first = legs[0]
    if len(legs) == 1:
        return fewest_of_one("attackers", first.odds, first.defenders, chance, first.balanced)
    target = _target(chance, first.balanced)
    chances = chances_by_stack(legs, progress)
    # Within rounding of the target, the figure that `path` gives has the last word.
    doubt = _ROUNDING if target < 1 else 0.0
    for attackers in np.flatnonzero(chances >= target - doubt).tolist():
        if chances[attackers] >= target + doubt or march(attackers, legs).win_chance >= target:
            return int(attackers)
    raise _out_of_reach(MOST_PATH_TROOPS, "attackers")


def _out_of_reach(most: int, side: str) -> InputError:
    return InputError(f"that chance needs more than the limit of {most:,} {side}", "chance")


def _target(chance: float, balanced: bool | Balance) -> float:
    target = real_number("chance", chance, 0, 1)
    balance = as_balance(balanced)
    can_be_certain = balance and max(balance.win_cutoff, balance.outcome_cutoff) >= RESOLUTION
    if target < RESOLUTION:
        raise refusal("chance", chance, f"at least {RESOLUTION:g} (less is too small to resolve)")
    if target == 1 and not can_be_certain:
        raise InputError(
            f"a chance of 100% cannot be reached with {'no cutoffs' if balance else 'fair dice'}: "
            "any army can lose every roll. Ask for less, such as 99.9%, or use Balanced Blitz",
            "chance",
        )
    if target > 1 - RESOLUTION and not can_be_certain:
        raise refusal("chance", chance, f"at most 1 - {RESOLUTION:g} (more is too fine to resolve)")
    return target


def _targets(chance: Any, balanced: bool | Balance) -> NDArray[np.float64]:
    """Accept a target chance, or an array of them."""
    if np.any(getattr(chance, "_mask", False)):
        raise InputError("chance has masked entries; fill or drop them first", "chance")
    if hasattr(chance, "__array__"):
        targets = np.asarray(chance)
        refuse_too_many("chance", targets.size)
        if targets.dtype.kind in "iuf" and targets.size:
            for extreme in (targets.min(), targets.max()):
                _target(extreme, balanced)
            return targets
    asked = np.asarray(chance, dtype=object)
    return np.reshape([_target(each, balanced) for each in asked.flat], asked.shape)


def _bisect_many(
    side: Side, chances: Callable[[Any, Any], Any], enemies: Troops, targets: NDArray[np.float64]
) -> Troops:
    """`fewest_of_one` for arrays."""

    def are_enough(troops: Troops, places: NDArray[np.intp]) -> NDArray[np.bool_]:
        found, wanted = chances(troops, enemies[places]), targets[places]
        # Within rounding of the target, the figure for the single battle has the last word.
        for tie in np.flatnonzero((abs(found - wanted) < _ROUNDING) & (found < 1)).tolist():
            found[tie] = chances(troops.item(tie), enemies.item(places[tie]))
        return np.asarray(found >= wanted)

    too_few, enough = np.zeros_like(enemies), np.maximum(enemies, side == "attackers")
    unsettled = np.flatnonzero(enough)
    while (unsettled := unsettled[~are_enough(enough[unsettled], unsettled)]).size:
        if enough[unsettled].max() == MOST_TROOPS:
            raise _out_of_reach(MOST_TROOPS, side)
        too_few[unsettled] = enough[unsettled]
        enough[unsettled] = np.minimum(2 * enough[unsettled], MOST_TROOPS)
    while (unsettled := np.flatnonzero(enough - too_few > 1)).size:
        middle = (too_few[unsettled] + enough[unsettled]) // 2
        reached = are_enough(middle, unsettled)
        enough[unsettled[reached]], too_few[unsettled[~reached]] = middle[reached], middle[~reached]
    return enough
