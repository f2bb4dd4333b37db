"""Results as text for the terminal."""

from collections.abc import Iterable, Mapping, Sequence

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

import battleodds_allies as allies
from battleodds_frontend.allies import wording
from battleodds_frontend.wording import percent

from .. import display
from ..display import table
from ..failure import printable

_MOST_OUTCOMES = 8
_MOST_RETREAT_LINES = 20
_LEAST_RETREAT_CHANCE = 1e-4
_COLOURS = {"Attacker wins": "red", "Defender wins": "blue"}


def print_battle(
    result: allies.Result, rounds: list[allies.RoundSummary], rules: allies.Ruleset
) -> None:
    console = display.console()
    forces = [("Attacker", result.attacker), ("Defender", result.defender)]
    _print_heading(console, rules, result.sea, forces)
    chances = [
        (label, chance, _COLOURS.get(label, "bright_black"))
        for label, chance in wording.possible_verdicts(result).items()
    ]
    if not result.sea:
        chances.append((wording.goal(result.sea), result.attacker_captures, "green"))
    _section(console, "Outcome", display.bar_chart(chances))
    if result.retreat_rule is not None:
        _section(console, "When to retreat", *_retreat_rule(result.retreat_rule))
    _print_ipc(console, result)
    _section(console, "Likeliest survivors", _survivors(result))
    means = [("Attacker", result.attacker_survivors), ("Defender", result.defender_survivors)]
    _section(console, "Mean survivors", table("<<", [(s, _means(m)) for s, m in means]))
    if rounds:
        _print_rounds(console, result, wording.telling_rounds(rounds))
    _print_pruned(console, result.pruned)


def print_waves(result: allies.WavesResult, rules: allies.Ruleset) -> None:
    console = display.console()
    first = wording.first_wave(result)
    waves = [(f"Wave {number}", wave) for number, wave in enumerate(result.waves, 1)]
    forces = [(name, wave.attacker) for name, wave in waves if wave]
    _print_heading(console, rules, first.sea, [*forces, ("Defender", first.defender)])

    won = result.defender_destroyed if first.sea else result.attacker_captures
    chances = [(wording.goal(first.sea), won, "green"), ("Does not", max(0.0, 1 - won), "blue")]
    _section(console, "All waves", display.bar_chart(chances))
    rows = [
        [name, percent(fought), *(_wave_cells(wave) if wave else [])]
        for (name, wave), fought in zip(waves, result.fought, strict=True)
    ]
    headings = ["", "Fought", wording.goal(first.sea), "Retreats", "IPC lost", "IPC swing"]
    _section(console, "Each wave, given that it is fought", table("<>>>>>", rows, headings))
    for name, wave in waves:
        if wave and wave.retreat_rule is not None:
            _section(console, f"When to retreat: {name.lower()}", *_retreat_rule(wave.retreat_rule))
    _print_ipc(console, result)
    _section(
        console, "Mean survivors", table("<<", [("Defender", _means(result.defender_survivors))])
    )
    _print_pruned(console, result.pruned)


def _section(console: Console, title: str, *parts: RenderableType) -> None:
    console.print()
    console.print(Text(title, "bold"))
    for part in parts:
        console.print(part)


def _print_heading(
    console: Console,
    rules: allies.Ruleset,
    sea: bool,
    forces: Iterable[tuple[str, Mapping[str, int]]],
) -> None:
    console.print(Text(f"{printable(rules.title)}, {'at sea' if sea else 'on land'}", "bold"))
    console.print(table("<<", [(side, wording.force(units)) for side, units in forces]))


def _print_ipc(console: Console, result: allies.Result | allies.WavesResult) -> None:
    means = [
        ("Attacker loses", f"{result.attacker_ipc_lost.mean():.2f}"),
        ("Defender loses", f"{result.defender_ipc_lost.mean():.2f}"),
        ("Swing", f"{result.ipc_swing.mean():+z.2f}"),
    ]
    _section(console, "Mean IPC", table("<>", means))
    title = "IPC swing (the defender's loss less the attacker's)"
    _section(console, title, display.histogram(result.ipc_swing, most=12))


def _print_pruned(console: Console, pruned: float) -> None:
    if pruned:
        console.print()
        console.print(Text(f"Outcomes with a total chance of {pruned:.1e} were pruned.", "dim"))


def _means(survivors: Mapping[str, float]) -> str:
    return wording.force({name: mean for name, mean in survivors.items() if mean >= 0.005}, ".2f")


def _survivors(result: allies.Result) -> Table:
    rows = [
        (
            percent(outcome.chance),
            wording.force(outcome.attackers),
            wording.force(outcome.defenders),
        )
        for outcome in result.outcomes[:_MOST_OUTCOMES]
    ]
    return table("><<", rows, ["Chance", "Attacker", "Defender"])


def _wave_cells(wave: allies.Result) -> list[str]:
    return [
        percent(wording.wave_win(wave)),
        percent(wave.retreated),
        f"{wave.attacker_ipc_lost.mean():.2f}",
        f"{wave.ipc_swing.mean():+z.2f}",
    ]


def _retreat_rule(rule: Sequence[allies.RetreatLine]) -> list[RenderableType]:
    if not rule:
        return ["  Never: pressing on is always at least as good."]
    likeliest = sorted((line.chance for line in rule), reverse=True)[:_MOST_RETREAT_LINES]
    least = max(likeliest[-1], min(likeliest[0], _LEAST_RETREAT_CHANCE))
    rows = [
        (
            percent(line.chance),
            wording.force(line.attackers),
            _in_lines(line.condition),
        )
        for line in rule
        if line.chance >= least
    ]
    parts: list[RenderableType] = [table("><<", rows, ["Chance", "With", "Retreat from"])]
    if len(rows) < len(rule):
        parts.append(
            f"  --json has the whole rule, with {len(rule) - len(rows)} more, less likely."
        )
    return parts


def _in_lines(condition: str) -> str:
    return condition.replace(", but not ", "\nbut not ").replace(" or (", "\n  or (")


def _print_rounds(
    console: Console, result: allies.Result, rounds: list[allies.RoundSummary]
) -> None:
    labels = list(wording.possible_verdicts(result))
    chances = [
        [*(percent(wording.verdicts(each)[label]) for label in labels), percent(each.fighting)]
        for each in rounds
    ]
    _section(console, "Round by round", _by_round([*labels, "Still fighting"], chances))
    means = [
        [
            f"{mean:.2f}"
            for mean in (r.attacker_units, r.defender_units, r.attacker_ipc, r.defender_ipc)
        ]
        for r in rounds
    ]
    headings = ["Attacker units", "Defender units", "Attacker IPC", "Defender IPC"]
    _section(console, "Mean left after each round", _by_round(headings, means))


def _by_round(headings: list[str], rows: list[list[str]]) -> Table:
    numbered = [[str(number), *row] for number, row in enumerate(rows, 1)]
    stacked = [heading.replace(" ", "\n") for heading in ["Round", *headings]]
    return table(">" * len(stacked), numbered, stacked)
