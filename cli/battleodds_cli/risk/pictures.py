"""Pictures for the Risk commands."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from battleodds import risk
from battleodds_frontend.binning import round_step
from battleodds_frontend.wording import percent

from ..canvas import ATTACKER, DEFENDER, INK, NEUTRAL, figure
from .game import Game, dice_name

if TYPE_CHECKING:
    from battleodds_planner import Ending

_MOST_BARS = 120
_MOST_LABELS = 16
_UNDRAWN_TAIL = 1e-4


def _caption(drawing: Figure, title: str, game: Game, *, with_dice: bool = True) -> None:
    rules = game.rules_line if with_dice else game.rules_line.partition(", ")[2]
    counting = "count" if game.stack else "do not count"
    drawing.suptitle(title, x=0.012, ha="left")
    note = f"{rules} Attackers {counting} the troop left behind."
    drawing.supxlabel(note, x=0.012, ha="left", color=NEUTRAL, fontsize=8.5)


def _percent_axis(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")


def plot_outcomes(
    path: Path, game: Game, title: str, battles: Sequence[risk.Battle | Ending]
) -> None:
    """One panel a battle, on one scale, which the first battle sets."""
    lines = [_margins(game, battle) for battle in battles]
    margins, chances = lines[0]
    low, high = margins[chances.cumsum().searchsorted([_UNDRAWN_TAIL, 1 - _UNDRAWN_TAIL])].tolist()
    width = round_step((high - low + 1) / _MOST_BARS)
    ticks = min(8, 36 // (len(f"{max(-low, high):,}") + 2))
    with figure(path, 3 + 3.8 * len(battles), 4.2) as drawing:
        _caption(drawing, title, game, with_dice=False)
        panels = drawing.subplots(1, len(battles), sharex=True, sharey=True, squeeze=False)[0]
        for axes, battle, (margins, chances) in zip(panels, battles, lines, strict=True):
            for sign, colour, label, chance in (
                (-1, DEFENDER, "Defender holds", battle.loss_chance),
                (1, ATTACKER, "Attacker wins", battle.win_chance),
            ):
                drawn = (sign * margins > 0) & (margins >= low) & (margins <= high)
                groups, places = np.unique((abs(margins[drawn]) - 1) // width, return_inverse=True)
                centres = sign * (groups * width + (width + 1) / 2)
                shown = percent(chance, certain_possible=bool(battle.balanced))
                heights = np.bincount(places, chances[drawn])
                if groups.size:
                    axes.bar(centres, heights, 0.85 * width, color=colour, label=f"{label} {shown}")
            axes.set_title(dice_name(battle.balanced))
            besides = ", besides those held back" * bool(battle.stop_until)
            left = ["← defenders left"] * (low < 0) + [f"attackers left{besides} →"] * (high > 0)
            axes.set_xlabel("          ".join(left))
            axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, min_n_ticks=1))
            axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{abs(x):,.0f}"))
            axes.margins(y=0.2)
            axes.legend(loc="upper center", ncols=2)
            _percent_axis(axes)
        panels[0].set_ylabel("chance" if width == 1 else f"chance per {width:,} troops")


def _margins(
    game: Game, battle: risk.Battle | Ending
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The winner's troops, negative for the defender's and ascending, with their chances."""
    attacker_losses, defender_losses, chances = battle.outcomes
    defenders_left = battle.defenders - defender_losses
    attackers_left = game.shown(battle.attackers - battle.stop_until) - attacker_losses
    return np.where(defenders_left, -defenders_left, attackers_left)[::-1], chances[::-1]


def plot_path(path: Path, game: Game, title: str, labels: list[str], result: risk.Path) -> None:
    places = np.arange(1, len(labels) + 1)
    with figure(path, 7.5, 4.2) as drawing:
        _caption(drawing, title, game)
        axes = drawing.subplots()
        bars = axes.bar(places, result.capture_chances, color=ATTACKER)
        if len(labels) <= _MOST_LABELS:
            shown = [
                percent(chance, certain_possible=game.balanced, places=1)
                for chance in result.capture_chances
            ]
            axes.bar_label(bars, shown, padding=2, fontsize=9 if len(labels) < 10 else 7)
            axes.set_xticks(
                places, [label.replace(" ", "\n").replace("+", "\n") for label in labels]
            )
            axes.set_xlabel("defenders in each territory")
        else:
            axes.set_xlabel("territory")
        axes.set(ylabel="chance of taking it", ylim=(0, 1.08))
        _percent_axis(axes)


def plot_grid(
    path: Path, game: Game, attackers: range, defenders: range, chances: NDArray[np.float64]
) -> None:
    shades = LinearSegmentedColormap.from_list("win", [DEFENDER, "#f4f4f2", ATTACKER])
    left, right, bottom, top = (
        edge
        for counts in (defenders, attackers)
        for edge in (counts[0] - counts.step / 2, counts[-1] + counts.step / 2)
    )
    with figure(path, 7.5, 6.2) as drawing:
        _caption(drawing, "The attacker's win chance", game)
        axes = drawing.subplots()
        image = axes.imshow(
            chances, shades, vmin=0, vmax=1, origin="lower", aspect="auto",
            extent=(left, right, bottom, top),
        )  # fmt: skip
        levels = [level for level in (0.05, 0.5, 0.95) if chances.min() < level < chances.max()]
        if levels and min(chances.shape) >= 20:
            lines = axes.contour(defenders, attackers, chances, levels, colors=INK, linewidths=0.7)
            axes.clabel(lines, fmt=lambda level: f"{level:.0%}", fontsize=9)
        axes.set(xlabel="defenders", ylabel="attackers")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
            axis.set_major_formatter("{x:,.0f}")
        drawing.colorbar(image, format=PercentFormatter(1))
