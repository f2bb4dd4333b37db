"""Solving a battle of any game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import real_number, whole_number
from battleodds.internal.progress import Progress, unwatched

from .._arrays import Chances, Counts, add_up
from .._limits import DEFAULT_PRUNE, MOST_PRUNE, MOST_ROUNDS, MOST_UNITS
from ._fighting import fight
from ._game import Game, Side
from ._layout import Layout
from ._numbering import distinct
from ._terms import Policy, Starts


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
    """Fight until neither side can harm the other, or for `rounds`.

    >>> from battleodds_allies.engine import Dice, Hit, Phases, Unit, lose_in_order
    >>> class Duel:
    ...     def units(self, side): return [Unit("fencer")]
    ...     def hits(self, phase, side): return [Hit("touch")]
    ...     def phases(self): return Phases(cycle=("bout",))
    ...     def show(self, phase, side, forces): return forces[:, :0]
    ...     def roll(self, phase, side, forces, enemy):
    ...         return [Dice(Hit("touch"), forces[:, 0], 0.5)]
    ...     def survive(self, side, forces, hits):
    ...         return lose_in_order(self.units(side), forces, hits)
    >>> solve(Duel(), {"fencer": 1}, {"fencer": 1}).chances.round(3).tolist()
    [0.333, 0.333, 0.333]
    """
    if rounds is not None:
        rounds = whole_number("rounds", rounds, 1, MOST_ROUNDS)
    prune = real_number("prune", prune, 0, MOST_PRUNE)
    progress = progress or unwatched
    starts = _force(game, Side.ATTACKER, attacker), _force(game, Side.DEFENDER, defender)
    layout, policy = Layout(game, starts, prune, progress, is_trusted=False), None
    if rounds:
        all_attackers, all_defenders = (np.ones(len(each), np.int64) for each in layout.forces)
        policy = Policy(all_attackers > 0, (all_attackers, all_defenders), rounds=rounds)
    attackers, defenders = layout.starts
    ends, pruned, *_ = fight(
        layout, Starts.together(attackers, defenders, np.ones(1)), policy, progress
    )

    states, places = distinct(np.column_stack([ends.attackers, ends.defenders]))
    chances = add_up(places, ends.chances)
    order = np.argsort(-chances, kind="stable")
    attacking, defending = (layout.forces[side][states[order, side]] for side in Side)
    progress(1.0)
    return Endings(attacking, defending, chances[order], pruned.item())


def _force(game: Game, side: Side, force: Mapping[str, int]) -> Counts:
    argument = side.name.lower()
    names = [unit.name for unit in game.units(side)]
    for name in force:
        if name not in names:
            raise InputError(f"the {argument} has no unit {name!r}, only {names}", argument)
    counts = [whole_number(argument, force.get(name, 0), 0, MOST_UNITS) for name in names]
    return np.array([counts], np.int64)
