"""The retreats that give the attacker the best mean result."""

from __future__ import annotations

from functools import reduce

import numpy as np

from ._arrays import Chances, Indices, Mask
from ._battle import Battle
from ._fight import Fight
from ._progress import Progress, stretch

# A retreat must gain more than rounding could account for.
_LEAST_GAIN = 1e-9


def best_retreats(battle: Battle, chances: Chances, worth: Chances, progress: Progress) -> Mask:
    """The states to retreat from, given what it is `worth` to end in each. This uses up `worth`.

    Retreats only take states away, so a fight without them finds every state that matters. Those
    are then valued from the weakest attacker up.
    """
    scout = Fight(battle, chances)
    scout.finish(None, stretch(progress, 0.0, 0.5))
    visited = scout.visited
    del scout

    rows, columns = battle.closes.nonzero()
    worth[rows, columns] = worth[battle.closed(rows, columns)]
    worth_before = [worth, *(worth.copy() for _ in battle.cycle[1:])]  # before each phase
    retreat = np.zeros(battle.shape, np.bool_)
    weakest_first = np.flatnonzero(visited.any(axis=1))[::-1].tolist()
    for done, row in enumerate(weakest_first):
        columns = visited[row].nonzero()[0]
        retreat[row, columns] = _value_row(battle, row, columns, worth_before)
        progress(0.5 + 0.5 * done / len(weakest_first))
    return retreat


def _value_row(battle: Battle, row: int, columns: Indices, worth_before: list[Chances]) -> Mask:
    """Fill in the worth of some columns under best play, and say which of them retreat."""
    exchanges = [fire.exchange(row, columns) for fire in battle.cycle]
    between_rounds = worth_before[0][row]
    stopping = between_rounds[columns]
    going = ~battle.over[row, columns]

    def value_phase(phase: int) -> Chances:
        after, exchange = worth_before[(phase + 1) % len(exchanges)], exchanges[phase]
        return after[row, columns] if exchange is None else exchange.pull(after)

    def value_later_phases() -> None:
        for phase in range(len(exchanges) - 1, 0, -1):
            worth_before[phase][row, columns] = value_phase(phase)

    # With the open columns set to nothing, a round's worth is that of its ways out of them.
    between_rounds[columns] = stopping * ~going
    value_later_phases()
    pressing = stopping.copy()
    if going.any():
        stays = reduce(np.matmul, (exchange.stays() for exchange in exchanges if exchange))
        pressing[going] = _pressing_on(
            value_phase(0)[going], stays[going][:, going], stopping[going]
        )
    between_rounds[columns] = np.maximum(stopping, pressing)
    value_later_phases()
    return np.asarray(stopping > pressing + _LEAST_GAIN)


def _pressing_on(ways_out: Chances, stays: Chances, stopping: Chances) -> Chances:
    """Solve x = ways_out + stays @ max(x, stopping).

    Whoever presses on does so again after a round without losses, so the diagonal divides out. What
    is left is strictly triangular, so each pass settles at least one more column for good.
    """
    repeats = 1 / (1 - stays.diagonal())
    np.fill_diagonal(stays, 0.0)
    best = stopping
    for _ in stopping:
        pressing = (ways_out + stays @ best) * repeats
        best, before = np.maximum(pressing, stopping), best
        if (best == before).all():
            break
    return pressing
