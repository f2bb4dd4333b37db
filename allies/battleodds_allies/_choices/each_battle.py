"""The chances and mean losses of any battles, each by the quickest way that suits it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Chances, Indices, add_up, distinct
from .._request.question import naming
from .._request.setting import Forces, Setting
from .._results.echo import in_words, named
from .._results.result import Result
from ..engine import Side
from .battle_group import BattleGroup, Remnants
from .sweeps import sweep_forward

# The forward sweep's work grows as the fourth power of a line. Past this the ordinary solver wins.
_LONGEST_LINE = 64
# The battles swept together have about so many states in all.
_STATES_A_SWEEP = 150_000


class Means(NamedTuple):
    """The figures of some battles. A table of them has these as its rows."""

    attacker_wins: Chances
    defender_wins: Chances
    both_destroyed: Chances
    unresolved: Chances
    attacker_captures: Chances
    attacker_ipc_lost: Chances
    defender_ipc_lost: Chances

    @classmethod
    def of(cls, result: Result) -> Means:
        *chances, attacker_lost, defender_lost = (getattr(result, name) for name in cls._fields)
        return cls._make(np.array([*chances, attacker_lost.mean(), defender_lost.mean()])[:, None])


def means(setting: Setting, attackers: Forces, defenders: Forces, progress: Progress) -> Means:
    table = np.zeros((len(Means._fields), len(attackers.counts)))
    done = 0.0
    for battles, figures, share in _figures(setting, attackers, defenders):
        table[:, battles] += figures
        done += share
        progress(min(1.0, done / table.shape[1]))
    chances = table[: Means._fields.index("attacker_ipc_lost")]
    chances.clip(0.0, 1.0, out=chances)
    return Means._make(table)


def _figures(
    setting: Setting, attackers: Forces, defenders: Forces
) -> Iterator[tuple[Indices, Chances, float]]:
    """Some battles, a part of their figures, and how many battles' worth that is; and so on."""
    sizes = attackers.hit_points(), defenders.hit_points()
    is_fought = np.minimum(*sizes) > 0
    if not is_fought.all():
        (battles,) = (~is_fought).nonzero()
        yield battles, _unopposed(attackers.part(battles), defenders.part(battles)), len(battles)

    is_short = np.maximum(*sizes) <= _LONGEST_LINE
    looped = (is_fought & ~is_short).nonzero()[0].tolist()
    (short,) = (is_fought & is_short).nonzero()
    short = short[np.argsort(np.maximum(*sizes)[short], kind="stable")]
    for battles, group in _groups(setting, attackers, defenders, short):
        if group is None:
            looped += battles.tolist()
        else:
            for some, figures, share in _swept(group):
                yield battles[some], figures, share

    for battle in looped:
        forces = attackers.force(battle), defenders.force(battle)
        with naming(" against ".join(in_words(named(force)) for force in forces)):
            result = setting.battle(*forces)
        yield np.array([battle]), np.array(Means.of(result)), 1


def _groups(
    setting: Setting, attackers: Forces, defenders: Forces, battles: Indices
) -> Iterator[tuple[Indices, BattleGroup | None]]:
    """All the battles, if they suit the sweep together; or else those with the same kinds."""

    def grouped(some: Indices) -> tuple[Indices, BattleGroup | None]:
        return some, BattleGroup.if_suited(setting, attackers.part(some), defenders.part(some))

    if not len(battles):
        return
    whole = grouped(battles)
    if whole[1] or not setting.is_only_combat:
        yield whole
        return
    kinds, which = distinct(np.sign(np.hstack([attackers.counts, defenders.counts])[battles]))
    for number in range(len(kinds)):
        alike = battles[which == number]
        yield grouped(alike) if len(alike) > 1 else (alike, None)


def _unopposed(attackers: Forces, defenders: Forces) -> Chances:
    """Battles with an empty side, in which nothing is lost."""
    attacks, defends = attackers.counts.any(axis=1), defenders.counts.any(axis=1)
    lands = attackers.having_land_units()
    none = np.zeros(len(lands))
    return np.array([attacks, defends, ~attacks & ~defends, none, lands, none, none])


def _swept(group: BattleGroup) -> Iterator[tuple[Indices, Chances, float]]:
    ipcs = [group.ipc(side) for side in Side]
    for starts in group.starts():
        attackers, defenders = sides = [group.remnants(s, starts.forces(s)) for s in Side]
        rows, columns = (side.forest.length[side.starts] for side in sides)
        figures = np.empty((len(Means._fields), len(rows)))
        for some in _of_like_size(rows, columns):
            figures[:, some] = _sweep(attackers, defenders, some)
        figures[-2:] = [ipc[starts.battles] for ipc in ipcs] - figures[-2:]
        battles, places = np.unique(starts.battles, return_inverse=True)
        totals = [add_up(places, figure * starts.chances) for figure in figures]
        yield battles, np.array(totals), float(starts.chances.sum())


def _of_like_size(rows: Indices, columns: Indices) -> Iterator[Indices]:
    """Batches of battles. Each is swept at the size of its largest, so like goes with like."""
    states = (rows + 1) * (columns + 1)
    bands = min(len(rows), math.ceil(math.sqrt(states.sum() / _STATES_A_SWEEP)))
    for band in np.array_split(np.argsort(rows, kind="stable"), bands):
        largest = (rows[band].max() + 1) * (columns[band].max() + 1)
        batches = min(len(band), math.ceil(len(band) * largest / _STATES_A_SWEEP))
        yield from np.array_split(band[np.argsort(columns[band], kind="stable")], batches)


def _sweep(attackers: Remnants, defenders: Remnants, some: Indices) -> Chances:
    """The figures of some starts, with the IPC left in place of the IPC lost."""
    attacking, defending = attackers.starts[some], defenders.starts[some]
    rows, columns = attackers.forest.lines(attacking), defenders.forest.lines(defending)
    has_defender = defenders.forest.length[defending] > 0
    ends = sweep_forward(
        attackers.forest.hits.take(rows, axis=1),
        defenders.forest.hits.take(columns, axis=1),
        (attackers.forest.length[attacking], defenders.forest.length[defending]),
    )
    # Guns that take no hits win when they stand alone and shoot down every attacker.
    both_destroyed = ends[0, 0] * has_defender
    return np.array(
        Means(
            attacker_wins=ends[1:, 0].sum(axis=0),
            defender_wins=ends[0, 1:].sum(axis=0) + (ends[0, 0] - both_destroyed),
            both_destroyed=both_destroyed,
            unresolved=ends[1:, 1:].sum(axis=(0, 1)),
            attacker_captures=(ends[:, 0] * attackers.has_land_unit[rows]).sum(axis=0),
            attacker_ipc_lost=(ends.sum(axis=1) * attackers.ipc[rows]).sum(axis=0),
            defender_ipc_lost=(ends.sum(axis=0) * defenders.ipc[columns]).sum(axis=0),
        )
    )
