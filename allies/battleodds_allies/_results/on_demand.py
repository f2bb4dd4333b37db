"""The parts of a result that few callers read, and so are worked out on demand."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .._arrays import Chances, Counts, Indices, add_up
from .._combat.army import Army
from .._parsing.forces import Piece, Pieces
from .._request.attack import Attack
from ..engine import StateChances
from . import echo
from .outcomes import Outcomes, list_outcomes
from .retreats.positions import Positions, positions
from .retreats.rule import RetreatLine, retreat_rule
from .retreats.summary import NEVER, RetreatSummary, retreat_summary

# A chance below this may be lost in the rounding of a sum that is nearly 1.
LEAST_SEEN = 1e-13
_FLOAT_DIGITS = 280


@dataclass
class OnDemandFields:
    """Each property is a field of `Result`. Nothing here keeps the engine's tables alive."""

    attack: Attack
    defender: Pieces
    prune: float
    attackers: Army
    defenders: Army
    standing: StateChances
    choices: tuple[StateChances, Indices] | None  # the states left from, and those pressed on from

    @property
    def complete(self) -> bool:
        return least_chance(self.attack, self.attackers, self.defenders, self.standing) > LEAST_SEEN

    @property
    def attacker_wiped_out(self) -> dict[str, float]:
        return self._wiped_out(self.attackers, self.standing.rows)

    @property
    def defender_wiped_out(self) -> dict[str, float]:
        return self._wiped_out(self.defenders, self.standing.columns)

    def _wiped_out(self, army: Army, forces: Indices) -> dict[str, float]:
        chances = add_up(forces, self.standing.chances, len(army.counts))
        return wiped_out(army.pieces, army.counts, chances)

    @property
    def outcomes(self) -> Outcomes:
        return list_outcomes(self.attackers, self.defenders, self.standing)

    @property
    def retreat_rule(self) -> tuple[RetreatLine, ...] | None:
        if self.choices is None:
            return None
        return retreat_rule(self._positions) if self._positions else ()

    @property
    def retreat_summary(self) -> RetreatSummary | None:
        if self.choices is None:
            return None
        return retreat_summary(self._positions) if self._positions else NEVER

    @cached_property
    def _positions(self) -> Positions | None:
        return positions(self.attackers, self.defenders, *self.choices) if self.choices else None

    @property
    def options(self) -> dict[str, Any]:
        return echo.options(self.attack, self.defender) | {"prune": self.prune}

    @property
    def notes(self) -> tuple[str, ...]:
        return echo.notes(self.attack, self.defender)


def wiped_out(pieces: Sequence[Piece], counts: Counts, chances: Chances) -> dict[str, float]:
    """The chance that no unit of each kind is left, given that of each force (force, piece)."""
    kinds = list(dict.fromkeys(unit.name for unit, _ in pieces))
    is_of_kind = np.array([[unit.name == kind for kind in kinds] for unit, _ in pieces], np.int64)
    gone = np.minimum(chances @ (counts @ is_of_kind == 0), 1.0)
    return dict(zip(kinds, gone.tolist(), strict=True))


def least_chance(attack: Attack, attackers: Army, defenders: Army, standing: StateChances) -> float:
    """The chance of the least likely state; 0 if some were pruned, or too unlikely for a float."""
    dice = len(attack.shells) + sum(
        int(army.counts.max(axis=0) @ [max(u.attack_dice, u.defence_dice) for u, _ in army.pieces])
        for army in (attackers, defenders)
    )
    may_vanish = not attack.low_luck and dice * math.log10(attack.ruleset.faces) > _FLOAT_DIGITS
    return 0.0 if standing.pruned or may_vanish else float(standing.chances.min(initial=1.0))
