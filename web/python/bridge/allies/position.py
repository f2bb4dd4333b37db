"""The position on the board, partway through a battle: press on, or retreat?"""

import battleodds_allies as allies
from battleodds.internal.progress import Progress
from battleodds_allies.internal import options_from_here
from battleodds_frontend.allies.retreats import advice_report
from battleodds_frontend.report import Report

from ..reading import Reading, Refusal
from ..shapes import Json
from .form import read_counter, read_first, read_force


def advice(question: Json, progress: Progress) -> Report:
    with Reading() as read:
        start = read_first(read, question)
        left = {side: read_force(read, f"{side}_left", n) for side, n in question["left"].items()}
        reply = read_counter(read, question["counter"]) if "counter" in question else {}
    for side in (side for side, force in left.items() if not force):
        raise Refusal([], f"The {side} has nothing left, so the battle is over.")
    rules, forces = start["ruleset"], (left["attacker"], left["defender"])
    now = options_from_here(forces, **start) | reply
    best = allies.advise(*forces, ruleset=rules, sea=start["sea"], progress=progress, **now)
    return advice_report(best, rules)
