"""Solving a battle of plain hits without a loop over rounds, a row at a time.

This is the quicker way for a large battle where a round has one phase and the defender's forces
form a line, each hit leading to the next column, as on land. One attacking force then shifts every
column by the same chances, so its matrix of moves is a view of one vector.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from battleodds.internal.progress import Progress

from .._arrays import Chances, Indices, Mask, either
from ._loss_table import LossTable
from ._state_space import StateSpace
from ._sweep import Policy


class _Hits(NamedTuple):
    """What each force of one side scores: from `least` hits up to, but not including, `ends`."""

    chances: Chances  # (force, hits)
    least: list[int]
    ends: list[int]
    trimmed: Chances

    @classmethod
    def of(cls, losses: LossTable) -> _Hits:
        plain, (least, ends) = losses.plain, losses.plain.bounds
        return cls(plain.chances[plain.distribution], least.tolist(), ends.tolist(), losses.trimmed)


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
    def suit(space: StateSpace) -> bool:
        if len(space.cycle) > 1:
            return False
        (phase,), width = space.cycle, space.shape[1]
        after = phase.on_defender.after_plain
        return (
            phase.attack.views == phase.defence.views == 1
            and all(hit.targets is None for hit in (*phase.attack.dice, *phase.defence.dice))
            and 1 < after.shape[1] <= width
            and np.array_equal(after[:-1, 1], np.arange(1, width))
        )

    def __init__(self, space: StateSpace) -> None:
        self._space = space
        (phase,), width = space.cycle, space.shape[1]
        self._after_hits = phase.on_attacker.after_plain
        self._attack, self._defence = _Hits.of(phase.on_defender), _Hits.of(phase.on_attacker)
        self._unhurt = self._defence.chances[:, 0]
        self._first_unhurt = int(np.argmax(self._unhurt > 0))

        # `_shifted[i, j]` is `_hits[j - i]`, or 0 where j < i.
        padded = np.zeros(2 * width - 1)
        self._hits = padded[width - 1 :]
        self._shifted = sliding_window_view(padded, width)[::-1]

    def forward(self, chances: Chances, stops: Mask, progress: Progress) -> tuple[Mask, float]:
        shape, prune = self._space.shape, self._space.prune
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
            starts, dropped = _with_repeats(starts, stays, self._space.prune)
        matrix[fire.attackers, fire.defenders] += (
            fire.attacker_moves.T * starts
        ) @ fire.defender_moves
        np.copyto(matrix[row, columns], starts, where=is_going)
        trimmed = either(self._defence.trimmed[columns], self._attack.trimmed[row])
        return dropped + float(starts @ trimmed)

    def backward(self, values: Chances, fought: Mask, policy: Policy, progress: Progress) -> Mask:
        shape = self._space.shape
        matrices, fought = values.reshape(-1, *shape), fought.reshape(shape)
        retreat = np.zeros(shape, np.bool_)
        for row in np.flatnonzero(fought.any(axis=1))[::-1].tolist():
            columns = self._columns(fought[row].nonzero()[0])
            retreat[row, columns] = self._decide(row, columns, matrices, policy)
            progress(1 - row / shape[0])
        return retreat.ravel()

    def _decide(self, row: int, columns: slice, matrices: Chances, policy: Policy) -> Mask:
        """Fill in the values of some columns of one row, and give those that the policy leaves."""
        states = row * self._space.shape[1] + np.arange(columns.start, columns.stop)
        fire, is_open = self._fire(row, columns), ~self._space.over[states]
        stopping = matrices[:, row, columns].copy()

        # With the open columns worth nothing, a round is worth its ways out of them.
        matrices[:, row, columns] *= ~is_open
        by_defender = fire.attacker_moves @ matrices[:, fire.attackers, fire.defenders]
        pressing = np.einsum("kij,ij->ki", by_defender, fire.defender_moves)

        def leaves(pressing: Chances) -> Mask:
            return np.asarray(policy(states, pressing, stopping) | ~is_open)

        if self._may_stay(columns):
            stays = fire.stays(self._unhurt[columns], is_open)
            pressing = _pressing_on(pressing, stays, stopping, leaves)
        is_left = leaves(pressing)
        matrices[:, row, columns] = np.where(is_left, stopping, pressing)
        return np.asarray(is_left & is_open)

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


def _split_diagonal(stays: Chances) -> tuple[Chances, Chances]:
    """The mean number of rounds that the diagonal stands for, and `stays` without it, in place."""
    diagonal = stays.reshape(-1)[:: len(stays) + 1]
    repeats = 1 / (1 - diagonal)
    diagonal[:] = 0.0
    return repeats, stays


def _with_repeats(arrivals: Chances, stays: Chances, prune: float) -> tuple[Chances, float]:
    """Solve x = arrivals + x @ stays as a series. Also gives the chance that is dropped."""
    (repeats, onward), starts = _split_diagonal(stays), np.zeros(len(arrivals))
    while True:
        arrivals = arrivals * repeats
        starts += arrivals
        arrivals = arrivals @ onward
        if (left := float(arrivals.sum())) <= prune:
            return starts, left


def _pressing_on(
    ways_out: Chances, stays: Chances, stopping: Chances, leaves: Callable[[Chances], Mask]
) -> Chances:
    """Solve x = ways_out + stays @ where(leaves(x), stopping, x), by policy iteration.

    Whoever presses on does so again after a round without losses, so the diagonal divides out. The
    rest is strictly triangular, so each pass settles at least one more column for good.
    """
    repeats, onward = _split_diagonal(stays)
    ways_out, onward = ways_out * repeats, onward * repeats[:, None]
    is_left = leaves(ways_out + stopping @ onward.T)
    for _ in is_left:
        known = ways_out + (stopping * is_left) @ onward.T
        system = np.eye(len(onward)) - onward * ~is_left
        pressing = np.asarray(np.linalg.solve(system, known.T).T, np.float64)
        is_left, before = leaves(pressing), is_left
        if np.array_equal(is_left, before):
            break
    return pressing
