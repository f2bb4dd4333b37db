"""The figures that Axis & Allies reports share."""

from collections.abc import Iterable, Mapping

import battleodds_allies as allies
from battleodds_allies.internal import in_words, kind_of

from ..report import Colour, Facts, Figure, Histogram, Part, Section, Text, chance, number

Answer = allies.Result | allies.WavesResult | allies.TradeResult | allies.InvasionResult

# A complete result has no ending as unlikely as this, so a sum that is nearer to 1 has them all.
_ROUNDING = 5e-14
# A difference of two chances that is smaller than this is their rounding.
_LEAST_DIFFERENCE = 1e-12


def honest(
    name: str, value: float, complete: bool, label: str = "", colour: Colour = "neutral"
) -> Figure:
    """A chance that shows as 0% or 100% only if it is certain, as it is in a `complete` result."""
    value = 1.0 if complete and value > 1 - _ROUNDING else value
    return chance(name, value, label, colour, certain=complete)


def rest(whole: float, part: float) -> float:
    return whole - part if whole - part > _LEAST_DIFFERENCE else 0.0


def can_succeed(force: Iterable[str], rules: allies.Ruleset, sea: bool) -> bool:
    """Aircraft alone never capture, however much was pruned."""
    return any(sea or rules.units[kind_of(piece)].domain == "land" for piece in force)


def captures(
    result: allies.Result, rules: allies.Ruleset, name: str = "attacker_captures"
) -> Figure:
    complete = result.complete or not can_succeed(result.attacker_wiped_out, rules, sea=False)
    return honest(name, result.attacker_captures, complete, "Attacker captures", "attacker")


def aim(side: str, goal: str, sea: bool) -> str:
    """What that side's chance is the chance of."""
    if goal == "sink":
        return "keeps a surface ship" if side == "defender" else "sinks the fleet"
    return "holds" if side == "defender" else "wins" if sea else "captures"


def swing(name: str, mean: float, label: str = "", note: str = "") -> Figure:
    return number(name, mean, label, "+z,.2f", note, "attacker" if mean > 0 else "defender")


def mean_force(survivors: Mapping[str, float]) -> str:
    return in_words({name: mean for name, mean in survivors.items() if mean >= 0.005}, ",.2f")


def ipc_section(result: Answer | allies.RaidResult, chart: bool) -> Section:
    """The `chart` of several battles takes far longer than their means."""
    means = [
        swing("ipc_swing", result.ipc_swing.mean(), "Mean swing"),
        number("attacker_ipc_lost", result.attacker_ipc_lost.mean(), "Attacker loses"),
        number("defender_ipc_lost", result.defender_ipc_lost.mean(), "Defender loses"),
    ]
    if isinstance(result, allies.InvasionResult) and result.sea_battle:
        means.insert(2, number("cargo_ipc_lost", result.cargo_ipc_lost.mean(), "Of that, as cargo"))
    parts: list[Part] = [Facts(means)]
    if chart:
        gain, certain = "defender's loss", True
        if isinstance(result, allies.RaidResult):
            gain = f"damage and {gain}"
        else:
            certain = result.complete
        explained = f"IPC are what the units cost. The swing is the {gain}, less the attacker's."
        axis = f"{gain.capitalize()} less attacker's"
        parts += [Text(explained, aside=True), Histogram(axis, result.ipc_swing, certain)]
    return Section("IPC swing", parts)
