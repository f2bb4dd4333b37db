"""A retreat as players ask for it, and its chart."""

import numpy as np

import battleodds_planner as planner
from battleodds import Distribution
from battleodds.internal.checks import refusal

from ..binning import HISTOGRAM_TAIL, Bin, bins


def retreating(at: int, attackers: int, stack: bool) -> int:
    """The library's `at` for a count that, with `stack`, includes the troop left behind."""
    if not stack <= at < attackers:
        allowed = f"from {stack:d} to {attackers - 1:,}, so that there is a first roll"
        raise refusal("retreat_at", at, allowed)
    return at - stack


def ending_bins(ending: planner.Ending, most: int) -> tuple[list[Bin], list[Bin]]:
    """The attacker's losses when it wins, and the defender's when it holds, in about `most` bins.

    An ending that is too unlikely to draw has no bins.
    """
    lost, killed, chances = ending.outcomes
    won = killed == ending.defenders
    charts: list[list[Bin]] = []
    for losses, weights in ((lost[won], chances[won]), (killed[~won], chances[~won])):
        values, places = np.unique(losses, return_inverse=True)
        total = float(weights.sum())
        drawn = total >= HISTOGRAM_TAIL
        bars = bins(Distribution(values, np.bincount(places, weights)), most // 2) if drawn else []
        charts.append([Bin(bar.label, bar.chance * total, bar.first, bar.last) for bar in bars])
    return charts[0], charts[1]
