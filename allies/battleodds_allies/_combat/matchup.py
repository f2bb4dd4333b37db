"""An attack set up in the engine, and its states read back as units."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from battleodds.internal.progress import Progress, stretch

from .._arrays import Chances, Counts, Indices, Mask, add_up
from .._request.attack import Attack
from .._request.forces import Piece, Pieces
from ..engine import Chain, Side, StateChances, StateSpace, best_retreats
from .roster import Roster
from .rules import Combat

# A retreat rule covers states likelier than this. Nearer to `prune`, their futures are cut short.
LEAST_RULED = 1e-9


class Army(NamedTuple):
    """Facts about each of the forces that one side can be reduced to."""

    roster: Roster
    counts: Counts  # (force, piece)
    in_battle: Counts  # (force, slot)
    ipc: Counts
    units_in_battle: Counts
    is_alive: Mask
    has_land_unit: Mask

    @classmethod
    def of(cls, roster: Roster, forces: Counts) -> Army:
        return cls(
            roster,
            counts=roster.piece_counts(forces),
            in_battle=forces * [slot.in_battle for slot in roster.slots],
            ipc=roster.total(forces, lambda slot: slot.unit.cost),
            units_in_battle=roster.total(forces, lambda slot: slot.in_battle),
            is_alive=roster.total(forces, lambda slot: slot.unit.takes_hits) > 0,
            has_land_unit=roster.total(forces, lambda slot: slot.unit.domain == "land") > 0,
        )

    @property
    def pieces(self) -> list[Piece]:
        return self.roster.pieces

    def named(self, slots: Counts) -> dict[str, int]:
        counts = self.roster.piece_counts(slots).tolist()
        return {piece.name: n for piece, n in zip(self.pieces, counts, strict=True) if n}

    def mean(self, chances: Chances) -> dict[str, float]:
        """The mean number of each piece, given the chance of each force."""
        means = (chances @ self.counts).tolist()
        return {piece.name: mean for piece, mean in zip(self.pieces, means, strict=True)}


class Matchup:
    """An attack on a defender that has one of several forces, as it does after an earlier wave."""

    def __init__(
        self, attack: Attack, defenders: Sequence[Pieces], prune: float, progress: Progress
    ) -> None:
        self.attack = attack
        rosters = (
            Roster(
                (piece.unit for piece in attack.force),
                [entry.name for entry in attack.orders[Side.ATTACKER]],
                keep_land_unit=attack.keep_land_unit,
                submerge=attack.submerge[Side.ATTACKER],
            ),
            Roster(
                (piece.unit for force in defenders for piece in force),
                [entry.name for entry in attack.orders[Side.DEFENDER]],
                submerge=attack.submerge[Side.DEFENDER],
            ),
        )
        attacker = rosters[Side.ATTACKER].force(attack.force)
        starts = np.array([rosters[Side.DEFENDER].force(force) for force in defenders])
        self._battle = StateSpace(Combat(attack, rosters), attacker, starts, prune, progress)
        self.starts = Army.of(rosters[Side.DEFENDER], starts)
        self.attackers, self.defenders = (
            Army.of(roster, forces.counts)
            for roster, forces in zip(rosters, self._battle.forces, strict=True)
        )
        self.retreat: Mask | None = None
        if attack.retreat_at:
            is_too_few = self.attackers.units_in_battle <= attack.retreat_at
            self.retreat = is_too_few.repeat(len(self.defenders.counts))

    def plan_retreat(self, chances: Chances, progress: Progress) -> Progress:
        """Find the best retreat, if that is asked for. Gives the progress that is left to make."""
        if not self.attack.best_retreat:
            return progress
        attackers, defenders = self.attackers, self.defenders
        worth = np.subtract.outer(attackers.ipc, defenders.ipc, dtype=np.float64)
        worth[np.ix_(attackers.has_land_unit, ~defenders.is_alive)] += self.attack.territory_value
        self.retreat = best_retreats(
            self._battle, chances, worth.ravel(), stretch(progress, 0.0, 0.75)
        )
        return stretch(progress, 0.75, 1.0)

    def fight(self, chances: Chances) -> Chain:
        """Start the fight, given the chance of each of the defender's forces."""
        return Chain(self._battle, chances, self.retreat)

    def pressed(self, fight: Chain) -> Mask:
        """The states, of those that a retreat rule covers, in which a finished fight pressed on."""
        return fight.pressed(LEAST_RULED) if self.attack.best_retreat else np.zeros(1, np.bool_)

    def captures(self, standing: StateChances) -> Mask:
        """The states in which the attacker has taken the territory."""
        is_empty = ~self.defenders.is_alive[standing.columns]
        return is_empty & self.attackers.has_land_unit[standing.rows]

    def verdicts(self, standing: StateChances, start: int | Indices) -> dict[str, Any]:
        """The chance of each way of being decided. `start` is which of `starts` was attacked."""
        attacker = self.attackers.is_alive[standing.rows]
        defender = self.defenders.is_alive[standing.columns]
        both = attacker & defender
        # Guns that take no hits win when they stand alone and shoot down every attacker.
        holds = defender | ~self.starts.is_alive[start]
        states = {
            "attacker_wins": attacker & ~defender,
            "defender_wins": ~attacker & holds,
            "both_destroyed": ~attacker & ~holds,
            "unresolved": both & standing.stopped,
            "attacker_captures": self.captures(standing),
            "retreated": both & standing.stopped & ~standing.over,
            "stalemate": both & standing.over,
        }
        chances = {name: min(1.0, float(standing.chances @ mask)) for name, mask in states.items()}
        return chances | {"pruned": standing.pruned}

    def force_chances(self, standing: StateChances) -> tuple[Chances, Chances]:
        """The chance of each of the attacker's forces, and of each of the defender's."""
        return (
            add_up(standing.rows, standing.chances, len(self.attackers.counts)),
            add_up(standing.columns, standing.chances, len(self.defenders.counts)),
        )
