"""The ways in which a battle can end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from .._arrays import Chances, Counts, add_up
from .._combat.facts import ForceFacts
from ..engine import States, distinct
from .record import Record, Tabular


@dataclass(frozen=True)
class Outcome(Record):
    """One way for a battle to end: the units that each side has left, and its chance.

    >>> from battleodds_allies import battle
    >>> battle("1 bomber", "1 transport").outcomes[0]
    Outcome(attackers={'bomber': 1}, defenders={}, chance=1.0)
    """

    attackers: dict[str, int]
    defenders: dict[str, int]
    chance: float


class Outcomes(Sequence[Outcome], Tabular):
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

    def to_columns(self) -> dict[str, NDArray[Any]]:
        """The `chance`, and each count, as in `attackers_tank`."""
        sides = {"attackers": self._attackers, "defenders": self._defenders}
        names = (f"{side}_{unit}" for side, units in sides.items() for unit in units)
        return {
            "chance": self._chances.copy(),
            **dict(zip(names, self._counts.T.copy(), strict=True)),
        }

    def __iter__(self) -> Iterator[Outcome]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"<{len(self)} outcomes, the likeliest {self[0]}>"


def list_outcomes(attackers: ForceFacts, defenders: ForceFacts, states: States) -> Outcomes:
    """States that differ only in what has submerged are one outcome."""
    attacking, rows = distinct(attackers.counts)
    defending, columns = distinct(defenders.counts)
    pairs = rows[states.attackers] * len(defending) + columns[states.defenders]
    pairs, places = np.unique(pairs, return_inverse=True)
    chances = add_up(places, states.chances)
    order = np.argsort(-chances, kind="stable")
    rows, columns = np.divmod(pairs[order], len(defending))
    return Outcomes(
        [piece.name for piece in attackers.pieces],
        [piece.name for piece in defenders.pieces],
        np.hstack([attacking[rows], defending[columns]]),
        chances[order],
    )
