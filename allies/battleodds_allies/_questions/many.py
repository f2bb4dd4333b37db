"""The odds of many battles at once."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Unpack

import numpy as np

from battleodds.internal.checks import flag
from battleodds.internal.progress import Progress, checked_progress, stretch

from .._arrays import Mask
from .._choices.each_battle import Means, means
from .._limits import DEFAULT_PRUNE, MOST_UNITS
from .._parsing.forces import parse_force
from .._request.force_arrays import ForceArrays, ManyForces, common_shape, read_forces
from .._request.options import Options
from .._request.question import naming
from .._request.setting import SIDES, Forces, Setting
from .._request.sides import settle_place
from .._results.echo import named
from .._results.searches import ManyResult
from .._rulesets.loading import RulesetSource
from .._rulesets.model import role
from ..engine import Side

_BATTLES_AT_A_TIME = 32_768


def many(
    attacker: ManyForces,
    defender: ManyForces,
    *,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> ManyResult:
    """The chances and mean losses of many battles. The keywords are as for `battle`.

    Each side is a mapping of units to counts or arrays of counts, a list of forces, or one force.
    They broadcast as NumPy arrays do. A battle with an empty side has no losses.

    >>> many({"infantry": [1, 2, 3], "tank": 1}, "2 inf").attacker_wins.round(3)
    array([0.506, 0.811, 0.944])
    >>> many(["2 inf", "1 sub"], ["1 inf", "1 destroyer"]).ipc_swing.round(2)
    array([-0.64,  1.2 ])
    """
    setting, progress = Setting.of(ruleset, prune, options), checked_progress(progress)
    sea = None if sea is None else flag("sea", sea)
    sides = [
        read_forces(forces, setting.rules_of(side), SIDES[side])
        for side, forces in zip(Side, (attacker, defender), strict=True)
    ]
    shape = common_shape((side.shape for side in sides), "defender")
    for battles, forces in _slices(sides, shape):
        _check(setting, sea, forces, battles, shape)

    total = math.prod(shape)
    table, done = np.empty((len(Means._fields), total)), 0
    for battles, forces in _slices(sides, shape):
        at_sea = _at_sea(sea, forces)
        for place in set(at_sea.tolist()):
            (here,) = (at_sea == place).nonzero()
            step = stretch(progress, done / total, (done + len(here)) / total)
            attackers, defenders = (side.part(here) for side in forces)
            table[:, battles.start + here] = means(setting.at(place), attackers, defenders, step)
            done += len(here)
    progress(1.0)
    found = Means._make(table)
    swing = found.defender_ipc_lost - found.attacker_ipc_lost
    return ManyResult(*(figure.reshape(shape) for figure in (*found, swing)))


def _slices(
    sides: list[ForceArrays], shape: tuple[int, ...]
) -> Iterator[tuple[range, list[Forces]]]:
    every = range(math.prod(shape))
    for first in every[::_BATTLES_AT_A_TIME]:
        battles = every[first : first + _BATTLES_AT_A_TIME]
        yield battles, [side.forces(shape, battles) for side in sides]


def _at_sea(sea: bool | None, forces: list[Forces]) -> Mask:
    if sea is not None:
        return np.full(len(forces[0].counts), sea)
    ships = (side.having([unit.domain == "sea" for unit, _ in side.pieces]) for side in forces)
    return np.asarray(np.logical_or(*ships))


def _check(
    setting: Setting, sea: bool | None, forces: list[Forces], battles: range, shape: tuple[int, ...]
) -> None:
    """Refuse the first battle whose forces `battle` would, and in its words."""
    at_sea, is_wrong = _at_sea(sea, forces), np.zeros(len(battles), np.bool_)
    for side, own in zip(Side, forces, strict=True):
        is_wrong |= own.hit_points() > MOST_UNITS
        for place in (False, True):
            misfits = [role(side, place) not in unit.roles for unit, _ in own.pieces]
            is_wrong |= own.having(misfits) & (at_sea == place)
    if is_wrong.any():
        first = int(is_wrong.argmax())
        index = ", ".join(map(str, np.unravel_index(battles[first], shape))) or "0"
        with naming(f"battle {index}"):
            attacker, defender = (
                parse_force(named(forces[side].force(first)), setting.rules_of(side), SIDES[side])
                for side in Side
            )
            settle_place(sea, [attacker], defender)
