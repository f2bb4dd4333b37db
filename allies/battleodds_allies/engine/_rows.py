"""Solving a battle of plain hits without a loop over rounds, a row at a time.

This is the quicker way where a round has one phase and the defender's forces form a line, each
hit leading to the next column, as in a land battle. One attacking force then shifts every column
by the same chances, so its matrix of moves is a view of one vector.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from battleodds.internal.progress import Progress

from .._arrays import Chances, Indices, Mask, either
from ._dice_table import DiceTable
from ._loss_table import LossTable
from ._state_space import StateSpace

# Past this many columns, summing a series beats solving a linear system.
_MOST_SOLVED = 32


class _Hits(NamedTuple):
    """What each force of one side scores: from `least` hits up to, but not including, `ends`."""

    chances: Chances  # (force, hits)
    least: list[int]
    ends: list[int]
    trimmed: Chances

    @classmethod
    def of(cls, throws: DiceTable, casualties: LossTable) -> _Hits:
        (handfuls,), plain = throws.handful, casualties.plain
        volleys = plain.volley[handfuls]
        least, ends = plain.least[volleys].tolist(), plain.ends[volleys].tolist()
        return cls(plain.chances[volleys], least, ends, casualties.trimmed[handfuls])


class _RowFire(NamedTuple):
    """A round between one row and a run of columns."""

    attackers: Indices
    attacker_moves: Chances  # (column, place in `attackers`)
    defenders: slice
    defender_moves: Chances  # (column, place in `defenders`)

    def stays(self, unhurt: Chances, is_going: Mask) -> Chances:
        """(column, column): the chance of that move with the attacker unhurt and fighting on."""
        return self.defender_moves * np.multiply.outer(unhurt, is_going)


class Rows:
    """The `Sweep` for battles that `suit` it."""

    @staticmethod
    def suit(battle: StateSpace) -> bool:
        fire, width = battle.cycle[0], battle.shape[1]
        after = fire.on_defender.after_plain
        return (
            len(battle.cycle) == len(fire.attack.handful) == len(fire.defence.handful) == 1
            and all(hit.targets is None for hit in (*fire.attack.hits, *fire.defence.hits))
            and 1 < after.shape[1] <= width
            and np.array_equal(after[:-1, 1], np.arange(1, width))
        )

    def __init__(self, battle: StateSpace) -> None:
        self._battle = battle
        (fire,), width = battle.cycle, battle.shape[1]
        self._after_hits = fire.on_attacker.after_plain
        self._attack = _Hits.of(fire.attack, fire.on_defender)
        self._defence = _Hits.of(fire.defence, fire.on_attacker)
        self._unhurt = self._defence.chances[:, 0]
        self._first_unhurt = int(np.argmax(self._unhurt > 0))

        # `_shifted[i, j]` is `_hits[j - i]`, or 0 where j < i.
        padded = np.zeros(2 * width - 1)
        self._hits = padded[width - 1 :]
        self._shifted = sliding_window_view(padded, width)[::-1]

    def forward(self, chances: Chances, stops: Mask, progress: Progress) -> tuple[Mask, float]:
        shape, prune = self._battle.shape, self._battle.prune
        matrix, going, fought = chances.reshape(shape), ~stops.reshape(shape), np.zeros(shape, bool)
        pruned = 0.0
        for row, (in_row, is_going) in enumerate(zip(matrix, going, strict=True)):
            left = in_row * is_going
            likely = (left > prune).nonzero()[0]
            if len(likely):
                columns = self._columns(likely)
                pruned += self._fight_out(row, columns, left[columns], is_going[columns], matrix)
                left[columns] = 0.0
                fought[row, columns] = True
                progress(row / len(matrix))
            pruned += left.sum()
        return fought.ravel(), float(pruned)

    def _columns(self, likely: Indices) -> slice:
        """A run of columns that a round cannot leave with the attacker unhurt."""
        last = int(likely[-1])
        return slice(int(likely[0]), last + 1 if last < self._first_unhurt else len(self._unhurt))

    def _fight_out(
        self, row: int, columns: slice, starts: Chances, is_going: Mask, matrix: Chances
    ) -> float:
        """Fight, as one round, all the rounds that start in some columns of one row."""
        fire, dropped = self._fire(row, columns), 0.0
        if self._may_stay(columns):
            stays = fire.stays(self._unhurt[columns], is_going)
            starts, dropped = _with_repeats(starts, stays, self._battle.prune)
        matrix[fire.attackers, fire.defenders] += (
            fire.attacker_moves.T * starts
        ) @ fire.defender_moves
        np.copyto(matrix[row, columns], starts, where=is_going)
        trimmed = either(self._defence.trimmed[columns], self._attack.trimmed[row])
        return dropped + float(starts @ trimmed)

    def backward(self, worth: Chances, fought: Mask, progress: Progress) -> Chances:
        shape = self._battle.shape
        matrix, is_open = worth.reshape(shape), ~self._battle.over.reshape(shape)
        pressing, fought = matrix.copy(), fought.reshape(shape)
        for row in np.flatnonzero(fought.any(axis=1))[::-1].tolist():
            columns = self._columns(fought[row].nonzero()[0])
            fire, is_going = self._fire(row, columns), is_open[row, columns]
            stopping = matrix[row, columns].copy()

            # With the open columns worth nothing, a round is worth its ways out of them.
            matrix[row, columns] *= ~is_going
            by_defender = fire.attacker_moves @ matrix[fire.attackers, fire.defenders]
            going_on = np.einsum("ij,ij->i", by_defender, fire.defender_moves)
            if self._may_stay(columns):
                stays = fire.stays(self._unhurt[columns], is_going)
                going_on = _pressing_on(going_on, stays, stopping)
            np.copyto(pressing[row, columns], going_on, where=is_going)
            matrix[row, columns] = np.maximum(stopping, pressing[row, columns])
            progress(1 - row / len(matrix))
        return pressing.ravel()

    def _fire(self, row: int, columns: slice) -> _RowFire:
        return _RowFire(*self._attacker_moves(row, columns), *self._defender_moves(row, columns))

    def _attacker_moves(self, row: int, columns: slice) -> tuple[Indices, Chances]:
        """Each hit leaves another force until none is left, so hits are moves already."""
        after, defence = self._after_hits[row], self._defence
        end = max(defence.ends[columns])
        last = min(int(after.argmax()), end - 1)
        hits = slice(min(last, *defence.least[columns]), last + 1)
        moves = defence.chances[columns, hits].copy()
        if hits.stop < end:
            moves[:, -1] = defence.chances[columns, last:end].sum(axis=1)
        return after[hits], moves

    def _defender_moves(self, row: int, columns: slice) -> tuple[slice, Chances]:
        """If the attacker may stay unhurt, the run that is reached is `columns` itself."""
        attack, width = self._attack, len(self._hits)
        first = columns.start + (0 if self._may_stay(columns) else attack.least[row])
        reached = slice(min(first, width - 1), min(columns.stop - 1 + attack.ends[row], width))
        self._hits[: attack.chances.shape[1]] = attack.chances[row]
        moves = self._shifted[columns, reached].copy()
        if reached.stop == width:  # the last column takes all the hits that are to spare
            moves[:, -1] = self._hits[::-1].cumsum()[columns]
        return reached, moves

    def _may_stay(self, columns: slice) -> bool:
        return bool(columns.stop > self._first_unhurt)


def _repeats(stays: Chances) -> Chances:
    """Take the diagonal out of `stays`, and give the mean number of rounds that it stands for."""
    diagonal = stays.reshape(-1)[:: len(stays) + 1]
    repeats = 1 / (1 - diagonal)
    diagonal[:] = 0.0
    return repeats


def _with_repeats(arrivals: Chances, stays: Chances, prune: float) -> tuple[Chances, float]:
    """Solve x = arrivals + x @ stays. Also gives the chance that is dropped."""
    if len(arrivals) <= _MOST_SOLVED:
        return np.asarray(np.linalg.solve(np.eye(len(stays)) - stays.T, arrivals)), 0.0
    repeats, starts = _repeats(stays), np.zeros(len(arrivals))
    while True:
        arrivals = arrivals * repeats
        starts += arrivals
        arrivals = arrivals @ stays
        if (left := float(arrivals.sum())) <= prune:
            return starts, left


def _pressing_on(ways_out: Chances, stays: Chances, stopping: Chances) -> Chances:
    """Solve x = ways_out + stays @ max(x, stopping).

    Whoever presses on does so again after a round without losses, so the diagonal divides out. What
    is left is strictly triangular, so each pass settles at least one more column for good.
    """
    repeats, best = _repeats(stays), stopping
    for _ in stopping:
        pressing = (ways_out + stays @ best) * repeats
        best, before = np.maximum(pressing, stopping), best
        if (best == before).all():
            break
    return pressing
