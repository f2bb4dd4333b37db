"""The distributions that are drawn for a Risk battle or path."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from battleodds import Distribution, risk

from ..binning import HISTOGRAM_TAIL, Bin, even_bins, likely_span, round_step

if TYPE_CHECKING:
    from battleodds_planner import Ending


def winners_bars(battle: risk.Battle | Ending, most: int) -> tuple[list[Bin], list[Bin]]:
    """The attacker's losses when it wins, and the defender's when it holds, on one scale.

    An ending that is too unlikely to draw has no bins.
    """
    chances = battle.win_chance, battle.loss_chance
    endings = battle.attacker_losses_if_won, battle.defender_losses_if_held
    drawn = {
        side: losses
        for side, losses in enumerate(endings)
        if losses and chances[side] >= HISTOGRAM_TAIL
    }
    spans = {side: likely_span(losses) for side, losses in drawn.items()}
    width = round_step(sum(map(len, spans.values())) / most)
    binned = {
        side: [
            replace(bar, chance=bar.chance * chances[side])
            for bar in even_bins(losses, spans[side], width)
        ]
        for side, losses in drawn.items()
    }
    return binned.get(0, []), binned.get(1, [])


def arrivals(path: risk.Path) -> Distribution | None:
    """The troops in the last territory, given that it is taken; None if it cannot be."""
    arrived = path.survivors.values > 0
    if not arrived.any():
        return None
    return Distribution(path.survivors.values[arrived], path.survivors.chances[arrived])
