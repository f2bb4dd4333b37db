"""The object that answers every question. It checks each, and passes it to the right method."""

from __future__ import annotations

import pathlib
from functools import partial
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from .._distribution import Distribution
from .._sampling import Seed, generator_of
from ..internal.checks import whole_number
from ..internal.limits import MOST_TROOPS
from ..internal.progress import Progress, checked_progress
from ..internal.risk.legs import Leg
from ..internal.risk.modifiers import Modifiers
from ..internal.risk.rules import Rules
from ..internal.risk.sources import Setting
from ..internal.risk.table import StoredTable, Table, open_table
from ..internal.risk.territories import Territory, checked_territories, defenders_of
from ..internal.risk.troops import checked_stop
from ..internal.tablefile import unshared
from . import _needed
from ._balance import Balance, as_balance, cut, cut_all, sharpen, sharpen_all
from ._batches import BATCH, Troops, checked_troops, in_batches
from ._battle import Battle
from ._diagonals import Diagonals
from ._fights import MODEST, Fights
from ._full_dice import FullDice
from ._march import chances_by_stack, march
from ._path import Path
from ._small_battles import MOST_A_SIDE
from ._win_chance import WinChances

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from numpy.typing import NDArray

    Counts = NDArray[np.integer[Any] | np.floating[Any]] | Sequence[int] | Sequence[Sequence[int]]
    Floats = NDArray[np.float64]
    Targets = NDArray[np.floating[Any]] | Sequence[float] | Sequence[Sequence[float]]

