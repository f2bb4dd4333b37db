"""The result of one battle."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np

from .._distribution import Distribution
from .._sampling import Seed, Size, draw, running_total
from ..internal.checks import whole_number
from ..internal.limits import MOST_TROOPS
from ._balance import Balance, balanced_to_json
from ._rules import Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._combine import Victories


class Outcomes(NamedTuple):
    """Every way a battle can end, as parallel arrays, from the attacker's best to its worst."""

    attacker_losses: NDArray[np.int64]
    defender_losses: NDArray[np.int64]
    chances: NDArray[np.float64]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {name: array.tolist() for name, array in self._asdict().items()}


class Battle:
    """How a battle may end. `Odds.battle` makes one."""

    # A frozen dataclass would add a tenth to the time a battle takes.
    __slots__ = ("_attacker_losses", "_chances", "_defender_losses", "_question", "_urn")

    def __init__(
        self,
        question: tuple[int, int, int, bool | Balance, Rules],
        chances: tuple[float, float],
        wins: Victories,
        holds: Victories,
    ) -> None:
        self._question, self._chances = question, chances
        self._urn: Outcomes | None = None  # with cumulative chances, once a sample is drawn
        self._attacker_losses = _losses(question[0] - question[2], wins, chances[1])
        self._defender_losses = _losses(question[1], holds, chances[0])

    @property
    def attackers(self) -> int:
        """As asked: held-back troops included, the troop left behind not."""
        return self._question[0]

    @property
    def defenders(self) -> int:
        return self._question[1]

    @property
    def stop_until(self) -> int:
        return self._question[2]

    @property
    def balanced(self) -> bool | Balance:
        return self._question[3]

    @property
    def rules(self) -> Rules:
        return self._question[4]

    @property
    def win_chance(self) -> float:
        """The chance that the territory is taken."""
        return self._chances[0]

    @property
    def loss_chance(self) -> float:
        """The chance that it is not. A small one keeps its digits, unlike `1 - win_chance`."""
        return self._chances[1]

    @property
    def attacker_losses(self) -> Distribution:
        """Over all outcomes, won or lost."""
        return self._attacker_losses

    @property
    def defender_losses(self) -> Distribution:
        """Over all outcomes, won or lost."""
        return self._defender_losses

    def win_chance_keeping(self, n: int) -> float:
        """The chance of winning with at least `n` of `attackers` left, held-back ones included."""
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
        (win_losses, wins), (hold_losses, holds) = self._victories()
        return Outcomes(
            np.concatenate((win_losses, np.full(holds.size, fighting, np.int64))),
            np.concatenate((np.full(wins.size, self.defenders, np.int64), hold_losses[::-1])),
            np.concatenate((wins, holds[::-1])),
        )

    def _victories(self) -> tuple[tuple[NDArray[np.int64], NDArray[np.float64]], ...]:
        """For the attacker and then the defender: the losses it can win with, and their chances."""
        return (
            _survived(self._attacker_losses, self.attackers - self.stop_until),
            _survived(self._defender_losses, self.defenders),
        )

    @overload
    def sample(self, size: None = None, rng: Seed = None) -> tuple[int, int]: ...
    @overload
    def sample(
        self, size: Size, rng: Seed = None
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
    def sample(self, size: Size | None = None, rng: Seed = None) -> tuple[Any, Any]:
        """Draw (attacker's losses, defender's losses), using one random number for each battle."""
        if self._urn is None:
            outcomes = self.outcomes
            self._urn = outcomes._replace(chances=running_total(outcomes.chances))
        attacker_losses, defender_losses, cumulative = self._urn
        drawn = draw(cumulative, size, rng)
        if size is None:
            return int(attacker_losses[drawn]), int(defender_losses[drawn])
        return attacker_losses[drawn], defender_losses[drawn]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {
            "attackers": self.attackers,
            "defenders": self.defenders,
            "stop_until": self.stop_until,
            "balanced": balanced_to_json(self.balanced),
            "rules": self.rules.to_dict(),
            "win_chance": self.win_chance,
            "loss_chance": self.loss_chance,
            "attacker_losses": self._attacker_losses.to_dict(),
            "defender_losses": self._defender_losses.to_dict(),
            "outcomes": self.outcomes.to_dict(),
        }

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


def _survived(losses: Distribution, troops: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    possible = (losses.values < troops) & (losses.chances > 0)
    return losses.values[possible], losses.chances[possible]
