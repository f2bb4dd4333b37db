"""What a search needs: the value of one plan from each of many first battles.

They share their remnants, so one backward pass over one grid values a whole batch of them.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Chances, Counts, Indices
from .._combat.choices import Breadth, Play
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._limits import MOST_STATES, check_search, too_large
from .._parsing.forces import Pieces
from .._request.attack import Attack
from .._request.landing import LANDING_OPTIONS
from .._request.plan import Sequels
from .._request.setting import Setting
from .batches import MOST_CELLS, alike, for_all, in_batches
from .best_play import MOST_QUICK_WORK, Sequel, narrowed, shared_plays, widest, within
from .plan import Plan
from .stages import add_waves, sequel_of

_Done = TypeVar("_Done")

MOST_WORK = 4.5e9  # of a search's choices of losses, in the nanoseconds of `Layout.nanoseconds`
_MOST_SHARED_STATES = 1_000_000  # which bounds the memory of a batch


class Search(NamedTuple):
    """What the plans of a search share. With a reply, a goal but the swing is to take and hold."""

    setting: Setting
    sequels: Sequels
    goal: str

    @property
    def measure(self) -> str:
        return "hold" if self.sequels.reply and self.goal != "swing" else self.goal

    def attack(self, force: Pieces) -> Attack:
        """Aircraft alone are no landing for ships to cover."""
        lands = any(unit.domain == "land" for unit, _ in force)
        return (self.setting if lands else self.setting.without(*LANDING_OPTIONS)).attack(force)

    def played(
        self,
        work: Callable[[Valuation], _Done],
        attacker: Pieces,
        defender: Pieces,
        *,
        time: float = 1.0,
    ) -> _Done:
        """Do some work with as many choices as a share of the `time` allows, alike in all battles.

        The forces are to stand for them all, with every kind of unit.
        """
        attack, sides = self.attack(attacker), (ForceTable.of(attacker), ForceTable.of(defender))
        if not any(each.best_losses for each in (attack, *self.sequels.attacks)):
            return work(Valuation(self, None, 0.0))
        sequel = sequel_of(attack, self.sequels)

        def attempt(play: Play) -> _Done:
            share = time if play.breadth > Breadth.LINES else time / 3  # as wider ones took some
            return work(Valuation(self, play, share * MOST_WORK))

        return widest(
            attempt,
            shared_plays(attack, *sides, sequel),
            partial(
                narrowed, attack, *sides, self.setting.prune, unwatched, time * MOST_QUICK_WORK
            ),
            sequel,
        )


class Valuation:
    """The plans of a search under one play, whose choices may take so much `work` in all."""

    def __init__(self, search: Search, play: Play | None, work: float) -> None:
        self.search, self._play, self._work = search, play, work
        self._chooses = bool(play and play.breadth)
        self.is_exact, self.time_taken = True, 0.0

    def laid_out(
        self,
        attackers: ForceTable,
        defenders: ForceTable,
        *,
        aim: str = "",
        scrambled: Counts | None = None,
    ) -> Batches:
        """All of them, so as to refuse before any is solved. Neighbours should share remnants.

        They may be wanted for another `aim` than the goal, and have so many aircraft `scrambled`.
        """
        batches = Batches([], len(attackers.counts))
        for attack, battles in self._alike(attackers, defenders, aim, scrambled):
            work = partial(self._batch, attack, attackers, defenders)
            # With choices, halves take longer than the whole, which is too long already.
            whole = [(battles, work(battles))] if self._chooses else None
            for batch in whole or in_batches(battles, work, attackers, defenders):
                batches.plans.append(batch)
                batches.check_size()
        return batches

    def _alike(
        self, attackers: ForceTable, defenders: ForceTable, aim: str, scrambled: Counts | None
    ) -> Iterator[tuple[Attack, Indices]]:
        setting, sequels, goal = self.search
        shared = [] if scrambled is None else [scrambled]
        if setting.sea and sequels.waves:  # then room on deck settles who meets the next wave
            changes = any(any(change) for change, _ in sequels.waves)
            shared.append(defenders.decks_wanted() if changes else defenders.without_carrier())
        if setting.sea and sequels.reply and sequels.reply.reinforcements:
            shared.append(
                attackers.counts @ np.array([u.carries for u in attackers.units], np.int64)
            )
        lands = attackers.having_land_units() | (not setting.has_landing)
        for own, part in (setting, lands), (setting.without(*LANDING_OPTIONS), ~lands):
            numbers, sides = part.nonzero()[0], (attackers.part(part), defenders.part(part))
            ways: dict[str, Any] = {
                "by_fleet": "sink" in (goal, aim),
                "by_others": [n[part] for n in shared],
            }
            for attack, some in (
                alike(own, *sides, **ways, by_guns=False, by_ties=False) if part.any() else ()
            ):
                if scrambled is not None:
                    attack = replace(attack, scrambled=int(scrambled[numbers[some[0]]]))
                yield attack, numbers[some]

    def settle(self) -> None:
        """The search is done, so its answer is worked out however long that takes."""
        self._work = math.inf

    def plan(self, attacker: Pieces, defender: Pieces, scrambled: int | None = None) -> Plan:
        """One of them, to be fought."""
        self.settle()
        plan, attack = Plan(self._matchup), self.search.attack(attacker)
        attack = attack if scrambled is None else replace(attack, scrambled=scrambled)
        add_waves(plan, attack, ForceTable.of(defender), self.search.sequels)
        return plan

    def _batch(
        self, attack: Attack, attackers: ForceTable, defenders: ForceTable, some: Indices
    ) -> Plan:
        attackers, defenders, limits = attackers.part(some), defenders.part(some), {}
        if len(some) > 1 and not self._chooses:
            least = int(((attackers.hit_points() + 1) * (defenders.hit_points() + 1)).max())
            most = min(max(_MOST_SHARED_STATES, 16 * least), MOST_STATES)
            limits = {"most_states": most, "most_cells": MOST_CELLS}
        plan = Plan(self._matchup)
        attack = for_all(attack, attackers)
        add_waves(plan, attack, defenders, self.search.sequels, attackers=attackers, **limits)
        self.is_exact &= plan.is_exact
        return plan

    def _matchup(
        self,
        attack: Attack,
        defenders: ForceTable,
        *,
        sequel: Sequel = "none",
        **others: Any,
    ) -> Matchup:
        play = self._play if attack.best_losses else None
        if play and any(attack is later for later in self.search.sequels.attacks):
            inexact = play._replace(orders=None, is_followed=sequel != "none")
            exact = shared_plays(attack, ForceTable.of(attack.force), defenders, sequel)[0]
            play = exact if play.is_exact else inexact
        prune = self.search.setting.prune
        if not (play and play.breadth) or math.isinf(self._work):
            return Matchup(attack, defenders, prune, unwatched, play=play, **others)
        if self._work <= 0:
            raise too_large("best_losses")
        matchup = within(self._work, attack, defenders, prune, unwatched, play=play, **others)
        self._work -= (work := matchup.layout.nanoseconds())
        self.time_taken += work / MOST_WORK
        return matchup


class Batches(NamedTuple):
    """Plans, each for the battles that it names among `size`."""

    plans: list[tuple[Indices, Plan]]
    size: int

    def check_size(self) -> None:
        """By those laid out so far, as that takes time too."""
        done = sum(len(battles) for battles, _ in self.plans)
        check_search(self.size, sum(map(_states, self.plans)) * self.size // done)

    def values(self, measure: str, progress: Progress) -> Chances:
        """The attacker's, in each battle. Each plan is let go once it is used."""
        values, done = np.empty(self.size), 0
        while self.plans:
            battles, plan = self.plans.pop(0)
            share = stretch(progress, done / self.size, (done + len(battles)) / self.size)
            values[battles], done = plan.watched(share).values(measure), done + len(battles)
        return values if measure == "swing" else values.clip(0, 1)


def _states(batch: tuple[Indices, Plan]) -> int:
    """With a limit on rounds, battles cannot share a grid."""
    first = batch[1].stages[0].matchup
    attacking, defending = (table.hit_points() + 1 for table in first.tables)
    return batch[1].states + int(attacking @ defending) * bool(first.attack.rounds)
