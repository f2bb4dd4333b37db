"""The reader's one door: `load`, and the object that answers every question."""

from __future__ import annotations

import os
import pathlib
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from .._distribution import Distribution
from .._errors import InputError
from ..internal.checks import flag, refusal, whole_number, whole_numbers
from ..internal.limits import MOST_TROOPS
from ..internal.risk.locate import as_path
from ..internal.risk.modifiers import Modifiers
from ..internal.risk.rules import Rules
from ..internal.risk.sources import Folders, Setting
from ..internal.risk.table import StoredTable, Table, open_table
from ..internal.risk.troops import checked_stop
from . import _needed
from ._balance import Balance, as_balance, balanced_victories, balanced_win_chances, cut, sharpen
from ._battle import Battle
from ._combine import Combiner
from ._full_dice import FullDice
from ._march import Leg, chances_by_stack, march
from ._path import Path, Territory, checked_territories
from ._win_chance import WinChances

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from numpy.typing import NDArray

    Counts = NDArray[np.integer[Any] | np.floating[Any]] | Sequence[int] | Sequence[Sequence[int]]

MOST_BATTLES = 10**8


def load(
    rules: Rules | None = None,
    *,
    capital: bool = False,
    wall: bool = False,
    zombie_attacker: bool = False,
    zombie_defender: bool = False,
    tables: str | os.PathLike[str] | None = None,
    in_memory: bool = False,
    **modifiers: Any,
) -> Odds:
    """Open the table for `rules` (the classic ones by default) with the modifiers applied.

    The modifiers of other games are keywords too: `bunker`, `ammo_shortage`, `fortification`,
    `attack_commanders`, `defend_commanders`, `space_station`, `attack_leader`, `defend_leader` and
    `stronghold`. Their tables must be built first.

    A table is sought in the folder `tables`, then in the user's folder, then in the package.
    The file is mapped, so processes share it, and nothing may be copied over it while it is open.
    With `in_memory` a private copy is read instead, which nothing on the disk can disturb.

    >>> from battleodds import risk
    >>> risk.load(capital=True)
    <Odds for 3d6 v 3d6, ties to the defender>
    """
    if rules is not None and not isinstance(rules, Rules):
        raise refusal("rules", rules, "a risk.Rules")
    chosen = Modifiers(
        capital=capital,
        wall=wall,
        zombie_attacker=zombie_attacker,
        zombie_defender=zombie_defender,
        **modifiers,
    )
    folder = None if tables is None else as_path("tables", tables).absolute()
    return Odds(Setting(rules or Rules(), chosen, Folders(folder, flag("in_memory", in_memory))))


def _reopen(setting: Setting, path: pathlib.Path, in_memory: bool) -> Odds:
    return Odds(setting, open_table(path, in_memory))


