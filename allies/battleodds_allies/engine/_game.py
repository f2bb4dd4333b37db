"""The five things that a game tells the engine."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Protocol

from .._arrays import Counts


class Side(IntEnum):
    """A side of the battle. It also indexes any (attacker's, defender's) pair."""

    ATTACKER = 0
    DEFENDER = 1

    @property
    def enemy(self) -> Side:
        return Side.ATTACKER if self else Side.DEFENDER


class Unit(NamedTuple):
    """Something that a force holds a number of.

    Every change to a force must lower its total of `hit_points`. A unit with none is out of the
    fight: no hit can strike it.
    """

    name: str
    hit_points: int = 1


class Hit(NamedTuple):
    """A kind of hit, with the names of the units that it can strike.

    Without `targets` it is a *plain* hit, which can strike any unit in the fight.
    """

    name: str
    targets: frozenset[str] | None = None

    def strikes(self, unit: Unit) -> bool:
        """Whether this kind of hit can be taken by `unit`.

        >>> Hit("torpedo", frozenset({"ship"})).strikes(Unit("plane"))
        False
        """
        return unit.hit_points > 0 and (self.targets is None or unit.name in self.targets)


class Dice(NamedTuple):
    """`number[i]` dice thrown by force `i`, each of which scores a `hit` with the same `chance`."""

    hit: Hit
    number: Counts
    chance: float


@dataclass(frozen=True, kw_only=True)
class Phases:
    """The names of a battle's phases. In each, both sides fire at once and then take their losses.

    `opening` is fought once, and then `cycle` every round; `first_round`, if given, replaces the
    first cycle. `closing` is tried before and after every round: if either side has dice in it,
    they all hit and the battle is over.
    """

    cycle: tuple[str, ...]
    opening: tuple[str, ...] = ()
    first_round: tuple[str, ...] | None = None
    closing: str | None = None

    def __post_init__(self) -> None:
        for name in ("cycle", "opening", "first_round"):
            if (names := getattr(self, name)) is not None:
                object.__setattr__(self, name, tuple(names))
        if not self.cycle:
            raise ValueError("the cycle needs at least one phase")


class Game(Protocol):
    """The rules of a battle. `forces` is always an array with a row a force and a column a unit."""

    def units(self, side: Side) -> Sequence[Unit]:
        """The columns of that side's forces."""

    def hits(self, phase: str, side: Side) -> Sequence[Hit]:
        """The kinds of hit that `side` can score in a phase, at most one of them plain."""

    def phases(self) -> Phases:
        """The order of battle."""

    def show(self, phase: str, side: Side, forces: Counts) -> Counts:
        """What the enemy's dice depend on: a short row of integers for each of `side`'s forces."""

    def roll(
        self, phase: str, side: Side, forces: Counts, enemy: tuple[int, ...]
    ) -> Sequence[Dice]:
        """The roll selector: the dice that `forces` throw at an enemy that shows `enemy`."""

    def survive(self, side: Side, forces: Counts, hits: Mapping[Hit, Counts]) -> Counts:
        """The survivor selector: what is left of `forces[i]` after `hits[kind][i]` of each kind.

        The result must be one that the same hits, taken one at a time in some order, could give,
        with the plain ones last.
        """
