"""The choices within one battle: to blitz or roll, when to retreat, and how to defend."""

from typing import cast

import battleodds_planner as planner
from battleodds import InputError, risk
from battleodds.internal.limits import MOST_TROOPS
from battleodds.internal.progress import Progress
from battleodds_frontend.planner.advice import advice_text, roll_first_hint
from battleodds_frontend.planner.defence import defence_text
from battleodds_frontend.planner.retreat import retreating
from battleodds_planner.limits import MOST_BATTLE_TROOPS

from ..reading import Reading
from ..shapes import Json
from .battle import losses_of
from .form import Attack, read_attack


def hint(question: Json, progress: Progress) -> Json:
    """What to say beside a Balanced Blitz chance, if anything."""
    target, attackers, spared = read_attack(question, progress)
    return {"hint": roll_first_hint(target.odds, attackers - spared, target.defenders, progress)}


def advice(question: Json, progress: Progress) -> Json:
    target, attackers, spared = _small(read_attack(question, progress), "advice")
    best = planner.blitz_or_roll(
        target.odds, attackers - spared, target.defenders, progress=progress
    )
    return {
        "win_chance": best.win_chance,
        "blitzing_chance": best.blitzing_chance,
        "rolling_chance": best.rolling_chance,
        "text": advice_text(target.odds, best, stack=target.stack and not spared),
        "held_back": target.limit if spared else 0,
    }


def retreat(question: Json, progress: Progress) -> Json:
    """The chance and the losses together, as one pass finds both."""
    attack = read_attack(question, progress)
    target, attackers, _ = attack
    with Reading() as read:
        typed = read.count(
            "retreat_at", "the troops to retreat at", question["retreat_at"], 0, MOST_TROOPS
        )
    if clash := _clash_with_retreat(attack):
        raise InputError(clash, "retreat_at")
    _small(attack, "a retreat", "retreat_at")
    at = retreating(typed, attackers + target.stack, target.stack)
    ending = planner.retreat(target.odds, attackers, target.defenders, at, progress=progress)
    chances = {"win_chance": ending.win_chance, "certain": False, "path": None}
    return chances | losses_of(cast(risk.Battle, ending))


def defence(question: Json, progress: Progress) -> Json:
    target, attackers, spared = _small(read_attack(question, progress), "the best defence")
    best = planner.best_defence(
        target.odds, attackers - spared, target.defenders, progress=progress
    )
    return {
        "win_chance": best.win_chance,
        "rule_chance": best.rule_chance,
        "all_dice_chance": best.all_dice_chance,
        "text": defence_text(best, stack=target.stack and not spared, full=question["full"]),
        "held_back": target.limit if spared else 0,
    }


def _clash_with_retreat(attack: Attack) -> str | None:
    if attack.target.balanced:
        return "a retreat needs dice rolled by hand: choose fair dice, or use the attack limit"
    if attack.spared:
        return "a retreat and an attack limit are two ways to stop: empty one of them"
    if attack.target.onward:
        return "a retreat is for one battle: on a path, use the attack limit"
    return None


def _small(attack: Attack, what: str, field: str | None = None) -> Attack:
    """The plain chance has a far higher limit, so the armies are not marked as wrong."""
    if max(attack.attackers - attack.spared, attack.target.defenders) > MOST_BATTLE_TROOPS:
        raise InputError(f"{what} is for up to {MOST_BATTLE_TROOPS:,} troops a side", field)
    return attack
