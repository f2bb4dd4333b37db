"""Several stacks that attack one territory in turn, and the next player's reply."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from battleodds import Distribution, InputError, risk
from battleodds.internal.checks import refusal, whole_number
from battleodds.internal.limits import MOST_TROOPS
from battleodds.internal.progress import Progress, checked_progress, stretch, unwatched
from battleodds.internal.results import Result
from battleodds.internal.risk.legs import success

from ._arguments import checked_balance, checked_odds
from ._endings import Battles
from ._positions import Chances, Counts
from .limits import MOST_BATTLE_TROOPS, MOST_COMBINED_STACKS

# Orders whose chances agree to this share of their size differ only by rounding.
_TIE = 1e-13

Order = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Combined(Result):
    """How an attack by several stacks may end. `combined` makes one."""

    attackers: tuple[int, ...]
    defenders: int
    balanced: bool | risk.Balance
    rules: risk.Rules
    order: tuple[int, ...]
    """The stacks, by their troops, in the best order."""
    win_chance: float
    loss_chance: float
    capture_chances: tuple[float, ...]
    """For each stack in `order`, the chance that it is the one to take the territory."""
    attacker_losses: Distribution
    """Those of all the stacks together."""
    defender_losses: Distribution
    counter: int | None
    hold_chance: float | None
    """That of taking the territory, and then holding it against `counter` attackers."""


class _Spread(NamedTuple):
    """The troops that a side may have left."""

    troops: Counts
    chances: Chances
    """By [order so far, troops]."""


def combined(
    odds: risk.Odds,
    attackers: int | Iterable[int],
    defenders: int,
    balanced: bool | risk.Balance = False,
    *,
    counter: int | None = None,
    progress: Progress | None = None,
) -> Combined:
    """Stacks attack one territory in the best order. Each fights to its end.

    With `counter`, all the survivors of the stack that wins move in, and so many troops then attack
    them. The order is then the best for holding on.

    >>> attack = combined(risk.load(), [12, 5], 15)
    >>> attack.order, round(attack.win_chance, 4)
    ((5, 12), 0.6796)
    >>> round(combined(risk.load(capital=True), 120, 60, counter=50).hold_chance, 4)
    0.3157
    """
    balanced = checked_balance(checked_odds(odds), balanced)
    stacks, defenders = _checked_armies("attackers", attackers, defenders, 0)
    progress = checked_progress(progress)
    if counter is not None:
        counter = whole_number("counter", counter, 0, MOST_TROOPS)
        reply = odds.after_capture()

    def falls(victors: Counts) -> Chances:
        if counter is None:
            return np.zeros(victors.size)
        return reply.win_chance(counter, victors, balanced)

    battles = Battles(balanced)
    order, kept = _best_order(battles, odds, stacks, defenders, falls, stretch(progress, 0, 0.9))
    holding, wins = _Spread(np.array([defenders]), np.ones((1, 1))), []
    for stack in order:
        victors, holding = _attack(battles, odds, stack, holding)
        wins.append(victors)
    captures = tuple(min(float(each.chances.sum()), 1.0) for each in wins)
    loss_chance = min(float(holding.chances.sum()), 1.0)
    lost = [sent - each.troops for sent, each in zip(np.cumsum(order), wins, strict=True)]
    progress(1.0)
    return Combined(
        stacks,
        defenders,
        balanced,
        odds.rules,
        order,
        win_chance=success(sum(captures), loss_chance).item(),
        loss_chance=success(loss_chance, sum(captures)).item(),
        capture_chances=captures,
        attacker_losses=_distribution(
            [*lost, [sum(order)]], [*(each.chances[0] for each in wins), [loss_chance]]
        ),
        defender_losses=_distribution(
            [defenders - holding.troops, [defenders]], [holding.chances[0], [sum(captures)]]
        ),
        counter=counter,
        hold_chance=None if counter is None else kept,
    )


def troops_needed(
    odds: risk.Odds,
    defenders: int,
    chance: float,
    beside: int | Iterable[int],
    balanced: bool | risk.Balance = False,
    *,
    progress: Progress | None = None,
) -> int:
    """The smallest stack that wins with at least `chance`, combined with the stacks `beside` it.

    It is 0 if they are enough without it.

    >>> troops_needed(risk.load(), 18, 0.9, beside=12), risk.load().troops_needed(18, 0.9)
    (14, 25)
    """
    balanced = checked_balance(checked_odds(odds), balanced)
    others, defenders = _checked_armies("beside", beside, defenders, 1)
    progress, battles = checked_progress(progress), Battles(balanced)
    too_few, enough = (
        -1,
        min(odds.troops_needed(defenders, chance, balanced), MOST_BATTLE_TROOPS + 1),
    )
    rounds = (enough + 1).bit_length()
    while enough - too_few > 1:
        progress(1 - (enough - too_few).bit_length() / rounds)
        middle = (too_few + enough) // 2
        stacks = (*others, middle) if middle else others
        _, won = _best_order(battles, odds, stacks, defenders, np.zeros_like, unwatched)
        too_few, enough = (too_few, middle) if won >= chance else (middle, enough)
    if enough > MOST_BATTLE_TROOPS:
        raise InputError(
            f"that chance needs more than the limit of {MOST_BATTLE_TROOPS:,} attackers in a stack",
            "chance",
        )
    progress(1.0)
    return enough


def _checked_armies(name: str, stacks: Any, defenders: object, more: int) -> tuple[Order, int]:
    """`more` stacks are to join these."""
    most = MOST_COMBINED_STACKS - more
    if isinstance(stacks, str | bytes | set | frozenset | dict):
        raise refusal(name, stacks, "a list of the troops in each stack")
    listed = list(islice(stacks, most + 1)) if np.iterable(stacks) else [stacks]
    if not 1 <= len(listed) <= most:
        given = "more" if listed else "none"
        raise InputError(f"{name} must be from 1 to {most} stacks, not {given}", name)
    largest = MOST_BATTLE_TROOPS if len(listed) + more > 1 else MOST_TROOPS
    return (
        tuple(whole_number(name, troops, 1, largest) for troops in listed),
        whole_number("defenders", defenders, 1, largest),
    )


def _best_order(
    battles: Battles,
    odds: risk.Odds,
    stacks: Order,
    defenders: int,
    falls: Callable[[Counts], Any],
    progress: Progress,
) -> tuple[Order, float]:
    """The likeliest to win and hold. `falls` gives the chance that victors lose it again.

    All orders grow by a stack at a time. Of equal orders, the one with the larger stacks first.
    """
    orders: list[Order] = [()]
    holding = _Spread(np.array([defenders]), np.ones((1, 1)))
    kept_or_lost, sizes = np.zeros((1, 2)), Counter(stacks)
    for turn in range(len(stacks)):
        longer, spreads, totals = [], [], []
        for done, stack in enumerate(sizes):
            progress((turn + done / len(sizes)) / len(stacks))
            able = [row for row, order in enumerate(orders) if order.count(stack) < sizes[stack]]
            victors, left = _attack(
                battles, odds, stack, holding._replace(chances=holding.chances[able])
            )
            fallen = falls(victors.troops)
            totals.append(kept_or_lost[able] + victors.chances @ np.array([1 - fallen, fallen]).T)
            longer += [(*orders[row], stack) for row in able]
            spreads.append(left)
        orders, holding, kept_or_lost = longer, _stacked(spreads), np.vstack(totals)
    chances = success(kept_or_lost[:, 0], kept_or_lost[:, 1] + holding.chances.sum(axis=1))
    good = chances >= (1.0 if chances.max() == 1 else chances.max() * (1 - _TIE))
    return max((orders[row], chances.item(row)) for row in np.flatnonzero(good).tolist())


def _attack(
    battles: Battles, odds: risk.Odds, stack: int, holding: _Spread
) -> tuple[_Spread, _Spread]:
    """The victors, and the defenders that still hold."""
    possible = holding.troops[holding.chances.any(axis=0)]
    parts = [
        _Spread(each.margins, holding.chances[:, each.troops - holding.troops[0]] @ each.chances)
        for each in battles.by_defenders(odds, stack, possible)
    ]
    margins = _span(parts)
    chances = np.zeros((len(holding.chances), margins.size))
    for part in parts:
        chances[:, part.troops - margins[0]] += part.chances
    won, held = margins > 0, np.flatnonzero(margins < 0)[::-1]
    return _Spread(margins[won], chances[:, won]), _Spread(-margins[held], chances[:, held])


def _span(spreads: list[_Spread]) -> Counts:
    ends = [end for each in spreads if each.troops.size for end in each.troops[[0, -1]].tolist()]
    return np.arange(min(ends, default=0), max(ends, default=-1) + 1)


def _stacked(spreads: list[_Spread]) -> _Spread:
    """Their rows, one below another."""
    troops = _span(spreads)
    rows = [np.zeros((len(each.chances), troops.size)) for each in spreads]
    for chances, each in zip(rows, spreads, strict=True):
        chances[:, troops.searchsorted(each.troops)] = each.chances
    return _Spread(troops, np.vstack(rows))


def _distribution(values: list[Any], chances: list[Any]) -> Distribution:
    """For parts that do not overlap."""
    every, weights = np.concatenate(values), np.concatenate(chances)
    order = np.flatnonzero(weights)[every[weights > 0].argsort()]
    return Distribution(every[order], weights[order])
