"""What the engine is told about some battles of a layout, and what it tells of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Chances, Counts, Indices, Mask
from . import _kernel as kernel


class Starts(NamedTuple):
    """Ways in which battles start. Those of battle `b` are from `firsts[b]` to `firsts[b + 1]`."""

    firsts: Indices
    attackers: Indices
    defenders: Indices
    chances: Chances

    @classmethod
    def together(cls, attackers: Indices, defenders: Indices, chances: Chances) -> Starts:
        """One battle, which starts in each way with its chance."""
        return cls(np.array([0, len(chances)], np.intp), attackers, defenders, chances)

    @classmethod
    def apart(cls, attackers: Indices, defenders: Indices, chances: Chances) -> Starts:
        """A battle for each."""
        return cls(np.arange(len(chances) + 1), attackers, defenders, chances)


class States(NamedTuple):
    """Where some battles may stand, battle by battle, as parallel arrays."""

    battles: Indices
    attackers: Indices
    defenders: Indices
    marks: Indices
    chances: Chances

    @property
    def over(self) -> Mask:
        """The battle ended by itself."""
        return self.marks & kernel.OVER > 0

    @property
    def stopped(self) -> Mask:
        """It ended, or the attacker left."""
        return self.marks & kernel.STOPPED > 0

    @property
    def left(self) -> Mask:
        """Of decisions: the attacker retreats, with that chance. From the others it presses on."""
        return self.marks & kernel.LEFT > 0

    def part(self, chosen: Mask | Indices | slice) -> States:
        return States._make(column[chosen] for column in self)


class Fought(NamedTuple):
    states: States
    pruned: Chances  # (battle)
    decisions: States | None
    drift: Sequence[Chances] = ()
    """For each side and force, how much more often choices leave it than its order would."""


class Reward(NamedTuple):
    """The value of ending in a state: `attackers[a] @ defenders[d]`, each being (force, term)."""

    attackers: Chances
    defenders: Chances

    @classmethod
    def of(cls, *terms: tuple[ArrayLike, ArrayLike]) -> Reward:
        """The sum of some products, each of a figure of the attacker and one of the defender."""
        return cls._make(np.array(side, np.float64).T.copy() for side in zip(*terms, strict=True))

    def plus(self, other: Reward | None) -> Reward:
        return Reward._make(map(np.hstack, zip(self, other, strict=True))) if other else self

    def at(self, states: States) -> Chances:
        products = self.attackers[states.attackers] * self.defenders[states.defenders]
        return np.asarray(products.sum(axis=1))


class Rule(NamedTuple):
    """Retreat by the mean `reward` of pressing on, with every rule followed from there.

    `below`: if that is under `limit`. `worse`: if retreating is worth more by over `limit`.
    `above`: if it is over `limit` when the battle is cut short after one round. Any fall in the
    attacker's `levels` (force) in that round then has the value 1.
    """

    when: Literal["below", "worse", "above"]
    limit: float
    reward: Reward
    levels: Counts | None = None
    least_score: float = 1.0  # the least chance of a score that can matter


class Policy(NamedTuple):
    """When the attacker retreats, after a round.

    It `may_leave` with some of its forces. It must leave unless its force and the defender's have a
    bit in common in `stays` (side, force).

    If a side chooses its losses, `goal` is what the attacker seeks and the defender opposes. There
    can then be no limit on rounds, and no rule but one that goes by that same reward.
    """

    may_leave: Mask
    stays: tuple[Counts, Counts]
    rules: Sequence[Rule] = ()
    rounds: int | None = None
    goal: Reward | None = None

    def can_value(self, reward: Reward) -> bool:
        """Whether one backward pass finds its mean from every start. Otherwise each is fought.

        With a limit on rounds, a state's value depends on when it is reached; and the kernel makes
        choices by the values that it is finding.
        """
        return not self.rounds and all(map(np.array_equal, self.goal or reward, reward))

    @property
    def ever_leaves(self) -> bool:
        attacking, defending = map(np.bitwise_and.reduce, self.stays)
        return bool(self.rules or self.rounds or not attacking & defending)
