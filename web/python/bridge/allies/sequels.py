"""An attack with what follows it: further waves, or a counterattack."""

import battleodds_allies as allies
from battleodds.internal.progress import Progress
from battleodds_frontend.allies import series
from battleodds_frontend.allies.wording import honest

from ..reading import Reading
from ..shapes import Json
from . import answers
from .answers import Stage, share
from .form import blaming_the_right_battle, read_counter, read_first, read_force, read_options
from .house import read_ruleset


def waves(question: Json, progress: Progress) -> Json:
    result = _waves(question, progress, distributions=False)
    won, fails = series.wave_chances(result).values()
    stages = []
    for place, (wave, fought) in enumerate(zip(result.waves, result.fought, strict=True)):
        if wave:
            number, complete = place + 1, result.complete if place else wave.complete
            chances = (
                honest(fought, complete or not place),
                honest(result.won[place] / fought, complete),
            )
            stages.append(Stage(wave, f"wave{number}_", f"Wave {number}", *chances))
    goal = "A wave clears the zone" if question["sea"] else "A wave captures"
    return {
        "shares": [
            share("won", goal, won),
            share("fails", "No wave does", honest(fails, result.complete)),
        ],
        "between": [],
        **answers.losses(result, chart=False),
        **answers.details(stages, read_ruleset(question)),
    }


def trade(question: Json, progress: Progress) -> Json:
    result = _trade(question, progress, distributions=False)
    taken, holds = series.trade_chances(result).values()
    retaken = answers.rest(taken, holds)
    replies = honest(retaken / taken if taken else 0.0, result.complete)
    stages = [
        Stage(result.attack, "attack_", "Attack", 1.0, taken),
        Stage(result.counterattack, "counter_", "Counterattack", taken, replies),
    ]
    takes = "Wins" if question["sea"] else "Captures"
    return {
        "shares": [
            share("attacker_holds", f"{takes} and holds", holds),
            share("fails", "The attack fails", honest(1 - taken, result.attack.complete)),
        ],
        "between": [share("retaken", f"{takes}, then loses it", retaken, "faint")],
        **answers.losses(result, chart=False),
        **answers.details(stages, read_ruleset(question)),
    }


def swing(question: Json, progress: Progress) -> Json:
    """The chart of waves or a trade, which takes far longer than their chances and means."""
    result = (_trade if "counter" in question else _waves)(question, progress, distributions=True)
    return {"bins": answers.swing_bars(result)}


def _waves(question: Json, progress: Progress, *, distributions: bool) -> allies.WavesResult:
    with Reading() as read:
        first = read_first(read, question)
        later = [
            allies.Wave(
                read_force(read, wave["name"], wave["attacker"], f"the units of wave {number}"),
                **read_options(read, wave),
            )
            for number, wave in enumerate(question["waves"], 2)
        ]
    shared = {name: first.pop(name) for name in ("defender", "ruleset", "sea")}
    attackers = [allies.Wave(first.pop("attacker"), **first), *later]
    with blaming_the_right_battle():
        return allies.waves(attackers, **shared, progress=progress, distributions=distributions)


def _trade(question: Json, progress: Progress, *, distributions: bool) -> allies.TradeResult:
    with Reading() as read:
        arguments = read_first(read, question) | read_counter(read, question["counter"])
    with blaming_the_right_battle():
        return allies.trade(**arguments, progress=progress, distributions=distributions)
