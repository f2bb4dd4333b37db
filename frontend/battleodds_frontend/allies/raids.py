"""A bombing raid."""

import battleodds_allies as allies
from battleodds_allies.internal import in_words

from ..report import Facts, Histogram, Part, Report, Section, Table, Text, number
from . import echo
from .figures import honest, ipc_section, mean_force, swing


def raid_report(result: allies.RaidResult, rules: allies.Ruleset, full: bool = False) -> Report:
    damage, lost, gain = result.damage, result.attacker_ipc_lost, result.ipc_swing
    is_each = bool(rules.raids and rules.raids.cap_each_bomber)
    most = None if is_each else result.cap
    events = (
        {}
        if most is None
        else {"full_damage": ("Does the full damage", damage, damage.values == most)}
    )
    events |= {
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
        *[
            Histogram(
                "Damage" + ("" if most is None else f", of at most {most:,}"),
                damage,
                True,
                "attacker",
            )
        ]
        * full,
    ]
    sides = [("Attacker", result.attacker_survivors), ("Defender", result.defender_survivors)]
    left = Table("<<", (), [(side, mean_force(means)) for side, means in sides if means])
    means = [
        number("damage", damage.mean(), "Mean damage", colour="attacker"),
        swing("mean_swing", gain.mean(), "Mean swing, in IPC"),
    ]
    options = {name: getattr(result, name) for name in ("attacker_tech", "defender_tech")}
    takes = "any damage" if result.cap is None else f"{result.cap:,} damage{' a bomber' * is_each}"
    target = f"can take {takes}; {'anti-air fires' if result.anti_air else 'no anti-air'}"
    against = f" v {in_words(result.interceptors)}" if result.interceptors else ""
    return Report(
        f"A raid by {in_words(result.attacker)}{against}",
        [Facts(means)],
        [
            Section("Damage", parts),
            _with_damage(ipc_section(result, full), damage.mean()),
            *[Section("Mean survivors", [left])] * full,
        ],
        result.notes,
        given={"Target": target} | echo.given(rules, "a bombing raid", {"": options}),
        abridged=not full,
    )


def _with_damage(section: Section, damage: float) -> Section:
    """So that the figures add up to the swing."""
    means, *rest = section.parts
    assert isinstance(means, Facts)
    figures = [*means.figures, number("ipc_damage", damage, "Damage done")]
    return Section(section.title, [Facts(figures), *rest])
