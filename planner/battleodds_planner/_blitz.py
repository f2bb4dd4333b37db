"""Whether to blitz, or to roll fair dice by hand first: a problem of optimal stopping."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from battleodds import risk
from battleodds.internal.progress import Progress, checked_progress, stretch

from ._arguments import (
    balance_data,
    checked_armies,
    checked_balance,
    checked_odds,
)
from ._positions import Chances, finished_battles, roll_chances, runs
from .limits import MOST_BATTLE_TROOPS

# Chances nearer than this differ only by rounding.
_TIE = 1e-13
# Rolling and the reader agree far more closely than this.
_CUTOFF_MARGIN = 1e-9
_LOOK_UPS_AT_ONCE = 2**17


@dataclass(frozen=True)
class Advice:
    """The best mix of rolling by hand and blitzing. `blitz_or_roll` makes one."""

    attackers: int
    defenders: int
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

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return vars(self) | {
            "balanced": balance_data(self.balanced),
            "rules": self.rules.to_dict(),
            "blitz_from": list(self.blitz_from),
            "exceptions": [list(position) for position in self.exceptions],
        }


def blitz_or_roll(
    odds: risk.Odds,
    attackers: int,
    defenders: int,
    balanced: bool | risk.Balance = True,
    *,
    progress: Progress | None = None,
) -> Advice:
    """Best play for an attacker who may roll fair dice by hand, and blitz at any moment.

    `balanced` is the blitz's dice. `progress` is called with the share of the work done.

    >>> advice = blitz_or_roll(risk.load(), 5, 10)
    >>> advice.blitz_now, advice.blitzing_chance, round(advice.win_chance, 3)
    (False, 0.0, 0.134)
    >>> advice.blitz_from[3]  # once three defenders are left, blitz with so many attackers
    4
    """
    attackers, defenders = checked_armies(attackers, defenders)
    balanced = checked_balance(checked_odds(odds), balanced)
    progress = checked_progress(progress)

    most = max(attackers, _ample_attackers(odds, defenders, balanced))
    chances = _blitz_chances(odds, most, defenders, balanced, stretch(progress, 0, 0.6))
    blitzing_chance = chances.item(attackers, defenders)
    blitzes = _play_best(odds, chances, stretch(progress, 0.6, 1))
    fewest = blitzes.argmax(axis=0)
    rolls_after_all = np.logical_or.accumulate(blitzes[: attackers + 1]) > blitzes[: attackers + 1]
    return Advice(
        attackers,
        defenders,
        balanced,
        odds.rules,
        win_chance=min(chances.item(attackers, defenders), 1.0),
        rolling_chance=odds.win_chance(attackers, defenders),
        blitzing_chance=blitzing_chance,
        blitz_now=blitzes.item(attackers, defenders),
        commit=_commit(odds, attackers, defenders, balanced),
        blitz_from=(0, *(count or None for count in fewest[1:].tolist())),
        exceptions=tuple((a, d) for a, d in np.argwhere(rolls_after_all).tolist()),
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


def _play_best(odds: risk.Odds, chances: Chances, progress: Progress) -> NDArray[np.bool_]:
    """Raise a blitz's `chances`, in place, to those of best play. Give where the blitz is best."""
    attackers, defenders = (size - 1 for size in chances.shape)
    values, blitzes = chances.reshape(-1), np.zeros(chances.size, np.bool_)
    rolls = roll_chances(odds)
    for dice, before, after in runs(odds.rules, attackers, defenders, progress):
        blitzing = values[before]
        rolling = np.convolve(values[after], rolls[dice], "valid")
        blitzes[before] = blitz = blitzing > np.maximum(rolling - _TIE, 0.0)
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
