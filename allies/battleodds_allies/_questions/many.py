"""The odds of many battles at once."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Unpack

import numpy as np

from battleodds.internal.progress import Progress, checked_progress, stretch

from .._arrays import Chances, Counts
from .._combat.goals import sinks
from .._combat.matchup import Matchup
from .._combat.verdicts import VERDICTS, verdicts
from .._limits import DEFAULT_PRUNE
from .._request.force_arrays import Battles, ManyForces
from .._request.options import Options
from .._request.setting import Setting
from .._results.arrays import ManyResult
from .._results.losses import all_pruned
from .._rulesets.loading import RulesetSource
from .._solving.batches import endings
from ..engine import Side, States

_CHANCES = ("attacker_wins", "defender_wins", "both_destroyed", "unresolved", "attacker_captures")
_MEANS = ("attacker_ipc_lost", "defender_ipc_lost", "ipc_swing")


def many(
    attacker: ManyForces,
    defender: ManyForces,
    *,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> ManyResult:
    """The chances, mean losses and survivors of many battles. The keywords are as for `battle`.

    Each side is a mapping of units to counts or arrays of counts, a DataFrame, a list of forces,
    or one force. They broadcast as NumPy arrays do. A battle with an empty side has no losses.

    >>> many({"infantry": [1, 2, 3], "tank": 1}, "2 inf").attacker_wins.round(3)
    array([0.506, 0.811, 0.944])
    >>> many(["2 inf", "1 sub"], ["1 inf", "1 destroyer"]).ipc_swing.round(2)
    array([-0.64,  1.2 ])
    """
    setting, progress = Setting.of(ruleset, prune, options), checked_progress(progress)
    battles, done = Battles(attacker, defender, setting, sea), 0
    names = [battles.names(side) for side in Side]
    keys: list[object] = [
        *_CHANCES,
        *_MEANS,
        "fleet_sunk",
        "exact_play",
        *((side, name) for side in Side for name in names[side]),
    ]
    rows = {key: row for row, key in enumerate(keys)}
    table = np.empty((len(keys), battles.count))
    for numbers, which, here, attackers, defenders in battles.parts():
        different = np.zeros((len(keys), len(attackers.counts)))
        share = stretch(progress, done / battles.count, (done + len(numbers)) / battles.count)
        for some, fought in endings(here, attackers, defenders, share):
            for key, figure in _figures(*fought):
                different[rows[key], some] = figure
        table[:, numbers], done = different[:, which], done + len(numbers)
    progress(1.0)
    found = {key: figure.reshape(battles.shape) for key, figure in zip(keys, table, strict=True)}
    attacking, defending = ({name: found[side, name] for name in names[side]} for side in Side)
    return ManyResult(
        **{name: found[name] for name in (*_CHANCES, *_MEANS, "fleet_sunk")},
        exact_play=found["exact_play"].astype(np.bool_),
        attacker_survivors=attacking,
        defender_survivors=defending,
        notes=battles.notes(),
    )


def _figures(matchup: Matchup, states: States) -> Iterator[tuple[object, Chances]]:
    """Each figure of a batch, under its name, or its side and its piece's name."""
    sides, alone = (matchup.attackers, matchup.defenders), matchup.guns_stand_alone
    by_verdict = zip(VERDICTS, verdicts(*sides, states, alone).T, strict=True)
    yield from (
        (name, np.minimum(chances, 1.0)) for name, chances in by_verdict if name in _CHANCES
    )

    # As in a distribution, the means are over the endings that were not dropped.
    firsts = states.battles.searchsorted(np.arange(len(alone) + 1))
    if not np.diff(firsts).all():
        raise all_pruned()

    def totals(figures: Counts | Chances) -> Chances:
        return np.add.reduceat(figures * states.chances, firsts[:-1])

    yield "exact_play", np.full(len(alone), float(matchup.is_exact))
    if matchup.attack.sea:
        yield "fleet_sunk", np.minimum(totals(_is_sunk(matchup, states)), 1.0)
    kept, lost = np.add.reduceat(states.chances, firsts[:-1]), []
    for side, own, forces in zip(Side, sides, (states.attackers, states.defenders), strict=True):
        lost.append(totals(matchup.start_ipc[side][states.battles] - own.ipc[forces]) / kept)
        for piece, counts in zip(
            own.pieces, own.counts.T.astype(np.float64, order="C"), strict=True
        ):
            yield (side, piece.name), totals(counts[forces])
    yield from zip(_MEANS, (*lost, lost[1] - lost[0]), strict=True)


def _is_sunk(matchup: Matchup, states: States) -> Chances:
    sides = matchup.attackers, matchup.defenders
    has_fleet = matchup.defenders.has_surface_ship[matchup.layout.starts[Side.DEFENDER]]
    with_fleet, without = (sinks(*sides, has_fleet=each).at(states) for each in (True, False))
    return np.where(has_fleet[states.battles], with_fleet, without)
