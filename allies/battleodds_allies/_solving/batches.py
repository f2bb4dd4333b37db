"""Many battles of one setting, in batches that each share a layout."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from battleodds.internal.progress import Progress, never_falling, stretch, unwatched

from .._arrays import Chances, Indices
from .._combat.choices import Play
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._combat.retreats import leaves_helpless
from .._combat.weakest import by_order
from .._limits import MOST_FORCES, MOST_STATES, TooLargeError
from .._parsing.words import in_words
from .._request.attack import Attack
from .._request.landing import LANDING_OPTIONS
from .._request.question import naming
from .._request.setting import Setting
from .._results.echo import named
from ..engine import Starts, States, distinct, fight, start_values
from .best_play import lay_out, shared_play

_Answer = TypeVar("_Answer")

# These bound the memory of a batch: its battles' hit points, any one table, and a shared grid.
_MOST_HIT_POINTS = 32_000
_MOST_CELLS = 1_000_000
_MOST_SHARED_STATES = 1_000_000
# A battle with best losses that has more is solved alone, as it may have to be narrowed.
_MOST_STATES_WITH_CHOICES = 50_000
_MANY = 1_000


def endings(
    setting: Setting, attackers: ForceTable, defenders: ForceTable, progress: Progress
) -> Iterator[tuple[Indices, tuple[Matchup, States]]]:
    """Some of the battles, and how each of those ends; and so on."""
    batches = _Batches(setting, attackers, defenders, progress)
    for attack, battles in _alike(
        setting, attackers, defenders, by_fleet=setting.options.get("goal") == "sink"
    ):
        by_size = battles[np.argsort(batches.hit_points[battles], kind="stable")]
        yield from batches.solved(attack, by_size, _fight_each, _MOST_HIT_POINTS)


def _fight_each(matchup: Matchup, progress: Progress) -> tuple[Matchup, States]:
    starts = Starts.apart(*matchup.layout.starts, np.ones(len(matchup.tables[0].counts)))
    return matchup, fight(matchup.layout, starts, matchup.policy(), progress).states


def goal_chances(
    setting: Setting,
    attackers: ForceTable,
    defenders: ForceTable,
    goal: str,
    play: Play | None,
    progress: Progress,
) -> Chances:
    """The attacker's, in battles of which one side is the same, and neighbours share remnants."""

    def work(matchup: Matchup, progress: Progress) -> Chances:
        return start_values(matchup.layout, matchup.policy(), matchup.reward(goal), progress)

    batches, chances = (
        _Batches(setting, attackers, defenders, progress, play),
        np.empty(len(attackers.counts)),
    )
    # With a limit on rounds, battles cannot share a grid.
    most_hit_points = _MOST_HIT_POINTS if "rounds" in setting.options else None
    groups = _alike(setting, attackers, defenders, by_fleet=goal == "sink", by_ties=False)
    for attack, battles in groups:
        for some, found in batches.solved(attack, battles, work, most_hit_points):
            chances[some] = found
    return chances


class _Batches:
    """Cuts battles into batches that fit in memory. With best losses, a `play` holds for all."""

    def __init__(
        self,
        setting: Setting,
        attackers: ForceTable,
        defenders: ForceTable,
        progress: Progress,
        play: Play | None = None,
    ) -> None:
        self._sides, self._prune, self._play = (attackers, defenders), setting.prune, play
        self._progress, self._done = never_falling(progress), 0
        attacking, defending = attackers.hit_points() + 1, defenders.hit_points() + 1
        self.hit_points, self._least_states = attacking + defending, attacking * defending

    def solved(
        self,
        attack: Attack,
        battles: Indices,
        work: Callable[[Matchup, Progress], _Answer],
        most_hit_points: int | None,
    ) -> Iterator[tuple[Indices, _Answer]]:
        """Without `most_hit_points` to a batch, its battles are to share one grid."""
        most, total = len(battles), len(self.hit_points)
        while len(battles):
            some, most_states = battles[:most], MOST_FORCES**2
            if most_hit_points:
                some = some[: 1 + self.hit_points[some].cumsum().searchsorted(most_hit_points)]
            else:
                most_states = min(
                    max(_MOST_SHARED_STATES, 16 * int(self._least_states[some].max())), MOST_STATES
                )
            share = stretch(self._progress, self._done / total, (self._done + len(some)) / total)
            try:
                answer = work(self._matchup(attack, some, most_states, share), share)
            except TooLargeError as error:
                if len(some) == 1:
                    with _naming_battle(*self._sides, int(some[0])):
                        raise error
                most = len(some) // 2
                continue
            battles, self._done = battles[len(some) :], self._done + len(some)
            yield some, answer

    def _matchup(
        self, attack: Attack, battles: Indices, most_states: int, progress: Progress
    ) -> Matchup:
        attackers, defenders = (side.part(battles) for side in self._sides)
        attack, play = _for_all(attack, attackers), self._play
        if len(battles) == 1 and not play:
            return lay_out(attack, defenders, self._prune, progress, attackers=attackers)
        limits: dict[str, Any] = {}
        if len(battles) > 1:
            limits = {"most_states": most_states, "most_cells": _MOST_CELLS}
        if attack.best_losses and not play:
            play = shared_play(attack, attackers, defenders)
            limits["most_in_a_grid"] = _MOST_STATES_WITH_CHOICES
        return Matchup(
            attack, defenders, self._prune, unwatched, attackers=attackers, play=play, **limits
        )


