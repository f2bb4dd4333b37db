"""The plan for taking a region, from a position that was tapped on the classic map or typed, and
from there on after each battle that has been played."""

from typing import NamedTuple

import battleodds_planner as planner
from battleodds import risk
from battleodds.internal.progress import Progress, stretch
from battleodds_frontend.planner.plan import plan_report
from battleodds_frontend.planner.typed import (
    parse_borders,
    parse_entries,
    parse_stacks,
    parse_targets,
)
from battleodds_frontend.risk.game import Game
from battleodds_planner.limits import MOST_CONQUEST_TROOPS, MOST_TARGETS

from ..reading import Reading
from ..shapes import Json
from .dice import read_game, read_territory

# The search doubles with each enemy territory, twice with each stack, and grows with the troops.
# Past this product it takes too long to start again at every tap.
_QUICK = 2**16
_OF_THE_MOMENT = ("full", "patient", "played")

# The plans of the last conquest, by its position and the margins of the battles played. Going back
# a battle, or wording a plan in full, then costs nothing.
_plans: dict[str, dict[tuple[int, ...], planner.Plan]] = {}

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
        position = (_typed if question["typed"] else read_tapped)(read, question, game)
        place = read.count(
            "place", "the troops to place", question["place"], 0, MOST_CONQUEST_TROOPS, 0
        )
    asked = repr(sorted(each for each in question.items() if each[0] not in _OF_THE_MOMENT))
    played = tuple(question["played"])
    if asked not in _plans:
        if _is_slow(position, place) and not question["patient"]:
            return {"plan": None}
        _plans.clear()
        first = planner.conquest(
            game.odds,
            **position._asdict(),
            place=place,
            balanced=question["balanced"],
            progress=stretch(progress, 0, 1 / (1 + len(played))),
        )
        _plans[asked] = {(): first}
    course = _course(_plans[asked], played, progress)
    now = course[-1]
    return {
        "plan": {
            "placement": {name: troops for name, troops in now.placement.items() if troops},
            "fought": list(map(_fought, course, course[1:])),
            "ahead": [_attack(now, place) for place in now.main_line],
            "board": _board(game, now, _kinds(question, course[0])),
            "report": plan_report(game, now, question["full"]),
        }
    }


def _course(
    known: dict[tuple[int, ...], planner.Plan], played: tuple[int, ...], progress: Progress
) -> list[planner.Plan]:
    """The plan at the start, and after each battle up to the first that cannot have ended so.

    A margin is the attackers left after a win. After a defeat it is minus the defenders left, or 0
    if they lost none.
    """
    course = [known[()]]
    for count, margin in enumerate(played, 1):
        last = course[-1]
        attack = _attack(last, last.first_attacks[0]) if last.first_attacks else None
        if not (attack and -attack["defenders"] <= margin <= attack["attackers"]):
            break
        if played[:count] not in known:
            left = (margin, 0) if margin > 0 else (0, -margin or attack["defenders"])
            part = stretch(progress, count / (1 + len(played)), (1 + count) / (1 + len(played)))
            known[played[:count]] = last.after(*left, progress=part)
        course.append(known[played[:count]])
    return course


def _attack(plan: planner.Plan, place: int) -> Json:
    """Its `attackers` are known only if it is the first."""
    attack = plan.attacks[place]
    attackers = plan.stacks.get(attack.source, 0) + plan.placement.get(attack.source, 0)
    return {key: getattr(attack, key) for key in ("source", "target", "defenders")} | {
        "attackers": attackers
    }


def _fought(before: planner.Plan, after: planner.Plan) -> Json:
    attack = _attack(before, before.first_attacks[0])
    return attack | {"moved_in": after.stacks.get(attack["target"], -1) + 1}


def _kinds(question: Json, first: planner.Plan) -> dict[str, str]:
    """Each enemy's modifiers as they were typed, under the map's spelling of its name."""
    kinds = {}
    for field, role in (("targets", "target"), ("through", "through")):
        typed = [held["troops"] for held in question["board"] if held["role"] == role]
        if question["typed"]:
            typed = [troops for _, troops in parse_entries(field, question["typed"][field])]
        for name, troops in zip(getattr(first, field), typed, strict=True):
            kinds[name] = troops.partition(":")[2]
    return kinds


def _board(game: Game, plan: planner.Plan, kinds: dict[str, str]) -> list[Json]:
    stacks = {name: game.shown(troops) for name, troops in plan.stacks.items()}
    return [
        {"name": name, "role": role, "troops": str(troops), "kind": own.get(name, "")}
        for role, held, own in (
            ("stack", stacks, {}),
            ("target", plan.targets, kinds),
            ("through", plan.through, kinds),
        )
        for name, troops in held.items()
    ]


def read_tapped(
    read: Reading,
    question: Json,
    game: Game,
    wanted: tuple[str, str] = ("a stack of your own", "a target"),
) -> Position:
    """`wanted` is how to ask for a stack, and for a target."""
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
        read.want(wanted[0])
    if not position.targets:
        read.want(wanted[1])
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
    armed = sum(bool(troops + place) for troops in position.stacks.values())
    work = max(troops, troops**2 // 50) << enemies + 2 * max(armed - 1, 0)
    return enemies <= MOST_TARGETS and troops <= MOST_CONQUEST_TROOPS and work > _QUICK
