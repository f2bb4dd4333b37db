"""The position on the board, partway through a battle: press on, or retreat?"""

from collections import Counter

import battleodds_allies as allies
from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_frontend.allies import retreats

from ..reading import Reading, Refusal
from ..shapes import Json
from .answers import shares
from .form import Force, kinds, read_counter, read_first, read_force

_LANDING = ("bombard", "landed", "landed_units")


def advice(question: Json, progress: Progress) -> Json:
    sides = ("attacker", "defender")
    with Reading() as read:
        start = read_first(read, question)
        left = {side: read_force(read, f"{side}_left", question["left"][side]) for side in sides}
        reply = read_counter(read, question["counter"]) if "counter" in question else {}
    for side in sides:
        _check_left(side, left[side], start[side])
    # A count of rounds says nothing of a position.
    now = {key: value for key, value in start.items() if key not in ("rounds", *_LANDING)}
    now |= left | question["left"]["orders"] | _landed_left(start, left["attacker"])
    best = allies.advise(**now, **reply, progress=progress)
    return {
        "headline": retreats.headline(best),
        "pressing_worth": best.pressing_worth,
        "retreating_worth": best.retreating_worth,
        "prospects": shares(retreats.prospects(best, start["ruleset"])),
    }


def _check_left(side: str, left: Force, start: Force) -> None:
    if not left:
        raise Refusal([], f"The {side} has nothing left, so the battle is over.")
    for kind in kinds(left) - kinds(start):
        raise InputError(
            f"the {side} has more {kind} left than the {kinds(start)[kind]} that it began with",
            f"{side}_left",
        )


def _landed_left(start: Json, left: Force) -> Json:
    """Within a kind, the units that came by sea were the first to be lost."""
    if start.keys().isdisjoint(_LANDING):
        return {}
    first_round: Json = start | {"rounds": 1, "best_retreat": False, "retreat_below": None}
    landed: Counter[str] = Counter(allies.battle(**first_round).options["landed"])
    lost: Counter[str] = Counter(start["attacker"])
    return {"landed": dict(landed - (lost - Counter(left)))}
