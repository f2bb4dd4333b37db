"""Several stacks on one territory, and the next player's counterattack."""

import battleodds_planner as planner
from battleodds import InputError
from battleodds.internal.limits import MOST_TROOPS
from battleodds.internal.progress import Progress
from battleodds_frontend.planner.combined import combined_report, holding, rungs_beside
from battleodds_frontend.report import Report
from battleodds_frontend.risk.ladder import ladder_report
from battleodds_frontend.typed import parse_chance
from battleodds_planner.limits import MOST_BATTLE_TROOPS

from ..reading import Reading
from ..shapes import Json
from .form import Target, read_attack, read_target


def odds(question: Json, progress: Progress) -> Report:
    with Reading() as read:
        target = read_target(read, question, progress)
        stacks = [_stack(read, question, "attackers", "the attackers", question["attackers"])]
        stacks += _others(read, question)
        counter = _counter(read, question)
    _refuse_clash(question, target, "others", "several stacks")
    game = target.game
    attack = planner.combined(
        game.odds, stacks, target.defenders, game.balanced, counter=counter, progress=progress
    )
    return combined_report(game, attack, full=True)


def needed(question: Json, progress: Progress) -> Report:
    """The first stack's troops beside the others, for a `chance` or for the usual ones."""
    with Reading() as read, read.field("chance"):
        target = read_target(read, question, progress)
        others = _others(read, question)
        chance = parse_chance(question["chance"]) if "chance" in question else None
    _refuse_clash(question, target, "others", "several stacks")
    game, defenders, *_ = target
    return ladder_report(game, "", rungs_beside(game, others, defenders, chance, progress))


def hold(question: Json, progress: Progress) -> Report:
    """What a counterattack adds to the headline of one stack."""
    target, attackers, _ = read_attack(question, progress)
    with Reading() as read:
        counter = _counter(read, question)
    _refuse_clash(question, target, "counter", "a counterattack")
    game = target.game
    attack = planner.combined(
        game.odds, attackers, target.defenders, game.balanced, counter=counter, progress=progress
    )
    return Report("", holding(game, attack))


def _stack(read: Reading, question: Json, field: str, label: str, text: str) -> int:
    stays = int(question["stack"])
    return read.count(field, label, text, 1 + stays, MOST_BATTLE_TROOPS + stays) - stays


def _others(read: Reading, question: Json) -> list[int]:
    return [
        _stack(read, question, f"others.{row}", f"the troops of stack {row + 2}", text)
        for row, text in enumerate(question["others"])
    ]


def _counter(read: Reading, question: Json) -> int | None:
    stays, text = int(question["stack"]), question["counter"]
    if not text:
        return None
    return read.count("counter", "the counterattack", text, stays, MOST_TROOPS) - stays


def _refuse_clash(question: Json, target: Target, field: str, what: str) -> None:
    stops = {
        "a path": target.onward,
        "an attack limit": target.limit,
        "a retreat": question.get("retreat_at"),
    }
    for other in filter(stops.get, stops):
        raise InputError(f"{what} cannot go with {other}; leave one of them out", field)
