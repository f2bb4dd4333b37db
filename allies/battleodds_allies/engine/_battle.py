"""A battle laid out for solving: its forces, its phases, and where it ends."""

from __future__ import annotations

from functools import reduce

import numpy as np

from ._arrays import Counts, Indices, Mask
from ._fire import Fire
from ._forces import Forces
from ._game import Game, Side
from ._limits import MOST_FORCES, MOST_STATES, too_large
from ._progress import Progress
from ._throws import Throws


class Battle:
    """All that follows from a game, an attacking force and the forces that it may meet.

    It holds no chances of states, so any number of fights can share it.
    """

    def __init__(
        self, game: Game, attacker: Counts, defenders: Counts, prune: float, progress: Progress
    ) -> None:
        self.prune = prune
        phases = game.phases()
        first_round = phases.cycle if phases.first_round is None else phases.first_round
        in_rounds = list(dict.fromkeys(phases.cycle + first_round))

        forces = (
            Forces.among(game, Side.ATTACKER, [attacker[None]]),
            Forces.among(game, Side.DEFENDER, [defenders]),
        )
        self.start_columns = forces[Side.DEFENDER].find(defenders)
        self.opening = []
        for phase in phases.opening:
            self.opening.append(Fire(phase, forces, prune, progress, once=True))
            forces = self.opening[-1].remnants

        later = [*in_rounds, phases.closing] if phases.closing else in_rounds
        rows = _with_remnants(forces[Side.ATTACKER], later, MOST_FORCES)
        most_columns = min(MOST_FORCES, MOST_STATES // len(rows))
        columns = _with_remnants(forces[Side.DEFENDER], later, most_columns)
        if len(rows) * len(columns) > MOST_STATES:
            raise too_large(Side.DEFENDER)
        self.forces = rows, columns
        self.shape = len(rows), len(columns)
        self.after_opening = np.ix_(rows.find(forces[0].counts), columns.find(forces[1].counts))

        fires = {phase: Fire(phase, self.forces, prune, progress) for phase in in_rounds}
        self.first_round = [fires[phase] for phase in first_round]
        self.cycle = [fires[phase] for phase in phases.cycle]

        self.over: Mask = ~reduce(np.logical_or, (fire.threats() for fire in self.cycle))
        self._closing: tuple[Throws, Throws] | None = None
        self.closes: Mask = np.zeros(self.shape, np.bool_)
        if phases.closing:
            attack = Throws(phases.closing, rows, columns)
            defence = Throws(phases.closing, columns, rows)
            self._closing = attack, defence
            self.closes = attack.threats() | defence.threats().T
            self.over |= self.closes

    def closed(self, rows: Indices, columns: Indices) -> tuple[Indices, Indices]:
        """Where some states stand once the closing phase has taken its toll."""
        if self._closing is None:
            return rows, columns
        attack, defence = self._closing
        chosen = self.closes[rows, columns].nonzero()[0]
        closing_rows, closing_columns = rows[chosen], columns[chosen]
        rows, columns = rows.copy(), columns.copy()
        rows[chosen] = _after_sure_hits(defence, closing_columns, closing_rows)
        columns[chosen] = _after_sure_hits(attack, closing_rows, closing_columns)
        return rows, columns


def _with_remnants(forces: Forces, phases: list[str], most: int) -> Forces:
    hits = (hit for phase in phases for hit in forces.game.hits(phase, forces.side.enemy))
    return forces.with_remnants(list(dict.fromkeys(hits)), most)


def _after_sure_hits(throws: Throws, shooters: Indices, targets: Indices) -> Indices:
    handfuls = throws.handful[throws.view[targets], shooters]
    if not handfuls.any():
        return targets
    forces = throws.targets
    hits = {hit: throws.count(hit)[handfuls] for hit in throws.hits}
    return forces.find(forces.game.survive(forces.side, forces.counts[targets], hits))
