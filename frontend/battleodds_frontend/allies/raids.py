"""A bombing raid in words."""

import math

import battleodds_allies as allies

from ..binning import Bin, bins, even_bins
from .wording import force

_MOST_SINGLE_BARS = 25
_ALMOST_CERTAIN = math.nextafter(1, 0)

SWING = "the damage and the defender's loss, less the attacker's"


def question(result: allies.RaidResult) -> dict[str, str]:
    """What was asked, as labelled lines."""
    fire = "anti-air fires" if result.anti_air else "no anti-air"
    lines = {
        "Attacker": force(result.attacker),
        "Attacker's technologies": ", ".join(result.attacker_tech),
        "Interceptors": force(result.interceptors) if result.interceptors else "none",
        "Defender's technologies": ", ".join(result.defender_tech),
        "Target": f"can take {result.cap:,} damage; {fire}",
    }
    return {label: text for label, text in lines.items() if text}


def headline(result: allies.RaidResult) -> str:
    swing = result.ipc_swing.mean()
    verdict = f"comes out {abs(swing):.2f} IPC {'ahead' if swing > 0 else 'behind'}"
    return (
        f"On average the raid does {result.damage.mean():.2f} damage, and the attacker "
        f"{verdict if round(swing, 2) else 'breaks even'}."
    )


def means(result: allies.RaidResult) -> dict[str, str]:
    """The means in IPC, which add up to the swing."""
    lost = {"Defender loses": result.defender_ipc_lost} if result.interceptors else {}
    parts = {"Damage": result.damage, **lost, "Attacker loses": result.attacker_ipc_lost}
    shown = {label: f"{part.mean():.2f}" for label, part in parts.items()}
    return shown | {"Swing": f"{result.ipc_swing.mean():+z.2f}"}


def chances(result: allies.RaidResult) -> dict[str, float]:
    """What a player hopes for. A chance is 1 only if it is certain."""
    damage, lost, swing = result.damage, result.attacker_ipc_lost, result.ipc_swing
    events = {
        "Does the full damage": (damage, damage.values == result.cap),
        "Loses nothing": (lost, lost.values == 0),
        "Comes out ahead": (swing, swing.values > 0),
    }
    return {
        label: 1.0 if happens.all() else min(float(odds.chances @ happens), _ALMOST_CERTAIN)
        for label, (odds, happens) in events.items()
    }


def damage_bars(result: allies.RaidResult) -> list[Bin]:
    """A bar for each amount where there are few, as the cap is often the likeliest."""
    least, greatest = result.damage.support()
    if greatest - least >= _MOST_SINGLE_BARS:
        bars = bins(result.damage)
    else:
        bars = even_bins(result.damage, 1)
    top = 1.0 if least == greatest else _ALMOST_CERTAIN
    return [Bin(bar.label, min(bar.chance, top), bar.first, bar.last) for bar in bars]
