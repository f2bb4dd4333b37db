"""Many battles of one setting, in batches that each share a layout."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TypeVar

import numpy as np

from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Chances, Indices, add_up
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._limits import MOST_FORCES, MOST_STATES, TooLargeError
from .._parsing.words import in_words
from .._request.attack import Attack
from .._request.question import naming
from .._request.setting import Setting
from .._results.echo import named
from ..engine import States, distinct, start_values
from .solution import fight_each

_Answer = TypeVar("_Answer")

# These bound the memory of a batch: its battles' hit points, any one table, and a shared grid.
_MOST_HIT_POINTS = 32_000
_MOST_CELLS = 1_000_000
_MOST_SHARED_STATES = 1_000_000


def endings(
    setting: Setting, attackers: ForceTable, defenders: ForceTable, progress: Progress
) -> Iterator[tuple[Indices, tuple[Matchup, States]]]:
    """Some of the battles, and how each of those ends; and so on."""

    def work(matchup: Matchup, progress: Progress) -> tuple[Matchup, States]:
        return matchup, fight_each(matchup, np.ones(len(matchup.tables[0].counts)), progress)

    return _in_batches(setting, attackers, defenders, work, progress, is_shared=False)


def success_chances(
    setting: Setting, attackers: ForceTable, defenders: ForceTable, progress: Progress
) -> Chances:
    """The attacker's, in battles of which one side is the same, and neighbours share remnants."""
    chances = np.empty(len(attackers.counts))
    if "rounds" in setting.options:  # then a state's value depends on when it is reached
        for battles, (matchup, states) in endings(setting, attackers, defenders, progress):
            values = matchup.success.at(states) * states.chances
            chances[battles] = add_up(states.battles, values, len(battles))
        return chances

    def work(matchup: Matchup, progress: Progress) -> Chances:
        return start_values(matchup.layout, matchup.policy(), matchup.success, progress)

    for battles, found in _in_batches(
        setting, attackers, defenders, work, progress, is_shared=True
    ):
        chances[battles] = found
    return chances


def _in_batches(
    setting: Setting,
    attackers: ForceTable,
    defenders: ForceTable,
    work: Callable[[Matchup, Progress], _Answer],
    progress: Progress,
    *,
    is_shared: bool,
) -> Iterator[tuple[Indices, _Answer]]:
    """If the battles of a batch are to share a grid, they keep their order."""
    sizes, done, total = attackers.hit_points() + 1, 0, len(attackers.counts)
    enemy_sizes = defenders.hit_points() + 1
    for attack, battles in _alike(setting, attackers, defenders):
        most = len(battles)
        if not is_shared:
            battles = battles[np.argsort((sizes + enemy_sizes)[battles], kind="stable")]
        while len(battles):
            some = battles[:most]
            most_states = MOST_FORCES**2
            if is_shared:
                largest = int((sizes[some] * enemy_sizes[some]).max())
                most_states = min(max(_MOST_SHARED_STATES, 16 * largest), MOST_STATES)
            else:
                some = some[
                    : 1 + (sizes[some] + enemy_sizes[some]).cumsum().searchsorted(_MOST_HIT_POINTS)
                ]
            limits = (
                {"most_states": most_states, "most_cells": _MOST_CELLS} if len(some) > 1 else {}
            )
            share = stretch(progress, done / total, (done + len(some)) / total)
            try:
                own, enemy = attackers.part(some), defenders.part(some)
                matchup = Matchup(
                    _for_all(attack, own), enemy, setting.prune, unwatched, attackers=own, **limits
                )
                answer = work(matchup, share)
            except TooLargeError:
                if len(some) == 1:
                    with _naming_battle(attackers, defenders, int(some[0])):
                        raise
                most = len(some) // 2
                continue
            battles, done = battles[len(some) :], done + len(some)
            progress(done / total)
            yield some, answer


def _alike(
    setting: Setting, attackers: ForceTable, defenders: ForceTable
) -> Iterator[tuple[Attack, Indices]]:
    """The battles that one attack can stand for: those with the same landing and room on deck."""
    attacks, which = (
        [setting.without_landing().attack({})],
        np.zeros(len(attackers.counts), np.intp),
    )
    if setting.has_landing:
        attacks, which = _landings(setting, attackers, defenders, attacks[0])
    elif not attacks[0].stranded_lost:
        yield attacks[0], np.arange(len(which))
        return
    scrambled = defenders.without_carrier() * (setting.sea and attacks[0].stranded_lost)
    keys, groups = distinct(np.column_stack([which, scrambled]))
    for group, (number, _) in enumerate(keys.tolist()):
        yield attacks[number], (groups == group).nonzero()[0]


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
    for battle in np.unique(armies, return_index=True)[1].tolist():
        force = {
            piece: n for piece, n in attackers.force(battle).items() if piece.unit.domain == "land"
        }
        with _naming_battle(attackers, defenders, battle):
            attack = setting.attack(force) if is_fought[battle] else unopposed
        overland = (
            frozenset(attack.free_to_retreat.items())
            if attack.landed and attack.may_retreat
            else None
        )
        of_army.append(numbers.setdefault((attack.shells, overland), len(numbers)))
        attacks += [attack] * (len(numbers) - len(attacks))
    return attacks, np.array(of_army, np.intp)[armies]


def _for_all(attack: Attack, attackers: ForceTable) -> Attack:
    """With as many aircraft as any of the forces has, so that all of them may leave a landing."""
    if not attack.landed:
        return attack
    most = zip(attackers.pieces, attackers.counts.max(axis=0).tolist(), strict=True)
    return replace(attack, force=attack.force | {p: n for p, n in most if p.unit.domain == "air"})


def _naming_battle(
    attackers: ForceTable, defenders: ForceTable, battle: int
) -> AbstractContextManager[None]:
    sides = (in_words(named(side.force(battle))) for side in (attackers, defenders))
    return naming(" against ".join(sides))
