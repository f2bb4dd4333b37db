"""The troops needed for each of several target chances."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from battleodds import InputError, risk
from battleodds.internal.progress import Progress, stretch, unwatched
from battleodds.internal.risk.territories import defenders_of

from ..report import Report, Table, chance, number
from .game import Game

_RUNGS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


class Rung(NamedTuple):
    """`troops` is None where the target is past the limit on troops, and `reached` is then 0."""

    chance: float
    troops: int | None
    reached: float


def targets(balanced: bool) -> list[float]:
    """The usual ladder. Only Balanced Blitz can end at certainty."""
    return [*_RUNGS, 1.0 if balanced else 0.999]


def rung_to_take(
    odds: risk.Odds,
    territories: Sequence[int | risk.Territory],
    chance: float,
    balanced: bool,
    idle: int = 0,
    progress: Progress = unwatched,
) -> Rung:
    """The attackers for one target, which is refused if it is out of reach.

    `idle` troops are added, which never fight: the one left behind, and any held back.
    """
    if len(territories) > 1:
        troops = odds.troops_needed(
            territories, chance, balanced, progress=stretch(progress, 0, 0.5)
        )
        path = odds.path(troops, territories, balanced, progress=stretch(progress, 0.5, 1))
        return Rung(chance, troops + idle, path.win_chance)
    (territory,) = territories
    odds = odds.against(territory)
    defenders = defenders_of(territory)
    troops = odds.troops_needed(defenders, chance, balanced)
    return Rung(chance, troops + idle, odds.win_chance(troops, defenders, balanced))


def ladder_to_take(
    odds: risk.Odds,
    territories: Sequence[int | risk.Territory],
    balanced: bool,
    idle: int = 0,
    progress: Progress = unwatched,
) -> list[Rung]:
    """`rung_to_take` for the usual targets. One backward pass serves all those of a path."""
    if len(territories) == 1:
        return ladder(lambda p: rung_to_take(odds, territories, p, balanced, idle), balanced)
    chances = odds.path_chances(territories, balanced, progress=progress)

    def rung(chance: float) -> Rung:
        troops = int((chances >= chance).argmax())
        return Rung(chance, troops + idle if troops else None, float(chances[troops]))

    return ladder(rung, balanced)


def rung_to_hold(odds: risk.Odds, attackers: int, chance: float, balanced: bool) -> Rung:
    """The defenders for one target, which is refused if it is out of reach."""
    troops = odds.defenders_needed(attackers, chance, balanced)
    return Rung(chance, troops, 1 - odds.win_chance(attackers, troops, balanced))


def ladder_to_hold(odds: risk.Odds, attackers: int, balanced: bool) -> list[Rung]:
    return ladder(lambda chance: rung_to_hold(odds, attackers, chance, balanced), balanced)


def ladder(rung: Callable[[float], Rung], balanced: bool) -> list[Rung]:
    rungs = []
    for target in targets(balanced):
        try:
            rungs.append(rung(target))
        except InputError as error:
            if error.argument != "chance":
                raise
            rungs.append(Rung(target, None, 0.0))
    return rungs


def ladder_report(
    game: Game, title: str, rungs: Sequence[Rung], *, hold: bool = False, unopposed: bool = False
) -> Report:
    """The troops are defenders who `hold`, or else attackers."""
    certain = game.balanced or unopposed
    name = "troops_needed" if len(rungs) == 1 else "needed_{:g}"
    rows = [
        (
            f"{100 * target:.12g}%",
            "too many" if troops is None else number(name.format(target), troops, style=","),
            "" if troops is None else chance(f"reached_{target:g}", reached, certain=certain),
        )
        for target, troops, reached in rungs
    ]
    headings = ["Target", *(("Defenders", "Holds") if hold else ("Attackers", "Wins"))]
    return Report(title, [Table(">>>", headings, rows)], given=game.given)
