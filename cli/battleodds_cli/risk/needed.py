"""`battleodds risk needed`."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, NamedTuple

import click

from battleodds import InputError, risk
from battleodds.risk._rules import Modifiers
from battleodds_frontend.risk.stacks import attacking
from battleodds_frontend.risk.territories import parse_territory
from battleodds_frontend.typed import parse_chance, parse_count
from battleodds_frontend.wording import counted

from .. import display
from ..options import CountsCommand, json_option
from .game import Game, game_options

LADDER = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
_TAKE_KEYS = ("troops_needed", "win_chance")
_HOLD_KEYS = ("defenders_needed", "loss_chance")


class _Question(NamedTuple):
    game: Game
    title: str
    echo: dict[str, Any]
    answer: Callable[[float], tuple[int, float]]  # from a target: the troops, and what they reach
    unopposed: bool = False


@click.command(cls=CountsCommand)
@click.argument("troops", metavar="DEFENDERS...", nargs=-1, required=True)
@click.option("--chance", metavar="P", help="The target, such as 80% or 0.8.  [default: a ladder]")
@click.option("--hold", is_flag=True, help="The count is of attackers: find the defenders needed.")
@game_options
@json_option
def needed(
    game: Game, troops: tuple[str, ...], chance: str | None, hold: bool, as_json: bool
) -> None:
    """The fewest troops for a target chance.

    Several DEFENDERS are a path, written as for `battleodds risk path`.

    \b
    Examples:
      battleodds risk needed 50
      battleodds risk needed 50 --chance 100% --balanced
      battleodds risk needed 3 5:capital 1 --chance 95%
      battleodds risk needed 40 --hold --chance 80%
    """
    ladder = [*LADDER, 1.0 if game.balanced else 0.999]
    targets = ladder if chance is None else [parse_chance(chance)]
    question = (_to_hold if hold else _to_take)(game, troops)
    count_key, chance_key = _HOLD_KEYS if hold else _TAKE_KEYS
    answers = []
    with display.progress("Searching") if len(troops) > 1 else nullcontext() as progress:
        for target in targets:
            answers.append((target, *question.answer(target)))
            if progress:
                progress(len(answers) / len(targets))
    if as_json:
        rungs = [dict(zip(("chance", count_key, chance_key), row, strict=True)) for row in answers]
        question.game.print_json(
            question.echo | ({"ladder": rungs} if chance is None else rungs[0])
        )
        return
    question.game.print_heading(question.title)
    headings = ["Target", *(("Defenders", "Holds") if hold else ("Attackers", "Wins"))]
    rows = [
        (
            f"{100 * target:.12g}%",
            f"{count:,}",
            "100%" if question.unopposed else game.percent(reached),
        )
        for target, count, reached in answers
    ]
    display.console().print(display.table(">>>", rows, headings, indented=False))


def _to_take(game: Game, troops: tuple[str, ...]) -> _Question:
    territories = [parse_territory("defenders", text, game.base_rules) for text in troops]
    if len(territories) == 1 and isinstance(territories[0], int):
        return _to_take_one(game, territories[0])
    described = game.odds.path(1, territories)
    if len(territories) == 1:
        odds = risk.load(described.rules[0], tables=game.tables)
        return _to_take_one(replace(game, odds=odds, modifiers=Modifiers()), described.defenders[0])

    def answer(target: float) -> tuple[int, float]:
        count = game.odds.troops_needed(territories, target, game.balanced)
        return game.shown(count), game.odds.path(count, territories, game.balanced).win_chance

    echo = {key: described.to_dict()[key] for key in ("defenders", "rules")}
    return _Question(game, f"Attackers needed for the path {' '.join(troops)}", echo, answer)


def _to_take_one(game: Game, defenders: int) -> _Question:
    def answer(target: float) -> tuple[int, float]:
        count = game.odds.troops_needed(defenders, target, game.balanced)
        return game.shown(count), game.odds.win_chance(count, defenders, game.balanced)

    title = f"Attackers needed against {counted(defenders, 'defender')}"
    return _Question(game, title, {"defenders": defenders}, answer, not defenders)


def _to_hold(game: Game, troops: tuple[str, ...]) -> _Question:
    if len(troops) > 1:
        raise InputError(f"--hold takes one count of attackers, not {len(troops)}")
    typed = parse_count("attackers", troops[0])
    attackers = attacking(typed, game.stack, least=0)

    def answer(target: float) -> tuple[int, float]:
        count = game.odds.defenders_needed(attackers, target, game.balanced)
        return count, 1 - game.odds.win_chance(attackers, count, game.balanced)

    title = f"Defenders needed against {counted(typed, 'attacker')}"
    return _Question(game, title, {"attackers": typed}, answer, not attackers)
