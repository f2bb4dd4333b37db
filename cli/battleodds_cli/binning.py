"""Grouping a distribution into the bars of a chart. The web page uses this too."""

import itertools
from collections.abc import Iterator

import numpy as np

from battleodds import Distribution, risk

Bins = list[tuple[str, float]]  # label, chance

_HISTOGRAM_TAIL = 0.001


def _likely_span(distribution: Distribution) -> range:
    low, high = distribution.quantile([_HISTOGRAM_TAIL, 1 - _HISTOGRAM_TAIL]).tolist()
    return range(low, high + 1)


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is at least `least`."""
    steps: Iterator[int] = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def bins(distribution: Distribution, most: int = 16) -> Bins:
    """Group values into about `most` labelled ranges. The end ones take in the thin tails."""
    span = _likely_span(distribution)
    return _binned(distribution, span, round_step(len(span) / most))


def _binned(distribution: Distribution, span: range, width: int) -> Bins:
    least, greatest = distribution.support()
    starts = range(span.start - span.start % width, span.stop, width)
    places = np.clip((distribution.values - starts[0]) // width, 0, len(starts) - 1)
    chances = np.bincount(places, distribution.chances, len(starts)) / distribution.chances.sum()

    def label(start: int) -> str:
        first, last = max(start, least), min(start + width - 1, greatest)
        if len(starts) > 1 and start == starts[0] and least < first:
            return f"up to {last:,}"
        if start == starts[-1] and last < greatest:
            return f"{first:,} or more"
        return f"{first:,}" if first == last else f"{first:,} to {last:,}"

    return [(label(start), float(chance)) for start, chance in zip(starts, chances, strict=True)]


def winners_losses(battle: risk.Battle, most: int) -> tuple[Bins, Bins]:
    """The attacker's losses when it wins, and the defender's when it holds, on one scale.

    An ending that is too unlikely to draw has no bins.
    """
    chances = battle.win_chance, battle.loss_chance
    drawn = {
        side: Distribution(*victories)
        for side, victories in enumerate(battle._victories())
        if chances[side] >= _HISTOGRAM_TAIL
    }
    spans = {side: _likely_span(losses) for side, losses in drawn.items()}
    width = round_step(sum(map(len, spans.values())) / most)
    binned = {
        side: [(label, p * chances[side]) for label, p in _binned(losses, spans[side], width)]
        for side, losses in drawn.items()
    }
    return binned.get(0, []), binned.get(1, [])


def arrivals(path: risk.Path) -> Distribution | None:
    """The troops in the last territory, given that it is taken; None if it cannot be."""
    arrived = path.survivors.values > 0
    if not arrived.any():
        return None
    return Distribution(path.survivors.values[arrived], path.survivors.chances[arrived])
