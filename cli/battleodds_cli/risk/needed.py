"""`battleodds risk needed`."""

from functools import partial
from typing import Any, NamedTuple

import click

from battleodds import InputError
from battleodds.internal.risk.territories import defenders_of
from battleodds_frontend.risk import ladder
from battleodds_frontend.risk.game import Game
from battleodds_frontend.risk.stacks import attacking, parse_attackers
from battleodds_frontend.risk.territories import parse_territory
from battleodds_frontend.typed import parse_chance, parse_count
from battleodds_frontend.wording import counted

from ..options import Command
from ..output import Output, output_options, progress_bar
from .decisions import free_attackers
from .game import game_options, with_setting, working_on

_TAKE_KEYS = ("chance", "troops_needed", "win_chance")
_HOLD_KEYS = ("chance", "defenders_needed", "loss_chance")


class _Answer(NamedTuple):
    game: Game
    title: str
    echo: dict[str, Any]
    rungs: list[ladder.Rung]
    unopposed: bool = False


@click.command(cls=Command)
@click.argument("troops", metavar="DEFENDERS...", nargs=-1, required=True)
@click.option("--chance", metavar="P", help="The target, such as 80% or 0.8.  [default: a ladder]")
@click.option("--hold", is_flag=True, help="The count is of attackers: find the defenders needed.")
@click.option(
    "--beside",
    metavar="STACKS",
    help="Stacks that are there already and attack too, such as 12 or 12+5.",
)
@game_options
@output_options()
def needed(
    game: Game,
    out: Output,
    troops: tuple[str, ...],
    chance: str | None,
    hold: bool,
    beside: str | None,
) -> None:
    """The fewest troops for a target chance.

    Several DEFENDERS are a path, written as for `battleodds risk path`.

    \b
    Examples:
      battleodds risk needed 50
      battleodds risk needed 50 --chance 100% --balanced
      battleodds risk needed 3 5:capital 1 --chance 95%
      battleodds risk needed 18 --beside 12
      battleodds risk needed 40 --hold --chance 80%
    """
    target = None if chance is None else parse_chance(chance)
    ask = _to_hold if hold else _to_take
    if beside is not None:
        if hold or len(troops) > 1:
            other = "--hold" if hold else "a path; for that, use `battleodds risk conquer --place`"
            raise InputError(f"--beside cannot be used with {other}", "beside")
        ask = partial(_to_join, parse_attackers("beside", beside))
    there, title, echo, rungs, unopposed = ask(game, troops, target)
    if rungs[0].troops is None:  # even the lowest rung is out of reach, and this says why
        ask(game, troops, rungs[0].chance)
    rows = [dict(zip(_HOLD_KEYS if hold else _TAKE_KEYS, rung, strict=True)) for rung in rungs]
    out.show(
        lambda full: ladder.ladder_report(there, title, rungs, hold=hold, unopposed=unopposed),
        lambda: with_setting(there, echo | ({"ladder": rows} if chance is None else rows[0])),
    )


def _to_take(game: Game, troops: tuple[str, ...], target: float | None) -> _Answer:
    territories = [parse_territory("defenders", text, game.base_rules) for text in troops]
    with working_on(game, territories, "Counting attackers") as progress:
        how = game.balanced, game.stack, progress
        if target is None:
            rungs = ladder.ladder_to_take(game.odds, territories, *how)
        else:
            rungs = [ladder.rung_to_take(game.odds, territories, target, *how)]
    if len(territories) > 1:
        counts = [defenders_of(each) for each in territories]
        rules = [game.odds.against(each).rules.to_dict() for each in territories]
        title = f"Attackers needed for the path {' '.join(troops)}"
        return _Answer(game, title, {"defenders": counts, "rules": rules}, rungs)
    game, defenders = game.against(troops[0])
    title = f"Attackers needed against {counted(defenders, 'defender')}"
    return _Answer(game, title, {"defenders": defenders}, rungs, not defenders)


def _to_join(
    stacks: list[int], game: Game, troops: tuple[str, ...], target: float | None
) -> _Answer:
    from battleodds_frontend.planner.combined import rungs_beside

    game, defenders = game.against(troops[0])
    others = [free_attackers(game, stack, "beside") for stack in stacks]
    with progress_bar("Counting attackers") as progress:
        rungs = rungs_beside(game, others, defenders, target, progress)
    there = "+".join(f"{stack:,}" for stack in stacks)
    title = f"Another stack needed beside {there}, against {counted(defenders, 'defender')}"
    return _Answer(game, title, {"defenders": defenders, "beside": stacks}, rungs)


def _to_hold(game: Game, troops: tuple[str, ...], target: float | None) -> _Answer:
    if len(troops) > 1:
        raise InputError(f"--hold takes one count of attackers, not {len(troops)}")
    typed = parse_count("attackers", troops[0])
    attackers = attacking(typed, game.stack, least=0)
    if target is None:
        rungs = ladder.ladder_to_hold(game.odds, attackers, game.balanced)
    else:
        rungs = [ladder.rung_to_hold(game.odds, attackers, target, game.balanced)]
    title = f"Defenders needed against {counted(typed, 'attacker')}"
    return _Answer(game, title, {"attackers": typed}, rungs, not attackers)
