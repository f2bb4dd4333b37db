"""One battle, and a path of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from battleodds import Distribution, risk

from ..report import Facts, Figure, Histogram, Part, Report, Section, Table, chance, number
from ..wording import counted, percent
from .game import Game, won_or_lost

if TYPE_CHECKING:
    from battleodds_planner import Ending

LABELS = "Attacker wins", "Defender holds"


def battle_report(
    game: Game, battle: risk.Battle | Ending, keep: int | None = None, full: bool = False
) -> Report:
    """`keep` is counted as it was typed. In `full`, Balanced Blitz has fair dice beside it."""
    title, labels = game.title(battle.attackers, battle.defenders), LABELS
    if not isinstance(battle, risk.Battle):
        title += f", retreating at {game.shown(battle.at):,}"
        labels = LABELS[0], "Attacker retreats or falls"
    elif battle.stop_until:
        title += f", stopping at {game.shown(battle.stop_until):,}"
    headline: list[Part] = [
        won_or_lost("win_chance", battle.win_chance, labels, game.balanced, battle.loss_chance)
    ]
    if keep is not None:
        keeping = battle.win_chance_keeping(max(keep - game.stack, 0))
        certain = game.balanced or keep > game.shown(battle.attackers)
        label = f"Wins with {keep:,} or more left"
        headline.append(Facts([chance("win_chance_keeping", keeping, label, certain=certain)]))
    losses = {
        "attacker_losses": "Attacker",
        "attacker_losses_if_won": "If it wins",
        "defender_losses": "Defender",
        "defender_losses_if_held": "If it holds",
    }
    means = [
        mean_troops(n, each, label) for n, label in losses.items() if (each := getattr(battle, n))
    ]
    sections = [
        Section("Mean losses", [Facts(means)]),
        Section("Troops left", [_troops_left(game, battle)]),
    ]
    if full and game.balanced:
        fair = game.odds.battle(battle.attackers, battle.defenders, False, battle.stop_until)
        wins = percent(fair.win_chance, certain_possible=False)
        sections.append(Section(f"With fair dice, which win {wins}", [_troops_left(game, fair)]))
    return Report(title, headline, sections, given=game.given)


def mean_troops(name: str, troops: Distribution, label: str) -> Figure:
    low, high = troops.quantile([0.05, 0.95]).tolist()
    likely = f"{low:,}{f' to {high:,}' * (low < high)} in 9 battles of 10"
    return number(name, mean := troops.mean(), label, ",.1f" if mean < 1e4 else ",.0f", likely)


def _troops_left(game: Game, battle: risk.Battle | Ending) -> Histogram:
    attacker_losses, defender_losses, chances = battle.outcomes
    defenders = battle.defenders - defender_losses
    attackers = game.shown(battle.attackers) - attacker_losses
    left = np.where(defenders, -defenders, attackers)[::-1]  # which ascends, so needs no sorting
    firsts = np.flatnonzero(np.diff(left, prepend=left[0] - 1))
    return Histogram(
        "← defenders left · attackers left →",
        Distribution(left[firsts], np.add.reduceat(chances[::-1], firsts)),
        certain=bool(battle.balanced),
        sides=("Defender holds with", "Attacker wins with"),
    )


def path_report(game: Game, path: risk.Path, typed: Sequence[str], full: bool = False) -> Report:
    """`typed` has each territory as it was typed, for its modifiers."""
    # A troop stays in each territory that is taken, so no luck carries a stack past its own size.
    certain = [game.balanced or place >= path.attackers for place in range(len(typed))]
    rows = [
        (
            f"{place + 1}",
            f"{path.defenders[place]:,} {typed[place].partition(':')[2].lower()}".strip(),
            chance(f"taken_{place + 1}", taken, colour="attacker", certain=certain[place]),
        )
        for place, taken in enumerate(path.capture_chances.tolist())
    ]
    means = [number("path_mean_loss", path.mean_loss, "Attacker loses", ",.1f", "on average")]
    sections = []
    if (arrived := path.survivors.values > 0).any():
        left = Distribution(path.survivors.values[arrived], path.survivors.chances[arrived])
        means.append(mean_troops("arrivals", left, "Arriving, if all fall"))
        axis, weight = "Troops in the last territory", path.win_chance
        sections.append(Section(axis, [Histogram(axis, left, certain[-1], weight=weight)]))
    table = Table("><>", ["Territory", "Defenders", "Taken"], rows, "bars")
    labels = "Whole path taken", "Stopped on the way"
    return Report(
        f"{counted(game.shown(path.attackers), 'attacker')} along a path of {len(typed)}",
        [won_or_lost("path_win_chance", path.win_chance, labels, certain[-1])],
        [Section("The whole path", [table, Facts(means)]), *sections * full],
        given=game.given,
        abridged=bool(sections) and not full,
    )
