"""The odds of a battle, of waves and of a trade, as text for the terminal."""

from rich.console import Console
from rich.table import Table

import battleodds_allies as allies
from battleodds_frontend.allies import series, wording
from battleodds_frontend.wording import percent

from .. import display
from ..display import table
from . import sections
from .sections import section

_MOST_OUTCOMES = 8


def print_battle(
    result: allies.Result, rounds: list[allies.RoundSummary], rules: allies.Ruleset
) -> None:
    console = display.console()
    forces = [("Attacker", result.attacker), ("Defender", result.defender)]
    sections.heading(console, rules, sections.where(result), forces)
    goal = {} if result.sea else {wording.goal(result.sea): wording.captures(result, rules)}
    sections.chances(console, "Outcome", wording.possible_verdicts(result), goal)
    sections.when_to_retreat(console, result)
    sections.ipc(console, result)
    section(console, "Likeliest survivors", _survivors(result))
    sections.units_left(console, result)
    if rounds:
        _print_rounds(console, result, wording.telling_rounds(rounds))
    sections.question(console, rules, {"": result.options}, result.notes)
    sections.pruned(console, result.pruned)


def print_waves(result: allies.WavesResult, rules: allies.Ruleset, *, histogram: bool) -> None:
    console, first = display.console(), series.first_wave(result)
    waves = {f"Wave {number}": wave for number, wave in enumerate(result.waves, 1)}
    forces = [(name, wave.attacker) for name, wave in waves.items() if wave]
    sections.heading(console, rules, sections.where(first), [*forces, ("Defender", first.defender)])
    sections.chances(console, "All waves", {}, series.wave_chances(result))
    headings, rows = series.wave_table(result)
    section(console, "Each wave, given that it is fought", table("<>>>>>", rows, headings))
    for name, wave in waves.items():
        sections.when_to_retreat(console, wave, name)
    sections.ipc(console, result, histogram=histogram)
    sections.units_left(console, result)
    options = {name: wave.options for name, wave in waves.items() if wave}
    sections.question(console, rules, options, series.notes(waves))
    sections.pruned(console, result.pruned)


def print_trade(result: allies.TradeResult, rules: allies.Ruleset, *, histogram: bool) -> None:
    console, attack = display.console(), result.attack
    forces = [
        ("Attacker", attack.attacker),
        ("Defender", attack.defender),
        ("Counterattack", result.counter),
        ("Reinforcements", result.reinforcements),
    ]
    sections.heading(console, rules, sections.where(attack), [each for each in forces if each[1]])
    sections.chances(console, "Outcome", {}, series.trade_chances(result))
    headings, rows = series.trade_table(result)
    title = "Each battle, given that it is fought, from the first attacker's side"
    section(console, title, table("<>>>", rows, headings))
    battles = {"Attack": attack, "Counterattack": result.counterattack}
    for name, battle in battles.items():
        sections.when_to_retreat(console, battle, name)
    sections.ipc(console, result, histogram=histogram)
    options = {"Attack": attack.options, "Counterattack": result.counter_options}
    sections.question(console, rules, options, series.notes(battles))
    sections.pruned(console, result.pruned)


def _survivors(result: allies.Result) -> Table:
    rows = [
        (
            percent(wording.honest(outcome.chance, result.complete)),
            wording.force(outcome.attackers),
            wording.force(outcome.defenders),
        )
        for outcome in result.outcomes[:_MOST_OUTCOMES]
    ]
    return table("><<", rows, ["Chance", "Attacker", "Defender"])


def _print_rounds(
    console: Console, result: allies.Result, rounds: list[allies.RoundSummary]
) -> None:
    labels = list(wording.possible_verdicts(result))
    chances = [
        [*(wording.verdicts(each)[label] for label in labels), wording.still_fighting(each)]
        for each in rounds
    ]
    rows = [list(map(percent, row)) for row in chances]
    section(console, "Round by round", _by_round([*labels, "Still fighting"], rows))
    means = [
        [
            f"{mean:.2f}"
            for mean in (r.attacker_units, r.defender_units, r.attacker_ipc, r.defender_ipc)
        ]
        for r in rounds
    ]
    headings = ["Attacker units", "Defender units", "Attacker IPC", "Defender IPC"]
    section(console, "Mean left after each round", _by_round(headings, means))


def _by_round(headings: list[str], rows: list[list[str]]) -> Table:
    numbered = [[str(number), *row] for number, row in enumerate(rows, 1)]
    stacked = [heading.replace(" ", "\n") for heading in ["Round", *headings]]
    return table(">" * len(stacked), numbered, stacked)
