"""A bombing raid as a picture. Import this only when one is asked for."""

import textwrap
from pathlib import Path

from matplotlib.ticker import MaxNLocator

import battleodds_allies as allies
from battleodds_frontend.allies import raids, wording

from ..canvas import ATTACKER, INK, figure
from .pictures import chance_axis, draw_swing


def draw(path: Path, result: allies.RaidResult) -> None:
    heading = f"Bombing raid: {wording.force(result.attacker)}"
    if result.interceptors:
        heading += f"  v  {wording.force(result.interceptors)}"
    bars, mean = raids.damage_bars(result), result.damage.mean()
    with figure(path, 10, 4) as drawing:
        drawing.suptitle(textwrap.fill(heading, 90, max_lines=3))
        damage, swing = drawing.subplots(1, 2)
        damage.bar(
            [(bar.first + bar.last) / 2 for bar in bars],
            [bar.chance for bar in bars],
            [0.85 * (bar.last - bar.first + 1) for bar in bars],
            color=ATTACKER,
        )
        damage.axvline(mean, color=INK, linestyle="--", linewidth=1)
        damage.set(title=f"Damage (mean {mean:.2f})", xlabel=f"Of at most {result.cap:,}")
        damage.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        chance_axis(damage)
        damage.grid(axis="y")
        draw_swing(swing, result.ipc_swing, raids.SWING.capitalize())
