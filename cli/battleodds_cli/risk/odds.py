"""`battleodds risk odds`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from battleodds import InputError, risk
from battleodds.internal.checks import whole_number
from battleodds.internal.limits import MOST_TROOPS
from battleodds_frontend.report import Report, Text
from battleodds_frontend.risk.battle import battle_report
from battleodds_frontend.risk.game import Game
from battleodds_frontend.risk.stacks import attacking, held_back

from ..options import COUNT, Command
from ..output import Output, output_options, progress_bar
from .decisions import free_attackers, refuse_balanced
from .game import game_options, with_setting

if TYPE_CHECKING:
    from battleodds_planner import Ending


@click.command(cls=Command)
@click.argument("attackers", type=COUNT)
@click.argument("territory", metavar="DEFENDERS")
@click.option("--stop-until", type=COUNT, metavar="N", help="Hold N attackers back from the fight.")
@click.option(
    "--retreat-at",
    "--at",
    type=COUNT,
    metavar="N",
    help="Throw all dice, but stop once N or fewer attackers are left.",
)
@click.option(
    "--keep", type=COUNT, metavar="N", help="Also: the chance to win with N or more left."
)
@game_options
@output_options(full=True, plot=True)
def odds(
    game: Game,
    out: Output,
    attackers: int,
    territory: str,
    stop_until: int | None,
    retreat_at: int | None,
    keep: int | None,
) -> None:
    """The win chance and the losses of one battle.

    \b
    Examples:
      battleodds risk odds 30 15
      battleodds risk odds 31 15 --stack --capital --balanced
      battleodds risk odds 12 8:bunker
      battleodds risk odds 10 10 --retreat-at 2
      battleodds risk odds 1,000 1,150 --keep 50 --plot odds.png
    """
    game, defenders = game.against(territory)
    troops = attacking(attackers, game.stack)
    spared = held_back(stop_until, attackers, game.stack)
    battle: risk.Battle | Ending
    if retreat_at is None:
        battle = game.odds.battle(troops, defenders, game.balanced, spared)
    elif stop_until:
        raise InputError("--retreat-at and --stop-until are two ways to stop; give one of them")
    else:
        battle = _retreat(game, attackers, defenders, retreat_at)
    if keep is not None:
        whole_number("--keep", keep, 0, MOST_TROOPS)

    def report(full: bool) -> Report:
        plain = battle_report(game, battle, keep, full)
        hint = _hint(game, troops - spared, defenders) if game.balanced else []
        return replace(plain, headline=[*plain.headline, *hint])

    def data() -> object:
        found = {**battle.to_dict(), "attackers": attackers, "stop_until": stop_until or 0}
        found |= {} if retreat_at is None else {"at": retreat_at}
        if keep is not None:
            keeping = battle.win_chance_keeping(max(keep - game.stack, 0))
            found |= {"keep": keep, "win_chance_keeping": keeping}
        return with_setting(game, found)

    out.show(report, data)


def _retreat(game: Game, attackers: int, defenders: int, at: int) -> Ending:
    import battleodds_planner as planner
    from battleodds_frontend.planner.retreat import retreating

    refuse_balanced(game, "--retreat-at")
    troops, at = free_attackers(game, attackers), retreating(at, attackers, game.stack)
    with progress_bar("Rolling") as progress:
        return planner.retreat(game.odds, troops, defenders, at, progress=progress)


def _hint(game: Game, attackers: int, defenders: int) -> list[Text]:
    from battleodds_frontend.planner.advice import roll_first_hint
    from battleodds_planner.limits import MOST_BATTLE_TROOPS

    hint = roll_first_hint(game.odds, attackers, defenders)
    if hint and max(attackers, defenders) <= MOST_BATTLE_TROOPS:
        command = f"battleodds risk advise {game.shown(attackers)} {defenders}"
        hint += f" To see how, run `{command}` with the same rules{' and --stack' * game.stack}."
    return [Text(hint)] if hint else []
