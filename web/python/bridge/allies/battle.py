"""One battle, and its rounds."""

import battleodds_allies as allies
from battleodds.internal.progress import Progress
from battleodds_frontend.allies import wording

from ..shapes import Json
from . import answers
from .answers import Stage, share
from .form import read_battle

_STANDINGS = ("attacker_wins", "defender_wins", "both_destroyed", "unresolved", "fighting")


def odds(question: Json, progress: Progress) -> Json:
    arguments = read_battle(question)
    result, rules = allies.battle(**arguments, progress=progress), arguments["ruleset"]
    wins, loses, *_ = wording.verdicts(result).values()
    goal, uncaptured = share("attacker_wins", "Attacker wins", wins), 0.0
    if not result.sea:  # the attacker is after the territory, which aircraft alone cannot take
        goal = share("attacker_captures", "Attacker captures", wording.captures(result, rules))
        uncaptured = answers.rest(result.attacker_wins, result.attacker_captures)
    others = [
        ("uncaptured", "Wins without capturing", uncaptured, "faint"),
        ("retreated", "Attacker retreats", result.retreated, "mixed"),
        ("stalemate", "Stalemate", result.stalemate, "line"),
        ("both_destroyed", "Both destroyed", result.both_destroyed, "neutral"),
    ]
    return {
        "shares": [goal, share("defender_wins", "Defender wins", loses)],
        "between": [
            share(name, label, wording.honest(chance, result.complete), colour)
            for name, label, chance, colour in others
            if chance
        ],
        **answers.losses(result),
        **answers.details([Stage(result)], rules),
    }


def rounds(question: Json, progress: Progress) -> Json:
    summaries = allies.by_round(**read_battle(question), progress=progress)
    found = [name for name in _STANDINGS if any(getattr(each, name) for each in summaries)]
    return {
        "rounds": [
            each.to_dict()
            | {key: wording.honest(getattr(each, key), each.complete) for key in found}
            for each in summaries
        ]
    }
