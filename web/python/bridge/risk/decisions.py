"""The choices within one battle: to blitz or roll, when to retreat, and how to defend."""

from dataclasses import replace

import battleodds_planner as planner
from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_frontend.planner.advice import advice_report, roll_first_hint
from battleodds_frontend.planner.defence import defence_report
from battleodds_frontend.planner.retreat import refuse_clash, retreating
from battleodds_frontend.report import Report, Text
from battleodds_frontend.risk.battle import battle_report
from battleodds_frontend.risk.game import Game
from battleodds_planner.limits import MOST_BATTLE_TROOPS

from ..reading import Reading
from ..shapes import Json
from .form import Attack, read_attack


def hint(question: Json, progress: Progress) -> Report:
    """What to say beside a Balanced Blitz chance, if anything."""
    target, attackers, spared = read_attack(question, progress)
    said = roll_first_hint(target.game.odds, attackers - spared, target.territories, progress)
    return Report("", [Text(said)] if said else [])


def advice(question: Json, progress: Progress) -> Report:
    attack = read_attack(question, progress)
    game, (attackers, _), notes = _fighting(attack, "advice")
    best = planner.blitz_or_roll(game.odds, attackers, attack.target.territories, progress=progress)
    return replace(advice_report(game, best, question["full"]), notes=notes)


def defence(question: Json, progress: Progress) -> Report:
    game, armies, notes = _fighting(read_attack(question, progress), "the best defence")
    best = planner.best_defence(game.odds, *armies, progress=progress)
    return replace(defence_report(game, best, question["full"]), notes=notes)


def retreat(question: Json, progress: Progress) -> Report:
    attack = read_attack(question, progress)
    stack = attack.target.game.stack
    with Reading() as read:
        allowed = int(stack), attack.attackers + stack - 1
        typed = read.count(
            "retreat_at", "the troops to retreat at", question["retreat_at"], *allowed
        )
    refuse_clash(attack.target.game, bool(attack.spared), bool(attack.target.onward))
    game, armies, _ = _fighting(attack, "a retreat", "retreat_at")
    at = retreating(typed, game.shown(attack.attackers), game.stack)
    return battle_report(game, planner.retreat(game.odds, *armies, at, progress=progress))


def _fighting(
    attack: Attack, what: str, field: str | None = None
) -> tuple[Game, tuple[int, int], list[str]]:
    """The game and the armies without the troops that an attack limit holds back, and a note."""
    (game, defenders, _, limit), attackers, spared = attack
    # The plain chance has a far higher limit, so the armies are not marked as wrong.
    if max(attackers - spared, defenders) > MOST_BATTLE_TROOPS:
        raise InputError(f"{what} is for up to {MOST_BATTLE_TROOPS:,} troops a side", field)
    note = f"These counts leave out the {limit:,} that the attack limit holds back."
    game = replace(game, stack=game.stack and not spared)
    return game, (attackers - spared, defenders), [note] if spared else []
