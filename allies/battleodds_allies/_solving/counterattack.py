"""A counterattack on whatever an attack leaves in the place that it takes."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from battleodds.internal.progress import Progress, unwatched

from .._arrays import Counts, Indices, Mask, add_up
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._parsing.forces import Piece, Pieces
from .._request.counter import CounterRequest
from .._request.question import naming
from .._results import echo
from .._results.losses import END
from .._rulesets.model import role
from ..engine import Reward, Side, States
from .series import check_work, next_forces
from .solution import Solution, branches, fight_each


class Counterattack:
    """The `reply` to the `first` battle, laid out against every force that may hold the place.

    A territory is taken by a land unit, and a sea zone by a ship. Aircraft fly home.
    """

    def __init__(self, first: Matchup, reply: CounterRequest) -> None:
        self._first, self._reply = first, reply
        attackers, attack = first.attackers, first.attack
        is_ground = [unit.domain != "air" for unit, _ in attackers.pieces]
        rows = (attackers.staying @ is_ground).nonzero()[0]
        self._holders, places = self._holding(attackers.staying[rows])
        self._holder_count = len(self._holders.counts)
        self._holder_of_row = np.full(len(attackers.counts), END)
        self._holder_of_row[rows] = places
        whole, _ = self._holding(np.array([[attack.force.get(p, 0) for p in attackers.pieces]]))
        self.strongest: Pieces = whole.force(0)
        """What holds the place if the attack loses nothing."""
        self._by_start: States | None = None

    def _holding(self, survivors: Counts) -> tuple[ForceTable, Indices]:
        """The different forces that some of the attacker's become, with the reinforcements."""
        attack, joining = self._reply
        units, defence = attack.rules_of(Side.DEFENDER).units, role(Side.DEFENDER, attack.sea)
        own = [Piece(units[unit.name], damage) for unit, damage in self._first.attackers.pieces]
        kept = [
            n for n, (unit, _) in enumerate(own) if unit.domain != "air" and defence in unit.roles
        ]
        staying = ForceTable([own[place] for place in kept], survivors[:, kept])
        forces, places = next_forces(staying, repair=attack.ruleset.repairs)
        return forces.joined_by(joining), places

    @cached_property
    def matchup(self) -> Matchup:
        with naming("the counterattack", "counter"):
            return Matchup(self._reply.attack, self._holders, self._first.layout.prune, unwatched)

    def check_size(self, *, weighed: bool) -> None:
        """Refuse before the work. To be `weighed`, it is fought for each force that may hold."""
        if self._holder_count:
            fights = self._holder_count if weighed else 1
            check_work(
                fights * self.matchup.layout.states, "the counterattacks to weigh", "counter"
            )

    def echo(self) -> dict[str, Any]:
        """The arguments that describe it, as they were understood."""
        attack, joining = self._reply
        return {
            "counter": echo.named(attack.force),
            "reinforcements": echo.named(joining),
            "counter_options": echo.options(attack, self.strongest),
        }

    def starts(self, states: States) -> Indices:
        """The force that is left to hold the place in each state of the first battle, or `END`."""
        is_defended = self._first.defenders.is_alive[states.defenders]
        return np.where(is_defended, END, self._holder_of_row[states.attackers])

    def reward(self, progress: Progress) -> Reward | None:
        """What the counterattack adds to the swing after each end of the first battle."""
        if not self._holder_count:
            return None
        self._by_start = ends = fight_each(self.matchup, np.ones(self._holder_count), progress)
        theirs, ours, chances, _ = branches(self.matchup, ends, ends.battles)
        swings = add_up(ends.battles, (theirs - ours) * chances, self._holder_count + 1)
        # The one to spare is for `END`.
        return Reward.of((swings[self._holder_of_row], ~self._first.defenders.is_alive))

    def fight(self, states: States, progress: Progress) -> tuple[float, Solution | None]:
        """The chance that the first battle takes the place, and the counterattack if it does."""
        starts = self.starts(states)
        chances = add_up(starts[starts != END], states.chances[starts != END], self._holder_count)
        if not (taken := float(chances.sum())):
            return 0.0, None
        solution = Solution(
            self.matchup, progress, chances=chances / taken, by_start=self._by_start
        )
        return min(taken, 1.0), solution

    def is_held(self, states: States) -> Mask:
        """The ends of the counterattack in which it has not captured, or at sea not sunk all."""
        if self.matchup.attack.sea:
            return self.matchup.defenders.is_alive[states.defenders]
        return np.asarray(self.matchup.captures.at(states) == 0)
