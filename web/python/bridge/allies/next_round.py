"""The next round of a battle: the hits that can be scored, and the losses for those entered."""

from collections import Counter

import battleodds_allies as allies
from battleodds import InputError
from battleodds.internal.progress import Progress, stretch
from battleodds_allies.internal import (
    NOT_WITH_BEST_LOSSES,
    anti_air_shots,
    kind_of,
    possible_hits,
    unit_in_words,
)
from battleodds_frontend.allies.played import choice_in_brief

from ..reading import Reading
from ..shapes import Json
from .form import Force
from .position import Position

_ENEMY = {"defender": "attacker", "attacker": "defender"}  # in the order of taking losses
_PHASES = {"surprise": True, "fire": False}
_SCORERS = {"submarines": "submarines", "aircraft": "aircraft", "other": "ships"}


def volleys(question: Json, progress: Progress) -> Json:
    """Each volley has counts to enter, by name, and choices of losses, the best first.

    The question's `hits` has those counts, and `picks` the place of any other choice that is taken.
    """
    with Reading() as read:
        now = Position.read(read, question)
    found: list[Json] = []
    if question["is_first"]:
        now, found = _anti_air(question, now)
    for number, phase in enumerate(_PHASES):
        before = now
        for side in _ENEMY if all(before.left.values()) else ():
            part = stretch(progress, number / 2, (number + 1) / 2)
            now, volley = _volley(question, before, now, phase, side, part)
            found += volley
    return {"volleys": found, "left": now.left}


def _anti_air(question: Json, now: Position) -> tuple[Position, list[Json]]:
    """The victims may be drawn by lot, so the player says which they were."""
    exposed, shots = anti_air_shots(**now.start)
    if not shots:
        return now, []
    counts: list[Json] = [
        {"name": f"anti_air.{piece}", "label": unit_in_words(piece, 2).capitalize()}
        | {"most": min(count, shots)}
        for piece, count in exposed.items()
    ]
    volley = {"name": "anti_air", "title": "Shot down by anti-air fire", "counts": counts}
    down = Counter(dict(zip(exposed, (_entered(question, each) for each in counts), strict=True)))
    if down.total() > shots:
        return now, [volley | {"fault": f"The guns can shoot down {shots} at most."}]
    return now.leaving("attacker", Counter(now.left["attacker"]) - down), [volley]


def _entered(question: Json, count: Json) -> int:
    """An earlier volley may have lowered the most that there can be."""
    return int(min(question["hits"].get(count["name"], 0), count["most"]))


def _arguments(question: Json, now: Position, phase: str, side: str) -> Json:
    asked = {k: v for k, v in now.arguments().items() if k not in NOT_WITH_BEST_LOSSES}
    if question["is_first"] and asked.get("landed") and "bombard" in now.start:
        asked["bombard"] = now.start["bombard"]  # their hits count with those of the first round
    return asked | {"side": side, "surprise": _PHASES[phase]}


def _volley(
    question: Json, before: Position, now: Position, phase: str, side: str, progress: Progress
) -> tuple[Position, list[Json]]:
    """The hits on one `side`, from the units that its enemy had `before` the phase."""
    most, are_apart = possible_hits(**_arguments(question, before, phase, side))
    if not most:
        return now, []
    name, enemy = f"{phase}.{side}", _ENEMY[side].capitalize()
    title = f"{enemy}’s {'surprise ' * _PHASES[phase]}hits"
    if are_apart:
        counts = [
            {"name": f"{name}.{scorer}", "label": f"By {_SCORERS[scorer]}", "most": number}
            for scorer, number in most.items()
        ]
        hits = {scorer: _entered(question, each) for scorer, each in zip(most, counts, strict=True)}
    else:
        counts = [{"name": name, "label": "", "most": sum(most.values())}]
        hits = _shared_out(_entered(question, counts[0]), most)
    volley: Json = {"name": name, "title": title, "counts": counts}
    if not any(hits.values()):
        return now, [volley]

    asked: Json = _arguments(question, now, phase, side) | {"quick_play": True}
    if side == "attacker" and _detects(before) and not _detects(now):
        # For the rest of this round, submarines stay up and aircraft still hit them.
        hits["other"] = hits.get("other", 0) + hits.pop("aircraft", 0)
        asked.pop("attacker_submerge", None)
    try:
        best = allies.casualties(**asked, hits=hits, progress=progress)
    except InputError as error:
        if error.argument != "hits":
            raise
        return now, [volley | {"fault": f"{str(error).capitalize()}."}]
    pick = min(question["picks"].get(name, 0), len(best.choices) - 1)
    choices = [choice_in_brief(choice, best, now.rules) for choice in best.choices]
    return now.leaving(side, best.choices[pick].left), [volley | {"choices": choices, "pick": pick}]


def _shared_out(hits: int, most: Force) -> Force:
    """Among scorers whose hits are all alike."""
    shares = {}
    for scorer in reversed(most):
        shares[scorer] = min(hits, most[scorer])
        hits -= shares[scorer]
    return shares


def _detects(now: Position) -> bool:
    return any(now.rules.units[kind_of(piece)].detects for piece in now.left["defender"])
