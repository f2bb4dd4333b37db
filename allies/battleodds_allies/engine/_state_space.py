"""A battle laid out for solving: its forces, its phases, and where it ends."""

from __future__ import annotations

import itertools
import math
from functools import reduce

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Counts, Indices, Mask
from .._limits import MOST_FORCES, MOST_STATES, too_large
from ._dice_table import DiceTable
from ._forces import Forces
from ._game import Game, Side
from ._phase_table import PhaseTable

# States are fought in batches. A larger batch makes fewer calls, but reaches more forces and so
# costs more a state; in a small battle there are few to reach.
_LEAST_BATCH = 192
_CHEAP_PRODUCT = 3_000_000


class StateSpace:
    """All that follows from a game, an attacking force and the forces that it may meet.

    A *state* is a pair of forces: a cell of a matrix with a row for each of the attacker's and a
    column for each of the defender's, numbered as in the flattened matrix. A battle holds no
    chances of states, so any number of fights can share it.
    """

    def __init__(
        self, game: Game, attacker: Counts, defenders: Counts, prune: float, progress: Progress
    ) -> None:
        self.prune = prune
        phases = game.phases()
        first_round = phases.cycle if phases.first_round is None else phases.first_round
        in_rounds = list(dict.fromkeys([*phases.cycle, *first_round]))

        forces = (
            Forces.among(game, Side.ATTACKER, [attacker[None]]),
            Forces.among(game, Side.DEFENDER, [defenders]),
        )
        self.start_columns = forces[Side.DEFENDER].find(defenders)
        self.opening = []
        for phase in phases.opening:
            self.opening.append(PhaseTable(phase, forces, prune, progress, once=True))
            forces = self.opening[-1].remnants
            if math.prod(map(len, forces)) > MOST_STATES:
                raise too_large("defender")

        later = [*in_rounds, phases.closing] if phases.closing else in_rounds
        rows = _with_remnants(forces[Side.ATTACKER], later, MOST_FORCES)
        most_columns = min(MOST_FORCES, MOST_STATES // len(rows))
        columns = _with_remnants(forces[Side.DEFENDER], later, most_columns)
        self.forces, self.shape = (rows, columns), (len(rows), len(columns))
        self.after_opening = np.add.outer(
            rows.find(forces[Side.ATTACKER].counts) * len(columns),
            columns.find(forces[Side.DEFENDER].counts),
        ).ravel()

        fires = {phase: PhaseTable(phase, self.forces, prune, progress) for phase in in_rounds}
        self.first_round = [fires[phase] for phase in first_round]
        self.cycle = [fires[phase] for phase in phases.cycle]

        self._closing: tuple[DiceTable, DiceTable] | None = None
        self.closes: Mask = np.zeros(len(rows) * len(columns), np.bool_)
        if phases.closing:
            self._closing = (
                DiceTable(phases.closing, rows, columns),
                DiceTable(phases.closing, columns, rows),
            )
            self.closes = _threats(*self._closing)
        threats = (_threats(fire.attack, fire.defence) for fire in self.cycle)
        self.over: Mask = ~reduce(np.logical_or, threats) | self.closes

    def rows_and_columns(self, states: Indices) -> tuple[Indices, Indices]:
        return np.divmod(states, self.shape[1])

    def batches(self, states: Indices) -> list[Indices]:
        """Cut some states into even batches of neighbours."""
        count = math.ceil(len(states) / max(_LEAST_BATCH, _CHEAP_PRODUCT // math.prod(self.shape)))
        ends = [len(states) * part // count for part in range(1, count + 1)]
        return [states[start:end] for start, end in itertools.pairwise([0, *ends])]

    def closed(self, states: Indices) -> Indices:
        """Where some states stand once the closing phase has taken its toll."""
        chosen = self.closes[states].nonzero()[0]
        if self._closing is None or not len(chosen):
            return states
        attack, defence = self._closing
        rows, columns = self.rows_and_columns(states[chosen])
        states = states.copy()
        states[chosen] = _after_sure_hits(defence, columns, rows) * self.shape[1]
        states[chosen] += _after_sure_hits(attack, rows, columns)
        return states


def _with_remnants(forces: Forces, phases: list[str], most: int) -> Forces:
    hits = (hit for phase in phases for hit in forces.game.hits(phase, forces.side.enemy))
    return forces.with_remnants(list(dict.fromkeys(hits)), most)


def _threats(attack: DiceTable, defence: DiceTable) -> Mask:
    """The states in which either side can harm the other."""
    return (attack.threats() | defence.threats().T).ravel()


def _after_sure_hits(throws: DiceTable, shooters: Indices, targets: Indices) -> Indices:
    handfuls = throws.handful[throws.view[targets], shooters]
    if not handfuls.any():
        return targets
    forces = throws.targets
    hits = {hit: throws.count(hit)[handfuls] for hit in throws.hits}
    return forces.find(forces.game.survive(forces.side, forces.counts[targets], hits))
