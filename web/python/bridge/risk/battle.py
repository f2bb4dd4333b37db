"""A battle or a path, and the troops that it needs. An attack limit holds along a whole path."""

from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_frontend.risk.charts import arrivals, winners_losses
from battleodds_frontend.typed import parse_chance

from ..reading import Reading
from ..shapes import MOST_BARS, Json, spread
from .form import Target, read_attack, read_target

_LADDER = (0.5, 0.8, 0.9, 0.95, 0.99)


def odds(question: Json, progress: Progress) -> Json:
    """The chance of taking each territory. For one battle it takes no time at any size."""
    target, attackers, spared = read_attack(question)
    fighting = attackers - spared
    if not target.onward:
        chance = target.odds.win_chance(fighting, target.defenders, target.balanced)
        return {"win_chance": chance, "certain": target.balanced, "path": None}

    path = target.odds.path(fighting, target.territories, target.balanced)
    # A troop stays in each territory that is taken, so no luck carries a stack past its own size.
    steps = [
        {"defenders": defenders, "chance": chance, "certain": target.balanced or place >= fighting}
        for place, (defenders, chance) in enumerate(
            zip(path.defenders, path.capture_chances.tolist(), strict=True)
        )
    ]
    left = arrivals(path)
    # Survivors stand in the last territory, or one apiece in those that were taken before it.
    lost = fighting - path.survivors.mean() - float(path.capture_chances[:-1].sum())
    return {
        "win_chance": path.win_chance,
        "certain": steps[-1]["certain"],
        "path": {"steps": steps, "mean_loss": max(0.0, lost), "arrivals": left and spread(left)},
    }


def losses(question: Json, progress: Progress) -> Json:
    """Those of the first battle."""
    target, attackers, spared = read_attack(question)
    battle = target.odds.battle(attackers, target.defenders, target.balanced, spared)
    wins, holds = winners_losses(battle, MOST_BARS)
    return {
        "rules": str(battle.rules),
        "balanced": battle.balanced,
        "attacker_losses": spread(battle.attacker_losses),
        "defender_losses": spread(battle.defender_losses),
        "wins": [{"label": label, "chance": chance} for label, chance in wins],
        "holds": [{"label": label, "chance": chance} for label, chance in holds],
    }


def ladder(question: Json, progress: Progress) -> Json:
    with Reading() as read:
        target = read_target(read, question)

    def rung(chance: float) -> Json:
        try:
            return {"chance": chance, "troops_needed": _troops_needed(target, chance)}
        except InputError:  # past the limit on troops
            return {"chance": chance, "troops_needed": None}

    return {"rungs": [rung(chance) for chance in (*_LADDER, 1.0 if target.balanced else 0.999)]}


def needed(question: Json, progress: Progress) -> Json:
    with Reading() as read:
        target = read_target(read, question)
        with read.field("chance"):
            chance = parse_chance(question["chance"])
    return {"chance": chance, "troops_needed": _troops_needed(target, chance)}


def _troops_needed(target: Target, chance: float) -> int:
    fighting = target.odds.troops_needed(target.territories, chance, target.balanced)
    return fighting + max(target.limit, target.stack)
