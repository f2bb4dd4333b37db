"""The fewest troops that reach a target chance, found by bisection on the public answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .._errors import InputError
from ..internal.checks import real_number, refusal
from ..internal.limits import MOST_PATH_TROOPS, MOST_TROOPS, RESOLUTION
from ._balance import Balance, as_balance
from ._march import Dice, Leg, chances_by_stack, march

if TYPE_CHECKING:
    from collections.abc import Callable

# Two ways of working out one chance may differ by this much.
_ROUNDING = 1e-14


def attackers_for_battle(
    odds: Dice, defenders: int, chance: float, balanced: bool | Balance
) -> int:
    target = _target(chance, balanced)
    return _fewest(
        "attackers",
        lambda attackers: odds.win_chance(attackers, defenders, balanced) >= target,
        guess=defenders,
    )


def defenders_for_battle(
    odds: Dice, attackers: int, chance: float, balanced: bool | Balance
) -> int:
    target = _target(chance, balanced)
    if not attackers:
        return 0
    return _fewest(
        "defenders",
        lambda defenders: 1 - odds.win_chance(attackers, defenders, balanced) >= target,
        guess=attackers,
    )


def attackers_for_path(legs: list[Leg], chance: float) -> int:
    first = legs[0]
    if len(legs) == 1:
        return attackers_for_battle(first.odds, first.defenders, chance, first.balanced)
    target = _target(chance, first.balanced)
    chances = chances_by_stack(legs)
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


def _fewest(side: str, is_enough: Callable[[int], bool], guess: int) -> int:
    """The least count from 1 up that is enough, given that more never hurts."""
    too_few, enough = 0, min(max(guess, 1), MOST_TROOPS)
    while not is_enough(enough):
        if enough == MOST_TROOPS:
            raise _out_of_reach(MOST_TROOPS, side)
        too_few, enough = enough, min(2 * enough, MOST_TROOPS)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if is_enough(middle):
            enough = middle
        else:
            too_few = middle
    return enough
