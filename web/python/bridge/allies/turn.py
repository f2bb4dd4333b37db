"""A whole turn: which units go to which of its battles."""

from dataclasses import replace

import battleodds_allies as allies
from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_frontend.allies.turn import turn_report
from battleodds_frontend.report import Facts, Report, Section

from ..reading import Reading
from ..shapes import Json
from .form import read_options
from .house import read_ruleset

_FORCES = ("attacker", "defender", "scramble")


def best(question: Json, progress: Progress) -> Report:
    rules, names = read_ruleset(question), [target["name"] for target in question["targets"]]
    with Reading() as read:
        options = read_options(read, question)
        for number, target in enumerate(question["targets"], 1):
            if not any(target[force] for force in _FORCES):
                read.want(f"the forces of target {number}")
            if target["name"] in names[: number - 1]:
                read.mark(f"target{number}-name", InputError("two targets have this name"))
        for number, pool in enumerate(question["pools"], 1):
            if not pool["units"]:
                read.want(f"the units of pool {number}")
            elif not pool["reach"]:
                read.want(f"a target that pool {number} can reach")
    targets = {
        target["name"]: allies.Target(*(target[force] or {} for force in _FORCES))
        for target in question["targets"]
    }
    pools = [
        allies.Pool(pool["units"], [names[number - 1] for number in pool["reach"]])
        for pool in question["pools"]
    ]
    options["goal"] = "swing" if question["for_swing"] else "win"
    try:
        turn = allies.allocate(targets, pools, ruleset=rules, progress=progress, **options)
    except InputError as error:
        raise InputError(str(error), _field_at(error.path, names)) from None
    return _led_by_its_chance(turn_report(turn, rules, full=True))


def _field_at(path: tuple[str | int, ...], names: list[str]) -> str | None:
    match path:
        case ("targets", str(name), *rest):
            part = f"-{rest[0]}" if rest and rest[0] in _FORCES else ""
            return f"target{names.index(name) + 1}{part}"
        case ("pools", int(place), *_):
            return f"pool{place + 1}-units"
    return None


def _led_by_its_chance(report: Report) -> Report:
    """The table of what goes where is too large to pin."""
    whole, *others = report.sections
    facts, *charts = whole.parts
    assert isinstance(facts, Facts)
    spread = Section(whole.title, [Facts(facts.figures[2:]), *charts])
    sections = [Section("What goes where", report.headline), spread, *others]
    return replace(report, headline=[Facts(facts.figures[:2])], sections=sections)
