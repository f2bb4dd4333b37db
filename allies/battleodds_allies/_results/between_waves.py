"""Carrying the defender's force and the attackers' losses from one wave to the next."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from battleodds.internal.progress import Progress, stretch

from .._arrays import Chances, Counts, Indices
from .._combat.matchup import Matchup
from .._limits import MOST_STATES, too_large
from .._request.attack import Attack
from .._request.forces import Piece, Pieces
from .._request.question import Question
from ..engine import StateChances
from . import summaries
from .records import Result, WavesResult


class _Siege(NamedTuple):
    """Where things stand between waves.

    With `chances[i, j]`, the attackers have lost `ipc_lost[i]` and `defenders[j]` is left.
    """

    ipc_lost: Counts
    defenders: list[Pieces]
    chances: Chances


def campaign(question: Question) -> WavesResult:
    siege = _Siege(np.zeros(1, np.int64), [question.defender], np.ones((1, 1)))
    results: list[Result | None] = []
    fought: list[float] = []
    endings: list[_Siege] = []
    for number, attack in enumerate(question.attacks):
        fought.append(min(1.0, float(siege.chances.sum())))
        if not fought[-1]:
            results.append(None)
            continue
        shares = number / len(question.attacks), (number + 1) / len(question.attacks)
        if number and attack.ruleset.repairs:
            siege = _regrouped(siege, repair=True)
        result, won, siege = _wave(attack, siege, question, stretch(question.progress, *shares))
        results.append(result)
        endings.append(won)
    total = _overall(question.defender, [*endings, siege], fought, results)
    question.progress(1.0)
    return total


def _wave(
    attack: Attack, siege: _Siege, question: Question, progress: Progress
) -> tuple[Result, _Siege, _Siege]:
    """A wave's result, the part of the siege that it ends, and the part that goes on.

    Losses are measured from the start, so each force that the wave may meet is fought on its own.
    """
    matchup = Matchup(attack, siege.defenders, question.prune, progress)
    met = siege.chances.sum(axis=0)
    given_fought = met / met.sum()
    progress = matchup.plan_retreat(given_fought, progress)

    standings, pressed = [], np.zeros(1, np.bool_)
    for start in range(len(met)):
        fight = matchup.fight(given_fought * (np.arange(len(met)) == start))
        shares = start / len(met), (start + 1) / len(met)
        standings.append(fight.finish(attack.rounds, stretch(progress, *shares)))
        pressed = pressed | matchup.pressed(fight)

    standing = StateChances.joined(standings)
    starts = np.arange(len(met)).repeat([len(each.chances) for each in standings])
    result = summaries.result(matchup, standing, question.defender, starts, pressed)
    return result, *_carried_on(matchup, siege, siege.chances / given_fought, standings)


def _carried_on(
    matchup: Matchup, siege: _Siege, weights: Chances, standings: list[StateChances]
) -> tuple[_Siege, _Siege]:
    """Add a wave's losses to the earlier ones. `weights[i, start]` scales `standings[start]`."""
    attack, defenders = matchup.attack, matchup.defenders
    losses, loss_of_row = np.unique(
        summaries.cost(attack.force) - matchup.attackers.ipc, return_inverse=True
    )
    if len(siege.ipc_lost) * len(losses) > MOST_STATES:
        raise too_large("attacker")
    totals, places = np.unique(np.add.outer(siege.ipc_lost, losses), return_inverse=True)
    if len(totals) * len(defenders.counts) > MOST_STATES:
        raise too_large("attacker")
    total_of: Indices = places.reshape(-1, len(losses))

    chances = np.zeros((2, len(totals), len(defenders.counts)))  # (goes on, total, column)
    for by_earlier_loss, standing in zip(weights.T, standings, strict=True):
        is_cleared = ~defenders.is_alive[standing.columns]
        goes_on = ~(is_cleared if attack.sea else matchup.captures(standing))
        parts, loss = goes_on.astype(np.intp), loss_of_row[standing.rows]
        for earlier in by_earlier_loss.nonzero()[0]:
            cells = parts, total_of[earlier, loss], standing.columns
            np.add.at(chances, cells, by_earlier_loss[earlier] * standing.chances)

    forces = [dict(zip(defenders.pieces, row, strict=True)) for row in defenders.counts.tolist()]
    won, going_on = (_regrouped(_Siege(totals, forces, part), repair=False) for part in chances)
    return won, going_on


def _regrouped(siege: _Siege, *, repair: bool) -> _Siege:
    """The siege with only the defending forces that are possible, each of them once."""
    columns: dict[tuple[tuple[Piece, int], ...], Chances] = {}
    for place in np.flatnonzero(siege.chances.any(axis=0)):
        force: Counter[Piece] = Counter()
        for piece, count in siege.defenders[place].items():
            force[Piece(piece.unit) if repair else piece] += count
        key = tuple(force.items())
        columns[key] = columns.get(key, 0.0) + siege.chances[:, place]
    chances = np.array(list(columns.values())).reshape(len(columns), len(siege.ipc_lost)).T
    possible = chances.any(axis=1)
    return _Siege(siege.ipc_lost[possible], [dict(key) for key in columns], chances[possible])


def _overall(
    defender: Pieces, endings: list[_Siege], fought: list[float], results: list[Result | None]
) -> WavesResult:
    attacker_lost, defender_lost, chances = [], [], []
    survivors: dict[str, float] = {}
    destroyed = 0.0
    for ending in endings:
        rows, columns = ending.chances.nonzero()
        ipc_left = np.array([summaries.cost(force) for force in ending.defenders], np.int64)
        attacker_lost.append(ending.ipc_lost[rows])
        defender_lost.append(summaries.cost(defender) - ipc_left[columns])
        chances.append(ending.chances[rows, columns])
        by_force = ending.chances.sum(axis=0).tolist()
        for force, chance in zip(ending.defenders, by_force, strict=True):
            for piece, count in force.items():
                survivors[piece.name] = survivors.get(piece.name, 0.0) + chance * count
            if not any(count and unit.takes_hits for (unit, _), count in force.items()):
                destroyed += chance

    weighted = [(chance, each) for chance, each in zip(fought, results, strict=True) if each]
    captures = sum(chance * each.attacker_captures for chance, each in weighted)
    return WavesResult(
        attacker_captures=min(1.0, captures),
        defender_destroyed=min(1.0, destroyed),
        pruned=sum(chance * each.pruned for chance, each in weighted),
        **summaries.ipc_distributions(
            np.concatenate(attacker_lost), np.concatenate(defender_lost), np.concatenate(chances)
        ),
        defender_survivors=survivors,
        fought=tuple(fought),
        waves=tuple(results),
    )
