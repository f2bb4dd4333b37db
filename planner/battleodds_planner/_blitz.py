"""Whether to blitz, or to roll fair dice by hand first: a problem of optimal stopping."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds import InputError, risk
from battleodds.internal.checks import whole_number
from battleodds.internal.progress import Progress, checked_progress, stretch, unwatched
from battleodds.internal.results import Result
from battleodds.internal.risk.legs import Leg, success
from battleodds.internal.risk.territories import checked_territories

from ._arguments import checked_balance, checked_odds
from ._positions import Chances, finished_battles, roll_chances, runs
from .limits import MOST_BATTLE_TROOPS, MOST_PATH_BLITZES

# Chances nearer than this differ only by rounding.
_TIE = 1e-13
# Rolling and the reader agree far more closely than this.
_CUTOFF_MARGIN = 1e-9
_LOOK_UPS_AT_ONCE = 2**17


class Switch(NamedTuple):
    """When to blitz at a later territory of a path. The fields are as in an `Advice`."""

    defenders: int
    rules: risk.Rules
    blitz_from: tuple[int | None, ...]
    exceptions: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Advice(Result):
    """The best mix of rolling by hand and blitzing. `blitz_or_roll` makes one."""

    attackers: int
    defenders: int
    """On a path, those of the first territory. The chances are those of taking the whole path."""
    balanced: bool | risk.Balance
    rules: risk.Rules
    win_chance: float
    """With best play: roll fair dice by hand, and blitz at the best moment."""
    rolling_chance: float
    """Rolling by hand to the end."""
    blitzing_chance: float
    """Blitzing at once."""
    blitz_now: bool
    """A tie is a blitz, unless the battle is hopeless."""
    commit: int
    """Attackers to send into a blitz now: all, unless fewer are certain too and lose less."""
    blitz_from: tuple[int | None, ...] = field(repr=False)
    """By defenders left: the fewest attackers with which to blitz. None if past the limit."""
    exceptions: tuple[tuple[int, int], ...] = field(repr=False)
    """Any (attackers, defenders) at which to roll in spite of `blitz_from`. Most dice have none."""
    onward: tuple[Switch, ...] = field(default=(), repr=False)
    """The rest of a path."""


def blitz_or_roll(
    odds: risk.Odds,
    attackers: int,
    defenders: int | risk.Territory | Iterable[int | risk.Territory],
    balanced: bool | risk.Balance = True,
    *,
    progress: Progress | None = None,
) -> Advice:
    """Best play for an attacker who may roll fair dice by hand, and blitz at any moment.

    `defenders` may be a path, as for `Odds.path`. `balanced` is the blitz's dice. `progress` is
    called with the share of the work done.

    >>> advice = blitz_or_roll(risk.load(), 5, 10)
    >>> advice.blitz_now, advice.blitzing_chance, round(advice.win_chance, 3)
    (False, 0.0, 0.134)
    >>> advice.blitz_from[3]  # once three defenders are left, blitz with so many attackers
    4
    >>> round(blitz_or_roll(risk.load(), 12, [5, 5, 3]).win_chance, 4)
    0.6031
    """
    attackers = whole_number("attackers", attackers, 1, MOST_BATTLE_TROOPS)
    balanced = checked_balance(checked_odds(odds), balanced)
    territories, path = _checked_path(odds, attackers, defenders)
    progress = checked_progress(progress)

    # The last battle's positions are the quickest, as only its win chances matter.
    work = np.cumsum([0, path[-1][1], *(100 * count for _, count in reversed(path[:-1]))])
    switches: list[Switch] = []
    by_victors = None
    for place, (dice, count) in enumerate(reversed(path)):
        part = stretch(progress, *(work[place : place + 2] / work[-1]).tolist())
        if by_victors is None:
            most = max(attackers, _ample_attackers(dice, count, balanced))
            chances = _blitz_chances(dice, most, count, balanced, stretch(part, 0, 0.6))
        else:
            chances = _blitzes_on_the_way(dice, by_victors, count, balanced, stretch(part, 0, 0.6))
        blitzes = _play_best(dice, chances, by_victors is not None, stretch(part, 0.6, 1))
        switches.insert(0, _switch(dice.rules, blitzes, attackers))
        by_victors = np.append(0.0, chances[:attackers, count].clip(0, 1))  # one stays behind

    if len(path) > 1:
        rolling, blitzing = (
            odds.path(attackers, territories, d).win_chance for d in (False, balanced)
        )
    else:
        rolling, blitzing = (dice.win_chance(attackers, count, d) for d in (False, balanced))
    return Advice(
        attackers,
        count,
        balanced,
        dice.rules,
        win_chance=min(chances.item(attackers, count), 1.0),
        rolling_chance=rolling,
        blitzing_chance=blitzing,
        blitz_now=blitzes.item(attackers, count),
        commit=attackers if len(path) > 1 else _commit(dice, attackers, count, balanced),
        blitz_from=switches[0].blitz_from,
        exceptions=switches[0].exceptions,
        onward=tuple(switches[1:]),
    )


def _checked_path(
    odds: risk.Odds, attackers: int, defenders: object
) -> tuple[list[int | risk.Territory], list[tuple[risk.Odds, int]]]:
    """The territories as given, and the odds and defenders of each."""
    if isinstance(defenders, str) or not np.iterable(defenders):
        is_count = not isinstance(defenders, risk.Territory)
        defenders = [_checked_defenders(defenders) if is_count else defenders]
    territories = checked_territories("defenders", defenders)
    path = [
        (odds.against(each), _checked_defenders(getattr(each, "defenders", each)))
        for each in territories
    ]
    if (blitzes := attackers * sum(count for _, count in path[:-1])) > MOST_PATH_BLITZES:
        raise InputError(
            "on a path, the attackers times the defenders before the last territory may be at "
            f"most {MOST_PATH_BLITZES:,}, not {blitzes:,}",
            "defenders",
        )
    return territories, path


def _checked_defenders(count: object) -> int:
    return whole_number("defenders", count, 1, MOST_BATTLE_TROOPS)


def _switch(rules: risk.Rules, blitzes: NDArray[np.bool_], attackers: int) -> Switch:
    fewest = blitzes.argmax(axis=0)
    rolls_after_all = np.logical_or.accumulate(blitzes[: attackers + 1]) > blitzes[: attackers + 1]
    return Switch(
        fewest.size - 1,
        rules,
        (0, *(count or None for count in fewest[1:].tolist())),
        tuple((a, d) for a, d in np.argwhere(rolls_after_all).tolist()),
    )


def _ample_attackers(odds: risk.Odds, defenders: int, balanced: bool | risk.Balance) -> int:
    """So many are sure to blitz, so that `blitz_from` is found among them."""
    chances = odds.win_chance(np.arange(MOST_BATTLE_TROOPS + 1), defenders, balanced)
    return int(np.argmax(chances >= 1 - _TIE)) or MOST_BATTLE_TROOPS


def _blitz_chances(
    odds: risk.Odds,
    attackers: int,
    defenders: int,
    balanced: bool | risk.Balance,
    progress: Progress,
) -> Chances:
    """The chance of a blitz from every position, by [attackers, defenders].

    Most positions are beyond the win cutoff. Finding them by rolling is quicker than asking.
    """
    chances = finished_battles(attackers, defenders)
    values, rolls = chances.reshape(-1), roll_chances(odds)
    for dice, before, after in runs(odds.rules, attackers, defenders, stretch(progress, 0, 0.5)):
        values[before] = np.convolve(values[after], rolls[dice], "valid")

    balance = balanced if isinstance(balanced, risk.Balance) else risk.Balance()
    sure = (balance.win_cutoff if balanced else 0.0) - _CUTOFF_MARGIN
    for first in range(0, values.size, _LOOK_UPS_AT_ONCE):
        progress((1 + first / values.size) / 2)
        block = values[first : first + _LOOK_UPS_AT_ONCE]
        in_doubt = np.flatnonzero((block > sure) & (block < 1 - sure))
        block.round(out=block)
        block[in_doubt] = odds.win_chance(*np.divmod(first + in_doubt, defenders + 1), balanced)
    return chances


def _blitzes_on_the_way(
    odds: risk.Odds,
    by_victors: Chances,
    defenders: int,
    balanced: bool | risk.Balance,
    progress: Progress,
) -> Chances:
    """The same for a battle after which the victors have the chances `by_victors`."""
    chances, after = [by_victors], np.array([by_victors, 1 - by_victors])
    for left in range(1, defenders + 1):
        progress(left / defenders)
        chances.append(success(*Leg(odds, left, balanced).backward(after, unwatched)))
    return np.column_stack(chances)


def _play_best(
    odds: risk.Odds, chances: Chances, is_on_the_way: bool, progress: Progress
) -> NDArray[np.bool_]:
    """Raise a blitz's `chances`, in place, to those of best play. Give where the blitz is best."""
    attackers, defenders = (size - 1 for size in chances.shape)
    values, blitzes = chances.reshape(-1), np.zeros(chances.size, np.bool_)
    rolls = roll_chances(odds)
    for dice, before, after in runs(odds.rules, attackers, defenders, progress):
        blitzing = values[before]
        rolling = np.convolve(values[after], rolls[dice], "valid")
        # With a long way to go, even the best chance may be smaller than a tie.
        tie = _TIE * rolling if is_on_the_way else _TIE
        blitzes[before] = blitz = blitzing > np.maximum(rolling - tie, 0.0)
        np.copyto(blitzing, rolling, where=~blitz)
    return blitzes.reshape(chances.shape)


def _commit(odds: risk.Odds, attackers: int, defenders: int, balanced: bool | risk.Balance) -> int:
    """Balanced Blitz cuts the same share off any battle, so a smaller army can lose less."""
    chances = odds.win_chance(np.arange(attackers + 1), defenders, balanced)
    if not balanced or chances[attackers] < 1:
        return attackers
    certain = np.flatnonzero(chances == 1)
    losses = np.array(
        [odds.battle(army, defenders, balanced).attacker_losses.mean() for army in certain.tolist()]
    )
    return int(certain[np.argmax(losses <= losses.min() + _TIE * attackers)])