def _alike(
    setting: Setting,
    attackers: ForceTable,
    defenders: ForceTable,
    *,
    by_fleet: bool,
    by_ties: bool = True,
) -> Iterator[tuple[Attack, Indices]]:
    """The battles that one attack can stand for: those with the same landing and room on deck.

    If they are parted `by_fleet`, all the defenders of one have a surface ship, or none has.
    If `by_ties`, even a side that chooses its losses has its own order, to settle ties.
    """
    attacks, which = (
        [setting.without(*LANDING_OPTIONS).attack({})],
        np.zeros(len(attackers.counts), np.intp),
    )
    if setting.has_landing:
        attacks, which = _landings(setting, attackers, defenders, attacks[0])
    scrambled = defenders.without_carrier() * (setting.sea and attacks[0].stranded_lost)
    has_fleet = defenders.having(
        [by_fleet and unit.is_surface_ship for unit, _ in defenders.pieces]
    )
    # Guns add two phases to a layout, which the other battles of a large batch are spared.
    is_large = len(which) >= _MANY
    has_guns = defenders.having([is_large and unit.anti_air > 0 for unit, _ in defenders.pieces])
    keys, groups = distinct(np.column_stack([which, scrambled, has_fleet, has_guns]))
    for group, (number, *_) in enumerate(keys.tolist()):
        attack, battles = attacks[number], (groups == group).nonzero()[0]
        yield from by_order(
            attack, battles, (attackers, defenders), () if by_ties else attack.choosers
        )


def _landings(
    setting: Setting, attackers: ForceTable, defenders: ForceTable, unopposed: Attack
) -> tuple[list[Attack], Indices]:
    """The different landings, and each battle's. They depend on the attacker's land units alone."""
    on_land = [place for place, (unit, _) in enumerate(attackers.pieces) if unit.domain == "land"]
    is_fought = (attackers.hit_points() > 0) & (defenders.hit_points() > 0)
    _, armies = distinct(np.column_stack([attackers.counts[:, on_land], is_fought]))
    numbers: dict[object, int] = {}
    attacks: list[Attack] = []
    of_army = []
    may_leave = unopposed.may_retreat or leaves_helpless(
        unopposed, attackers.units, defenders.units
    )
    for battle in np.unique(armies, return_index=True)[1].tolist():
        force = {
            piece: n for piece, n in attackers.force(battle).items() if piece.unit.domain == "land"
        }
        with _naming_battle(attackers, defenders, battle):
            attack = setting.attack(force) if is_fought[battle] else unopposed
        overland = (
            frozenset(attack.free_to_retreat.items()) if attack.is_landing and may_leave else None
        )
        of_army.append(numbers.setdefault((attack.shells, attack.marines, overland), len(numbers)))
        attacks += [attack] * (len(numbers) - len(attacks))
    return attacks, np.array(of_army, np.intp)[armies]


def _for_all(attack: Attack, attackers: ForceTable) -> Attack:
    """With as many aircraft as any of the forces has, so that all of them may leave a landing."""
    if not attack.is_landing:
        return attack
    most = zip(attackers.pieces, attackers.counts.max(axis=0).tolist(), strict=True)
    return replace(attack, force=attack.force | {p: n for p, n in most if p.unit.domain == "air"})


def _naming_battle(
    attackers: ForceTable, defenders: ForceTable, battle: int
) -> AbstractContextManager[None]:
    sides = (in_words(named(side.force(battle))) for side in (attackers, defenders))
    return naming(" against ".join(sides))