class Odds:
    """Answers for one rule set. `load` makes one. Safe to share between threads, and to pickle.

    `attackers` are the troops free to attack, so one fewer than stand in the territory.
    `balanced` is False for fair dice, True for Balanced Blitz, or a `Balance` of your own.

    >>> from battleodds import risk
    >>> odds = risk.load()
    >>> round(odds.win_chance(10, 10), 3), odds.troops_needed(10, 0.9)
    (0.568, 16)
    """

    def __init__(self, setting: Setting, table: Table | None = None) -> None:
        self._setting = setting
        self._table = table or setting.source(setting.modifiers.applied_to(setting.base_rules))
        self._rules = self._table.rules
        self._full_dice = FullDice(self._table.arrays)
        self._win_chances = WinChances(self._table.arrays.small_win_chances, self._full_dice)
        self._other_odds: dict[Rules, Odds] = {}

    @property
    def rules(self) -> Rules:
        """The rules in force, modifiers applied."""
        return self._rules

    @cached_property
    def _combiner(self) -> Combiner:
        return Combiner(self._table.arrays, self._full_dice)

    @overload
    def win_chance(
        self, attackers: int, defenders: int, balanced: bool | Balance = ...
    ) -> float: ...
    @overload
    def win_chance(
        self, attackers: Counts, defenders: int | Counts, balanced: bool | Balance = ...
    ) -> NDArray[np.float64]: ...
    @overload
    def win_chance(
        self, attackers: int, defenders: Counts, balanced: bool | Balance = ...
    ) -> NDArray[np.float64]: ...
    def win_chance(
        self, attackers: int | Counts, defenders: int | Counts, balanced: bool | Balance = False
    ) -> float | NDArray[np.float64]:
        """The chance of taking the territory. Integers give a float; arrays broadcast.

        >>> load().win_chance([5, 10, 20], 10).round(3).tolist()
        [0.118, 0.568, 0.975]
        """
        if not (
            type(attackers) is int
            and type(defenders) is int
            and 0 <= attackers <= MOST_TROOPS
            and 0 <= defenders <= MOST_TROOPS
        ):
            return self._win_chance_of_any(attackers, defenders, balanced)
        fair = self._win_chances.one(attackers, defenders)
        balance = balanced is not False and as_balance(balanced)
        return cut(balance, sharpen(balance, fair)) if balance else fair

    def _win_chance_of_any(
        self, attackers: object, defenders: object, balanced: bool | Balance
    ) -> float | NDArray[np.float64]:
        if isinstance(attackers, int | np.integer) and isinstance(defenders, int | np.integer):
            return self.win_chance(
                whole_number("attackers", attackers, 0, MOST_TROOPS),
                whole_number("defenders", defenders, 0, MOST_TROOPS),
                balanced,
            )
        balance = as_balance(balanced)
        attacking, defending = _paired(attackers, defenders)
        if not attacking.ndim:
            return self.win_chance(int(attacking), int(defending), balanced)
        chances = self._win_chances.many(attacking.ravel(), defending.ravel())
        if balance:
            chances = balanced_win_chances(balance, chances)
        return chances.reshape(attacking.shape)

    def battle(
        self, attackers: int, defenders: int, balanced: bool | Balance = False, stop_until: int = 0
    ) -> Battle:
        """Every outcome of a battle. `stop_until` attackers are held back and never roll.

        >>> load().battle(30, 15, balanced=True).attacker_losses.support()
        (6, 20)
        """
        attackers = whole_number("attackers", attackers, 1, MOST_TROOPS)
        defenders = whole_number("defenders", defenders, 1, MOST_TROOPS)
        fighting = attackers
        if type(stop_until) is not int or stop_until:
            stop_until = checked_stop(stop_until, attackers)
            fighting -= stop_until
        balance = balanced is not False and as_balance(balanced)

        win_chance = self._win_chances.one(fighting, defenders)
        wins, holds = self._combiner.victories(fighting, defenders)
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

    def roll(self, attack_dice: int, defend_dice: int) -> Distribution:
        """The attacker's loss in one roll. The defender loses the other pairs of dice.

        >>> (load().roll(3, 2).chances * 6**5).round().tolist()
        [2890.0, 2611.0, 2275.0]
        """
        attack_dice = whole_number("attack_dice", attack_dice, 1, self._rules.attack_dice)
        defend_dice = whole_number("defend_dice", defend_dice, 1, self._rules.defend_dice)
        pairs = min(attack_dice, defend_dice)
        counts = self._table.arrays.roll_counts[attack_dice - 1, defend_dice - 1, : pairs + 1]
        return Distribution._of_run(0, pairs, counts / counts.sum())

    def troops_needed(
        self,
        defenders: int | Territory | Iterable[int | Territory],
        chance: float,
        balanced: bool | Balance = False,
    ) -> int:
        """The fewest attackers that take a territory, or a whole path, with at least `chance`.

        >>> load().troops_needed(12, 0.9), load().troops_needed([3, 5, 1], 0.9)
        (19, 16)
        """
        if not isinstance(defenders, Territory) and not np.iterable(defenders):
            defenders = whole_number("defenders", defenders, 0, MOST_TROOPS)
            return _needed.attackers_for_battle(self, defenders, chance, balanced)
        territories = [defenders] if isinstance(defenders, Territory) else defenders
        return _needed.attackers_for_path(self._legs(territories, "defenders", balanced), chance)

    def defenders_needed(
        self, attackers: int, chance: float, balanced: bool | Balance = False
    ) -> int:
        """The fewest defenders that hold against `attackers` with at least `chance`.

        >>> load().defenders_needed(20, 0.75)
        29
        """
        attackers = whole_number("attackers", attackers, 0, MOST_TROOPS)
        return _needed.defenders_for_battle(self, attackers, chance, balanced)

    def path(
        self,
        attackers: int,
        territories: Iterable[int | Territory],
        balanced: bool | Balance = False,
    ) -> Path:
        """Attack territories in turn. All survivors move in, and one stays behind in each.

        >>> round(load().path(10, [3, Territory(2, capital=True)]).win_chance, 3)
        0.895
        """
        return march(attackers, self._legs(territories, "territories", balanced))

    def path_chances(
        self, territories: Iterable[int | Territory], balanced: bool | Balance = False
    ) -> NDArray[np.float64]:
        """The chance of taking a whole path with 0, 1, 2, … attackers, all from one pass.

        The array goes on until the chance is as good as 1, or to the limit of 20,000 attackers.

        >>> load().path_chances([3, 2])[:8].round(2).tolist()
        [0.0, 0.0, 0.01, 0.1, 0.25, 0.4, 0.55, 0.67]
        """
        return chances_by_stack(self._legs(territories, "territories", balanced))

    def _legs(self, territories: object, name: str, balanced: bool | Balance) -> list[Leg]:
        as_balance(balanced)
        return [
            Leg(
                self.against(each),
                each.defenders if isinstance(each, Territory) else each,
                balanced,
            )
            for each in checked_territories(name, territories)
        ]

    def against(self, territory: int | Territory) -> Odds:
        """The odds for an attack on `territory`: these, unless it has its own dice.

        >>> load(zombie_attacker=True).against(Territory(5, wall=True))
        <Odds for 2d6 v 3d6, ties to the defender>
        """
        if not isinstance(territory, Territory):
            whole_number("territory", territory, 0, MOST_TROOPS)
            return self
        base_rules, modifiers, source = self._setting
        setting = Setting(territory.rules or base_rules, modifiers.against(territory), source)
        rules = setting.modifiers.applied_to(setting.base_rules)
        if rules == self._rules:
            return self
        if rules not in self._other_odds:
            self._other_odds[rules] = Odds(setting)
        return self._other_odds[rules]

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._table, StoredTable):
            return _reopen, (self._setting, self._table.path, self._table.in_memory)
        return Odds, (self._setting,)

    def __repr__(self) -> str:
        return f"<Odds for {self._rules}>"


def _paired(attackers: object, defenders: object) -> tuple[NDArray[np.int64], ...]:
    for name, counts in (("attackers", attackers), ("defenders", defenders)):
        if isinstance(counts, np.ndarray):
            _refuse_too_many(name, counts.size)
        elif isinstance(counts, range):
            _refuse_too_many(name, len(counts[: MOST_BATTLES + 1]))
    attacking = whole_numbers("attackers", attackers, 0, MOST_TROOPS)
    defending = whole_numbers("defenders", defenders, 0, MOST_TROOPS)
    try:
        paired = np.broadcast_arrays(attacking, defending)
    except ValueError:
        raise InputError(
            f"attackers has shape {attacking.shape} and defenders {defending.shape}; "
            "they must be equal, or broadcast together",
            "defenders",
        ) from None
    _refuse_too_many("defenders", paired[0].size)
    return tuple(paired)


def _refuse_too_many(name: str, battles: int) -> None:
    if battles > MOST_BATTLES:
        raise InputError(
            f"attackers and defenders make {battles:,} battles or more, "
            f"and the most in one call is {MOST_BATTLES:,}",
            name,
        )
