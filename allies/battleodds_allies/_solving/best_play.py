"""Setting a battle up with as many choices of losses as there is time to weigh."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Literal, TypeVar

from battleodds.internal.progress import Progress, stretch, unwatched

from .._combat.choices import Breadth, Play, is_safe_to_skip
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup, combat_of
from .._limits import MOST_STATES_SEARCHED, TooLargeError, too_large
from .._request.attack import Attack
from ..engine import Side
from .order_search import OrderSearch

Sequel = Literal["none", "steady", "any"]
"""What later battles count towards the goal. With `steady` ones, every hit is still a gain."""
_Done = TypeVar("_Done")

# In nanoseconds, as `Layout.nanoseconds` guesses them, so that every machine answers alike.
_MOST_WORK, MOST_QUICK_WORK = 8e9, 1.1e9
_WORK_A_STATE, _WORK_A_CELL = 1_300, 1_000  # at least; they bound the memory too
# Up to so many pairs of subsets, it costs little to weigh even the losses that look worse.
_MOST_SUBSETS_WEIGHED = 10_000
# What one order costs a quick search: for the battle, and for each of its states.
_WORK_AN_ORDER, _WORK_A_STATE_OF_AN_ORDER = 2e6, 150


def lay_out(
    attack: Attack,
    defenders: ForceTable,
    prune: float,
    progress: Progress = unwatched,
    *,
    sequel: Sequel = "none",
    battles: int = 1,
    **others: Any,
) -> Matchup:
    """A `Matchup`, to which the `others` go. So many `battles` share the time of a quick answer.

    With best losses this can be long work. Its `progress` can go back to 0.
    """
    if not attack.best_losses:
        return Matchup(attack, defenders, prune, unwatched, **others)
    work = MOST_QUICK_WORK / battles if attack.quick_play else _MOST_WORK
    sides = others.get("attackers") or ForceTable.of(attack.force), defenders

    def attempt(play: Play) -> Matchup:
        if not play.breadth:
            return Matchup(attack, defenders, prune, unwatched, play=play, **others)
        return within(work, attack, defenders, prune, progress, play=play, **others)

    full = full_plays(attack, *sides, sequel, most_subsets=work / _WORK_A_STATE)
    narrow = partial(narrowed, attack, *sides, prune, progress, work if attack.quick_play else None)
    return widest(attempt, full, narrow, sequel)


def within(work: float, *battle: Any, **others: Any) -> Matchup:
    """A `Matchup` with choices, unless it would take more `work` to weigh them."""
    states, cells = int(work / _WORK_A_STATE), int(work / _WORK_A_CELL)
    matchup = Matchup(*battle, most_states=states, most_cells=cells, **others)
    if matchup.layout.nanoseconds() > work:
        raise too_large("best_losses")
    return matchup


def for_a_plan(prune: float, progress: Progress, battles: int) -> Callable[..., Matchup]:
    return partial(lay_out, prune=prune, progress=progress, battles=battles)


def widest(
    attempt: Callable[[Play], _Done],
    full: Iterable[Play],
    narrow: Callable[[], Play],
    sequel: Sequel,
) -> _Done:
    """With the first play that is not too large: a `full` one, a `narrow` one, or its orders."""
    for play in full:
        with suppress(TooLargeError):
            return attempt(play)
    play = narrow()._replace(is_followed=sequel != "none")
    with suppress(TooLargeError):
        return attempt(play)
    return attempt(play._replace(breadth=Breadth.ORDER))


def full_plays(
    attack: Attack,
    attackers: ForceTable,
    defenders: ForceTable,
    sequel: Sequel = "none",
    *,
    most_subsets: float,
) -> Iterator[Play]:
    """The ways to weigh all choices that can be best, the surest first.

    Every choice is weighed if that is cheap; or, where skipping is not safe, up to `most_subsets`.
    """
    sides, is_followed = (attackers, defenders), sequel != "none"
    is_safe = sequel != "any" and is_safe_to_skip(attack, attackers.units, defenders.units)
    is_proven = is_safe and combat_of(attack, *sides).is_plain
    subsets = 1.0
    for side, forces in zip(Side, sides, strict=True):
        subsets *= (forces.subsets() if side in attack.choosers else forces.hit_points() + 1).max()
    if not is_proven and subsets <= min(
        most_subsets, _MOST_SUBSETS_WEIGHED if is_safe else math.inf
    ):
        yield Play(Breadth.EVERY, is_exact=True, is_followed=is_followed)
    yield Play(Breadth.WORTHWHILE, is_exact=is_safe, is_followed=is_followed)


def shared_plays(
    attack: Attack, attackers: ForceTable, defenders: ForceTable, sequel: Sequel = "none"
) -> list[Play]:
    """For a batch of battles: the cheapest exact way, and then any that is cheaper still."""
    plays = list(full_plays(attack, attackers, defenders, sequel, most_subsets=math.inf))
    return plays[-1:] if plays[-1].is_exact else plays


def narrowed(
    attack: Attack,
    attackers: ForceTable,
    defenders: ForceTable,
    prune: float,
    progress: Progress,
    work: float | None,
) -> Play:
    """Choices close to each side's best order of loss, for the largest of the forces.

    Without a bound on its `work`, the search is that of `best_order`.
    """
    sides = [side.force(int(side.hit_points().argmax())) for side in (attackers, defenders)]
    fixed = replace(attack, best_losses=None, force=sides[Side.ATTACKER])

    def battle(attack: Attack, prune: float) -> Matchup:
        return Matchup(attack, ForceTable.of(sides[Side.DEFENDER]), prune, unwatched)

    states = battle(fixed, prune).layout.states
    # The attacker has the last word. A defender that knew its order could force a stalemate, by
    # keeping what it has nothing left to strike, which no attacker who chooses would allow.
    for done, side in enumerate(reversed(attack.choosers)):
        search = OrderSearch(fixed, side, sides[side], attack.goal or "win", prune, battle)
        most = None
        if work or search.whole_orders * states > MOST_STATES_SEARCHED:
            each = _WORK_AN_ORDER + _WORK_A_STATE_OF_AN_ORDER * states
            most = 1 + int((work or _MOST_WORK) / each / 3 / len(attack.choosers))
        share = stretch(progress, done / len(attack.choosers), (done + 1) / len(attack.choosers))
        fixed = search.attack_with(search.run(share, most_orders=most))
    return Play(Breadth.LINES, is_exact=False, orders=fixed.orders)
