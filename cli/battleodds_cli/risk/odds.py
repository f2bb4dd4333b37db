"""`battleodds risk odds`."""

from pathlib import Path
from typing import NamedTuple

import click

from battleodds import Distribution, risk
from battleodds._checks import refusal, whole_number
from battleodds.risk._rules import MOST_TROOPS

from .. import display
from ..options import COUNT, CountsCommand, json_option, plot_option
from .game import Game, counted, game_options

_HISTOGRAM_ROWS = 22
_WORTH_DRAWING = 0.001


class _Ending(NamedTuple):
    heading: str
    colour: str
    chance: float
    winners_losses: Distribution


@click.command(cls=CountsCommand)
@click.argument("attackers", type=COUNT)
@click.argument("defenders", type=COUNT)
@click.option("--stop-until", type=COUNT, metavar="N", help="Hold N attackers back from the fight.")
@click.option(
    "--keep", type=COUNT, metavar="N", help="Also: the chance to win with N or more left."
)
@game_options
@json_option
@plot_option
def odds(
    game: Game,
    attackers: int,
    defenders: int,
    stop_until: int | None,
    keep: int | None,
    as_json: bool,
    plot: Path | None,
) -> None:
    """The win chance and the losses of one battle.

    \b
    Examples:
      battleodds risk odds 30 15
      battleodds risk odds 31 15 --stack --capital --balanced
      battleodds risk odds 1,000 1,150 --keep 50 --plot odds.png
    """
    attacking = game.attacking(attackers)
    held_back = game.attacking(stop_until, 0, "--stop-until") if stop_until else 0
    if game.stack and held_back >= attacking:
        allowed = f"below {attackers:,}, so that somebody is left to attack"
        raise refusal("--stop-until", stop_until, allowed)
    battle = game.odds.battle(attacking, defenders, game.balanced, held_back)
    keeping = None
    if keep is not None:
        kept = whole_number("--keep", keep, 0, MOST_TROOPS)
        keeping = battle.win_chance_keeping(max(kept - game.stack, 0))

    title = f"{counted(attackers, 'attacker')} v {counted(defenders, 'defender')}"
    if held_back:
        title += f", stopping at {stop_until:,}"
    if plot:
        from .plots import plot_outcomes

        fair = [game.odds.battle(attacking, defenders, False, held_back)] if game.balanced else []
        plot_outcomes(plot, game, title, [*fair, battle])
    if as_json:
        data = {**battle.to_dict(), "attackers": attackers, "stop_until": stop_until or 0}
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
    summary += [
        ("Defender holds", game.percent(battle.loss_chance)),
        ("Attacker loses", _likely(battle.attacker_losses)),
        ("Defender loses", _likely(battle.defender_losses)),
    ]
    display.console().print(display.facts(summary))
    _print_histogram(battle)


def _likely(losses: Distribution) -> str:
    low, high = losses.quantile(0.05), losses.quantile(0.95)
    likely = f"{low:,}" if low == high else f"{low:,} to {high:,}"
    return f"{losses.mean():,.1f} on average; {likely} in at least 9 battles of 10"


def _print_histogram(battle: risk.Battle) -> None:
    attacker_losses, defender_losses, chances = battle.outcomes
    won = defender_losses == battle.defenders
    endings = []
    if battle.win_chance >= _WORTH_DRAWING:
        losses = Distribution(attacker_losses[won], chances[won])
        endings.append(_Ending("Attacker wins, losing", "red", battle.win_chance, losses))
    if battle.loss_chance >= _WORTH_DRAWING:
        losses = Distribution(defender_losses[~won][::-1], chances[~won][::-1])
        endings.append(_Ending("Defender holds, losing", "blue", battle.loss_chance, losses))

    width = display.bin_width([ending.winners_losses for ending in endings], _HISTOGRAM_ROWS)
    charts = {
        ending.heading: [
            (label, share * ending.chance, ending.colour)
            for label, share in display.bins(ending.winners_losses, width=width)
        ]
        for ending in endings
    }
    rows = [row for chart in charts.values() for row in chart]
    console = display.console()
    for heading, chart in charts.items():
        console.print(f"\n{heading}", style="bold")
        console.print(display.bar_chart(chart, certain_possible=bool(battle.balanced), beside=rows))
