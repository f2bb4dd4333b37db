"""Sharing units among targets so that the sum of their worths is the greatest.

Units come in groups, and a *take* has a count for each group. Dynamic programming finds, target by
target, the most that the targets so far are worth with each take between them.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from battleodds import InputError
from battleodds.internal.progress import Progress

from .._arrays import Chances, Counts

MOST_TAKES = 1_000_000
MOST_PAIRS = 2_000_000_000
_PAIRS_A_TAKE = 5_000  # what NumPy could do in the time that one take costs Python


def every_take(most: Sequence[int]) -> Counts:
    """(take, group), in the order of `np.ravel`."""
    return np.indices([n + 1 for n in most], np.int64).reshape(len(most), count_takes(most)).T


def count_takes(most: Sequence[int]) -> int:
    return math.prod(n + 1 for n in most)


def check_size(stock: Sequence[int], reaches: Sequence[Sequence[int]]) -> None:
    """`reaches` (target, group) is as much of the `stock` as each can take."""
    pairs = sum(
        math.prod(
            (n + 1) * (n + 2) // 2 if own else n + 1 for n, own in zip(stock, reach, strict=True)
        )
        + _PAIRS_A_TAKE * count_takes(reach)
        for reach in reaches[:-1]
    )
    if count_takes(stock) > MOST_TAKES or pairs > MOST_PAIRS:
        raise InputError(
            f"this turn is too large: its pools can be drawn on in {count_takes(stock):,} ways, "
            f"and shared in about {pairs:,} steps; the limits are {MOST_TAKES:,} and "
            f"{MOST_PAIRS:,}. Merge pools of like reach, or put units where they surely go",
            "pools",
        )


def best_shares(
    stock: Sequence[int], takes: Sequence[Counts], worths: Sequence[Chances], progress: Progress
) -> list[Counts]:
    """Each target's take, given those that it could have and what each is worth to it."""
    best = [np.zeros([n + 1 for n in stock])]
    for done, (own, worth) in enumerate(zip(takes[:-1], worths, strict=False)):
        before, after = best[-1], np.full_like(best[-1], -np.inf)
        for take, gain in zip(own.tolist(), worth.tolist(), strict=True):
            with_it: Any = (*(slice(n, None) for n in take), ...)
            without: Any = (*(slice(-n or None) for n in take), ...)
            np.maximum(after[with_it], before[without] + gain, out=after[with_it])
        best.append(after)
        progress((done + 1) / len(takes))

    left, shares = np.array(stock, np.int64), []
    for own, worth, before in reversed(list(zip(takes, worths, best, strict=True))):
        fits = np.flatnonzero((own <= left).all(axis=1))
        shares.append(own[fits[np.argmax(worth[fits] + before[tuple((left - own[fits]).T)])]])
        left = left - shares[-1]
    return shares[::-1]
