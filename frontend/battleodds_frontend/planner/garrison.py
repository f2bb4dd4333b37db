"""Where to put the defenders."""

from collections.abc import Iterator

import battleodds_planner as planner
from battleodds.internal.names import listed

from ..report import Odds, Part, Report, Section, Table, Text, chance
from ..risk.game import Game
from ..wording import counted
from .phrases import on_borders, placing

_LABELS = {
    "any": ("You keep them all", "You lose one or more"),
    "all": ("You survive", "Wiped out"),
}


def garrison_report(game: Game, garrison: planner.Garrison) -> Report:
    held, (kept, lost) = garrison.hold_chance, _LABELS[garrison.lose]
    certain = game.balanced or _is_safe(garrison)
    odds = [
        chance("loss_chance", 1 - held, lost, "attacker", certain=certain),
        chance("hold_chance", held, kept, "defender", certain=certain),
    ]
    rows = [
        (name, f"{troops:,}", f"{placed:,}", f"{troops + placed:,}")
        for name, troops in garrison.holdings.items()
        for placed in [garrison.placement[name]]
    ]
    table = Table("<>>>", ["Territory", "Now", "Place", "Then"], rows)
    parts: list[Part] = [table] * bool(garrison.place)
    parts += [Text(sentence, aside=True) for sentence in _small_print(garrison)]
    parts += on_borders(garrison.borders)
    added = f" and {garrison.enemy_place:,} new" * bool(garrison.enemy_place)
    return Report(
        f"Holding {len(rows)} {'territory' if len(rows) == 1 else 'territories'} "
        f"against {counted(len(garrison.stacks), 'stack')}{added}",
        [*[Text(lead=placing(garrison.placement))] * bool(garrison.place), Odds(odds[::-1])],
        [Section("The defence", parts)],
        given=game.given,
    )


def _is_safe(garrison: planner.Garrison) -> bool:
    """Whatever the dice."""
    enough = 1 if garrison.lose == "all" else len(garrison.holdings)
    return len(garrison.out_of_reach) >= enough


def _small_print(garrison: planner.Garrison) -> Iterator[str]:
    if garrison.out_of_reach:
        how = "borders" if garrison.lose == "any" else "can reach"
        yield f"No stack with troops {how} {listed(garrison.out_of_reach, 'or')}."
    if _is_safe(garrison):
        return
    yield "The enemy sees where your troops are, and then attacks as well as it can."
    if garrison.place and garrison.balanced and garrison.hold_chance in (0, 1):
        end = "hold" if garrison.hold_chance else "fail"
        yield f"Of the placements that are sure to {end}, this is the best against fair dice."
    if not garrison.exhaustive:
        yield (
            "There was too much to weigh it all, so this is the best that a search found."
            + " The enemy, too, may have a better plan." * (garrison.lose == "all")
        )
