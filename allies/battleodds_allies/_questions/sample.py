"""Endings of many battles, drawn at random with their exact chances."""

from __future__ import annotations

import math
from typing import Unpack

import numpy as np

from battleodds.internal.checks import refusal, whole_number
from battleodds.internal.distributions import Seed, Size, generator_of
from battleodds.internal.progress import Progress, checked_progress, stretch

from .._arrays import Chances, Indices
from .._limits import DEFAULT_PRUNE
from .._request.force_arrays import MOST_BATTLES, Battles, ManyForces
from .._request.options import Options
from .._request.setting import Setting
from .._results.arrays import Sample
from .._results.losses import all_pruned
from .._rulesets.loading import RulesetSource
from .._solving.batches import endings
from ..engine import Side, States


def sample(
    attacker: ManyForces,
    defender: ManyForces,
    size: Size | None = None,
    rng: Seed = None,
    *,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Sample:
    """Draw an ending for each battle, or `size` of them along a new first axis.

    The forces and the keywords are as for `many`. `rng` is a seed or a NumPy `Generator`.

    >>> left = sample({"tank": [1, 9]}, "1 inf", size=1000, rng=1)
    >>> left.attackers["tank"].shape, left.attacker_captures.mean(axis=0).round(1)
    ((1000, 2), array([0.5, 1. ]))
    """
    setting, progress = Setting.of(ruleset, prune, options), checked_progress(progress)
    battles, done = Battles(attacker, defender, setting, sea), 0
    lengths = () if size is None else size if isinstance(size, tuple) else (size,)
    shape = tuple(whole_number("size", length, 0, MOST_BATTLES) for length in lengths)
    if (draws := math.prod(shape)) * battles.count > MOST_BATTLES:
        raise refusal("size", size, f"at most {MOST_BATTLES:,} draws over all the battles")

    levels = generator_of(rng).random((draws, battles.count))
    left = [{name: np.zeros(levels.shape, np.int64) for name in battles.names(s)} for s in Side]
    captures = np.zeros(levels.shape, np.bool_)
    for numbers, which, here, attackers, defenders in battles.parts():
        share = stretch(
            progress, done / battles.count, (done := done + len(numbers)) / battles.count
        )
        for some, (matchup, states) in endings(here, attackers, defenders, share):
            in_batch = np.full(len(attackers.counts), -1)
            in_batch[some] = np.arange(len(some))
            is_here = in_batch[which] >= 0
            chosen = numbers[is_here]
            drawn = _drawn(states, in_batch[which[is_here]], levels[:, chosen])
            captures[:, chosen] = (matchup.captures.at(states) > 0)[drawn]
            sides = (matchup.attackers, states.attackers), (matchup.defenders, states.defenders)
            for by_name, (own, forces) in zip(left, sides, strict=True):
                for piece, counts in zip(own.pieces, own.counts[forces].T, strict=True):
                    by_name[piece.name][:, chosen] = counts[drawn]
    progress(1.0)
    shape += battles.shape
    attacking, defending = ({name: n.reshape(shape) for name, n in side.items()} for side in left)
    return Sample(attacking, defending, captures.reshape(shape), battles.notes())


def _drawn(states: States, battles: Indices, levels: Chances) -> Indices:
    """(draw, one of `battles`): the state at each of `levels` in its battle's running total."""
    firsts, ends = (
        states.battles.searchsorted(battles),
        states.battles.searchsorted(battles, "right"),
    )
    if (firsts == ends).any():
        raise all_pruned()
    totals = np.append(0.0, states.chances.cumsum())
    targets = totals[firsts] + levels * (totals[ends] - totals[firsts])
    return np.asarray(np.minimum(totals.searchsorted(targets, "right"), ends) - 1)
