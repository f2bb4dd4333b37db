"""The sections that the reports of the Axis & Allies commands share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

import battleodds_allies as allies
from battleodds_frontend.allies import echo, retreats, series, wording

from .. import display
from ..display import table
from ..failure import printable

_COLOURS = {"Attacker wins": "red", "Defender wins": "blue", "Does not": "blue"}


def section(console: Console, title: str, *parts: RenderableType) -> None:
    console.print()
    console.print(Text(title, "bold"))
    for part in parts:
        console.print(Padding(part, (0, 0, 0, 2), expand=False) if isinstance(part, str) else part)


def heading(
    console: Console,
    rules: allies.Ruleset,
    place: str,
    forces: Iterable[tuple[str, Mapping[str, int]]],
) -> None:
    console.print(Text(f"{printable(rules.title)}, {place}", "bold"))
    console.print(table("<<", [(side, wording.force(units)) for side, units in forces]))


def where(result: allies.Result) -> str:
    return "at sea" if result.sea else "on land"


def question(
    console: Console,
    rules: allies.Ruleset,
    battles: Mapping[str, Mapping[str, Any]],
    notes: Sequence[str],
    search: Mapping[str, str] | None = None,
) -> None:
    """All that it takes, with the forces, to ask again: the options of each battle, by its name."""
    rows = [*ruleset_row(rules), *([("Search", _flags(search))] if search else [])]
    for name, options in battles.items():
        own = {f"{side}'s order of loss": order for side, order in echo.orders(options).items()}
        if flags := _flags(echo.settings(options)):
            own["Options"] = flags
        rows += [(f"{name}: {key.lower()}" if name else key, text) for key, text in own.items()]
    section(console, "Fought with", table("<<", rows))
    if notes:
        section(console, "Note", *notes)


def ruleset_row(rules: allies.Ruleset) -> list[tuple[str, str]]:
    """What to give to --ruleset, unless it is the default."""
    is_default = rules is allies.load_ruleset()
    return [] if is_default else [("Ruleset", printable(rules.file or rules.name))]


def _flags(settings: Mapping[str, str | bool]) -> str:
    return " ".join(_flag(name, value) for name, value in settings.items())


def _flag(name: str, value: str | bool) -> str:
    word = name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{word}" if value else f"--no-{word}"
    return f'--{word} "{value}"' if " " in value else f"--{word} {value}"


def chances(
    console: Console, title: str, verdicts: Mapping[str, float], goals: Mapping[str, float]
) -> None:
    bars = [(label, p, _COLOURS.get(label, "bright_black")) for label, p in verdicts.items()]
    bars += [(label, p, _COLOURS.get(label, "green")) for label, p in goals.items()]
    section(console, title, display.bar_chart(bars))


def when_to_retreat(console: Console, result: allies.Result | None, name: str = "") -> None:
    if not (result and (summary := result.retreat_summary)):
        return
    parts: list[RenderableType] = [retreats.instructions(result)]
    if summary.lines:
        parts.insert(0, table("><<", retreats.summary_rows(result), retreats.SUMMARY_HEADINGS))
    if retreats.is_partial(summary):
        parts.append("For any other position, ask `battleodds allies advise`.")
    section(console, f"When to retreat: {name.lower()}" if name else "When to retreat", *parts)


def ipc(console: Console, result: wording.Answer, *, histogram: bool = True) -> None:
    section(console, "Mean IPC", table("<>", wording.mean_ipc(result).items()))
    if histogram:
        title = f"IPC swing ({wording.SWING})"
        section(console, title, display.histogram(result.ipc_swing, most=12))
    else:
        console.print(Text("  --distributions adds a chart of the swing.", "dim"))


def units_left(console: Console, result: allies.Result | allies.WavesResult) -> None:
    sides = [("Defender", result.defender_survivors, result.defender_wiped_out)]
    if isinstance(result, allies.Result):
        sides.insert(0, ("Attacker", result.attacker_survivors, result.attacker_wiped_out))
    means = [(side, wording.mean_force(survivors)) for side, survivors, _ in sides]
    has_left = isinstance(result, allies.WavesResult) and series.first_wave(result).sea
    section(
        console, "Mean survivors" + ", with any stranded aircraft" * has_left, table("<<", means)
    )
    gone = [(side, wording.wiped_out(each, result.complete)) for side, _, each in sides]
    title = "of being wiped out" if len(sides) > 1 else "that none is still there in the end"
    section(console, f"Chance {title}", table("<<", gone))


def pruned(console: Console, chance: float) -> None:
    if chance:
        console.print()
        console.print(Text(f"Outcomes with a total chance of {chance:.1e} were pruned.", "dim"))
