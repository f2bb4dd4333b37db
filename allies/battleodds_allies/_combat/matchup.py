"""An attack set up in the engine, and its states read back as verdicts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from battleodds.internal.progress import Progress, stretch

from .._arrays import Chances, Indices, Mask, add_up
from .._parsing.forces import Pieces
from .._request.attack import Attack
from .._rulesets.model import UnitType
from ..engine import Chain, Side, Solver, StateChances
from .army import Army
from .retreats import Retreats, least_score, looks_ahead
from .roster import Roster
from .rules import Combat

# A retreat rule covers states likelier than this. Nearer to `prune`, their futures are cut short.
LEAST_RULED = 1e-9


def rosters_for(
    attack: Attack,
    attackers: Iterable[UnitType],
    defenders: Iterable[UnitType],
    withdrawn: Iterable[UnitType] = (),
) -> tuple[Roster, Roster]:
    """The rosters of those types of unit, under the attack's options."""
    return (
        Roster(
            attackers,
            attack.orders[Side.ATTACKER],
            keep_land_unit=attack.keep_land_unit,
            submerge=attack.submerge[Side.ATTACKER],
            withdrawn=withdrawn,
        ),
        Roster(defenders, attack.orders[Side.DEFENDER], submerge=attack.submerge[Side.DEFENDER]),
    )


class Matchup:
    """An attack on a defender that has one of several forces, as it does after an earlier wave.

    At sea, `scrambled` defending aircraft need no carrier: by default, those that start with none.
    """

    def __init__(
        self,
        attack: Attack,
        defenders: Sequence[Pieces],
        prune: float,
        progress: Progress,
        *,
        scrambled: int | None = None,
    ) -> None:
        self.attack = attack
        has_rule = attack.retreat_at or attack.retreat_air_only or looks_ahead(attack)
        free = attack.free_to_retreat if attack.landed and (has_rule or attack.rounds) else None
        attacking, defending = rosters_for(
            attack,
            [unit for unit, _ in attack.force],
            [unit for force in defenders for unit, _ in force],
            {unit for unit, _ in free or ()},
        )
        counts = [[force.get(piece, 0) for piece in defending.pieces] for force in defenders]
        starts = defending.forces(np.array(counts, np.int64))
        self._solver = solver = Solver(
            Combat(attack, (attacking, defending)),
            attacking.force(attack.force),
            starts,
            prune,
            progress,
            trim=least_score(attack, prune),
            withdraw=None if free is None else partial(attacking.withdrawn, free=free),
        )

        self.starts = Army(defending, starts)
        if scrambled is None and attack.sea:
            scrambled = int(self.starts.without_carrier.max())
        self.scrambled = scrambled if attack.sea else None
        self.attackers = Army(attacking, solver.forces[Side.ATTACKER])
        self.defenders = Army(
            defending,
            solver.forces[Side.DEFENDER],
            self.scrambled,
            stranded_lost=attack.stranded_lost,
        )
        self.retreat: Mask | None = self._retreats.at_sight() if has_rule else None
        """The states that the attacker leaves from, once `plan_retreat` has been called."""

    @cached_property
    def _retreats(self) -> Retreats:
        rows, after = np.arange(len(self.attackers.counts)), self._solver.row_after_retreat
        may_leave = np.ones(len(rows), np.bool_) if after is None else after != rows
        return Retreats(self.attack, self.attackers, self.defenders, may_leave)

    def plan_retreat(
        self, chances: Chances, progress: Progress, prize: Chances | None = None
    ) -> Progress:
        """Apply the rules that look ahead, if there are any. Gives the progress left to make.

        `prize` broadcasts to (row, column): any further worth, in IPC, of ending in each state.
        """
        if not looks_ahead(self.attack):
            return progress
        ahead = self._solver.look_ahead(chances, stretch(progress, 0.0, 0.35))
        self.retreat = self._retreats.by_all_rules(
            ahead, 0.0 if prize is None else prize, stretch(progress, 0.35, 0.75)
        )
        return stretch(progress, 0.75, 1.0)

    def fight(self, chances: Chances) -> Chain:
        """Start the fight, given the chance of each of the defender's forces."""
        return self._solver.fight(chances, self.retreat)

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
        has_left = ~standing.over
        if self._solver.row_after_retreat is not None:
            has_left |= self.attackers.has_retreated[standing.rows]
        states = {
            "attacker_wins": attacker > defender,
            "defender_wins": holds > attacker,
            "both_destroyed": ~(attacker | holds),
            "unresolved": both,
            "attacker_captures": self.captures(standing),
            "retreated": both & has_left,
            "stalemate": both > has_left,
        }
        chances = np.array(list(states.values())) @ (standing.chances * standing.stopped)
        verdicts = zip(states, np.minimum(chances, 1.0).tolist(), strict=True)
        return dict(verdicts, pruned=standing.pruned)

    def force_chances(self, standing: StateChances) -> tuple[Chances, Chances]:
        """The chance of each of the attacker's forces, and of each of the defender's."""
        return (
            add_up(standing.rows, standing.chances, len(self.attackers.counts)),
            add_up(standing.columns, standing.chances, len(self.defenders.counts)),
        )
