"""A whole turn: where each unit goes, and how its battles add up."""

import battleodds_allies as allies
from battleodds_allies.internal import in_words

from ..report import Facts, Figure, Histogram, Part, Report, Section, Table, Text
from ..wording import counted
from . import echo
from .battle import details
from .figures import honest, swing

_SPREAD = {
    "low": ("One turn in ten swings at most", 0.1),
    "high": ("One in ten swings at least", 0.9),
}


def turn_report(turn: allies.Allocation, rules: allies.Ruleset, full: bool = False) -> Report:
    fought = {name: result for name, result in turn.results.items() if result}
    complete = all(result.complete for result in fought.values())
    figures = [
        honest("chance", turn.chance, complete, "Every attack succeeds", "attacker"),
        swing("ipc_swing", turn.ipc_swing.mean(), "Mean IPC swing"),
        *(
            Figure(name, value := turn.ipc_swing.quantile(share), f"{value:+,}", label)
            for name, (label, share) in _SPREAD.items()
        ),
    ]
    sending: list[list[str | Figure]] = []
    for place, (name, result) in enumerate(turn.results.items()):
        won = honest(f"target{place}_won", turn.chances[name], not result or result.complete)
        gain = swing(f"target{place}_ipc_swing", result.ipc_swing.mean() if result else 0.0)
        sending.append([name, in_words(turn.sent[name]), won, gain])
    sending += [["At home", in_words(turn.at_home), "", ""]] * bool(turn.at_home)
    forces = [(name, _forces(result, turn.scrambled[name])) for name, result in fought.items()]
    whole: list[Part] = [Facts(figures)]
    whole += [Histogram("Defender's loss less attacker's", turn.ipc_swing, complete)] * full
    sections = [Section("The whole turn", whole), Section("The battles", [Table("<<", (), forces)])]
    for place, (name, result) in enumerate(fought.items()) if full else ():
        own = details(result, f"battle{place}_")
        sections += [Section(f"{name}: {each.title.lower()}", each.parts, name) for each in own]
    aim = "the best IPC swing" if turn.goal == "swing" else "every attack to succeed"
    options = {name: result.options for name, result in fought.items()} if full else {}
    return Report(
        f"A turn of {counted(len(turn.results), 'battle')}, played for {aim}",
        [
            Table("<<>>", ["Target", "Send", "Succeeds", "IPC swing"], sending),
            Text(_assumed(fought), aside=True),
        ],
        sections,
        [
            *turn.notes,
            *echo.notes(fought, sum(result.pruned for result in fought.values()), turn.notes),
        ],
        echo.given(rules, "a turn", {**options, "": turn.options}),
        abridged=not full,
    )


def _forces(result: allies.Result, scrambled: echo.Force) -> str:
    return echo.versus(
        result.attacker, result.defender
    ) + f" ({in_words(scrambled)} scrambled)" * bool(scrambled)


def _assumed(fought: dict[str, allies.Result]) -> str:
    if all(result.options["best_losses"] == "both" for result in fought.values()):
        return "Both sides choose their best losses."
    return "A side chooses its best losses unless it has an order, or a retreat rules that out."
