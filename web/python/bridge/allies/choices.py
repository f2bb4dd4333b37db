"""The best order of loss and the best buy, for the first battle of a question."""

from collections import Counter

import battleodds_allies as allies
from battleodds.internal.progress import Progress
from battleodds_frontend.allies import choices
from battleodds_frontend.typed import parse_chance

from ..reading import Reading
from ..shapes import Json
from .answers import sentence
from .form import MOST_OF_A_KIND, read_battle, read_counts, read_first

_MOST_BUDGET = 1_000_000


def order(question: Json, progress: Progress) -> Json:
    aim = {name: question[name] for name in ("side", "goal")}
    best = allies.best_order(**read_battle(question), **aim, progress=progress)
    return {
        "order": best.order,
        "headline": sentence(choices.order_headline(best)),
        "method": choices.order_method(best),
    }


def buy(question: Json, progress: Progress) -> Json:
    buyer, limits = question["buyer"], question["units"]
    with Reading() as read:
        arguments = read_first(read, question, may_be_empty=buyer)
        most = read_counts(read, "units", {u: n or str(MOST_OF_A_KIND) for u, n in limits.items()})
        if not limits:
            read.want("a kind of unit that may be bought")
        if "budget" in question:
            label = "the budget"
            arguments["budget"] = read.count("budget", label, question["budget"], 0, _MOST_BUDGET)
        else:
            with read.field("chance"):
                arguments["chance"] = parse_chance(question["chance"], "the chance")
        if text := question["most_units"]:
            arguments["most_units"] = read.count(
                "most_units", "most_units", text, 0, MOST_OF_A_KIND
            )
    best = allies.purchase(**arguments, buyer=buyer, units=most, progress=progress)
    return {
        "units": best.units,
        "force": Counter(getattr(best, buyer)) + Counter(best.units),
        "headline": sentence(choices.buy_headline(best)),
        "method": sentence(choices.buy_method(best)),
        "notes": [sentence(note) for note in best.notes],
        "aim": choices.aim(buyer, best.sea),
        "ladder": [rung.to_dict() for rung in best.ladder],
    }
