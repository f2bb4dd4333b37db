"""The best order of loss for the first battle of a question, and the best buy for them all."""

from collections import Counter

import battleodds_allies as allies
from battleodds.internal.progress import Progress
from battleodds_allies.internal import in_words, kind_of, parse_order
from battleodds_frontend.allies.choices import buy_report, order_report
from battleodds_frontend.typed import parse_chance

from ..reading import Reading
from ..shapes import Json
from .form import MOST_OF_A_KIND, read_battle, read_counts, read_force, read_plan

_MOST_BUDGET = 1_000_000


def order(question: Json, progress: Progress) -> Json:
    aim = {name: question[name] for name in ("side", "goal")}
    asked = read_battle(question)
    if asked.get("best_losses") in (aim["side"], "both"):  # its order then only settles ties
        enemy = "defender" if aim["side"] == "attacker" else "attacker"
        asked["best_losses"] = enemy if asked["best_losses"] == "both" else None
    best = allies.best_order(**asked | aim, progress=progress)
    rules = asked["ruleset"]
    return {"order": _turns(best, rules), "report": order_report(best, rules)}


def _turns(best: allies.BestOrder, rules: allies.Ruleset) -> list[Json]:
    """As the form holds an order: a kind's longest turn has no count."""
    left: Counter[str] = Counter()
    for piece, count in getattr(best.result, best.side).items():
        left[kind_of(piece)] += count
    turns: list[Json] = []
    for name, number, spared in parse_order(best.order, rules, "order"):
        turns.append({"name": name, "count": number or left[name] - spared})
        left[name] -= turns[-1]["count"]
    for kind in {turn["name"] for turn in turns}:
        del max((t for t in turns if t["name"] == kind), key=lambda turn: turn["count"])["count"]
    return turns


def buy(question: Json, progress: Progress) -> Json:
    """With no `units`, the library chooses the kinds, and passes over those that cannot be best."""
    buyer, limits = question["buyer"], question.get("units")
    with Reading() as read:
        arguments = read_plan(read, question, buyer)
        if limits:
            most = read_counts(read, "units", {unit: n for unit, n in limits.items() if n})
            arguments["units"] = dict.fromkeys(limits) | most
        elif limits is not None:
            read.want("a kind of unit that may be bought")
        if "budget" in question:
            label = "the budget"
            arguments["budget"] = read.count("budget", label, question["budget"], 0, _MOST_BUDGET)
        else:
            with read.field("chance"):
                arguments["chance"] = parse_chance(question["chance"], "the chance")
        if question.get("for_swing"):
            arguments["goal"] = "swing"
        if text := question["most_units"]:
            arguments["most_units"] = read.count(
                "most_units", "most_units", text, 0, MOST_OF_A_KIND
            )
    best = allies.purchase(**arguments, buyer=buyer, progress=progress)
    return {
        "units": best.units,
        "play": {"best_losses": best.best_losses, "goal": best.goal} if best.best_losses else {},
        "words": in_words(best.units),
        "force": Counter(read_force(Reading(), buyer, question[buyer])) + Counter(best.units),
        "report": buy_report(best, arguments["ruleset"], full=True),
    }
