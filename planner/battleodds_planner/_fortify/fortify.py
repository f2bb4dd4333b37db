"""The call that places defenders."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from battleodds import InputError, risk
from battleodds.internal.checks import refusal, whole_number
from battleodds.internal.names import shown
from battleodds.internal.progress import Progress, checked_progress, stretch
from battleodds.internal.results import Result

from .._arguments import checked_balance, checked_odds
from .._conquest.boards import board_of
from .._conquest.duties import union
from .._conquest.question import Question, checked_troops, enemy_of, located, refuse_both_sides
from .._conquest.work import TooMuchWork
from .._positions import Counts
from .._shares import share_count
from ..limits import MOST_CONQUEST_TROOPS, MOST_STACKS, MOST_TARGETS
from .breach import Breach
from .placements import climbed, every_placement, plain_placements, weighed
from .wipe_out import WipeOut


@dataclass(frozen=True)
class Garrison(Result):
    """Where best to place troops in defence. `fortify` makes one. Names are spelt as on the map."""

    holdings: dict[str, int]
    stacks: dict[str, int]
    place: int
    lose: Literal["any", "all"]
    enemy_place: int
    balanced: bool | risk.Balance
    rules: dict[str, risk.Rules] = field(repr=False)
    """Those in force in each holding."""
    placement: dict[str, int]
    """The troops to place on each holding."""
    hold_chance: float
    """With them, against the enemy's best attack."""
    exhaustive: bool
    """False if not every placement was weighed, or the enemy's own search was narrowed."""
    out_of_reach: tuple[str, ...]
    """The holdings that the enemy cannot attack, or for `lose="any"` cannot attack first."""
    borders: tuple[tuple[str, str], ...] = field(repr=False)
    """Those of the map that lie between these territories."""


def fortify(
    odds: risk.Odds,
    holdings: Mapping[str, int | risk.Territory],
    stacks: Mapping[str, int],
    place: int = 0,
    borders: str | Iterable[Sequence[str]] = "classic",
    lose: Literal["any", "all"] = "any",
    enemy_place: int = 0,
    balanced: bool | risk.Balance = False,
    *,
    progress: Progress | None = None,
) -> Garrison:
    """Where to add `place` troops to your `holdings`, against the best attack by enemy `stacks`.

    With `lose="any"` you must keep every holding, as for a bonus; with "all", at least one.
    `stacks` gives the enemy's troops free to attack. It adds `enemy_place` to them, once it has
    seen your placement. `progress` is called with the share of the work done.

    >>> holdings, stacks = {"Venezuela": 1, "Brazil": 2}, {"Central America": 4, "North Africa": 8}
    >>> garrison = fortify(risk.load(), holdings, stacks, place=9)
    >>> garrison.placement, round(garrison.hold_chance, 4)
    ({'Venezuela': 3, 'Brazil': 6}, 0.2369)
    """
    question = _checked_question(odds, holdings, stacks, borders, enemy_place, balanced)
    place = whole_number("place", place, 0, MOST_CONQUEST_TROOPS)
    if not isinstance(lose, str) or lose not in ("any", "all"):
        raise refusal("lose", lose, "'any' or 'all'")
    progress = checked_progress(progress)

    names = [enemy.name for enemy in question.enemies]
    armed = [name for name, troops in question.stacks.items() if troops + question.place]
    if lose == "all":
        safe = question.board.out_of_reach(armed, names)
    else:
        front = union(map(question.enemies_beside, armed))
        safe = {name for place, name in enumerate(names) if not front >> place & 1}
    exposed = np.flatnonzero([name not in safe for name in names])
    if not exposed.size or (lose == "all" and safe):
        defenders = np.array([enemy.defenders for enemy in question.enemies])
        wanting = exposed if exposed.size else np.arange(len(names))
        placement, hold_chance, exhaustive = (
            plain_placements(place, wanting, defenders)[0],
            1.0,
            True,
        )
    else:
        enemy = Breach if lose == "any" else WipeOut
        placement, hold_chance, exhaustive = _best(enemy, question, place, exposed, progress)
    progress(1.0)
    return Garrison(
        {enemy.name: enemy.defenders for enemy in question.enemies},
        question.stacks,
        place,
        lose,
        question.place,
        question.balanced,
        {enemy.name: enemy.odds.rules for enemy in question.enemies},
        dict(zip(names, placement.tolist(), strict=True)),
        hold_chance,
        exhaustive,
        tuple(name for name in names if name in safe),
        question.borders,
    )


def _checked_question(
    odds: risk.Odds,
    holdings: object,
    stacks: object,
    borders: object,
    enemy_place: object,
    balanced: bool | risk.Balance,
) -> Question:
    """The conquest as the enemy sees it."""
    balanced = checked_balance(checked_odds(odds), balanced)
    board = board_of(borders)
    held = located(board, "holdings", holdings, MOST_TARGETS)
    hostile = located(board, "stacks", stacks, MOST_STACKS)
    refuse_both_sides("holdings", sorted(held), hostile)
    board.refuse_near_misses([*hostile, *held])
    troops, place = checked_troops(hostile, "enemy_place", enemy_place)
    enemies = [enemy_of(odds, "holdings", *each) for each in held.items()]
    for name, defenders, *_ in enemies:
        if defenders > MOST_CONQUEST_TROOPS:
            limit = f"at most {MOST_CONQUEST_TROOPS:,}, not {defenders:,}"
            raise InputError(f"the troops in {shown(name)} must be {limit}", "holdings")
    if board.out_of_reach(troops, held) == held.keys():
        raise InputError(
            "no stack borders any of the holdings; add a stack next door, or check the borders",
            "stacks",
        )
    return Question(troops, enemies, place, balanced, board)


def _best(
    kind: type[Breach | WipeOut],
    question: Question,
    place: int,
    exposed: Counts,
    progress: Progress,
) -> tuple[Counts, float, bool]:
    """The placement, its chance, and whether it is surely the best.

    Balanced Blitz makes many placements sure to hold, or to fall. Fair dice tell those apart.
    """
    enemy, rolling = kind(question), kind(replace(question, balanced=False))
    defenders = np.array([each.defenders for each in question.enemies])
    with suppress(TooMuchWork):
        everywhere = every_placement(place, exposed, defenders.size)
        best, chance = weighed(enemy, everywhere, stretch(progress, 0, 0.5))
        if question.balanced and len(best) > 1:
            with suppress(TooMuchWork):
                best, _ = weighed(rolling, best, stretch(progress, 0.5, 1))
        return best[(defenders + best).max(axis=1).argmin()], chance, True

    starts = plain_placements(place, exposed, defenders)
    if question.balanced:
        starts.insert(0, climbed(rolling, starts, exposed, stretch(progress, 0.5, 0.7)))
    placement = climbed(enemy, starts, exposed, stretch(progress, 0.7, 0.9))
    chance, is_exact = enemy.hold_chance(placement, stretch(progress, 0.9, 1))
    return placement, chance, is_exact and share_count(place, exposed.size) == 1
