"""How battles end: one in full, or the mean or a draw for each of many."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ..internal.risk.datasets import ArraysWithMeans
from . import _blitzes
from ._balance import Balance, as_balance, balanced_victories, cut, sharpen
from ._battle import Battle
from ._combine import Combiner
from ._mean_losses import MeanLosses
from ._rolling import rolled_losses
from ._small_battles import MOST_A_SIDE, SmallBattles

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ..internal.risk.table import Table
    from ._batches import Troops
    from ._diagonals import Diagonals
    from ._finish import Chances
    from ._win_chance import WinChances

_MOST_STORES = 4
# Rolling has a fixed cost. For so few battles of up to so many troops, each in full is quicker.
_FEW, MODEST = 8, 100_000


class Fights:
    """Arrays of results are by [side, battle], with the attacker's side first."""

    def __init__(self, table: Table, diagonals: Diagonals, win_chances: WinChances) -> None:
        self._rules, self._arrays = table.rules, table.arrays
        self._diagonals, self._win_chances = diagonals, win_chances
        self._stores: dict[Balance | None, SmallBattles] = {}

    @cached_property
    def _combiner(self) -> Combiner:
        return Combiner(self._arrays, self._diagonals.full_dice)

    @cached_property
    def _stored_means(self) -> MeanLosses | None:
        """A table of format 1 has none."""
        if isinstance(self._arrays, ArraysWithMeans):
            return MeanLosses(self._arrays, self._diagonals)
        return None

    @cached_property
    def _blitz_draws(self) -> _blitzes.Blitzes:
        return _blitzes.Blitzes(self._arrays, self._combiner)

    def battle(
        self, attackers: int, defenders: int, balanced: bool | Balance, stop_until: int = 0
    ) -> Battle:
        balance = balanced is not False and as_balance(balanced)
        win_chance = self._win_chances.one(attackers - stop_until, defenders)
        wins, holds = self._combiner.victories(attackers - stop_until, defenders)
        if balance:
            sharpened = sharpen(balance, win_chance)
            win_chance = cut(balance, sharpened)
            loss_chance = 1 - win_chance
            wins = balanced_victories(balance, wins, sharpened, win_chance)
            holds = balanced_victories(balance, holds, 1 - sharpened, loss_chance)
        elif win_chance < 0.99:
            loss_chance = 1 - win_chance
        else:
            loss_chance = float(np.add.reduce(holds[1])) if holds[1].size else 0.0
        return Battle(
            attackers, defenders, stop_until, balanced, self._rules,
            win_chance, loss_chance, wins, holds,
        )  # fmt: skip

    def mean_loss(
        self, attackers: int, defenders: int, balance: Balance | None
    ) -> tuple[float, float]:
        """`mean_losses` for one battle."""
        if not (attackers and defenders):
            return 0.0, 0.0
        if not balance and self._stored_means:
            return self._stored_means.one(attackers, defenders)
        if attackers <= MOST_A_SIDE and defenders <= MOST_A_SIDE:
            return self._store(balance).mean_loss(attackers, defenders)
        battle = self.battle(attackers, defenders, balance or False)
        return battle.attacker_losses.mean(), battle.defender_losses.mean()

    def mean_losses(self, attackers: Troops, defenders: Troops, balance: Balance | None) -> Chances:
        losses = np.zeros((2, attackers.size))
        small, large = _by_size(attackers, defenders)
        if not balance and self._stored_means:
            if (fought := np.concatenate((small, large))).size:
                losses[:, fought] = self._stored_means.many(attackers[fought], defenders[fought])
            return losses
        if small.size:
            losses[:, small] = self._store(balance).mean_losses(attackers[small], defenders[small])
        for places, battle in self._each_pair(large, attackers, defenders, balance):
            losses[0, places] = battle.attacker_losses.mean()
            losses[1, places] = battle.defender_losses.mean()
        return losses

    def sample(
        self,
        attackers: Troops,
        defenders: Troops,
        balance: Balance | None,
        rng: np.random.Generator,
    ) -> Troops:
        losses = np.zeros((2, attackers.size), np.int64)
        small, large = _by_size(attackers, defenders)
        if small.size:
            levels = rng.random(small.size)
            losses[:, small] = self._store(balance).sample(
                attackers[small], defenders[small], levels
            )
        if not balance and (
            large.size > _FEW or (attackers + defenders)[large].max(initial=0) > MODEST
        ):
            losses[:, large] = rolled_losses(self._arrays, attackers[large], defenders[large], rng)
            return losses
        if balance and large.size > _FEW and _blitzes.can_draw(balance):
            within = large[np.maximum(attackers, defenders)[large] <= _blitzes.MOST_A_SIDE]
            if within.size > _FEW:
                armies = np.array([attackers[within], defenders[within]])
                fair = self._win_chances.many(*armies)
                losses[:, within] = self._blitz_draws.sample(armies, fair, balance, rng)
                large = np.setdiff1d(large, within, assume_unique=True)
        for places, battle in self._each_pair(large, attackers, defenders, balance):
            losses[:, places] = battle.sample(places.size, rng)
        return losses

    def _each_pair(
        self,
        chosen: NDArray[np.intp],
        attackers: Troops,
        defenders: Troops,
        balance: Balance | None,
    ) -> Iterator[tuple[NDArray[np.intp], Battle]]:
        """The places of each different battle among those `chosen`, and the battle."""
        if not chosen.size:
            return
        chosen = chosen[np.lexsort((attackers[chosen], defenders[chosen]))]
        changes = np.flatnonzero(np.diff(attackers[chosen]) | np.diff(defenders[chosen])) + 1
        for start, stop in pairwise([0, *changes.tolist(), chosen.size]):
            armies = attackers.item(chosen[start]), defenders.item(chosen[start])
            yield chosen[start:stop], self.battle(*armies, balance or False)

    def _store(self, balance: Balance | None) -> SmallBattles:
        store = self._stores.get(balance)
        if store is None:
            store = SmallBattles(partial(self.battle, balanced=balance or False))
            # Rebound and never changed, so that another thread may be reading it.
            self._stores = dict([*self._stores.items(), (balance, store)][-_MOST_STORES:])
        return store


def _by_size(attackers: Troops, defenders: Troops) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The places of the small battles, and of the large. One with an empty side is neither."""
    is_fought = np.minimum(attackers, defenders) > 0
    is_small = np.maximum(attackers, defenders) <= MOST_A_SIDE
    return np.flatnonzero(is_fought & is_small), np.flatnonzero(is_fought & ~is_small)