_NUMBERS = (int, float, np.number)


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
        file = self._table.file if isinstance(self._table, StoredTable) else None
        # The first is to be called before anything is read from the table.
        self._check, self._glance = (file.check, file.glance) if file else (unshared, unshared)
        self._check()
        diagonals = Diagonals(FullDice(self._table.arrays))
        self._win_chances = WinChances(diagonals, self._check)
        self._fights = Fights(self._table, diagonals, self._win_chances)
        self._small_battles: dict[tuple[int, int, bool], Battle] = {}
        self._other_odds: dict[tuple[Rules, Modifiers], Odds] = {}

    @property
    def rules(self) -> Rules:
        """The rules in force, modifiers applied."""
        return self._rules

    @overload
    def win_chance(
        self, attackers: int, defenders: int, balanced: bool | Balance = ...
    ) -> float: ...
    @overload
    def win_chance(
        self, attackers: Counts, defenders: int | Counts, balanced: bool | Balance = ...
    ) -> Floats: ...
    @overload
    def win_chance(
        self, attackers: int, defenders: Counts, balanced: bool | Balance = ...
    ) -> Floats: ...
    def win_chance(
        self, attackers: int | Counts, defenders: int | Counts, balanced: bool | Balance = False
    ) -> float | Floats:
        """The chance of taking the territory. Integers give a float; arrays broadcast.

        >>> from battleodds import risk
        >>> risk.load().win_chance([5, 10, 20], 10).round(3).tolist()
        [0.118, 0.568, 0.975]
        """
        if not (
            type(attackers) is int
            and type(defenders) is int
            and 0 <= attackers <= MOST_TROOPS
            and 0 <= defenders <= MOST_TROOPS
        ):
            return self._win_chance_of_any(attackers, defenders, balanced)
        self._glance()
        fair = self._win_chances.one(attackers, defenders)
        balance = balanced is not False and as_balance(balanced)
        return cut(balance, sharpen(balance, fair)) if balance else fair

    def _win_chance_of_any(
        self, attackers: object, defenders: object, balanced: bool | Balance
    ) -> float | Floats:
        if numbers := _as_numbers(attackers, defenders):
            return self.win_chance(*numbers, balanced)
        balance = as_balance(balanced)

        def answer(attacking: Troops, defending: Troops) -> list[Floats]:
            fair = self._win_chances.many(attacking, defending)
            return [cut_all(balance, sharpen_all(balance, fair)) if balance else fair]

        # Larger batches, as battles on one diagonal share their work.
        armies = _armies(attackers, defenders)
        chances: float | Floats = self._in_batches(answer, armies, [float], 4 * BATCH)[0]
        return chances

    def _in_batches(self, answer: Callable[..., Any], *how: Any) -> tuple[Any, ...]:
        """These take long enough for the table to change on the way."""

        def checked(*batch: Troops) -> Any:
            self._check()
            answers = answer(*batch)
            self._check()
            return answers

        return in_batches(checked, *how)

    @overload
    def mean_losses(
        self, attackers: int, defenders: int, balanced: bool | Balance = ...
    ) -> tuple[float, float]: ...
    @overload
    def mean_losses(
        self, attackers: Counts, defenders: int | Counts, balanced: bool | Balance = ...
    ) -> tuple[Floats, Floats]: ...
    @overload
    def mean_losses(
        self, attackers: int, defenders: Counts, balanced: bool | Balance = ...
    ) -> tuple[Floats, Floats]: ...
    def mean_losses(
        self, attackers: int | Counts, defenders: int | Counts, balanced: bool | Balance = False
    ) -> tuple[Any, ...]:
        """(attacker's, defender's), on average. Integers give floats; arrays broadcast.

        >>> from battleodds import risk
        >>> lost, killed = risk.load().mean_losses([5, 10, 20], 10)
        >>> lost.round(2).tolist(), killed.round(2).tolist()
        ([4.68, 7.31, 8.28], [4.58, 8.24, 9.93])
        """
        balance = None if balanced is False else as_balance(balanced)
        self._check()
        if (
            type(attackers) is int
            and type(defenders) is int
            and 0 <= attackers <= MOST_TROOPS
            and 0 <= defenders <= MOST_TROOPS
        ):
            return self._fights.mean_loss(attackers, defenders, balance)
        if numbers := _as_numbers(attackers, defenders):
            return self._fights.mean_loss(*numbers, balance)
        answer = partial(self._fights.mean_losses, balance=balance)
        return self._in_batches(answer, _armies(attackers, defenders), [float, float])

    @overload
    def sample(
        self, attackers: int, defenders: int, balanced: bool | Balance = ..., rng: Seed = ...
    ) -> tuple[int, int]: ...
    @overload
    def sample(
        self,
        attackers: Counts,
        defenders: int | Counts,
        balanced: bool | Balance = ...,
        rng: Seed = ...,
    ) -> tuple[Troops, Troops]: ...
    @overload
    def sample(
        self, attackers: int, defenders: Counts, balanced: bool | Balance = ..., rng: Seed = ...
    ) -> tuple[Troops, Troops]: ...
    def sample(
        self,
        attackers: int | Counts,
        defenders: int | Counts,
        balanced: bool | Balance = False,
        rng: Seed = None,
    ) -> tuple[Any, ...]:
        """Fight each battle once, and give (attacker's losses, defender's losses).

        Integers give integers; arrays broadcast. `rng` is a seed or a NumPy `Generator`.

        >>> from battleodds import risk
        >>> lost, killed = risk.load().sample([8] * 1000, 5, rng=1)
        >>> bool(((lost == 8) != (killed == 5)).all())  # just one side is wiped out
        True
        """
        numbers = _as_numbers(attackers, defenders)
        if numbers and all(numbers) and sum(numbers) <= MODEST:
            return self.battle(*numbers, balanced).sample(rng=rng)
        answer = partial(self._fights.sample, balance=as_balance(balanced), rng=generator_of(rng))
        return self._in_batches(answer, _armies(attackers, defenders), [np.int64, np.int64])

    def battle(
        self, attackers: int, defenders: int, balanced: bool | Balance = False, stop_until: int = 0
    ) -> Battle:
        """Every outcome of a battle. `stop_until` attackers are held back and never roll.

        >>> from battleodds import risk
        >>> risk.load().battle(30, 15, balanced=True).attacker_losses.support()
        (6, 20)
        """
        attackers = whole_number("attackers", attackers, 1, MOST_TROOPS)
        defenders = whole_number("defenders", defenders, 1, MOST_TROOPS)
        if type(stop_until) is not int or stop_until:
            stop_until = checked_stop(stop_until, attackers)
        if (
            stop_until
            or attackers > MOST_A_SIDE
            or defenders > MOST_A_SIDE
            or type(balanced) is not bool
        ):
            self._check()
            return self._fights.battle(attackers, defenders, balanced, stop_until)
        question = attackers, defenders, balanced
        battle = self._small_battles.get(question)
        if battle is None:
            self._check()
            battle = self._small_battles[question] = self._fights.battle(*question)
        return battle

    def roll(self, attack_dice: int, defend_dice: int) -> Distribution:
        """The attacker's loss in one roll. The defender loses the other pairs of dice.

        >>> from battleodds import risk
        >>> (risk.load().roll(3, 2).chances * 6**5).round().tolist()
        [2890.0, 2611.0, 2275.0]
        """
        attack_dice = whole_number("attack_dice", attack_dice, 1, self._rules.attack_dice)
        defend_dice = whole_number("defend_dice", defend_dice, 1, self._rules.defend_dice)
        pairs = min(attack_dice, defend_dice)
        self._check()
        counts = self._table.arrays.roll_counts[attack_dice - 1, defend_dice - 1, : pairs + 1]
        return Distribution._of_run(0, pairs, counts / counts.sum())

    def troops_needed(
        self,
        defenders: int | Territory | Iterable[int | Territory],
        chance: float,
        balanced: bool | Balance = False,
        *,
        progress: Progress | None = None,
    ) -> int:
        """The fewest attackers that take a territory, or a whole path, with at least `chance`.

        >>> from battleodds import risk
        >>> risk.load().troops_needed(12, 0.9), risk.load().troops_needed([3, 5, 1], 0.9)
        (19, 16)
        """
        if not isinstance(defenders, Territory) and not np.iterable(defenders):
            defenders = whole_number("defenders", defenders, 0, MOST_TROOPS)
            return _needed.fewest_of_one("attackers", self, defenders, chance, balanced)
        territories = [defenders] if isinstance(defenders, Territory) else defenders
        legs = self._legs(territories, "defenders", balanced)
        return _needed.attackers_for_path(legs, chance, checked_progress(progress))

    @overload
    def attackers_needed(
        self, defenders: int, chance: float, balanced: bool | Balance = ...
    ) -> int: ...
    @overload
    def attackers_needed(
        self, defenders: Counts, chance: float | Targets, balanced: bool | Balance = ...
    ) -> Troops: ...
    @overload
    def attackers_needed(
        self, defenders: int, chance: Targets, balanced: bool | Balance = ...
    ) -> Troops: ...
    def attackers_needed(
        self, defenders: int | Counts, chance: float | Targets, balanced: bool | Balance = False
    ) -> int | Troops:
        """The fewest attackers that win each battle with at least `chance`. Arrays broadcast.

        >>> from battleodds import risk
        >>> risk.load().attackers_needed([3, 5, 12], 0.9).tolist()
        [7, 10, 19]
        """
        return _needed.fewest("attackers", self, defenders, chance, balanced)

    @overload
    def defenders_needed(
        self, attackers: int, chance: float, balanced: bool | Balance = ...
    ) -> int: ...
    @overload
    def defenders_needed(
        self, attackers: Counts, chance: float | Targets, balanced: bool | Balance = ...
    ) -> Troops: ...
    @overload
    def defenders_needed(
        self, attackers: int, chance: Targets, balanced: bool | Balance = ...
    ) -> Troops: ...
    def defenders_needed(
        self, attackers: int | Counts, chance: float | Targets, balanced: bool | Balance = False
    ) -> int | Troops:
        """The fewest defenders that hold each battle with at least `chance`. Arrays broadcast.

        >>> from battleodds import risk
        >>> risk.load().defenders_needed(20, [0.5, 0.75]).tolist()
        [23, 29]
        """
        return _needed.fewest("defenders", self, attackers, chance, balanced)

    def path(
        self,
        attackers: int,
        territories: Iterable[int | Territory],
        balanced: bool | Balance = False,
        *,
        progress: Progress | None = None,
    ) -> Path:
        """Attack territories in turn. All survivors move in, and one stays behind in each.

        >>> from battleodds import risk
        >>> round(risk.load().path(10, [3, risk.Territory(2, capital=True)]).win_chance, 3)
        0.895
        """
        legs = self._legs(territories, "territories", balanced)
        return march(attackers, legs, checked_progress(progress))

    def path_chances(
        self,
        territories: Iterable[int | Territory],
        balanced: bool | Balance = False,
        *,
        progress: Progress | None = None,
    ) -> Floats:
        """The chance of taking a whole path with 0, 1, 2, … attackers, all from one pass.

        The array goes on until the chance is as good as 1, or to the limit of 20,000 attackers.

        >>> from battleodds import risk
        >>> risk.load().path_chances([3, 2])[:8].round(2).tolist()
        [0.0, 0.0, 0.01, 0.1, 0.25, 0.4, 0.55, 0.67]
        """
        legs = self._legs(territories, "territories", balanced)
        return chances_by_stack(legs, checked_progress(progress))

    def _legs(self, territories: object, name: str, balanced: bool | Balance) -> list[Leg]:
        as_balance(balanced)
        return [
            Leg(self.against(each), defenders_of(each), balanced)
            for each in checked_territories(name, territories)
        ]

    def against(self, territory: int | Territory) -> Odds:
        """The odds for an attack on `territory`: these, unless it has its own dice.

        >>> from battleodds import risk
        >>> risk.load(zombie_attacker=True).against(risk.Territory(5, wall=True))
        <Odds for 2d6 v 3d6, ties to the defender>
        """
        if not isinstance(territory, Territory):
            whole_number("territory", territory, 0, MOST_TROOPS)
            return self
        base_rules, modifiers, source = self._setting
        return self._with(
            Setting(territory.rules or base_rules, modifiers.against(territory), source)
        )

    def after_capture(self) -> Odds:
        """The odds for the next player's attack on the territory, once the victors have moved in.

        A capital or a bunker is still there. A leader or a commander who attacked now defends.

        >>> from battleodds import risk
        >>> risk.load(capital=True, zombie_defender=True).after_capture()
        <Odds for 3d6 v 3d6, ties to the defender>
        """
        return self._with(self._setting._replace(modifiers=self._setting.modifiers.after_capture()))

    def _with(self, setting: Setting) -> Odds:
        """Other modifiers may throw the same dice, and yet differ after a capture."""
        question = setting.base_rules, setting.modifiers
        if question == self._setting[:2]:
            return self
        if question not in self._other_odds:
            rules = setting.modifiers.applied_to(setting.base_rules)
            tables = (odds._table for odds in (self, *self._other_odds.values()))
            table = next((each for each in tables if each.rules == rules), None)
            self._other_odds[question] = Odds(setting, table)
        return self._other_odds[question]

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._table, StoredTable):
            return _reopen, (self._setting, self._table.path, self._table.in_memory)
        return Odds, (self._setting,)

    def __repr__(self) -> str:
        return f"<Odds for {self._rules}>"


def _as_numbers(attackers: object, defenders: object) -> tuple[int, int] | None:
    """The counts of a single battle, or None for what may be arrays."""
    if not (isinstance(attackers, _NUMBERS) and isinstance(defenders, _NUMBERS)):
        return None
    return (
        whole_number("attackers", attackers, 0, MOST_TROOPS),
        whole_number("defenders", defenders, 0, MOST_TROOPS),
    )


def _armies(attackers: object, defenders: object) -> dict[str, NDArray[Any]]:
    return {
        "attackers": checked_troops("attackers", attackers),
        "defenders": checked_troops("defenders", defenders),
    }
