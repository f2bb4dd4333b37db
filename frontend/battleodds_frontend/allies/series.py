"""Battles in a row: waves, a trade, and an invasion."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import battleodds_allies as allies
from battleodds_allies.internal import in_words, kind_of, unit_in_words

from ..report import Colour, Facts, Figure, Odds, Report, Section, Table, Text, number
from ..wording import counted
from . import echo
from .battle import details, survivors
from .figures import captures, honest, ipc_section, rest, swing
from .retreats import choice, when_to_retreat

Series = allies.WavesResult | allies.TradeResult | allies.InvasionResult


class _Stage(NamedTuple):
    """One of the battles. `prefix` stands before the names of its figures."""

    title: str
    prefix: str
    result: allies.Result | None
    fought: Figure
    won: Figure | None = None  # given that it is fought
    is_reply: bool = False  # so the enemy is its attacker
    is_likely: bool = True  # enough so for its retreats to be in the short report


def waves_report(
    result: allies.WavesResult, rules: allies.Ruleset, full: bool = False, chart: bool = False
) -> Report:
    first, stages = result.waves[0], []
    assert first is not None  # it is always fought
    for place, (wave, fought) in enumerate(zip(result.waves, result.fought, strict=True)):
        prefix, complete = f"wave{place + 1}_", result.complete if place else first.complete
        reached = honest(f"{prefix}fought", fought, complete or not place)
        won = honest(f"{prefix}won", result.won[place] / fought, complete) if wave else None
        stages.append(_Stage(f"Wave {place + 1}", prefix, wave, reached, won))
    total = min(1.0, sum(result.won))
    goal = "A wave clears the zone" if first.sea else "A wave captures"
    odds = [
        honest("won", total, result.complete, goal, "attacker"),
        honest("fails", 1 - total, result.complete, "No wave does", "defender"),
    ]
    attackers = "; then ".join(
        echo.wave(wave.attacker, joining, leaving)
        for wave, joining, leaving in zip(result.waves, result.joining, result.leaving, strict=True)
        if wave
    )
    stages += _reply(result)
    options = {each.title: each.result.options for each in stages if each.result}
    reply = echo.reply(result.counter, result.reinforcements)
    return Report(
        f"{attackers} v {in_words(first.defender)}{reply}",
        [Odds(_holding(result, odds, first.sea))],
        list(_sections(result, stages, full, chart, [survivors(result)] * full)),
        [
            *_never_there(result, first.defender),
            *echo.notes({stage.title: stage.result for stage in stages}, result.pruned),
        ],
        echo.given(rules, echo.where(first.sea), options | _reply_options(result)),
        abridged=not full,
    )


def _never_there(result: allies.WavesResult, defence: Mapping[str, int]) -> Iterator[str]:
    there = set(map(kind_of, defence))
    for place in range(1, len(result.leaving)):
        for kind in dict.fromkeys(map(kind_of, result.leaving[place])):
            if kind not in there:
                yield f"No {unit_in_words(kind)} is there to leave before wave {place + 1}."
        there.update(map(kind_of, result.joining[place]))


def _holding(result: Series, odds: Sequence[Figure], sea: bool) -> Sequence[Figure]:
    """The `odds` of success and failure; with a counterattack, what it makes of a success."""
    if result.attacker_holds is None:
        return odds
    (succeeds, fails), takes = odds, "Wins" if sea else "Captures"
    parts: list[tuple[str, float, str, Colour]] = [
        ("attacker_holds", result.attacker_holds, f"{takes} and holds", "attacker"),
        (
            "retaken",
            _retaken(result),
            f"{takes}, then loses {'its fleet' if sea else 'it'}",
            "faint",
        ),
    ]
    if shipless := rest(succeeds.value, result.counter_fought):
        parts.append(
            ("unoccupied", shipless, "Wins, with no ship there to strike back at", "mixed")
        )
    return [
        *(honest(*part[:2], result.complete, *part[2:]) for part in parts),
        replace(fails, label="The attack fails"),
    ]


def _retaken(result: Series) -> float:
    return rest(result.counter_fought, result.attacker_holds or 0.0)


def _reply(result: Series) -> list[_Stage]:
    if not result.counter:
        return []
    fought, complete = result.counter_fought, result.complete
    reached = honest("counter_fought", fought, complete or not result.counterattack)
    won = honest("counter_won", _retaken(result) / fought, complete) if fought else None
    return [_Stage("Counterattack", "counter_", result.counterattack, reached, won, is_reply=True)]


def _reply_options(result: Series) -> dict[str, Mapping[str, Any]]:
    return {"Counterattack": result.counter_options} if result.counter else {}


def trade_report(
    result: allies.TradeResult, rules: allies.Ruleset, full: bool = False, chart: bool = False
) -> Report:
    attack = result.attack
    succeeds = attack.attacker_wins if attack.sea else result.attacker_captures
    won = honest("attack_won", succeeds, attack.complete)
    fails = honest("fails", 1 - succeeds, attack.complete, "The attack fails", "defender")
    fought = honest("attack_fought", 1, complete=True)
    stages = [_Stage("Attack", "attack_", attack, fought, won), *_reply(result)]
    options = {"Attack": attack.options, **_reply_options(result)}
    return Report(
        echo.versus(attack.attacker, attack.defender, result.counter, result.reinforcements),
        [Odds(_holding(result, [won, fails], attack.sea))],
        list(_sections(result, stages, full, chart)),
        echo.notes({stage.title: stage.result for stage in stages}, result.pruned),
        echo.given(rules, echo.where(attack.sea), options),
        abridged=not full,
    )


def invasion_report(
    result: allies.InvasionResult, rules: allies.Ruleset, full: bool = False, chart: bool = False
) -> Report:
    at_sea, taken = result.sea_battle, result.attacker_captures
    complete = not at_sea or at_sea.complete
    lands = honest("lands", result.lands, complete, "Some cargo lands")
    sailed = honest("sea_fought", 1, complete=True)
    stages = [_Stage("At sea", "sea_", at_sea, sailed, replace(lands, name="sea_won"))] * bool(
        at_sea
    )
    likeliest = max(result.landings, key=lambda each: (bool(each.result), each.chance))
    for each in result.landings:
        prefix, title = f"landing{each.transports}_", f"{counted(each.transports, 'load')} ashore"
        reached = honest(f"{prefix}fought", each.chance, complete)
        won = captures(each.result, rules, f"{prefix}won") if each.result else None
        stages.append(_Stage(title, prefix, each.result, reached, won, is_likely=each is likeliest))
    odds = [
        honest("attacker_captures", taken, result.complete, "Attacker captures", "attacker"),
        honest("fails", 1 - taken, result.complete, "Does not capture", "defender"),
    ]
    advice = []
    if result.sea_advice:
        with_territory = bool((result.options | result.sea_options).get("territory_value"))
        title = "If a round has just left these fleets"
        advice = [Section(title, choice(result.sea_advice, with_territory))]

    battles = {"At sea": at_sea, "On land": result.landings[0].result}
    # What lands follows from the cargo. A territory's value is told wherever it was given.
    options = {
        name: battle.options | {"landed": None, "territory_value": own.get("territory_value")}
        for (name, battle), own in zip(
            battles.items(), (result.sea_options, result.options), strict=True
        )
        if battle
    }
    cargo = {"Cargo": "; ".join(map(in_words, result.cargo))}
    cargo |= {"Overland": in_words(result.overland)} if result.overland else {}
    reply = echo.reply(result.counter, result.reinforcements)
    past = f", past {in_words(result.enemy_fleet)}," if result.enemy_fleet else ""
    return Report(
        f"{in_words(result.fleet)}{past} v {in_words(result.defender)} on the shore{reply}",
        [Odds(_holding(result, odds, sea=False))],
        list(_sections(result, stages + _reply(result), full, full or chart, advice, [lands])),
        [
            *result.notes,
            *echo.notes(battles | {"Counterattack": result.counterattack}, result.pruned),
        ],
        cargo | echo.given(rules, "an invasion", {**options, **_reply_options(result)}),
        abridged=not full,
    )


def _sections(
    result: Series,
    stages: Sequence[_Stage],
    full: bool,
    chart: bool,
    others: Sequence[Section] = (),
    facts: Sequence[Figure] = (),
) -> Iterator[Section]:
    """Those about all the battles, and then those about each."""
    headings = ["Battle", "Is fought", "Then succeeds", "IPC lost", "IPC swing"]
    table = Table("<>>>>", headings, list(map(_row, stages)))
    side = [Text("IPC are counted from the first attacker's side.", aside=True)]
    replies = any(stage.is_reply for stage in stages)
    yield Section("Battle by battle", [*[Facts(facts)] * bool(facts), table, *side * replies])
    yield ipc_section(result, chart)
    yield from others
    for stage in stages:
        if stage.result and (full or stage.is_likely):
            advised = stage is stages[0] and not isinstance(result, allies.InvasionResult)
            own = when_to_retreat(stage.result, stage.prefix, advised)
            own += details(stage.result, stage.prefix) if full else []
            name = stage.title + ", with the enemy as attacker" * stage.is_reply
            yield from (
                Section(f"{stage.title}: {s.title.lower()}", s.parts, name, stage.is_reply)
                for s in own
            )


def _row(stage: _Stage) -> list[str | Figure]:
    if not (stage.result and stage.won):
        return [stage.title, stage.fought, "", "", ""]
    lost = stage.result.defender_ipc_lost if stage.is_reply else stage.result.attacker_ipc_lost
    gain = stage.result.ipc_swing.mean() * (-1 if stage.is_reply else 1)
    means = number(f"{stage.prefix}ipc_lost", lost.mean()), swing(f"{stage.prefix}ipc_swing", gain)
    return [stage.title, stage.fought, stage.won, *means]
