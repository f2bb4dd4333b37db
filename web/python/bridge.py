"""Runs in the browser: passes the page's questions to the libraries, and their answers back.

src/engine/protocol.ts gives the shapes. Fields arrive as the text that was typed.
"""

import dataclasses
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import battleodds_allies as allies
from battleodds import BattleOddsError, Distribution, InputError, risk
from battleodds.internal.checks import whole_number
from battleodds.internal.limits import MOST_PATH_TROOPS, MOST_TROOPS
from battleodds_frontend.binning import bins
from battleodds_frontend.risk.charts import arrivals, winners_losses
from battleodds_frontend.risk.stacks import attacking, held_back
from battleodds_frontend.risk.territories import parse_territory
from battleodds_frontend.typed import parse_chance, parse_count

Json = dict[str, Any]
Progress = Callable[[float], object]

_LADDER = (0.5, 0.8, 0.9, 0.95, 0.99)
_MOST_BARS = 40
_LIKELIEST = 8
_load = cache(risk.load)


def answer(text: str, progress: Progress) -> str:
    question = json.loads(text)
    try:
        reply = {"answer": _ANSWERS[question["kind"]](question, progress)}
    except InputError as error:
        reply = {"refusal": {"message": str(error), "argument": error.argument}}
    except (BattleOddsError, MemoryError) as error:
        message = (
            str(error) if isinstance(error, BattleOddsError) else "this device ran out of memory"
        )
        reply = {"refusal": {"message": message, "argument": None}}
    return json.dumps(reply, allow_nan=False)


def _spread(distribution: Distribution) -> Json:
    low, high = distribution.quantile([0.05, 0.95]).tolist()
    return {"mean": distribution.mean(), "low": low, "high": high}


def _armies(question: Json) -> tuple[int, int, int]:
    """The library's attackers, defenders and stop_until."""
    typed, defenders = (parse_count(name, question[name]) for name in ("attackers", "defenders"))
    limit = parse_count("stop_until", question["stop_until"] or "0")
    return (
        attacking(typed, question["stack"]),
        whole_number("defenders", defenders, 1, MOST_TROOPS),
        held_back(limit, typed, question["stack"]),
    )


def _risk_odds(question: Json, progress: Progress) -> Json:
    """What takes no time at any size, and so need not wait for the losses."""
    odds, balanced = _load(**question["modifiers"]), question["balanced"]
    attackers, defenders, spared = _armies(question)

    def rung(chance: float) -> Json:
        try:
            needed = odds.troops_needed(defenders, chance, balanced)
        except InputError:  # past the limit on troops
            return {"chance": chance, "troops_needed": None}
        return {"chance": chance, "troops_needed": needed + spared + question["stack"]}

    return {
        "balanced": balanced,
        "win_chance": odds.win_chance(attackers - spared, defenders, balanced),
        "ladder": [rung(chance) for chance in (*_LADDER, 1.0 if balanced else 0.999)],
    }


def _risk_losses(question: Json, progress: Progress) -> Json:
    attackers, defenders, spared = _armies(question)
    battle = _load(**question["modifiers"]).battle(
        attackers, defenders, question["balanced"], spared
    )
    wins, holds = winners_losses(battle, _MOST_BARS)
    return {
        "rules": str(battle.rules),
        "balanced": battle.balanced,
        "attacker_losses": _spread(battle.attacker_losses),
        "defender_losses": _spread(battle.defender_losses),
        "wins": wins,
        "holds": holds,
    }


@contextmanager
def _blaming(argument: str, preamble: str = "") -> Iterator[None]:
    """Send a refusal to another field. After a dot comes the row of a field that has several."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{preamble}{error}", argument) from error


def _territories(question: Json) -> list[int | risk.Territory]:
    """The territory in the form, under the modifiers chosen there, and then the others."""
    territories: list[int | risk.Territory] = [parse_count("defenders", question["defenders"])]
    for row, text in enumerate(question["territories"]):
        with _blaming(f"territories.{row}", f"in territory {row + 2}, "):
            territories.append(parse_territory("defenders", text, risk.Rules()))
    return territories


def _risk_path(question: Json, progress: Progress) -> Json:
    with _blaming("attackers", "on a path, "):
        typed = parse_count("attackers", question["attackers"])
        attackers = attacking(typed, question["stack"], most=MOST_PATH_TROOPS)
    odds = _load(**question["modifiers"])
    path = odds.path(attackers, _territories(question), question["balanced"])
    left = arrivals(path)
    return {
        "balanced": question["balanced"],
        "defenders": path.defenders,
        "capture_chances": path.capture_chances.tolist(),
        "win_chance": path.win_chance,
        "arrivals": left and _spread(left),
    }


def _risk_needed(question: Json, progress: Progress) -> Json:
    odds, chance = _load(**question["modifiers"]), parse_chance(question["chance"])
    territories, (_, _, spared) = _territories(question), _armies(question)
    needed = odds.troops_needed(territories, chance, question["balanced"]) + question["stack"]
    if len(territories) == 1:
        needed += spared
    return {"chance": chance, "troops_needed": needed, "territories": len(territories)}


def _allies_arguments(question: Json) -> Json:
    def force(name: str) -> dict[str, int]:
        counts = {}
        for unit, text in question[name].items():
            with _blaming(f"{name}.{unit}"):
                counts[unit] = parse_count(unit, text)
        return counts

    # The name of a ruleset may be a path, but the page knows the editions alone.
    if question["ruleset"] not in allies.editions():
        raise InputError(f"there is no edition called {question['ruleset']!r}", "ruleset")
    return {
        **question["options"],
        **{name: parse_count(name, text) for name, text in question["counts"].items()},
        **{name: force(name) for name in ("attacker", "defender", "bombard")},
        "ruleset": question["ruleset"],
        "sea": question["sea"],
    }


def _allies_battle(question: Json, progress: Progress) -> Json:
    result = allies.battle(**_allies_arguments(question), progress=progress)
    shown = dataclasses.replace(result, outcomes=tuple(result.outcomes[:_LIKELIEST]))
    rule = [
        {"attackers": line.attackers, "condition": line.condition, "chance": line.chance}
        for line in sorted(result.retreat_rule or (), key=lambda line: -line.chance)
    ]
    return shown.to_dict() | {
        "swing_bins": bins(result.ipc_swing, _MOST_BARS),
        "retreat_rule": rule,
    }


def _allies_rounds(question: Json, progress: Progress) -> Json:
    rounds = allies.by_round(**_allies_arguments(question), progress=progress)
    return {"rounds": [summary.to_dict() for summary in rounds]}


_ANSWERS = {
    "risk_odds": _risk_odds,
    "risk_losses": _risk_losses,
    "risk_path": _risk_path,
    "risk_needed": _risk_needed,
    "allies_battle": _allies_battle,
    "allies_rounds": _allies_rounds,
}
