"""`battleodds risk odds`."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from battleodds import InputError, risk
from battleodds.internal.checks import whole_number
from battleodds.internal.limits import MOST_TROOPS
from battleodds_frontend.report import Part, Report
from battleodds_frontend.risk.battle import battle_report
from battleodds_frontend.risk.game import Game
from battleodds_frontend.risk.stacks import attacking, held_back, parse_attackers

from ..options import COUNT, Command
from ..output import Output, output_options, progress_bar
from .decisions import free_attackers, rolling_hint
from .game import game_options, with_setting

if TYPE_CHECKING:
    from battleodds_planner import Combined, Ending


@click.command(cls=Command)
@click.argument("stacks", metavar="ATTACKERS")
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
@click.option(
    "--counter",
    type=COUNT,
    metavar="N",
    help="Also: the chance to take it and hold it against N attackers.",
)
@game_options
@output_options(full=True, plot=True)
def odds(
    game: Game,
    out: Output,
    stacks: str,
    territory: str,
    stop_until: int | None,
    retreat_at: int | None,
    keep: int | None,
    counter: int | None,
) -> None:
    """The win chance and the losses of one battle.

    Stacks joined by plus signs attack in turn, in the best order.

    \b
    Examples:
      battleodds risk odds 30 15
      battleodds risk odds 31 15 --stack --capital --balanced
      battleodds risk odds 12 8:bunker
      battleodds risk odds 12+12 18
      battleodds risk odds 120 60 --capital --counter 50
      battleodds risk odds 10 10 --retreat-at 2
      battleodds risk odds 1,000 1,150 --keep 50 --plot odds.png
    """
    game, defenders = game.against(territory)
    attackers, *others = typed = parse_attackers("attackers", stacks)
    stops = {"--stop-until": stop_until or None, "--retreat-at": retreat_at}
    if others:
        _refuse("several stacks", stops | {"--keep": keep})
        _show_combined(game, out, typed, defenders, counter)
        return
    standoff = None
    if counter is not None:
        _refuse("--counter", stops)
        standoff = _combined(game, typed, defenders, counter)
    troops = attacking(attackers, game.stack)
    spared = held_back(stop_until, attackers, game.stack)
    battle: risk.Battle | Ending
    if retreat_at is None:
        battle = game.odds.battle(troops, defenders, game.balanced, spared)
    else:
        battle = _retreat(game, attackers, defenders, retreat_at, bool(stop_until))
    if keep is not None:
        whole_number("--keep", keep, 0, MOST_TROOPS)

    def report(full: bool) -> Report:
        plain = battle_report(game, battle, keep, full)
        hint = rolling_hint(game, troops - spared, [defenders], [str(defenders)])
        return replace(plain, headline=[*plain.headline, *_holding(game, standoff), *hint])

    def data() -> object:
        found = {**battle.to_dict(), "attackers": attackers, "stop_until": stop_until or 0}
        found |= {} if retreat_at is None else {"at": retreat_at}
        if keep is not None:
            keeping = battle.win_chance_keeping(max(keep - game.stack, 0))
            found |= {"keep": keep, "win_chance_keeping": keeping}
        if standoff:
            found |= {"counter": counter, "hold_chance": standoff.hold_chance}
        return with_setting(game, found)

    out.show(report, data)


def _refuse(what: str, options: dict[str, int | None]) -> None:
    for flag, value in options.items():
        if value is not None:
            raise InputError(f"{flag} cannot be used with {what}; leave one of them out")


def _combined(game: Game, stacks: list[int], defenders: int, counter: int | None) -> Combined:
    import battleodds_planner as planner

    read = (
        partial(free_attackers, game) if len(stacks) > 1 else partial(attacking, stack=game.stack)
    )
    if counter is not None:
        counter = attacking(counter, game.stack, least=0, name="counter")
        game.odds.after_capture()  # any table that it needs is built with a bar of its own
    with progress_bar("Weighing") as progress:
        return planner.combined(
            game.odds,
            map(read, stacks),
            defenders,
            game.balanced,
            counter=counter,
            progress=progress,
        )


def _show_combined(
    game: Game, out: Output, stacks: list[int], defenders: int, counter: int | None
) -> None:
    from battleodds_frontend.planner.combined import combined_report

    attack = _combined(game, stacks, defenders, counter)
    typed = {"attackers": stacks, "order": list(map(game.shown, attack.order)), "counter": counter}
    out.show(
        lambda full: combined_report(game, attack, full),
        lambda: with_setting(game, attack.to_dict() | typed),
    )


def _holding(game: Game, standoff: Combined | None) -> list[Part]:
    if not standoff:
        return []
    from battleodds_frontend.planner.combined import holding

    return holding(game, standoff)


def _retreat(game: Game, attackers: int, defenders: int, at: int, holds_back: bool) -> Ending:
    import battleodds_planner as planner
    from battleodds_frontend.planner.retreat import refuse_clash, retreating

    refuse_clash(game, holds_back)
    troops, at = free_attackers(game, attackers), retreating(at, attackers, game.stack)
    with progress_bar("Rolling") as progress:
        return planner.retreat(game.odds, troops, defenders, at, progress=progress)
