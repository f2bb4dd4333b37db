"""The planner's decisions, against set limits. No peer makes these decisions."""

import itertools
from collections.abc import Callable, Sequence
from functools import partial

import battleodds_planner as planner
from battleodds import risk

from .timing import best_seconds, peak_megabytes, verdict

EUROPE = planner.CLASSIC_CONTINENTS["Europe"]
ASIA = planner.CLASSIC_CONTINENTS["Asia"]
AFRICAS_BORDERS = ("North Africa", "Egypt", "East Africa")
SIXTEEN = (*ASIA, "Ukraine", "Southern Europe", "Egypt", "East Africa")


def _held(territories: Sequence[str], *defenders: int) -> dict[str, int]:
    return dict(zip(territories, itertools.cycle(defenders)))


def _row(
    work: str, call: Callable[[], object], limit: float | None = None, repeats: int = 5
) -> None:
    seconds = best_seconds(call, repeats)
    judged = "" if limit is None else f"{limit:>8.1f} s  {verdict(seconds <= limit)}"
    print(f"{work:<52}{seconds:>8.3f} s{judged}")


def report(scale: float) -> None:
    """The limits are in seconds on any machine, so the peers' `scale` plays no part."""
    odds = risk.load()
    print(f"{'Risk decisions against set limits':<52}{'ours':>10}{'limit':>10}")
    _row("blitz or roll, 1,000 v 1,000", lambda: planner.blitz_or_roll(odds, 1000, 1000), 0.5)
    _row("retreat, 1,000 v 1,000", lambda: planner.retreat(odds, 1000, 1000, at=100))
    _row("best defence, 1,000 v 1,000", lambda: planner.best_defence(odds, 1000, 1000))
    _row("blitz or roll, 100 v 30, 30, 30", lambda: planner.blitz_or_roll(odds, 100, [30] * 3))
    _row("three stacks, 30 + 20 + 10 v 60", lambda: planner.combined(odds, [30, 20, 10], 60))

    for balanced, dice in ((False, "fair"), (True, "balanced")):
        conquer = partial(planner.conquest, odds, balanced=balanced)
        stacks, targets = {"North Africa": 11, "Greenland": 6}, _held(EUROPE, 4, 2, 5, 3)
        _row(f"Europe, 2 stacks, 28 troops, {dice}", partial(conquer, stacks, targets, place=11), 1)
        stacks, targets = {"Ukraine": 15, "Alaska": 15, "Indonesia": 10}, _held(ASIA, 3, 1, 4, 2)
        _row(
            f"Asia, 3 stacks, 55 troops, {dice}", partial(conquer, stacks, targets, place=15), 4, 2
        )
        stacks = {"Brazil": 1000, "Congo": 750}
        capital: dict[str, int | risk.Territory] = {
            "North Africa": risk.Territory(1000, capital=True),
            "Egypt": 3,
            "East Africa": 5,
        }
        _row(
            f"a capital and 2 more, 1,000 + 750 troops, {dice}",
            partial(conquer, stacks, capital),
            repeats=1,
        )

        fortify = partial(
            planner.fortify, odds, _held(AFRICAS_BORDERS, 3), place=15, balanced=balanced
        )
        stacks = {"Brazil": 10, "Southern Europe": 9, "Middle East": 10}
        _row(f"fortify 3 borders with 15, any, {dice}", partial(fortify, stacks), 2)
        _row(f"fortify 3 borders with 15, all, {dice}", partial(fortify, stacks, lose="all"), 2)

    print(f"\n{'Risk decisions at the largest sizes':<52}{'ours':>10}")
    stacks, targets = {"Scandinavia": 40, "Alaska": 40, "Indonesia": 20}, _held(SIXTEEN, 20, 10, 15)
    largest: dict[str, Callable[[], object]] = {
        "blitz or roll, 5,000 v 5,000": partial(planner.blitz_or_roll, odds, 5000, 5000),
        "retreat, 5,000 v 5,000": partial(planner.retreat, odds, 5000, 5000, at=500),
        "best defence, 5,000 v 5,000": partial(planner.best_defence, odds, 5000, 5000),
        "16 targets, 3 stacks, 300 troops": partial(
            planner.conquest, odds, stacks, targets, place=200
        ),
    }
    for work, call in largest.items():
        _row(work, call, repeats=1)
        print(f"{'  its peak memory':<52}{peak_megabytes(call):>7.0f} MB")
