"""The fewest troops that reach a target chance, found by bisection on the public answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._errors import InputError
from ..internal.checks import real_number, refusal
from ..internal.limits import MOST_PATH_TROOPS, MOST_TROOPS
from ._balance import Balance, as_balance
from ._path import Leg, march

if TYPE_CHECKING:
    from collections.abc import Callable

    from ._odds import Odds

# Chances are exact in absolute terms, so a target nearer than this to 0 or 1 is lost in rounding.
RESOLUTION = 1e-12


def attackers_for_battle(
    odds: Odds, defenders: int, chance: float, balanced: bool | Balance
) -> int:
    target = _target(chance, balanced)
    return _fewest(
        "attackers",
        lambda attackers: odds.win_chance(attackers, defenders, balanced) >= target,
        guess=defenders,
        most=MOST_TROOPS,
    )


def defenders_for_battle(
    odds: Odds, attackers: int, chance: float, balanced: bool | Balance
) -> int:
    target = _target(chance, balanced)
    if not attackers:
        return 0
    return _fewest(
        "defenders",
        lambda defenders: 1 - odds.win_chance(attackers, defenders, balanced) >= target,
        guess=attackers,
        most=MOST_TROOPS,
    )


def attackers_for_path(legs: list[Leg], chance: float, balanced: bool | Balance) -> int:
    if len(legs) == 1:
        return attackers_for_battle(legs[0].odds, legs[0].defenders, chance, balanced)
    target = _target(chance, balanced)
    return _fewest(
        "attackers",
        lambda attackers: march(attackers, legs, balanced).win_chance >= target,
        guess=sum(leg.defenders + 1 for leg in legs),
        most=MOST_PATH_TROOPS,
    )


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


def _fewest(side: str, is_enough: Callable[[int], bool], guess: int, most: int) -> int:
    """The least count from 1 to `most` that is enough, given that more never hurts."""
    too_few, enough = 0, min(max(guess, 1), most)
    while not is_enough(enough):
        if enough == most:
            raise InputError(f"that chance needs more than the limit of {most:,} {side}", "chance")
        too_few, enough = enough, min(2 * enough, most)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if is_enough(middle):
            enough = middle
        else:
            too_few = middle
    return enough
