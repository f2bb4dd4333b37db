"""Many battles of one setting, in batches that each share a layout."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from battleodds.internal.progress import Progress, never_falling, stretch, unwatched

from .._arrays import Counts, Indices
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._combat.retreats import leaves_helpless
from .._combat.weakest import by_order
from .._limits import MOST_FORCES, TooLargeError
from .._parsing.words import in_words
from .._request.attack import Attack
from .._request.landing import LANDING_OPTIONS
from .._request.question import naming
from .._request.setting import Setting
from .._results.echo import named
from ..engine import Starts, States, distinct, fight
from .best_play import lay_out, shared_plays

_Answer = TypeVar("_Answer")

# These bound the memory of a batch: its battles' hit points, and any one table.
_MOST_HIT_POINTS = 32_000
MOST_CELLS = 1_000_000
# A battle with best losses that has more is solved alone, as it may have to be narrowed.
_MOST_STATES_WITH_CHOICES = 50_000
_MANY = 1_000


def endings(
    setting: Setting, attackers: ForceTable, defenders: ForceTable, progress: Progress
) -> Iterator[tuple[Indices, tuple[Matchup, States]]]:
    """Some of the battles, and how each of those ends; and so on."""
    hit_points = attackers.hit_points() + defenders.hit_points() + 2
    progress, done, total = never_falling(progress), 0, len(hit_points)

    def fought(attack: Attack, some: Indices) -> tuple[Matchup, States]:
        share = stretch(progress, done / total, (done + len(some)) / total)
        matchup = _matchup(attack, attackers.part(some), defenders.part(some), setting.prune, share)
        starts = Starts.apart(*matchup.layout.starts, np.ones(len(some)))
        return matchup, fight(matchup.layout, starts, matchup.policy(), share).states

    def fitting(battles: Indices) -> int:
        return 1 + int(hit_points[battles].cumsum().searchsorted(_MOST_HIT_POINTS))

    by_fleet = setting.options.get("goal") == "sink"
    for attack, battles in alike(setting, attackers, defenders, by_fleet=by_fleet):
        by_size = battles[np.argsort(hit_points[battles], kind="stable")]
        work = partial(fought, attack)
        for some, answer in in_batches(by_size, work, attackers, defenders, fitting):
            done += len(some)
            yield some, answer


def in_batches(
    battles: Indices,
    work: Callable[[Indices], _Answer],
    attackers: ForceTable,
    defenders: ForceTable,
    fitting: Callable[[Indices], int] = len,
) -> Iterator[tuple[Indices, _Answer]]:
    """As many battles at a time as are `fitting`, and half as many whenever that is too large."""
    most = len(battles)
    while len(battles):
        some = battles[: fitting(battles[:most])][:most]
        try:
            answer = work(some)
        except TooLargeError as error:
            if len(some) == 1:
                with _naming_battle(attackers, defenders, int(some[0])):
                    raise error
            most = len(some) // 2
            continue
        battles = battles[len(some) :]
        yield some, answer


def _matchup(
    attack: Attack, attackers: ForceTable, defenders: ForceTable, prune: float, progress: Progress
) -> Matchup:
    attack = for_all(attack, attackers)
    if len(attackers.counts) == 1:
        return lay_out(attack, defenders, prune, progress, attackers=attackers)
    limits: dict[str, Any] = {"most_states": MOST_FORCES**2, "most_cells": MOST_CELLS}
    if attack.best_losses:
        limits["play"] = shared_plays(attack, attackers, defenders)[0]
        limits["most_in_a_grid"] = _MOST_STATES_WITH_CHOICES
    return Matchup(attack, defenders, prune, unwatched, attackers=attackers, **limits)


def alike(
    setting: Setting,
    attackers: ForceTable,
    defenders: ForceTable,
    *,
    by_fleet: bool,
    by_others: Sequence[Counts] = (),
    by_guns: bool = True,
    by_ties: bool = True,
) -> Iterator[tuple[Attack, Indices]]:
    """The battles that one attack can stand for: those with the same landing and room on deck.

    If they are parted `by_fleet`, all the defenders of one have a surface ship, or none has.
    If `by_ties`, even a side that chooses its losses has its own order, to settle ties. `by_others`
    are further numbers that they must share.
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
    is_large = by_guns and len(which) >= _MANY
    has_guns = defenders.having([is_large and unit.anti_air > 0 for unit, _ in defenders.pieces])
    keys, groups = distinct(np.column_stack([which, scrambled, has_fleet, has_guns, *by_others]))
    for group, (number, *_) in enumerate(keys.tolist()):
        attack, battles = attacks[number], (groups == group).nonzero()[0]
        skipped = () if by_ties else attack.choosers
        yield from by_order(attack, battles, (attackers, defenders), skipped)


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


def for_all(attack: Attack, attackers: ForceTable) -> Attack:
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
