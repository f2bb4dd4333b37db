"""A battle or a path, and the troops that it needs. An attack limit holds along a whole path."""

from battleodds import risk
from battleodds.internal.progress import Progress
from battleodds_frontend.risk.charts import arrivals, winners_bars
from battleodds_frontend.risk.ladder import ladder_to_take, rung_to_take
from battleodds_frontend.typed import parse_chance

from ..reading import Reading
from ..shapes import MOST_BARS, Json, spread
from .form import read_attack, read_target


def odds(question: Json, progress: Progress) -> Json:
    """The chance of taking each territory. For one battle it takes no time at any size."""
    target, attackers, spared = read_attack(question, progress)
    fighting = attackers - spared
    if not target.onward:
        chance = target.odds.win_chance(fighting, target.defenders, target.balanced)
        return {"win_chance": chance, "certain": target.balanced, "path": None}

    path = target.odds.path(fighting, target.territories, target.balanced, progress=progress)
    # A troop stays in each territory that is taken, so no luck carries a stack past its own size.
    steps = [
        {"defenders": defenders, "chance": chance, "certain": target.balanced or place >= fighting}
        for place, (defenders, chance) in enumerate(
            zip(path.defenders, path.capture_chances.tolist(), strict=True)
        )
    ]
    left = arrivals(path)
    return {
        "win_chance": path.win_chance,
        "certain": steps[-1]["certain"],
        "path": {"steps": steps, "mean_loss": path.mean_loss, "arrivals": left and spread(left)},
    }


def losses(question: Json, progress: Progress) -> Json:
    """Those of the first battle."""
    target, attackers, spared = read_attack(question, progress)
    return losses_of(target.odds.battle(attackers, target.defenders, target.balanced, spared))


def losses_of(battle: risk.Battle) -> Json:
    wins, holds = winners_bars(battle, MOST_BARS)
    if_won, if_held = battle.attacker_losses_if_won, battle.defender_losses_if_held
    return {
        "rules": str(battle.rules),
        "balanced": battle.balanced,
        "attacker_losses": spread(battle.attacker_losses),
        "defender_losses": spread(battle.defender_losses),
        "attacker_losses_if_won": spread(if_won) if if_won and wins else None,
        "defender_losses_if_held": spread(if_held) if if_held and holds else None,
        "wins": wins,
        "holds": holds,
    }


def ladder(question: Json, progress: Progress) -> Json:
    with Reading() as read:
        target = read_target(read, question, progress)
    rungs = ladder_to_take(target.odds, target.territories, target.balanced, target.idle, progress)
    return {"rungs": [{"chance": rung.chance, "troops_needed": rung.troops} for rung in rungs]}


def needed(question: Json, progress: Progress) -> Json:
    with Reading() as read:
        target = read_target(read, question, progress)
        with read.field("chance"):
            chance = parse_chance(question["chance"])
    rung = rung_to_take(
        target.odds, target.territories, chance, target.balanced, target.idle, progress
    )
    return {"chance": chance, "troops_needed": rung.troops}
