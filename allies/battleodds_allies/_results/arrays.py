"""The answers about many battles at once, as arrays."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import Chances, Counts, Mask
from .record import Tabular


class _Arrays(Tabular):
    """The base of a frozen dataclass of arrays, and of mappings to them."""

    notes: tuple[str, ...]  # on the ruleset, as in a `Result`

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        ours, theirs = self._flat(), other._flat()
        return ours.keys() == theirs.keys() and all(
            np.array_equal(array, theirs[name]) for name, array in ours.items()
        )

    __hash__ = None  # type: ignore[assignment]

    def _arrays(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "notes"}

    def _flat(self) -> dict[tuple[str, ...], Any]:
        flat: dict[tuple[str, ...], Any] = {}
        for name, value in self._arrays().items():
            by_unit = value if isinstance(value, dict) else {"": value}
            flat |= {(name, unit): array for unit, array in by_unit.items()}
        return flat

    def to_columns(self) -> dict[str, NDArray[Any]]:
        """Each array, ravelled. One of a mapping is named as in `attacker_survivors_tank`.

        >>> from battleodds_allies import many
        >>> many({"tank": [[1], [2]]}, "1 tank").to_columns()["attacker_wins"].round(2)
        array([0.33, 0.9 ])
        """
        return {"_".join(filter(None, key)): each.flatten() for key, each in self._flat().items()}

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: nested lists, with the attributes' names for keys."""
        return {
            name: {unit: array.tolist() for unit, array in value.items()}
            if isinstance(value, dict)
            else value.tolist()
            for name, value in self._arrays().items()
        } | {"notes": list(self.notes)}


@dataclass(frozen=True, eq=False)
class ManyResult(_Arrays):
    """The odds of many battles, as arrays of one shape. The names mean what they do in a `Result`.

    The losses and the swing are means, in IPC. The survivors are means, by unit.
    """

    attacker_wins: Chances
    defender_wins: Chances
    both_destroyed: Chances
    unresolved: Chances
    attacker_captures: Chances
    attacker_ipc_lost: Chances
    defender_ipc_lost: Chances
    ipc_swing: Chances
    fleet_sunk: Chances = field(repr=False)
    exact_play: Mask = field(repr=False)
    attacker_survivors: dict[str, Chances] = field(repr=False)
    defender_survivors: dict[str, Chances] = field(repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True, eq=False)
class Sample(_Arrays):
    """Endings drawn at random: how many of each unit are left, with the damaged apart."""

    attackers: dict[str, Counts]
    defenders: dict[str, Counts]
    attacker_captures: Mask
    notes: tuple[str, ...] = field(default=(), repr=False)
