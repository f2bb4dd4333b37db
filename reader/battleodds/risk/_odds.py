"""The reader's one door: `load`, and the object that answers every question."""

from __future__ import annotations

import os
import pathlib
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np

from .._distribution import Distribution
from .._errors import InputError
from ..internal.checks import refusal, whole_number, whole_numbers
from ..internal.limits import MOST_TROOPS
from . import _needed, _path
from ._balance import Balance, as_balance, balanced_victories, balanced_win_chances, cut, sharpen
from ._battle import Battle
from ._combine import Combiner
from ._full_dice import FullDice
from ._locate import as_path, find_table
from ._rules import Modifiers, Rules
from ._table import Table, open_table
from ._win_chance import WinChances

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from numpy.typing import NDArray

    Counts = NDArray[np.integer[Any] | np.floating[Any]] | Sequence[int] | Sequence[Sequence[int]]

MOST_BATTLES = 10**8


class Setting(NamedTuple):
    """What was loaded, as far as a territory with other modifiers needs to know."""

    base_rules: Rules
    zombie_attacker: bool = False
    tables: pathlib.Path | None = None


def load(
    rules: Rules | None = None,
    *,
    capital: bool = False,
    wall: bool = False,
    zombie_attacker: bool = False,
    zombie_defender: bool = False,
    tables: str | os.PathLike[str] | None = None,
) -> Odds:
    """Open the table for `rules` (the classic ones by default) with the modifiers applied.

    It is sought in the folder `tables`, then in the user's folder, then among the packaged tables.
    """
    if rules is not None and not isinstance(rules, Rules):
        raise refusal("rules", rules, "a risk.Rules")
    modifiers = Modifiers(capital, wall, zombie_attacker, zombie_defender)
    folder = None if tables is None else as_path("tables", tables).absolute()
    setting = Setting(rules or Rules(), modifiers.zombie_attacker, folder)
    return _reopen(find_table(modifiers.applied_to(setting.base_rules), folder), setting)


def _reopen(path: pathlib.Path, setting: Setting) -> Odds:
    return Odds(open_table(path), setting)


class Odds:
    """Answers for one rule set. `load` makes one. Safe to share between threads, and to pickle.

    `attackers` are the troops free to attack, so one fewer than stand in the territory.
    """

    def __init__(self, table: Table, setting: Setting | None = None) -> None:
        self._table = table
        self._setting = setting or Setting(table.rules)
        self._rules = table.rules
        self._full_dice = FullDice(table.arrays)
        self._win_chances = WinChances(table.arrays.small_win_chances, self._full_dice)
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
        """The chance of taking the territory. Integers give a float; arrays broadcast."""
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
        """Every outcome of a battle. `stop_until` attackers are held back and never roll."""
        attackers = whole_number("attackers", attackers, 1, MOST_TROOPS)
        defenders = whole_number("defenders", defenders, 1, MOST_TROOPS)
        fighting = attackers
        if type(stop_until) is not int or stop_until:
            stop_until = _held_back(stop_until, attackers)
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
        question = (attackers, defenders, stop_until, balanced, self._rules)
        return Battle(question, (win_chance, loss_chance), wins, holds)

    def roll(self, attack_dice: int, defend_dice: int) -> Distribution:
        """The attacker's loss in one roll. The defender loses the other pairs of dice."""
        attack_dice = whole_number("attack_dice", attack_dice, 1, self._rules.attack_dice)
        defend_dice = whole_number("defend_dice", defend_dice, 1, self._rules.defend_dice)
        pairs = min(attack_dice, defend_dice)
        counts = self._table.arrays.roll_counts[attack_dice - 1, defend_dice - 1, : pairs + 1]
        return Distribution._of_run(0, pairs, counts / counts.sum())

    def troops_needed(
        self,
        defenders: int | _path.Territory | Iterable[int | _path.Territory],
        chance: float,
        balanced: bool | Balance = False,
    ) -> int:
        """The fewest attackers that take a territory, or a whole path, with at least `chance`."""
        if not isinstance(defenders, _path.Territory) and not np.iterable(defenders):
            defenders = whole_number("defenders", defenders, 0, MOST_TROOPS)
            return _needed.attackers_for_battle(self, defenders, chance, balanced)
        territories = [defenders] if isinstance(defenders, _path.Territory) else defenders
        return _needed.attackers_for_path(self._legs(territories, "defenders"), chance, balanced)

    def defenders_needed(
        self, attackers: int, chance: float, balanced: bool | Balance = False
    ) -> int:
        """The fewest defenders that hold against `attackers` with at least `chance`."""
        attackers = whole_number("attackers", attackers, 0, MOST_TROOPS)
        return _needed.defenders_for_battle(self, attackers, chance, balanced)

    def path(
        self,
        attackers: int,
        territories: Iterable[int | _path.Territory],
        balanced: bool | Balance = False,
    ) -> _path.Path:
        """Attack territories in turn. All survivors move in, and one stays behind in each."""
        return _path.march(attackers, self._legs(territories, "territories"), balanced)

    def _legs(self, territories: object, name: str) -> list[_path.Leg]:
        return [
            _path.Leg(self._odds_in(territory), territory.defenders)
            if isinstance(territory, _path.Territory)
            else _path.Leg(self, territory)
            for territory in _path.checked_territories(name, territories)
        ]

    def _odds_in(self, territory: _path.Territory) -> Odds:
        base_rules, zombie_attacker, tables = self._setting
        modifiers = Modifiers(
            territory.capital, territory.wall, zombie_attacker, territory.zombie_defender
        )
        rules = modifiers.applied_to(territory.rules or base_rules)
        if rules == self._rules:
            return self
        if rules not in self._other_odds:
            self._other_odds[rules] = load(rules, tables=tables)
        return self._other_odds[rules]

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopen, (self._table.path, self._setting)

    def __repr__(self) -> str:
        return f"<Odds for {self._rules}>"


def _held_back(stop_until: object, attackers: int) -> int:
    held_back = whole_number("stop_until", stop_until, 0, MOST_TROOPS)
    if held_back >= attackers:
        raise stop_refusal(held_back, attackers)
    return held_back


def stop_refusal(stop_until: int, attackers: int) -> InputError:
    allowed = f"from 0 to {attackers - 1:,}, so that somebody is left to attack"
    return refusal("stop_until", stop_until, allowed)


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
