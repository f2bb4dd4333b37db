"""`battleodds risk needed`."""

from typing import Any

import click

from battleodds import InputError

from .. import display
from ..options import CountsCommand, json_option
from ..typed import attacking, parse_chance, parse_count, parse_territory
from .game import Game, counted, game_options

LADDER = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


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
    title, question, rungs = (_to_hold if hold else _to_take)(game, troops, targets)
    if as_json:
        game.print_json(question | ({"ladder": rungs} if chance is None else rungs[0]))
        return
    game.print_heading(title)
    headings = ["Target", *(("Defenders", "Holds") if hold else ("Attackers", "Wins"))]
    rows = [
        [f"{100 * target:.12g}%", f"{count:,}", game.percent(reached)]
        for target, count, reached in map(dict.values, rungs)
    ]
    display.console().print(display.columns(headings, rows))


_Answer = tuple[str, dict[str, Any], list[dict[str, Any]]]


def _to_take(game: Game, troops: tuple[str, ...], targets: list[float]) -> _Answer:
    territories = [parse_territory("defenders", text, game.base_rules) for text in troops]
    counts = [stop if isinstance(stop, int) else stop.defenders for stop in territories]
    is_single = len(territories) == 1
    rungs = []
    for target in targets:
        count = game.odds.troops_needed(
            territories[0] if is_single else territories, target, game.balanced
        )
        if is_single:
            odds = game.odds
            if not isinstance(territories[0], int):
                odds = odds._odds_in(territories[0])
            reached = odds.win_chance(count, counts[0], game.balanced)
        else:
            reached = game.odds.path(count, territories, game.balanced).win_chance
        rungs.append({"chance": target, "troops_needed": game.shown(count), "win_chance": reached})
    against = counted(counts[0], "defender") if territories == counts[:1] else " ".join(troops)
    question = {"defenders": counts[0] if is_single else counts}
    return f"Attackers needed against {against}", question, rungs


def _to_hold(game: Game, troops: tuple[str, ...], targets: list[float]) -> _Answer:
    if len(troops) > 1:
        raise InputError(f"--hold takes one count of attackers, not {len(troops)}")
    typed = parse_count("attackers", troops[0])
    attackers = attacking(typed, game.stack, least=0)
    rungs = []
    for target in targets:
        count = game.odds.defenders_needed(attackers, target, game.balanced)
        reached = 1 - game.odds.win_chance(attackers, count, game.balanced)
        rungs.append({"chance": target, "defenders_needed": count, "loss_chance": reached})
    return f"Defenders needed against {counted(typed, 'attacker')}", {"attackers": typed}, rungs
