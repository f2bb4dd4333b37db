"""One battle: its odds, what is left after it, and how it goes round by round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import battleodds_allies as allies
from battleodds_allies.internal import in_words, kind_of, unit_in_words

from ..report import Colour, Facts, Figure, Odds, Part, Report, Section, Table, Text, number
from . import echo
from .figures import captures, honest, ipc_section, mean_force, rest, swing
from .retreats import when_to_retreat

_Labels = dict[str, tuple[str, Colour]]  # by the attribute of a result

_LIKELIEST = 8
_LEAST_SHOWN = 0.005
_ALMOST_OVER = 1e-4  # later rounds are left out once the battle is no likelier to go on
_ENDINGS: _Labels = {
    "attacker_wins": ("Attacker wins", "attacker"),
    "retreated": ("Attacker retreats", "mixed"),
    "stalemate": ("Stalemate", "faint"),
    "both_destroyed": ("Both destroyed", "neutral"),
    "defender_wins": ("Defender wins", "defender"),
}


def battle_report(
    result: allies.Result,
    rules: allies.Ruleset,
    full: bool = False,
    rounds: Sequence[allies.RoundSummary] = (),
) -> Report:
    wins, *others, loses = _endings(result)
    if not result.sea:  # the attacker is after the territory, which aircraft alone cannot take
        wins, uncaptured = captures(result, rules), rest(wins.value, result.attacker_captures)
        label = "Wins without capturing"
        others.insert(0, honest("uncaptured", uncaptured, result.complete, label, "faint"))
    sections = [*when_to_retreat(result, advised=True), ipc_section(result, chart=full)]
    if stranded := list(_stranded(result)):
        sections.append(Section("Aircraft that lose their deck", [Facts(stranded)]))
    sections += details(result) if full else [survivors(result)]
    return Report(
        echo.versus(result.attacker, result.defender),
        [Odds([wins, *(each for each in others if each.value), loses]), *_on_play(result)],
        [*sections, *round_sections(rounds)],
        ["The defender has no units."] * (not result.defender)
        + echo.notes({"": result}, result.pruned),
        echo.given(rules, echo.where(result.sea), {"": result.options}),
        abridged=not full,
    )


def _on_play(result: allies.Result) -> Iterator[Part]:
    if result.options["best_losses"] and result.options["goal"] == "sink":
        yield Facts([honest("fleet_sunk", result.fleet_sunk, result.complete, "Fleet sunk")])
    if result.play:
        yield Text(" ".join(result.play))


def _stranded(result: allies.Result) -> Iterator[Figure]:
    """Whether aircraft without a deck can reach land is not for the battle to say."""
    if result.stranded_ipc >= _LEAST_SHOWN:
        are_lost = result.options["stranded_lost"]
        other = result.ipc_swing.mean() + result.stranded_ipc * (-1 if are_lost else 1)
        label = f"IPC swing if the defender's {'reach land' if are_lost else 'are lost'}"
        yield swing("other_ipc_swing", other, label)
    if result.attacker_stranded >= _LEAST_SHOWN:
        label = "The attacker's, on average"
        yield number("attacker_stranded", result.attacker_stranded, label)


def _endings(result: allies.Result, prefix: str = "") -> list[Figure]:
    """A retreat and a stalemate are among them only if they were found to happen."""
    return [
        honest(prefix + name, getattr(result, name), result.complete, *words)
        for name, words in _ENDINGS.items()
        if getattr(result, name) or name not in ("retreated", "stalemate")
    ]


def details(result: allies.Result, prefix: str = "") -> list[Section]:
    """All that there is to say of one battle. `prefix` stands before the names of its figures."""
    endings: list[Part] = [
        Table("<>", ["Ending", "Chance"], [(each.label, each) for each in _endings(result, prefix)])
    ]
    if result.pruned:
        endings.append(Text(echo.on_pruning(result.pruned), aside=True))
    likeliest = [
        (
            honest(f"{prefix}outcome_{place}", outcome.chance, result.complete),
            in_words(outcome.attackers) if outcome.attackers or not outcome.defenders else "",
            in_words(outcome.defenders) if outcome.defenders or not outcome.attackers else "",
        )
        for place, outcome in enumerate(result.outcomes[:_LIKELIEST])
    ]
    return [
        Section("Outcomes", endings),
        Section("Unit by unit", list(_fates(result, prefix))),
        Section(
            "Likeliest survivors", [Table("><<", ["Chance", "Attacker", "Defender"], likeliest)]
        ),
    ]


def _fates(result: allies.Result, prefix: str) -> Iterator[Table]:
    for side in ("attacker", "defender"):
        left: dict[str, float] = defaultdict(float)
        for piece, mean in getattr(result, f"{side}_survivors").items():
            left[kind_of(piece)] += mean
        rows = [
            (
                (words := unit_in_words(kind, 2))[0].upper() + words[1:],
                number(f"{prefix}{side}_survivors_{kind}", left[kind]),
                honest(f"{prefix}{side}_wiped_out_{kind}", gone, result.complete),
            )
            for kind, gone in getattr(result, f"{side}_wiped_out").items()
        ]
        if rows:
            yield Table("<>>", [side.capitalize(), "Left, on average", "All lost"], rows)


def survivors(result: allies.Result | allies.WavesResult) -> Section:
    """In short. At sea, what sinks matters as much as who wins."""
    first = result if isinstance(result, allies.Result) else result.waves[0]
    sides = ("attacker", "defender") if first is result else ("defender",)
    rows = [(side.capitalize(), mean_force(getattr(result, f"{side}_survivors"))) for side in sides]
    if first and first.sea and result.defender_wiped_out:
        gone = (
            f"{unit_in_words(kind, 2)} {honest('', chance, result.complete).text}"
            for kind, chance in result.defender_wiped_out.items()
        )
        rows.append(("Defender loses all", ", ".join(gone)))
    stranded = ", with any stranded aircraft" * bool(first and first.sea and first is not result)
    return Section(f"Mean survivors{stranded}", [Table("<<", (), rows)])


def round_sections(rounds: Sequence[allies.RoundSummary]) -> list[Section]:
    rounds = rounds[: 1 + sum(each.fighting >= _ALMOST_OVER for each in rounds)]
    if not rounds:
        return []
    standings: _Labels = {**_ENDINGS, "fighting": ("Still fighting", "line")}
    found = {
        name: words for name, words in standings.items() if any(getattr(r, name) for r in rounds)
    }
    means: _Labels = {
        "attacker_units": ("Attacker units", "attacker"),
        "defender_units": ("Defender units", "defender"),
        "attacker_ipc": ("Attacker IPC", "neutral"),
        "defender_ipc": ("Defender IPC", "neutral"),
    }
    chances: list[list[str | Figure]] = [[f"{each.round}"] for each in rounds]
    left: list[list[str | Figure]] = [[f"{each.round}"] for each in rounds]
    for place, each in enumerate(rounds):
        for name, (_, colour) in found.items():
            value = getattr(each, name)
            chances[place].append(honest(f"{name}_{each.round}", value, each.complete, "", colour))
        for name, (_, colour) in means.items():
            left[place].append(number(f"{name}_{each.round}", getattr(each, name), colour=colour))
    stacks, lines = (["Round", *(label for label, _ in of.values())] for of in (found, means))
    return [
        Section("Round by round", [Table(">" * len(stacks), stacks, chances, "stacks")]),
        Section("Mean left after each round", [Table(">" * len(lines), lines, left, "lines")]),
    ]
