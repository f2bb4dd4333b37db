"""Grouping a distribution into the bars of a chart."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from battleodds import Distribution

HISTOGRAM_TAIL = 0.001


@dataclass(frozen=True)
class Bin:
    """A bar: the chance of the values from `first` to `last`, and at either end of any beyond."""

    label: str
    chance: float
    first: int
    last: int


def likely_span(distribution: Distribution) -> range:
    low, high = distribution.quantile([HISTOGRAM_TAIL, 1 - HISTOGRAM_TAIL]).tolist()
    return range(low, high + 1)


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is at least `least`."""
    steps: Iterator[int] = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def even_bins(distribution: Distribution, width: int, origin: int = 0) -> list[Bin]:
    """Labelled ranges of that width, counted from `origin`. The end ones take in the thin tails."""
    span, (least, greatest) = likely_span(distribution), distribution.support()
    starts = range(span.start - (span.start - origin) % width, span.stop, width)
    places = np.clip((distribution.values - starts[0]) // width, 0, len(starts) - 1)
    chances = np.bincount(places, distribution.chances, len(starts))

    def bin_at(start: int, chance: float) -> Bin:
        first, last = max(start, least), min(start + width - 1, greatest)
        if len(starts) > 1 and start == starts[0] and least < first:
            label = f"up to {last:,}"
        elif start == starts[-1] and last < greatest:
            label = f"{first:,} or more"
        else:
            label = f"{first:,}" if first == last else f"{first:,} to {last:,}"
        return Bin(label, chance, first, last)

    return list(map(bin_at, starts, chances.tolist()))
