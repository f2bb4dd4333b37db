"""Moving the chances of a battle forward: a round at a time, or to the end at once."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from ._arrays import Chances, Indices, Mask, add_up
from ._battle import Battle
from ._fire import Exchange, Fire
from ._progress import Progress, stretch, unwatched

# A row is worked on while a state in it is above `prune`. Taking in those somewhat below as well
# spares a second visit to the ones that the first would lift over the line.
_MARGIN = 1 / 8
# Past this size, summing a series beats solving a linear system.
_MOST_SOLVED_COLUMNS = 64


class Standing(NamedTuple):
    """The states that a fight may be in, as parallel arrays."""

    rows: Indices
    columns: Indices
    chances: Chances
    over: Mask  # the battle ended by itself
    stopped: Mask  # it ended, or the attacker left
    pruned: float

    @classmethod
    def joined(cls, standings: Sequence[Standing]) -> Standing:
        *arrays, pruned = zip(*standings, strict=True)
        return cls._make([*map(np.concatenate, arrays), sum(pruned)])


class Fight:
    """The chance of each state of `battle`, from the end of its opening phases on.

    `chances` are those of the defending forces that the battle was given. The attacker leaves
    after any round that ends in a state of `retreat`.
    """

    def __init__(self, battle: Battle, chances: Chances, retreat: Mask | None = None) -> None:
        self._battle = battle
        self._stops = battle.over if retreat is None else battle.over | retreat
        self._pruned = 0.0
        self.visited: Mask = np.zeros(battle.shape, np.bool_)
        """The states that `finish` worked on, in any phase."""
        self.pressed: Mask = np.zeros(battle.shape, np.bool_)
        """Those of them in which a round after the first may start."""

        state = add_up(battle.start_columns, chances)[None]
        for fire in battle.opening:
            state = self._through(fire, state, unwatched)
        self._state = np.zeros(battle.shape)
        self._state[battle.after_opening] = state

    def standing(self) -> Standing:
        rows, columns = self._state.nonzero()
        states = rows, columns
        return Standing(
            *self._battle.closed(rows, columns),
            self._state[states],
            self._battle.over[states],
            self._stops[states],
            self._pruned,
        )

    def rounds(self, most: int | None, progress: Progress) -> Iterator[int]:
        """Fight round after round, yielding its number, until nothing is left to fight."""
        phases, stops = self._battle.first_round, self._battle.over
        for number in itertools.count(1):
            fighting = np.where(stops, 0.0, self._state)
            if number > 1 and not fighting.any():
                return
            self._state -= fighting
            shares = _share_done(number - 1, most), _share_done(number, most)
            marks = np.linspace(*shares, len(phases) + 1).tolist()
            for fire, (start, end) in zip(phases, itertools.pairwise(marks), strict=True):
                fighting = self._through(fire, fighting, stretch(progress, start, end))
            self._state += fighting
            if number == most:
                self._stops = np.ones(self._battle.shape, np.bool_)
            phases, stops = self._battle.cycle, self._stops
            yield number

    def finish(self, most_rounds: int | None, progress: Progress) -> Standing:
        """Fight to the end, or for `most_rounds`."""
        if most_rounds is not None:
            for _ in self.rounds(most_rounds, progress):
                pass
            return self.standing()

        # The first round is apart: it may have phases of its own, and no retreat comes before it.
        next(self.rounds(None, stretch(progress, 0.0, 0.01)))
        waiting = [self._state, *(np.zeros(self._battle.shape) for _ in self._battle.cycle[1:])]
        for row in range(len(self._state)):
            self._empty_row(row, waiting)
            progress(0.01 + 0.99 * row / len(self._state))
        return self.standing()

    def _through(self, fire: Fire, state: Chances, progress: Progress) -> Chances:
        """Fight one phase from every state. This uses up `state`."""
        after = np.zeros((len(fire.remnants[0]), len(fire.remnants[1])))
        likely = state > self._battle.prune
        rows = np.flatnonzero(likely.any(axis=1)).tolist()
        for done, row in enumerate(rows):
            columns = fire.columns(likely[row])
            self._advance(row, columns, fire.exchange(row, columns), state, after)
            progress(done / len(rows))
        self._pruned += float(state.sum())
        return after

    def _advance(
        self, row: int, columns: Indices, exchange: Exchange | None, state: Chances, after: Chances
    ) -> None:
        """Move some chances of one row out of `state`, through a phase and into `after`."""
        chances = state[row][columns]
        state[row][columns] = 0.0
        if exchange is None:
            after[row][columns] += chances
        else:
            self._pruned += exchange.push(chances, after)

    def _empty_row(self, row: int, waiting: list[Chances]) -> None:
        """Fight on until the attacker has a loss or stops. `waiting[i]` is before phase `i`.

        Losses only lead to later rows, so once the earlier rows are empty this one stays empty.
        """
        prune, going = self._battle.prune, ~self._stops[row]
        while True:
            left = reduce(np.add, (state[row] for state in waiting[1:]), waiting[0][row] * going)
            if left.max() <= prune:
                break
            columns = self._battle.cycle[0].columns(left > prune * _MARGIN)
            self.visited[row][columns] = True
            self._empty_columns(row, columns, going[columns], waiting)
        self._pruned += float(left.sum())
        waiting[0][row][going] = 0.0

    def _empty_columns(
        self, row: int, columns: Indices, going: Mask, waiting: list[Chances]
    ) -> None:
        """Fight, as one round, all the rounds that start in these columns of one row."""
        exchanges = [fire.exchange(row, columns) for fire in self._battle.cycle]
        between_rounds = waiting[0][row]
        chances = between_rounds[columns]
        stopped = chances * ~going

        starts = chances * going
        if any(exchange and exchange.can_stay for exchange in exchanges) or not all(exchanges[1:]):
            stays = [exchange and exchange.stays() for exchange in exchanges]
            arriving = np.zeros(len(columns))
            for state, stay in zip(waiting[1:], stays[1:], strict=True):
                arriving += state[row][columns]
                arriving = arriving if stay is None else arriving @ stay
            starts += arriving * going
            active = [stay for stay in stays if stay is not None]
            if active:
                starts = self._with_repeats(starts, reduce(np.matmul, active) * going)

        between_rounds[columns] = starts
        self.pressed[row][columns[starts > self._battle.prune]] = True
        for phase, exchange in enumerate(exchanges):
            self._advance(
                row, columns, exchange, waiting[phase], waiting[(phase + 1) % len(waiting)]
            )
        # What came back to a column that fights on is in `starts` already.
        between_rounds[columns] = between_rounds[columns] * ~going + stopped

    def _with_repeats(self, arrivals: Chances, stays: Chances) -> Chances:
        """The mean number of rounds that start in each column: x = arrivals + x @ stays."""
        if len(arrivals) <= _MOST_SOLVED_COLUMNS:
            return np.asarray(np.linalg.solve(np.eye(len(arrivals)) - stays.T, arrivals))
        repeats = 1 / (1 - stays.diagonal())
        np.fill_diagonal(stays, 0.0)
        starts = np.zeros(len(arrivals))
        while (left := float(arrivals.sum())) > self._battle.prune * _MARGIN:
            arrivals = arrivals * repeats
            starts += arrivals
            arrivals = arrivals @ stays
        self._pruned += left
        return starts


def _share_done(rounds: int, most: int | None) -> float:
    """A guess, as the number of rounds is not known ahead and the later ones are quicker."""
    return max(1 - 0.8**rounds, rounds / most if most else 0.0)
