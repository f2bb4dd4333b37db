"""Two sweeps over battles in which each side loses its units in one fixed line.

A state is the number of hits that each side can still take. The sweeps know no unit and no game.
The last axis of an array runs over the battles, or the forces, that are swept together.
"""

from __future__ import annotations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .._arrays import Chances, Indices

# More hits than come up this often count as the most that do. It is below the rounding of a chance.
_NEGLIGIBLE = 1e-17
# The backward sweep takes so many cells at a time, to stay in the processor's cache.
_CELLS_IN_CACHE = 250_000


def capped(hits: Chances, most: int) -> Chances:
    """The chances of each number of hits, along the first axis, with any above `most` as `most`."""
    if most + 1 >= len(hits):
        return hits
    fewer = hits[: most + 1].copy()
    fewer[most] += hits[most + 1 :].sum(axis=0)
    return fewer


def sweep_forward(attack: Chances, defence: Chances, starts: tuple[Indices, Indices]) -> Chances:
    """(attackers left, defenders left, battle): the chance that each battle ends in each state.

    `attack[hits, left, battle]` is the chance that the attacker scores `hits` when it has `left`.
    """
    (_, rows, battles), columns = attack.shape, defence.shape[1]
    chances = np.zeros((rows, columns, battles))
    chances[(*starts, np.arange(battles))] = 1.0
    if columns == 1:
        return chances
    widths = np.minimum(_widths(attack.max(axis=2)), columns).tolist()
    attack_at_least, defence_at_least = _at_least(attack), _at_least(defence)
    # (attacker's loss, defenders firing, battle), with empty columns for a volley to start from.
    fought = np.zeros((min(rows, len(defence)), columns + max(widths), battles))
    from_above = sliding_window_view(fought[1:, 1:], max(widths), axis=1)[:, : columns - 1]
    for row in range(rows - 1, 0, -1):
        width, most_lost = widths[row], min(row, len(defence) - 1)
        scores = attack[:width, row]
        rounds = _rounds_in_row(chances[row], scores, defence[0])
        np.multiply(defence[:most_lost], rounds, out=fought[:most_lost, :columns])
        np.multiply(defence_at_least[most_lost], rounds, out=fought[most_lost, :columns])

        reached = chances[row - most_lost : row + 1][::-1]
        reached[1:, 1:] += np.einsum("ldbh,hb->ldb", from_above[:most_lost, ..., :width], scores)
        wipe_outs = fought[: most_lost + 1, :width], attack_at_least[:width, row]
        reached[:, 0] += np.einsum("ldb,db->lb", *wipe_outs)
    return chances


def _rounds_in_row(chances: Chances, scores: Chances, misses: Chances) -> Chances:
    """The mean number of rounds fought in each state of a row, where only the defender loses.

    `chances` come in as those of entering the row. They are left as those of a stalemate.
    """
    repeats = _repeats(scores[0] * misses)
    repeats[0] = 0.0
    unanswered = repeats * misses  # for each visit at first, and in all once the visits are known
    for column in range(len(chances) - 1, 0, -1):
        above = unanswered[column + 1 : column + len(scores)]
        visits = chances[column]
        visits += np.einsum("hb,hb->b", above, scores[1 : 1 + len(above)])
        unanswered[column] *= visits
    rounds = chances * repeats
    chances *= repeats == 0
    return rounds


def sweep_backward(
    line: Chances, hits: Chances, length: Indices, after_hit: Indices, worth: Chances
) -> None:
    """Turn `worth[left, force]`, that of ending in a state, into the mean worth of starting there.

    One side is a `line`, which scores `hits` with the chance `line[hits, left]`. The other has any
    of a forest of forces: each scores by `hits[:, force]`, can take `length[force]` hits, and
    becomes `after_hit[force]` at the first.
    """
    widths = _widths(line)
    by_length = np.argsort(length, kind="stable")
    ends = np.bincount(length).cumsum().tolist()
    for level in range(1, len(ends)):
        volleys = capped(line, min(max(widths) - 1, level))
        step = max(32, _CELLS_IN_CACHE // volleys.size)
        for start in range(ends[level - 1], ends[level], step):
            forces = by_length[start : min(start + step, ends[level])]
            remnants = [forces]
            for _ in range(len(volleys) - 1):
                remnants.append(after_hit[remnants[-1]])
            ahead = worth.take(remnants, axis=1)
            worth[:, forces] = _worth_of_level(volleys, widths, hits[:, forces], ahead)


def _worth_of_level(line: Chances, widths: list[int], hits: Chances, ahead: Chances) -> Chances:
    """The mean worth of some forces against each of the `line`'s.

    `ahead[left, loss, force]` is known for each loss but none, where it is the worth of stopping.
    """
    hits = capped(hits, _widths(hits.max(axis=1, keepdims=True))[0] - 1)
    at_least = _at_least(hits)
    repeats = _repeats(np.multiply.outer(line[0], hits[0]))
    stalemates = ahead[:, 0] * (repeats == 0)
    ahead[1:, 0] = 0.0  # a round in which nothing happens is counted by `repeats`
    volleys = np.ascontiguousarray(line.T)
    for left in range(1, len(ahead)):
        most, width = min(left, len(hits) - 1), widths[left]
        by_loss = (volleys[left, :width] @ ahead[left - most : left + 1, :width])[::-1]
        mean = np.einsum("lf,lf->f", by_loss[:most], hits[:most]) + by_loss[most] * at_least[most]
        ahead[left, 0] = mean * repeats[left] + stalemates[left]
    return ahead[:, 0]


def _at_least(hits: Chances) -> Chances:
    totals = hits.copy()
    for fewer in range(len(hits) - 2, -1, -1):  # many times quicker than `cumsum` on this axis
        totals[fewer] += totals[fewer + 1]
    return totals


def _repeats(no_hit: Chances) -> Chances:
    """The mean number of rounds up to the first with a hit, or 0 if there will be none."""
    return np.divide(1.0, 1.0 - no_hit, out=np.zeros_like(no_hit), where=no_hit < 1.0)


def _widths(hits: Chances) -> list[int]:
    """For each column, how many of the first rows hold all but a negligible chance."""
    widths: list[int] = (len(hits) - (hits[::-1] > _NEGLIGIBLE).argmax(axis=0)).tolist()
    return widths
