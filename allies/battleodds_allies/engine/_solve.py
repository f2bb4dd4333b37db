"""Solving a battle of any game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import real_number, whole_number
from battleodds.internal.progress import Progress, unwatched

from .._arrays import Chances, Counts, add_up, distinct
from .._limits import DEFAULT_PRUNE, MOST_PRUNE, MOST_ROUNDS, MOST_UNITS
from ._chain import Chain
from ._game import Game, Side
from ._state_space import StateSpace


class Endings(NamedTuple):
    """How a battle can end, likeliest first: `attackers[i]` and `defenders[i]` are left."""

    attackers: Counts
    defenders: Counts
    chances: Chances
    pruned: float


def solve(
    game: Game,
    attacker: Mapping[str, int],
    defender: Mapping[str, int],
    *,
    rounds: int | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
) -> Endings:
    """Fight until neither side can harm the other, or for `rounds`."""
    if rounds is not None:
        rounds = whole_number("rounds", rounds, 1, MOST_ROUNDS)
    prune = real_number("prune", prune, 0, MOST_PRUNE)
    progress = progress or unwatched
    attacking = _force(game, Side.ATTACKER, attacker)
    defending = _force(game, Side.DEFENDER, defender)
    battle = StateSpace(game, attacking, defending[None], prune, progress)
    standing = Chain(battle, np.ones(1)).finish(rounds, progress)

    states, places = distinct(np.column_stack([standing.rows, standing.columns]))
    chances = add_up(places, standing.chances)
    order = np.argsort(-chances, kind="stable")
    attackers, defenders = (battle.forces[side].counts[states[order, side]] for side in Side)
    progress(1.0)
    return Endings(attackers, defenders, chances[order], standing.pruned)


def _force(game: Game, side: Side, force: Mapping[str, int]) -> Counts:
    argument = side.name.lower()
    names = [unit.name for unit in game.units(side)]
    for name in force:
        if name not in names:
            raise InputError(f"the {argument} has no unit {name!r}, only {names}", argument)
    counts = [whole_number(argument, force.get(name, 0), 0, MOST_UNITS) for name in names]
    return np.array(counts, np.int64)
