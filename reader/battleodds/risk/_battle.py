"""The result of one battle."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np

from .._distribution import Distribution
from .._sampling import Seed, Size, draw_values, running_total
from ..internal.checks import whole_number
from ..internal.distributions import unchecked
from ..internal.limits import MOST_TROOPS, RESOLUTION
from ..internal.results import Result
from ..internal.risk.rules import Rules
from ._balance import Balance

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._combine import Victories

    # The losses with which a side can win, and their chances.
    _Survivable = tuple[NDArray[np.int64], NDArray[np.float64]]


class Outcomes(NamedTuple):
    """Every way a battle can end, as parallel arrays, from the attacker's best to its worst.

    >>> from battleodds import risk
    >>> lost, killed, chances = risk.load().battle(1, 1).outcomes
    >>> lost.tolist(), killed.tolist(), (36 * chances).round().tolist()
    ([0, 1], [1, 0], [15.0, 21.0])
    """

    attacker_losses: NDArray[np.int64]
    defender_losses: NDArray[np.int64]
    chances: NDArray[np.float64]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {name: array.tolist() for name, array in self._asdict().items()}


class Battle(Result):
    """How a battle may end. `Odds.battle` makes one.

    >>> from battleodds import risk
    >>> battle = risk.load().battle(10, 6)
    >>> round(battle.win_chance, 3), round(battle.attacker_losses.mean(), 2)
    (0.861, 4.76)
    """

    # A frozen dataclass would add a tenth to the time a battle takes.
    __slots__ = (
        "_attacker_losses",
        "_attackers",
        "_balanced",
        "_defender_losses",
        "_defenders",
        "_loss_chance",
        "_rules",
        "_stop_until",
        "_urn",
        "_win_chance",
    )

    def __init__(
        self,
        attackers: int,
        defenders: int,
        stop_until: int,
        balanced: bool | Balance,
        rules: Rules,
        win_chance: float,
        loss_chance: float,
        wins: Victories,
        holds: Victories,
    ) -> None:
        self._attackers, self._defenders, self._stop_until = attackers, defenders, stop_until
        self._balanced, self._rules = balanced, rules
        self._win_chance, self._loss_chance = win_chance, loss_chance
        self._attacker_losses = _losses(attackers - stop_until, wins, loss_chance)
        self._defender_losses = _losses(defenders, holds, win_chance)
        self._urn: Outcomes | None = None  # with cumulative chances, once a sample is drawn

    @property
    def attackers(self) -> int:
        """As asked: held-back troops included, the troop left behind not."""
        return self._attackers

    @property
    def defenders(self) -> int:
        return self._defenders

    @property
    def stop_until(self) -> int:
        return self._stop_until

    @property
    def balanced(self) -> bool | Balance:
        return self._balanced

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def win_chance(self) -> float:
        """The chance that the territory is taken."""
        return self._win_chance

    @property
    def loss_chance(self) -> float:
        """The chance that it is not. A small one keeps its digits, unlike `1 - win_chance`."""
        return self._loss_chance

    @property
    def attacker_losses(self) -> Distribution:
        """Over all outcomes, won or lost."""
        return self._attacker_losses

    @property
    def defender_losses(self) -> Distribution:
        """Over all outcomes, won or lost."""
        return self._defender_losses

    @property
    def attacker_losses_if_won(self) -> Distribution | None:
        """What taking the territory costs, given that it is taken.

        It is None if the chance of that is below 1e-12, too little to resolve.

        >>> from battleodds import risk
        >>> round(risk.load().battle(10, 6).attacker_losses_if_won.mean(), 2)
        3.91
        """
        return unchecked(*self._wins()) if self._win_chance >= RESOLUTION else None

    @property
    def defender_losses_if_held(self) -> Distribution | None:
        """What holding the territory costs, given that it is held. It is None as above."""
        return unchecked(*self._holds()) if self._loss_chance >= RESOLUTION else None

    def win_chance_keeping(self, n: int) -> float:
        """The chance of winning with at least `n` of `attackers` left, held-back ones included.

        >>> from battleodds import risk
        >>> round(risk.load().battle(10, 6).win_chance_keeping(5), 3)
        0.632
        """
        n = whole_number("n", n, 0, MOST_TROOPS)
        if n <= self.stop_until + 1:
            return self.win_chance
        losses = self._attacker_losses
        if self.attackers - n >= losses.support()[1]:
            return self.win_chance
        affordable = losses.chances[losses.values <= self.attackers - n]
        return min(float(affordable.sum()), self.win_chance)

    @property
    def outcomes(self) -> Outcomes:
        """Both sides' losses together, for every outcome with a chance above zero."""
        fighting = self.attackers - self.stop_until
        (win_losses, wins), (hold_losses, holds) = self._wins(), self._holds()
        return Outcomes(
            np.concatenate((win_losses, np.full(holds.size, fighting, np.int64))),
            np.concatenate((np.full(wins.size, self.defenders, np.int64), hold_losses[::-1])),
            np.concatenate((wins, holds[::-1])),
        )

    def _wins(self) -> _Survivable:
        return _survived(self._attacker_losses, self._attackers - self._stop_until)

    def _holds(self) -> _Survivable:
        return _survived(self._defender_losses, self._defenders)

    @overload
    def sample(self, size: None = None, rng: Seed = None) -> tuple[int, int]: ...
    @overload
    def sample(
        self, size: Size, rng: Seed = None
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
    def sample(self, size: Size | None = None, rng: Seed = None) -> tuple[Any, Any]:
        """Draw (attacker's losses, defender's losses), using one random number for each battle.

        >>> from battleodds import risk
        >>> lost, killed = risk.load().battle(10, 6).sample(1000, rng=1)
        >>> bool(((lost == 10) != (killed == 6)).all())
        True
        """
        if self._urn is None:
            outcomes = self.outcomes
            self._urn = outcomes._replace(chances=running_total(outcomes.chances))
        attacker_losses, defender_losses, cumulative = self._urn
        lost, killed = draw_values(cumulative, size, rng, attacker_losses, defender_losses)
        return lost, killed

    def _attributes(self) -> dict[str, bool]:
        names = (name for name, member in vars(Battle).items() if isinstance(member, property))
        return {name: name != "outcomes" for name in names}

    def __repr__(self) -> str:
        return f"<Battle {self.attackers} v {self.defenders}, win chance {self.win_chance:.6g}>"


def _losses(troops: int, victories: Victories, defeat_chance: float) -> Distribution:
    """A side's losses are those of its victories, or else all its troops."""
    least_loss, chances = victories
    if not defeat_chance:
        return Distribution._of_run(least_loss, least_loss + chances.size - 1, chances)
    with_defeat = np.empty(chances.size + 1)
    with_defeat[:-1] = chances
    with_defeat[-1] = defeat_chance
    return Distribution._of_run(least_loss, troops, with_defeat)


def _survived(losses: Distribution, troops: int) -> _Survivable:
    possible = (losses.values < troops) & (losses.chances > 0)
    return losses.values[possible], losses.chances[possible]
