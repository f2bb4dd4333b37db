"""The plan for taking a region, from a position that was tapped on the classic map or typed."""

from typing import NamedTuple

import battleodds_planner as planner
from battleodds import risk
from battleodds.internal.progress import Progress
from battleodds_frontend.planner.plan import plan_report
from battleodds_frontend.planner.steps import losing_runs, winning_runs
from battleodds_frontend.planner.typed import parse_borders, parse_stacks, parse_targets
from battleodds_frontend.risk.game import Game
from battleodds_planner.limits import MOST_CONQUEST_TROOPS, MOST_TARGETS

from ..reading import Reading
from ..shapes import Json
from .dice import read_game, read_territory

# The search doubles with each enemy territory, twice with each stack, and grows with the troops.
# Past this product it takes too long to start again at every tap.
_QUICK = 2**16

# The last plan, under its question, so that wording it in full or coming back to it costs nothing.
_latest: dict[str, planner.Plan] = {}

Enemies = dict[str, int | risk.Territory]


class Position(NamedTuple):
    """Named as the arguments of `planner.conquest`."""

    stacks: dict[str, int]
    targets: Enemies
    through: Enemies
    borders: str | list[tuple[str, str]] = "classic"


def plan(question: Json, progress: Progress) -> Json:
    """A slow one is left until the question says that the player is `patient`."""
    with Reading() as read:
        game = read_game(read, question, progress)
        position = (_typed if question["typed"] else _tapped)(read, question, game)
        place = read.count(
            "place", "the troops to place", question["place"], 0, MOST_CONQUEST_TROOPS, 0
        )
    asked = repr({key: question[key] for key in sorted(question.keys() - {"full", "patient"})})
    if asked not in _latest:
        if _is_slow(position, place) and not question["patient"]:
            return {"plan": None}
        _latest.clear()
        _latest[asked] = planner.conquest(
            game.odds,
            **position._asdict(),
            place=place,
            balanced=question["balanced"],
            progress=progress,
        )
    best = _latest[asked]
    return {
        "plan": {
            "placement": best.placement,
            "attacks": [_attack(attack) for attack in best.attacks],
            "first_attacks": best.first_attacks,
            "main_line": best.main_line,
            "report": plan_report(game, best, question["full"]),
        }
    }


def _tapped(read: Reading, question: Json, game: Game) -> Position:
    position, stack = Position({}, {}, {}), int(question["stack"])
    for row, held in enumerate(question["board"]):
        field, label = f"board.{row}", f"the troops in {held['name']}"
        if held["role"] == "stack":
            troops = read.count(field, label, held["troops"], stack, MOST_CONQUEST_TROOPS + stack)
            position.stacks[held["name"]] = troops - stack
        else:
            enemies = position.targets if held["role"] == "target" else position.through
            enemies[held["name"]] = read_territory(read, game, field, label, held["troops"])
    if not position.stacks:
        read.want("a stack of your own")
    if not position.targets:
        read.want("a target")
    return position


def _typed(read: Reading, question: Json, game: Game) -> Position:
    typed, position = question["typed"], Position({}, {}, {})
    wanted = {"borders": "the borders", "stacks": "your stacks", "targets": "the targets"}
    for field, missing in wanted.items():
        if not typed[field].strip():
            read.want(missing)
    with read.field("stacks"):
        position.stacks.update(parse_stacks(typed["stacks"], question["stack"]))
    for field, enemies in (("targets", position.targets), ("through", position.through)):
        with read.field(field):
            enemies.update(parse_targets(field, typed[field], game.base_rules))
    if typed["borders"].strip():
        with read.field("borders"):
            names = [*position.stacks, *position.targets, *position.through]
            return position._replace(borders=parse_borders(typed["borders"], names))
    return position


def _is_slow(position: Position, place: int) -> bool:
    """One that is past the limits is not, as it is refused at once."""
    enemies = len(position.targets) + len(position.through)
    troops = max(position.stacks.values(), default=0) + place
    work = max(troops, troops**2 // 50) << enemies + 2 * (len(position.stacks) - 1)
    return enemies <= MOST_TARGETS and troops <= MOST_CONQUEST_TROOPS and work > _QUICK


def _attack(attack: planner.Attack) -> Json:
    """The page has no use for a run's share."""
    return {
        "source": attack.source,
        "target": attack.target,
        "defenders": attack.defenders,
        "most": len(attack.moves),
        "wins": [run[:-1] for run in winning_runs(attack)],
        "defeats": [run[:-1] for run in losing_runs(attack)],
    }
