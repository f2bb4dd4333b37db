"""Waves, trades and invasions in words. Their chances are `wording.honest`."""

from collections.abc import Mapping

import battleodds_allies as allies
from battleodds_allies.internal import NO_RETREAT

from ..wording import counted, percent
from . import wording
from .wording import honest

Rows = list[list[str]]


def first_wave(result: allies.WavesResult) -> allies.Result:
    assert result.waves[0] is not None  # it is always fought
    return result.waves[0]


def wave_chances(result: allies.WavesResult) -> dict[str, float]:
    won = honest(min(1.0, sum(result.won)), result.complete)
    return {wording.goal(first_wave(result).sea): won, "Does not": honest(1 - won, result.complete)}


def winning_waves(result: allies.WavesResult) -> dict[str, float]:
    """The chance that each wave is the one that ends the attack."""
    chances = {f"Wave {n}": honest(won, result.complete) for n, won in enumerate(result.won, 1)}
    return chances | {"No wave": wave_chances(result)["Does not"]}


def wave_table(result: allies.WavesResult) -> tuple[list[str], Rows]:
    """Headings and rows: each wave, given that it is fought."""
    rows = []
    for number, (wave, fought, won) in enumerate(
        zip(result.waves, result.fought, result.won, strict=True), 1
    ):
        rows.append([f"Wave {number}", percent(honest(fought, number == 1 or result.complete))])
        if wave:
            complete = wave.complete if number == 1 else result.complete
            never = all(wave.options[name] == off for name, off in NO_RETREAT.items())
            rows[-1] += [
                percent(honest(won / fought, complete)),
                percent(honest(wave.retreated, complete or never)),
                *_means(wave),
            ]
    goal = wording.goal(first_wave(result).sea)
    return ["", "Fought", goal, "Retreats", "IPC lost", "IPC swing"], rows


def trade_chances(result: allies.TradeResult) -> dict[str, float]:
    takes = "Takes the zone" if result.attack.sea else wording.goal(sea=False)
    return {
        takes: honest(result.attacker_captures, result.attack.complete),
        "Holds it after the counterattack": honest(result.attacker_holds, result.complete),
    }


def trade_table(result: allies.TradeResult) -> tuple[list[str], Rows]:
    """Headings and rows: each battle, given that it is fought, from the first attacker's side."""
    rows = [["Attack", percent(1), *_means(result.attack)]]
    rows.append(
        ["Counterattack", percent(honest(result.attacker_captures, result.attack.complete))]
    )
    if reply := result.counterattack:
        rows[-1] += [
            f"{reply.defender_ipc_lost.mean():.2f}",
            wording.swing(-reply.ipc_swing.mean()),
        ]
    return ["", "Fought", "IPC lost", "IPC swing"], rows


def invasion_chances(result: allies.InvasionResult) -> dict[str, float]:
    return {
        "Cargo lands": honest(result.lands, _is_voyage_complete(result)),
        wording.goal(sea=False): honest(result.attacker_captures, result.complete),
    }


def landing_table(result: allies.InvasionResult, rules: allies.Ruleset) -> tuple[list[str], Rows]:
    """Headings and rows: each land battle that may follow the sea battle."""
    rows = []
    for landing in result.landings:
        chance, battle = honest(landing.chance, _is_voyage_complete(result)), landing.result
        rows.append([percent(chance), str(landing.transports)])
        if battle:
            captures = percent(wording.captures(battle, rules))
            rows[-1] += [captures, *_means(battle), wording.force(battle.attacker)]
        else:
            rows[-1] += [percent(0), "", "", "nothing"]
    return ["Chance", "Loads ashore", "Captures", "IPC lost", "IPC swing", "Attacks with"], rows


def likeliest_landing(result: allies.InvasionResult) -> allies.Landing | None:
    """Of those in which something attacks."""
    fought = (landing for landing in result.landings if landing.result)
    return max(fought, key=lambda landing: landing.chance, default=None)


def landing_name(landing: allies.Landing) -> str:
    return f"On land, with {counted(landing.transports, 'load')} ashore"


def notes(battles: Mapping[str, allies.Result | None]) -> list[str]:
    """The notes of several battles, each under its name."""
    return [f"{name}: {note}" for name, each in battles.items() if each for note in each.notes]


def _is_voyage_complete(result: allies.InvasionResult) -> bool:
    return not result.sea_battle or result.sea_battle.complete


def _means(result: allies.Result) -> list[str]:
    return [f"{result.attacker_ipc_lost.mean():.2f}", wording.swing(result.ipc_swing.mean())]
