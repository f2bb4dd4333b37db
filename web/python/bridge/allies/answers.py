"""The parts of an answer. A chance in them is 0 or 1 only if it is certain."""

from dataclasses import replace
from typing import NamedTuple

import battleodds_allies as allies
from battleodds_frontend.allies import retreats, wording
from battleodds_frontend.binning import Bin, bins

from ..reading import in_players_words
from ..shapes import MOST_BARS, Json
from . import FIELD_NAMES
from .form import kinds

_LIKELIEST = 8
# The battles in which the form can ask about a single position.
_ADVISED = ("", "wave1_", "attack_")
_LOSSES = ("attacker_ipc_lost", "defender_ipc_lost", "ipc_swing")
_VERDICTS = ("attacker_wins", "defender_wins", "both_destroyed", "retreated", "stalemate")
# A difference of two chances that is smaller than this is their rounding.
_ROUNDING = 1e-12


class Stage(NamedTuple):
    """A battle that is `fought` with some chance. Its `name` stands before those of its figures."""

    result: allies.Result | None
    name: str = ""
    title: str = ""
    fought: float = 1.0
    won: float | None = None  # given that it is fought, where a series knows better than `result`


def share(name: str, label: str, chance: float, colour: str = "") -> Json:
    return {"name": name, "label": label, "chance": chance} | ({"colour": colour} if colour else {})


def shares(chances: dict[str, float]) -> list[Json]:
    """Each is named after its label."""
    return [share(label.lower().replace(" ", "_"), label, p) for label, p in chances.items()]


def rest(whole: float, part: float) -> float:
    return whole - part if whole - part > _ROUNDING else 0.0


def losses(result: wording.Answer | allies.RaidResult, *, chart: bool = True) -> Json:
    means = {name: getattr(result, name).mean() for name in _LOSSES}
    return means | {"swing_bins": swing_bars(result) if chart else None}


def swing_bars(result: wording.Answer | allies.RaidResult) -> list[Bin]:
    bars = bins(result.ipc_swing, MOST_BARS)
    complete = (
        len(result.ipc_swing.values) == 1
        if isinstance(result, allies.RaidResult)
        else result.complete
    )
    return [replace(bar, chance=wording.honest(bar.chance, complete)) for bar in bars]


def sentence(text: str) -> str:
    return in_players_words(text, FIELD_NAMES)


def details(stages: list[Stage], rules: allies.Ruleset) -> Json:
    """Each battle that can be fought, and the parts of the question that have no effect."""
    # A later battle's notes are about one of the many forces that may come to fight it.
    notes = stages[0].result.notes if stages[0].result else ()
    return {
        "battles": [_battle(stage.result, stage, rules) for stage in stages if stage.result],
        "notes": [sentence(note) for note in notes],
    }


def _battle(result: allies.Result, stage: Stage, rules: allies.Ruleset) -> Json:
    names = dict(zip(wording.verdicts(result), _VERDICTS, strict=True))
    wins = "Attacker wins" if result.sea else "Attacker wins, with or without capturing"
    return {
        "name": stage.name,
        "title": stage.title,
        "fought": stage.fought,
        "won": wording.captures(result, rules) if stage.won is None else stage.won,
        "endings": [
            share(names[label], wins if names[label] == "attacker_wins" else label, chance)
            for label, chance in wording.possible_verdicts(result).items()
        ],
        "units": {side: _fates(result, side) for side in ("attacker", "defender")},
        "outcomes": [
            outcome.to_dict() | {"chance": wording.honest(outcome.chance, result.complete)}
            for outcome in result.outcomes[:_LIKELIEST]
        ],
        "retreat": _retreat(result, stage),
    }


def _fates(result: allies.Result, side: str) -> list[Json]:
    survivors = kinds(getattr(result, f"{side}_survivors"))
    return [
        {
            "name": kind,
            "survivors": survivors[kind],
            "wiped_out": wording.honest(p, result.complete),
        }
        for kind, p in getattr(result, f"{side}_wiped_out").items()
    ]


def _retreat(result: allies.Result, stage: Stage) -> Json | None:
    if not (summary := result.retreat_summary):
        return None
    return {
        "rows": retreats.summary_rows(result),
        "instructions": retreats.instructions(result),
        "partial": stage.name in _ADVISED and retreats.is_partial(summary),
    }
