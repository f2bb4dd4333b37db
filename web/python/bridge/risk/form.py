"""The Risk form, read as the library's arguments."""

from typing import NamedTuple

from battleodds import InputError, risk
from battleodds.internal.limits import MOST_PATH_TROOPS, MOST_TROOPS
from battleodds.internal.progress import Progress
from battleodds_frontend.risk.game import Game
from battleodds_frontend.risk.stacks import attacking, held_back
from battleodds_frontend.typed import parse_count

from ..reading import Reading
from ..shapes import Json
from .dice import read_game, read_territory


class Target(NamedTuple):
    """All of the form but the attackers."""

    game: Game
    defenders: int
    onward: list[int | risk.Territory]
    limit: int  # as typed, so with `stack` it counts the troop that stays behind

    @property
    def territories(self) -> list[int | risk.Territory]:
        return [self.defenders, *self.onward]

    @property
    def idle(self) -> int:
        """How many of the attackers, as typed, never fight."""
        return max(self.limit, int(self.game.stack))


class Attack(NamedTuple):
    target: Target
    attackers: int
    spared: int  # of the attackers, those that never roll


def read_target(read: Reading, question: Json, progress: Progress) -> Target:
    defenders = read.count("defenders", "the defenders", question["defenders"], 1, MOST_TROOPS)
    limit = read.count("stop_until", "the attack limit", question["stop_until"], 0, MOST_TROOPS, 0)
    game = read_game(read, question, progress)
    onward = [
        read_territory(read, game, f"territories.{row}", f"the troops in territory {row + 2}", text)
        for row, text in enumerate(question["territories"])
    ]
    return Target(game, defenders, onward, limit)


def read_attack(question: Json, progress: Progress) -> Attack:
    stack, on_path = question["stack"], bool(question["territories"])
    with Reading() as read:
        if not question["attackers"].strip():
            read.want("the attackers")
        else:
            with read.field("attackers"):
                typed = parse_count("attackers", question["attackers"])
                attackers = _free_to_attack(typed, stack, on_path)
        target = read_target(read, question, progress)
    return Attack(target, attackers, held_back(target.limit, typed, stack))


def _free_to_attack(typed: int, stack: bool, on_path: bool) -> int:
    try:
        return attacking(typed, stack, most=MOST_PATH_TROOPS if on_path else MOST_TROOPS)
    except InputError as error:
        raise InputError(f"{'on a path, ' * on_path}{error}") from error
