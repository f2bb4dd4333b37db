"""Results as a picture. Import this only when one is asked for."""

import math
import textwrap
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

import battleodds_allies as allies
from battleodds import Distribution
from battleodds_frontend.allies import series, wording
from battleodds_frontend.wording import percent

from ..canvas import ATTACKER, DEFENDER, INK, NEUTRAL, figure

_COLOURS = {
    "Attacker wins": ATTACKER,
    "Defender wins": DEFENDER,
    "Both destroyed": INK,
    "Attacker retreats": "#e0a458",
    "No wave": DEFENDER,
    "Stalemate": NEUTRAL,
    "Still fighting": "#e4e6ea",
}
_MOST_BARS = 45


def draw(
    path: Path, result: wording.Answer, rounds: list[allies.RoundSummary], rules: allies.Ruleset
) -> None:
    heading, title, chances = _contents(result, rules)
    with figure(path, 10, 7 if rounds else 4) as drawing:
        drawing.suptitle(textwrap.fill(heading, 90, max_lines=3))
        axes = drawing.subplots(2 if rounds else 1, 2, squeeze=False, gridspec_kw={"hspace": 0.08})
        _chances(axes[0, 0], title, chances)
        draw_swing(axes[0, 1], result.ipc_swing)
        if rounds and isinstance(result, allies.Result):
            _verdicts_by_round(axes[1, 0], result, wording.telling_rounds(rounds))
            _units_by_round(axes[1, 1], result, wording.telling_rounds(rounds))


def _contents(result: wording.Answer, rules: allies.Ruleset) -> tuple[str, str, dict[str, float]]:
    """The picture's heading, and the title and the chances of its first chart."""
    force = wording.force
    match result:
        case allies.Result():
            chances = list(wording.possible_verdicts(result).items())
            if not result.sea:
                chances.insert(1, ("and captures", wording.captures(result, rules)))
            return (
                f"{force(result.attacker)}  v  {force(result.defender)}",
                "Outcome",
                dict(chances),
            )
        case allies.WavesResult():
            first = series.first_wave(result)
            attackers = "; then ".join(force(wave.attacker) for wave in result.waves if wave)
            heading = f"{attackers}  v  {force(first.defender)}"
            return heading, wording.goal(first.sea), series.winning_waves(result)
        case allies.TradeResult():
            heading = f"{force(result.attack.attacker)}  v  {force(result.attack.defender)}"
            return (
                f"{heading}; countered by {force(result.counter)}",
                "Outcome",
                series.trade_chances(result),
            )
        case allies.InvasionResult():
            heading = f"Invasion by {force(result.fleet)}  v  {force(result.defender)}"
            return heading, "Outcome", series.invasion_chances(result)


def _chances(axes: Axes, title: str, bars: dict[str, float]) -> None:
    labels, chances = [textwrap.fill(label, 16) for label in bars], list(bars.values())
    colours = [_COLOURS.get(label, ATTACKER) for label in bars]
    drawn = axes.barh(labels, chances, color=colours, height=0.6)
    axes.bar_label(drawn, [percent(chance) for chance in chances], padding=4)
    axes.set(title=title, xticks=[], xlim=(0, 1.2 * max(*chances, 0.01)))
    axes.invert_yaxis()
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(length=0)


def chance_axis(axes: Axes) -> None:
    """Chances up the side, in round steps."""
    axes.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda chance, _: f"{100 * chance:g}%")


def draw_swing(
    axes: Axes, swing: Distribution, meaning: str = "Defender's loss less attacker's"
) -> None:
    low, high = swing.quantile([1e-4, 1 - 1e-4]).tolist()
    width = math.ceil((high - low + 1) / _MOST_BARS)
    edges = np.arange(low - low % width, high + width + 1, width) - 0.5
    chances, _ = np.histogram(swing.values, edges, weights=swing.chances)
    centres = edges[:-1] + width / 2
    colours = [
        ATTACKER if centre > 0 else DEFENDER if centre < 0 else NEUTRAL for centre in centres
    ]
    axes.bar(centres, chances, 0.85 * width, color=colours)
    axes.axvline(swing.mean(), color=INK, linestyle="--", linewidth=1)
    steps = f", in steps of {width}" if width > 1 else ""
    axes.set_title(f"IPC swing (mean {swing.mean():+z.2f})")
    axes.set_xlabel(textwrap.fill(meaning + steps, 60))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    chance_axis(axes)
    axes.grid(axis="y")


def _verdicts_by_round(
    axes: Axes, result: allies.Result, rounds: list[allies.RoundSummary]
) -> None:
    layers = {
        label: [wording.verdicts(summary)[label] for summary in rounds]
        for label in wording.possible_verdicts(result)
    }
    layers["Still fighting"] = [summary.fighting for summary in rounds]
    below = np.zeros(len(rounds))
    for label, chances in layers.items():
        axes.bar(
            range(1, len(rounds) + 1), chances, bottom=below, color=_COLOURS[label], label=label
        )
        below += chances
    axes.set(
        title="Decided by each round", xlabel="Round", xlim=(0.4, len(rounds) + 0.6), ylim=(0, 1)
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    chance_axis(axes)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=3, fontsize="small")


def _units_by_round(axes: Axes, result: allies.Result, rounds: list[allies.RoundSummary]) -> None:
    attackers = [sum(result.attacker.values()), *(summary.attacker_units for summary in rounds)]
    defenders = [sum(result.defender.values()), *(summary.defender_units for summary in rounds)]
    axes.plot(attackers, "o-", color=ATTACKER, label="Attacker")
    axes.plot(defenders, "s-", color=DEFENDER, label="Defender")
    axes.set(title="Mean units left", xlabel="Round", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(axis="y")
    axes.legend()
