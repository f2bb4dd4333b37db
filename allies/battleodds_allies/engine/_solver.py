"""Solving a battle of any game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import real_number, whole_number
from battleodds.internal.progress import Progress, unwatched

from .._arrays import Chances, Counts, Mask, add_up, distinct
from .._limits import DEFAULT_PRUNE, MOST_PRUNE, MOST_ROUNDS, MOST_UNITS
from ._chain import Chain
from ._game import Game, Side
from ._lookahead import Lookahead
from ._state_space import StateSpace


class Solver:
    """The engine's door: a battle laid out, which can then be fought or looked ahead in.

    `forces[side]` are all that a side can be reduced to, a row each, and a state is a cell of the
    matrix of their pairs. `defenders` are the forces that `attacker` may meet. See `StateSpace`.
    """

    def __init__(
        self,
        game: Game,
        attacker: Counts,
        defenders: Counts,
        prune: float,
        progress: Progress,
        *,
        trim: float | None = None,
        withdraw: Callable[[Counts], Counts] | None = None,
    ) -> None:
        self._space = StateSpace(
            game, attacker, defenders, prune, progress, trim=trim, withdraw=withdraw
        )
        self.forces = [forces.counts for forces in self._space.forces]
        self.row_after_retreat = self._space.row_after_retreat

    def fight(self, chances: Chances, retreat: Mask | None = None) -> Chain:
        """Start the battle, from the chance of each of `defenders` and the states to leave."""
        return Chain(self._space, chances, retreat)

    def look_ahead(self, chances: Chances, progress: Progress) -> Lookahead:
        """Find the states that matter, in order to choose those to leave from."""
        return Lookahead(self._space, chances, progress)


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
    attacking = _force(game, Side.ATTACKER, attacker)
    defending = _force(game, Side.DEFENDER, defender)
    solver = Solver(game, attacking, defending[None], prune, progress)
    standing = solver.fight(np.ones(1)).finish(rounds, progress)

    states, places = distinct(np.column_stack([standing.rows, standing.columns]))
    chances = add_up(places, standing.chances)
    order = np.argsort(-chances, kind="stable")
    attackers, defenders = (solver.forces[side][states[order, side]] for side in Side)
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
