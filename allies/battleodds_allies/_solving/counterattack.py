"""A counterattack on whatever an attack leaves in the place that it takes."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from battleodds.internal.progress import Progress, unwatched

from .._arrays import Chances, Counts, Indices, Mask, add_up
from .._combat.matchup import Matchup
from .._parsing.forces import Piece, Pieces
from .._request.counter import CounterRequest
from .._request.question import naming
from .._results import echo
from .._results.losses import END
from .._rulesets.model import role
from ..engine import Side, StateChances
from .series import check_work, next_forces, states
from .solution import Solution, branches, fight_each


class Counterattack:
    """The `reply` to the `first` battle, laid out against every force that may hold the place.

    A territory is taken by a land unit, and a sea zone by a ship. Aircraft fly home.
    """

    def __init__(self, first: Matchup, reply: CounterRequest, prune: float) -> None:
        self._first, self._reply, self._prune = first, reply, prune
        attackers, attack = first.attackers, first.attack
        is_ground = [unit.domain != "air" for unit, _ in attackers.pieces]
        rows = (attackers.staying @ is_ground).nonzero()[0]
        self._holders, places = self._holding(attackers.staying[rows])
        self._holder_of_row = np.full(len(attackers.counts), END)
        self._holder_of_row[rows] = places
        (whole,), _ = self._holding(np.array([[attack.force.get(p, 0) for p in attackers.pieces]]))
        self.strongest: Pieces = {piece: count for piece, count in whole.items() if count}
        """What holds the place if the attack loses nothing."""
        self._is_planned = False
        self._by_start: list[StateChances] | None = None

    def _holding(self, survivors: Counts) -> tuple[list[Pieces], Indices]:
        """The different forces that some of the attacker's become, with the reinforcements."""
        attack, joining = self._reply
        units, defence = attack.rules_of(Side.DEFENDER).units, role(Side.DEFENDER, attack.sea)
        own = [Piece(units[unit.name], damage) for unit, damage in self._first.attackers.pieces]
        stays = [unit.domain != "air" and defence in unit.roles for unit, _ in own]
        forces, places = next_forces(own, survivors * stays, repair=attack.ruleset.repairs)
        kinds = [piece for piece, is_kept in zip(own, stays, strict=True) if is_kept] or own
        return [
            {piece: force.get(piece, 0) + joining.get(piece, 0) for piece in (*kinds, *joining)}
            for force in forces
        ], places

    @cached_property
    def matchup(self) -> Matchup:
        with naming("the counterattack", "counter"):
            return Matchup(self._reply.attack, self._holders, self._prune, unwatched)

    def check_size(self, *, weighed: bool) -> None:
        """Refuse before the work. To be `weighed`, it is fought for each force that may hold."""
        if self._holders:
            fights = len(self._holders) if weighed else 1
            check_work(fights * states(self.matchup), "the counterattacks to weigh", "counter")

    def echo(self) -> dict[str, Any]:
        """The arguments that describe it, as they were understood."""
        attack, joining = self._reply
        return {
            "counter": echo.named(attack.force),
            "reinforcements": echo.named(joining),
            "counter_options": echo.options(attack, self.strongest),
        }

    def starts(self, standing: StateChances) -> Indices:
        """The force that is left to hold the place in each state of the first battle, or `END`."""
        is_defended = self._first.defenders.is_alive[standing.columns]
        return np.where(is_defended, END, self._holder_of_row[standing.rows])

    def prize(self, progress: Progress) -> Chances | None:
        """(row, column): what the counterattack adds to the swing after each end of the first."""
        if not self._holders:
            return None
        self._by_start = fight_each(
            self.matchup, np.ones(len(self._holders)), self._planned(progress)
        )
        swings = np.zeros(len(self._holders) + 1)  # the last is for `END`
        for start, ends in enumerate(self._by_start):
            theirs, ours, chances, _ = branches(self.matchup, ends, start)
            swings[start] = (theirs - ours) @ chances
        return np.outer(swings[self._holder_of_row], ~self._first.defenders.is_alive)

    def fight(self, standing: StateChances, progress: Progress) -> tuple[float, Solution | None]:
        """The chance that the first battle takes the place, and the counterattack if it does."""
        starts = self.starts(standing)
        chances = add_up(starts[starts != END], standing.chances[starts != END], len(self._holders))
        if not (taken := float(chances.sum())):
            return 0.0, None
        solution = Solution(self.matchup, chances / taken, self._planned(progress), self._by_start)
        return min(taken, 1.0), solution

    def is_held(self, standing: StateChances) -> Mask:
        """The ends of the counterattack in which it has not captured, or at sea not sunk all."""
        if self.matchup.attack.sea:
            return self.matchup.defenders.is_alive[standing.columns]
        return ~self.matchup.captures(standing)

    def _planned(self, progress: Progress) -> Progress:
        """Plan the counterattack's own retreats, once for all that it may meet."""
        if self._is_planned:
            return progress
        self._is_planned = True
        return self.matchup.plan_retreat(np.ones(len(self._holders)), progress)
