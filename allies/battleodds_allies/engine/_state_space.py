"""A battle laid out for solving: its forces, its phases, and where it ends."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Counts, Indices, Mask
from .._limits import MOST_FORCES, MOST_STATES, too_large
from ._dice_table import DiceTable
from ._forces import Forces, with_remnants
from ._game import Game, Hit, Side
from ._phase_table import PhaseTable

# States are fought in batches. A larger batch makes fewer calls, but reaches more forces and so
# costs more a state; in a small battle there are few to reach.
_LEAST_BATCH = 256
_CHEAP_PRODUCT = 3_000_000
# Up to about this many moves, tabulating them all at once costs less than finding the likely ones.
_MOST_TABULATED = 200_000


class StateSpace:
    """All that follows from a game, an attacking force and the forces that it may meet.

    A *state* is a pair of forces: a cell of a matrix with a row for each of the attacker's and a
    column for each of the defender's, numbered as in the flattened matrix. A space holds no chances
    of states, so any number of chains can share it. Making one only finds the forces.

    States less likely than `prune` are dropped, and scores less likely than `trim`. If a retreat
    does not end the battle, `withdraw` gives what it makes of some attacking forces.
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
        self._game, self._phases, self._progress = game, game.phases(), progress
        self.prune, self._trim = prune, prune if trim is None else trim
        self.opening: list[PhaseTable] = []
        starts = self._open(attacker[None], defenders)

        hits = [self._hits_on(side) for side in Side]
        attackers = with_remnants(game, Side.ATTACKER, starts[0], hits[0], MOST_FORCES)
        if withdraw:
            either = np.concatenate([attackers, withdraw(attackers)])
            attackers = with_remnants(game, Side.ATTACKER, either, hits[0], MOST_FORCES)
        rows = Forces(game, Side.ATTACKER, attackers)
        most = min(MOST_FORCES, MOST_STATES // len(rows))
        columns = Forces(
            game, Side.DEFENDER, with_remnants(game, Side.DEFENDER, starts[1], hits[1], most)
        )
        self.forces, self.shape = (rows, columns), (len(rows), len(columns))
        self.size = len(rows) * len(columns)
        self.after_opening = (
            _numbers(rows, starts[0])[:, None] * len(columns) + _numbers(columns, starts[1])
        ).ravel()
        self.row_after_retreat = rows.find(withdraw(rows.counts)) if withdraw else None

        moves = sum(len(each) * len(kinds) for each, kinds in zip(self.forces, hits, strict=True))
        self.is_small = self.size * moves <= _MOST_TABULATED
        if self.is_small:
            self.prune = self._trim = 0.0

    def _open(self, attackers: Counts, defenders: Counts) -> tuple[Counts, Counts]:
        """Lay the opening phases out, and give the forces that they can leave."""
        self.start_columns = np.arange(len(defenders))
        if not self._phases.opening:
            return attackers, defenders
        forces = (
            Forces(self._game, Side.ATTACKER, attackers),
            Forces.among(self._game, Side.DEFENDER, [defenders]),
        )
        self.start_columns = forces[Side.DEFENDER].find(defenders)
        for phase in self._phases.opening:
            self.opening.append(PhaseTable(phase, forces, 0.0, self._progress, once=True))
            forces = self.opening[-1].remnants
            if math.prod(map(len, forces)) > MOST_STATES:
                raise too_large("defender")
        return forces[Side.ATTACKER].counts, forces[Side.DEFENDER].counts

    def _hits_on(self, side: Side) -> list[Hit]:
        """The kinds of hit that a side can take once the opening is over."""
        phases = self._phases
        names = [*phases.cycle, *(phases.first_round or ()), *filter(None, [phases.closing])]
        return list(
            dict.fromkeys(hit for name in names for hit in self._game.hits(name, side.enemy))
        )

    @cached_property
    def cycle(self) -> list[PhaseTable]:
        return [self._table(name) for name in self._phases.cycle]

    @cached_property
    def first_round(self) -> list[PhaseTable]:
        if self._phases.first_round is None:
            return self.cycle
        usual = dict(zip(self._phases.cycle, self.cycle, strict=True))
        return [usual.get(name) or self._table(name) for name in self._phases.first_round]

    def _table(self, phase: str) -> PhaseTable:
        return PhaseTable(phase, self.forces, self._trim, self._progress)

    @cached_property
    def over(self) -> Mask:
        """The states in which neither side can harm the other, or the closing phase applies."""
        first, *later = (_threats(phase.attack, phase.defence) for phase in self.cycle)
        for threats in later:
            first |= threats
        return ~first | self.closes if self._phases.closing else ~first

    @cached_property
    def closes(self) -> Mask:
        """The states in which the closing phase applies."""
        return _threats(*self._closing) if self._phases.closing else np.zeros(self.size, np.bool_)

    @cached_property
    def _closing(self) -> tuple[DiceTable, DiceTable]:
        (rows, columns), phase = self.forces, self._phases.closing or ""
        return DiceTable(phase, rows, columns), DiceTable(phase, columns, rows)

    def closed(self, states: Indices) -> Indices:
        """Where some states stand once the closing phase has taken its toll."""
        if not self._phases.closing or not len(chosen := self.closes[states].nonzero()[0]):
            return states
        attack, defence = self._closing
        rows, columns = self.rows_and_columns(states[chosen])
        states = states.copy()
        states[chosen] = _after_sure_hits(defence, columns, rows) * self.shape[1]
        states[chosen] += _after_sure_hits(attack, rows, columns)
        return states

    def after_retreat(self, states: Indices) -> Indices:
        """Where some states stand once the attacker has retreated."""
        if self.row_after_retreat is None:
            return states
        rows, columns = self.rows_and_columns(states)
        return self.row_after_retreat[rows] * self.shape[1] + columns

    def rows_and_columns(self, states: Indices) -> tuple[Indices, Indices]:
        return np.divmod(states, self.shape[1])

    def batches(self, states: Indices) -> list[Indices]:
        """Cut some states into even batches of neighbours."""
        count = math.ceil(len(states) / max(_LEAST_BATCH, _CHEAP_PRODUCT // self.size))
        ends = [len(states) * part // count for part in range(1, count + 1)]
        return [states[start:end] for start, end in itertools.pairwise([0, *ends])]


def _numbers(forces: Forces, starts: Counts) -> Indices:
    """The numbers of the forces that all others come from. One alone is the strongest."""
    return np.zeros(1, np.intp) if len(starts) == 1 else forces.find(starts)


def _threats(attack: DiceTable, defence: DiceTable) -> Mask:
    """The states in which either side can harm the other."""
    return (defence.threats() | attack.threats().T).ravel()


def _after_sure_hits(dice: DiceTable, shooters: Indices, targets: Indices) -> Indices:
    if not dice.counts:
        return targets
    forces, throws = dice.targets, dice.throws(shooters, targets)
    hits = {hit: counts[throws] for hit, counts in dice.counts.items()}
    return forces.find(forces.game.survive(forces.side, forces.counts[targets], hits))
