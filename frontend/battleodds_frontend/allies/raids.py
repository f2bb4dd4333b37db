"""A bombing raid."""

import battleodds_allies as allies
from battleodds_allies.internal import in_words

from ..report import Facts, Histogram, Part, Report, Section, Table, Text, number
from . import echo
from .figures import honest, ipc_section, mean_force, swing


def raid_report(result: allies.RaidResult, rules: allies.Ruleset, full: bool = False) -> Report:
    damage, lost, gain = result.damage, result.attacker_ipc_lost, result.ipc_swing
    events = {
        "full_damage": ("Does the full damage", damage, damage.values == result.cap),
        "loses_nothing": ("Loses nothing", lost, lost.values == 0),
        "comes_out_ahead": ("Comes out ahead", gain, gain.values > 0),
    }
    rows = [
        (label, honest(name, float(of.chances @ happens), complete=len(set(happens)) == 1))
        for name, (label, of, happens) in events.items()
    ]
    verdict = f"comes out {abs(gain.mean()):.2f} IPC {'ahead' if gain.mean() > 0 else 'behind'}"
    parts: list[Part] = [
        Text(f"On average the attacker {verdict if round(gain.mean(), 2) else 'breaks even'}."),
        Table("<>", ["The raid", "Chance"], rows),
        *[Histogram(f"Damage, of at most {result.cap:,}", damage, True, "attacker")] * full,
    ]
    sides = [("Attacker", result.attacker_survivors), ("Defender", result.defender_survivors)]
    left = Table("<<", (), [(side, mean_force(means)) for side, means in sides if means])
    means = [
        number("damage", damage.mean(), "Mean damage", colour="attacker"),
        swing("mean_swing", gain.mean(), "Mean swing, in IPC"),
    ]
    options = {name: getattr(result, name) for name in ("attacker_tech", "defender_tech")}
    target = (
        f"can take {result.cap:,} damage; {'anti-air fires' if result.anti_air else 'no anti-air'}"
    )
    against = f" v {in_words(result.interceptors)}" if result.interceptors else ""
    return Report(
        f"A raid by {in_words(result.attacker)}{against}",
        [Facts(means)],
        [
            Section("Damage", parts),
            _with_damage(ipc_section(result, full), damage.mean()),
            *[Section("Mean survivors", [left])] * full,
        ],
        given={"Target": target} | echo.given(rules, "a bombing raid", {"": options}),
        abridged=not full,
    )


def _with_damage(section: Section, damage: float) -> Section:
    """So that the figures add up to the swing."""
    means, *rest = section.parts
    assert isinstance(means, Facts)
    figures = [*means.figures, number("ipc_damage", damage, "Damage done")]
    return Section(section.title, [Facts(figures), *rest])
