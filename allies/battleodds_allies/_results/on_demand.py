"""The parts of a result that few callers read, and so are worked out on demand."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from battleodds import Distribution

from .._arrays import Chances, Counts, Indices, add_up
from .._combat import goals
from .._combat.choices import Play
from .._combat.facts import ForceFacts
from .._combat.force_table import ForceTable
from .._parsing.forces import Piece, Pieces
from .._request.attack import Attack
from ..engine import States
from . import echo
from .losses import cost, distribution
from .outcomes import Outcomes, list_outcomes
from .play import differences, not_exact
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
    attackers: ForceFacts
    defenders: ForceFacts
    states: States
    pruned: float
    decisions: States | None
    best_play: Play | None
    drift: Sequence[Chances]

    @property
    def fleet_sunk(self) -> float:
        has_fleet = goals.is_fleet(self.defender)
        sunk = goals.sinks(self.attackers, self.defenders, has_fleet=has_fleet).at(self.states)
        return min(1.0, float(sunk @ self.states.chances)) * self.attack.sea

    @property
    def exact_play(self) -> bool:
        return self.best_play is None or self.best_play.is_exact

    @property
    def play(self) -> tuple[str, ...]:
        forces, sides = (self.attack.force, self.defender), (self.attackers, self.defenders)
        play = self.best_play
        return tuple(differences(self.attack, play, forces, sides, self.drift)) if play else ()

    @property
    def attacker_ipc_lost(self) -> Distribution:
        return distribution(self._attacker_lost(), self.states.chances)

    @property
    def defender_ipc_lost(self) -> Distribution:
        return distribution(self._defender_lost(), self.states.chances)

    @property
    def ipc_swing(self) -> Distribution:
        return distribution(self._defender_lost() - self._attacker_lost(), self.states.chances)

    def _attacker_lost(self) -> Counts:
        return np.asarray(cost(self.attack.force) - self.attackers.ipc[self.states.attackers])

    def _defender_lost(self) -> Counts:
        return np.asarray(cost(self.defender) - self.defenders.ipc[self.states.defenders])

    @property
    def attacker_survivors(self) -> dict[str, float]:
        return self.attackers.mean(self._chances_of(self.attackers, self.states.attackers))

    @property
    def defender_survivors(self) -> dict[str, float]:
        return self.defenders.mean(self._chances_of(self.defenders, self.states.defenders))

    @property
    def attacker_stranded(self) -> float:
        """Those that start without a deck have come from land."""
        start, left = ForceTable.of(self.attack.force), self.attackers
        more = ForceTable(left.pieces, left.alive).without_carrier() - start.without_carrier()
        chances = self._chances_of(left, self.states.attackers)
        return float(chances @ np.maximum(more, 0)) * self.attack.sea

    @property
    def defender_stranded(self) -> float:
        return float(self._stranded().sum())

    @property
    def stranded_ipc(self) -> float:
        return float(self._stranded() @ [unit.cost for unit, _ in self.defenders.pieces])

    def _stranded(self) -> Chances:
        side = self.defenders
        return self._chances_of(side, self.states.defenders) @ (side.alive - side.lasting)

    def _chances_of(self, side: ForceFacts, forces: Indices) -> Chances:
        return add_up(forces, self.states.chances, len(side.counts))

    @property
    def complete(self) -> bool:
        return (
            least_chance(self.attack, self.attackers, self.defenders, self.states, self.pruned)
            > LEAST_SEEN
        )

    @property
    def attacker_wiped_out(self) -> dict[str, float]:
        return self._wiped_out(self.attackers, self.states.attackers)

    @property
    def defender_wiped_out(self) -> dict[str, float]:
        return self._wiped_out(self.defenders, self.states.defenders)

    def _wiped_out(self, side: ForceFacts, forces: Indices) -> dict[str, float]:
        return wiped_out(side.pieces, side.counts, self._chances_of(side, forces))

    @property
    def outcomes(self) -> Outcomes:
        return list_outcomes(self.attackers, self.defenders, self.states)

    @property
    def retreat_rule(self) -> tuple[RetreatLine, ...] | None:
        if self.decisions is None:
            return None
        return retreat_rule(self._positions) if self._positions else ()

    @property
    def retreat_summary(self) -> RetreatSummary | None:
        if self.decisions is None:
            return None
        return retreat_summary(self._positions) if self._positions else NEVER

    @cached_property
    def _positions(self) -> Positions | None:
        return positions(self.attackers, self.defenders, self.decisions) if self.decisions else None

    @property
    def options(self) -> dict[str, Any]:
        return echo.options(self.attack, self.defender) | {"prune": self.prune}

    @property
    def notes(self) -> tuple[str, ...]:
        narrowed = () if self.exact_play else (not_exact(is_quick=self.attack.quick_play),)
        return echo.notes(self.attack, self.defender) + narrowed


def wiped_out(pieces: Sequence[Piece], counts: Counts, chances: Chances) -> dict[str, float]:
    """The chance that no unit of each kind is left, given that of each force (force, piece)."""
    kinds = list(dict.fromkeys(unit.name for unit, _ in pieces))
    is_of_kind = np.equal.outer([kinds.index(unit.name) for unit, _ in pieces], range(len(kinds)))
    gone = np.minimum(chances @ (counts @ is_of_kind == 0), 1.0)
    return dict(zip(kinds, gone.tolist(), strict=True))


def least_chance(
    attack: Attack, attackers: ForceFacts, defenders: ForceFacts, states: States, pruned: float
) -> float:
    """The chance of the least likely state; 0 if some were pruned, or too unlikely for a float."""
    dice = len(attack.shells) + sum(
        int(army.counts.max(axis=0) @ [max(u.attack_dice, u.defence_dice) for u, _ in army.pieces])
        for army in (attackers, defenders)
    )
    may_vanish = not attack.low_luck and dice * math.log10(attack.ruleset.faces) > _FLOAT_DIGITS
    return 0.0 if pruned or may_vanish else float(states.chances.min(initial=1.0))
