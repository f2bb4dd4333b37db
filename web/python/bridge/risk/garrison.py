"""Where to place defenders, for a position that was tapped on the classic map."""

import battleodds_planner as planner
from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_frontend.planner.garrison import garrison_report
from battleodds_planner.limits import MOST_CONQUEST_TROOPS

from ..reading import Reading
from ..shapes import Json
from .conquest import read_tapped
from .dice import read_game

_ADDED = {"place": "the troops to place", "enemy_place": "the troops that the enemy adds"}


def placement(question: Json, progress: Progress) -> Json:
    """The board is that of the enemy's conquest: its stacks, and the player's as targets."""
    with Reading() as read:
        game = read_game(read, question, progress)
        wanted = "an enemy stack", "a territory of your own"
        stacks, holdings, *_ = read_tapped(read, question, game, wanted)
        place, enemy_place = (
            read.count(field, label, question[field], 0, MOST_CONQUEST_TROOPS, 0)
            for field, label in _ADDED.items()
        )
        for row, held in enumerate(question["board"]):
            if held["role"] == "through":
                read.mark(
                    f"board.{row}", InputError(f"{held['name']} must be yours or the enemy’s")
                )
    garrison = planner.fortify(
        game.odds,
        holdings,
        stacks,
        place,
        lose=question["lose"] or "any",
        enemy_place=enemy_place,
        balanced=game.balanced,
        progress=progress,
    )
    return {"placement": garrison.placement, "report": garrison_report(game, garrison)}
