"""`battleodds risk odds`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from battleodds import Distribution, InputError, risk
from battleodds.internal.checks import whole_number
from battleodds.internal.limits import MOST_TROOPS
from battleodds_frontend.risk.charts import winners_bars
from battleodds_frontend.risk.stacks import attacking, held_back

from .. import display
from ..options import COUNT, CountsCommand, json_option, plot_option
from .decisions import battle_title, free_attackers, refuse_balanced
from .game import Game, game_options

if TYPE_CHECKING:
    from battleodds_planner import Ending

_HISTOGRAM_ROWS = 22


@click.command(cls=CountsCommand)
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
@json_option
@plot_option
def odds(
    game: Game,
    attackers: int,
    territory: str,
    stop_until: int | None,
    retreat_at: int | None,
    keep: int | None,
    as_json: bool,
    plot: Path | None,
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
    keeping = None
    if keep is not None:
        kept = whole_number("--keep", keep, 0, MOST_TROOPS)
        keeping = battle.win_chance_keeping(max(kept - game.stack, 0))

    title = battle_title(attackers, defenders)
    if spared:
        title += f", stopping at {stop_until:,}"
    if retreat_at is not None:
        title += f", retreating at {retreat_at:,}"
    if plot:
        from .pictures import plot_outcomes

        fair = [game.odds.battle(troops, defenders, False, spared)] if game.balanced else []
        plot_outcomes(plot, game, title, [*fair, battle])
    if as_json:
        data = {**battle.to_dict(), "attackers": attackers, "stop_until": stop_until or 0}
        data |= {} if retreat_at is None else {"at": retreat_at}
        game.print_json(
            data | ({} if keep is None else {"keep": keep, "win_chance_keeping": keeping})
        )
        return
    game.print_heading(title)
    summary = [("Attacker wins", game.percent(battle.win_chance))]
    if keeping is not None:
        possible = kept <= attackers
        summary.append(
            (f"  with {keep:,} or more left", game.percent(keeping) if possible else "0%")
        )
    summary.append(("Defender holds", game.percent(battle.loss_chance)))
    losses = {
        "Attacker loses": battle.attacker_losses,
        "  if it wins": battle.attacker_losses_if_won,
        "Defender loses": battle.defender_losses,
        "  if it holds": battle.defender_losses_if_held,
    }
    summary += [(label, _likely(each)) for label, each in losses.items() if each]
    display.console().print(display.facts(summary))
    _print_histogram(battle)
    if game.balanced and battle.win_chance < 1:
        _print_hint(game, troops - spared, defenders)


def _retreat(game: Game, attackers: int, defenders: int, at: int) -> Ending:
    import battleodds_planner as planner
    from battleodds_frontend.planner.retreat import retreating

    refuse_balanced(game, "--retreat-at")
    troops, at = free_attackers(game, attackers), retreating(at, attackers, game.stack)
    with display.progress("Rolling") as progress:
        return planner.retreat(game.odds, troops, defenders, at, progress=progress)


def _print_hint(game: Game, attackers: int, defenders: int) -> None:
    from battleodds_frontend.planner.advice import roll_first_hint
    from battleodds_planner.limits import MOST_BATTLE_TROOPS

    hint = roll_first_hint(game.odds, attackers, defenders)
    if hint and max(attackers, defenders) <= MOST_BATTLE_TROOPS:
        command = f"battleodds risk advise {game.shown(attackers)} {defenders}"
        hint += f" To see how, run `{command}` with the same rules{' and --stack' * game.stack}."
    if hint:
        display.console().print(f"\n{hint}")


def _likely(losses: Distribution) -> str:
    low, high = losses.quantile([0.05, 0.95]).tolist()
    likely = f"{low:,}" if low == high else f"{low:,} to {high:,}"
    return f"{losses.mean():,.1f} on average; {likely} in at least 9 battles of 10"


def _print_histogram(battle: risk.Battle | Ending) -> None:
    wins, holds = winners_bars(battle, _HISTOGRAM_ROWS)
    charts = {
        "Attacker wins, losing": [(bar.label, bar.chance, "red") for bar in wins],
        "Defender holds, losing": [(bar.label, bar.chance, "blue") for bar in holds],
    }
    rows = [row for chart in charts.values() for row in chart]
    console, is_balanced = display.console(), bool(battle.balanced)
    for heading, chart in charts.items():
        if chart:
            console.print(f"\n{heading}", style="bold")
            console.print(display.bar_chart(chart, certain_possible=is_balanced, beside=rows))
