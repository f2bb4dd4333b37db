"""Grouping a distribution into the bars of a chart. The web page uses this too."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from battleodds import Distribution, risk

Bins = list[tuple[str, float]]  # label, chance

_HISTOGRAM_TAIL = 0.001


def _likely_span(distribution: Distribution) -> list[int]:
    return [distribution.quantile(level) for level in (_HISTOGRAM_TAIL, 1 - _HISTOGRAM_TAIL)]


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is at least `least`."""
    steps: Iterator[int] = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def bin_width(distributions: Iterable[Distribution], most: int) -> int:
    """A round width that shows all the distributions in about `most` rows together."""
    return round_step(sum(high - low + 1 for low, high in map(_likely_span, distributions)) / most)


def bins(distribution: Distribution, most: int = 16, width: int | None = None) -> Bins:
    """Group values into labelled ranges. The end ones take in the thin tails."""
    low, high = _likely_span(distribution)
    least, greatest = distribution.support()
    width = width or bin_width([distribution], most)
    starts = list(range(low - low % width, high + 1, width))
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
    attacker_losses, defender_losses, chances = battle.outcomes
    won = defender_losses == battle.defenders
    endings = [
        (battle.win_chance, attacker_losses[won], chances[won]),
        (battle.loss_chance, defender_losses[~won][::-1], chances[~won][::-1]),
    ]
    drawn = {
        side: (chance, Distribution(values, weights))
        for side, (chance, values, weights) in enumerate(endings)
        if chance >= _HISTOGRAM_TAIL
    }
    width = bin_width([losses for _, losses in drawn.values()], most)
    binned = {
        side: [(label, share * chance) for label, share in bins(losses, width=width)]
        for side, (chance, losses) in drawn.items()
    }
    return binned.get(0, []), binned.get(1, [])


def arrivals(path: risk.Path) -> Distribution | None:
    """The troops in the last territory, given that it is taken; None if it cannot be."""
    arrived = path.survivors.values > 0
    if not arrived.any():
        return None
    return Distribution(path.survivors.values[arrived], path.survivors.chances[arrived])
