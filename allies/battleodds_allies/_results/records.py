"""The answers that the calculator gives."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

from battleodds import Distribution

from .._arrays import Chances, Counts


class _Record:
    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, with the attributes' names for keys."""
        keys = dataclasses.fields(self)  # type: ignore[arg-type]
        return {key.name: _plain(getattr(self, key.name)) for key in keys}


def _plain(value: Any) -> Any:
    if isinstance(value, _Record | Distribution):
        return value.to_dict()
    if isinstance(value, tuple | Outcomes):
        return [_plain(item) for item in value]
    return dict(value) if isinstance(value, dict) else value


@dataclass(frozen=True)
class Outcome(_Record):
    """One way for a battle to end: the units that each side has left, and its chance."""

    attackers: dict[str, int]
    defenders: dict[str, int]
    chance: float


class Outcomes(Sequence[Outcome]):
    """Outcomes made on demand, as a large battle has many more than anyone reads."""

    def __init__(
        self, attackers: list[str], defenders: list[str], counts: Counts, chances: Chances
    ) -> None:
        self._attackers, self._defenders = attackers, defenders
        self._counts, self._chances = counts, chances  # (outcome, attackers then defenders)

    def __len__(self) -> int:
        return len(self._chances)

    @overload
    def __getitem__(self, index: int) -> Outcome: ...
    @overload
    def __getitem__(self, index: slice) -> list[Outcome]: ...
    def __getitem__(self, index: int | slice) -> Outcome | list[Outcome]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        counts = iter(self._counts[index].tolist())
        attackers, defenders = (
            {name: count for name, count in zip(names, counts, strict=False) if count}
            for names in (self._attackers, self._defenders)
        )
        return Outcome(attackers, defenders, float(self._chances[index]))

    def __iter__(self) -> Iterator[Outcome]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"<{len(self)} outcomes, the likeliest {self[0]}>"


@dataclass(frozen=True)
class RetreatLine(_Record):
    """With `attackers` in the battle, retreat if the defender has at least one of `defenders`.

    `unless` lists stronger forces to press on against all the same. Where the defender's number of
    units settles it, `least_units` is the least to retreat from; otherwise it is None. `chance` is
    the chance that the battle ends by this line.
    """

    attackers: dict[str, int]
    defenders: tuple[dict[str, int], ...]
    unless: tuple[dict[str, int], ...]
    least_units: int | None
    chance: float

    @property
    def condition(self) -> str:
        """What to retreat from, in words."""
        if self.least_units is not None:
            return f"{self.least_units} or more units"
        exceptions = f", but not {_any_of(self.unless)}" if self.unless else ""
        return f"at least {_any_of(self.defenders)}{exceptions}"

    def __str__(self) -> str:
        return f"With {_in_words(self.attackers)}: retreat from {self.condition}"


def _in_words(force: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in force.items())


def _any_of(forces: Sequence[Mapping[str, int]]) -> str:
    return " or ".join(f"({_in_words(force)})" for force in forces)


@dataclass(frozen=True, kw_only=True)
class _Verdicts(_Record):
    attacker_wins: float
    defender_wins: float
    both_destroyed: float
    unresolved: float
    pruned: float
    attacker_captures: float
    retreated: float
    stalemate: float


@dataclass(frozen=True, kw_only=True)
class Result(_Verdicts):
    """The odds of a battle.

    `attacker_wins`, `defender_wins`, `both_destroyed`, `unresolved` and `pruned` sum to 1.
    `unresolved` is `retreated` plus `stalemate`. The survivors are means, by unit.
    """

    ruleset: str
    sea: bool
    attacker: dict[str, int]
    defender: dict[str, int]
    attacker_ipc_lost: Distribution
    defender_ipc_lost: Distribution
    ipc_swing: Distribution
    attacker_survivors: dict[str, float] = field(repr=False)
    defender_survivors: dict[str, float] = field(repr=False)
    outcomes: Sequence[Outcome] = field(repr=False)
    retreat_rule: tuple[RetreatLine, ...] | None = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class RoundSummary(_Verdicts):
    """Where a battle stands after `round` rounds.

    The chances count all rounds so far, and with `fighting` they sum to 1 as in a `Result`. The
    units and IPC are the means of what is left, whether or not the battle goes on.
    """

    round: int
    fighting: float
    attacker_units: float
    defender_units: float
    attacker_ipc: float
    defender_ipc: float


@dataclass(frozen=True, kw_only=True)
class WavesResult(_Record):
    """The odds of several attacks in turn.

    Wave `i` is fought with the chance `fought[i]`, and `waves[i]` holds its odds given that it is,
    or None if it never is. Everything else is about all the waves together.
    """

    attacker_captures: float
    defender_destroyed: float
    pruned: float
    attacker_ipc_lost: Distribution
    defender_ipc_lost: Distribution
    ipc_swing: Distribution
    defender_survivors: dict[str, float] = field(repr=False)
    fought: tuple[float, ...]
    waves: tuple[Result | None, ...] = field(repr=False)
