"""An invasion: the sea battle, the cargo that is left, and the landing."""

from collections import Counter
from dataclasses import replace

import battleodds_allies as allies
from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_allies.internal import in_words, kind_of
from battleodds_frontend.allies.series import invasion_report
from battleodds_frontend.report import Report

from ..reading import Reading
from ..shapes import Json
from .form import MOST_OF_A_KIND, Force, read_counter, read_force, read_options
from .house import read_ruleset


def odds(question: Json, progress: Progress) -> Report:
    rules = read_ruleset(question)
    asked, loads = _read(question, rules)
    try:
        result = allies.invasion(**asked, ruleset=rules, progress=progress)
    except InputError as error:
        if error.path[:1] == ("cargo",) and len(error.path) > 1:
            load = f"load{loads[int(error.path[1])]}"
            raise InputError(str(error).removeprefix("cargo: "), load) from None
        raise
    aircraft = {} if result.sea_battle else _aircraft(asked["fleet"], rules)
    if aircraft:
        asked["fleet"] = Counter[str](asked["fleet"]) - Counter(aircraft)
        asked["overland"] = Counter[str](asked["overland"]) + Counter(aircraft)
        result = allies.invasion(**asked, ruleset=rules, progress=progress)
    report = invasion_report(result, rules, full=True)
    note = f"With no sea battle, the attack on the shore has the fleet’s {in_words(aircraft)} too."
    return replace(report, notes=[*[note] * bool(aircraft), *report.notes])


def _aircraft(fleet: Force, rules: allies.Ruleset) -> Force:
    return {piece: n for piece, n in fleet.items() if rules.units[kind_of(piece)].domain == "air"}


def _read(question: Json, rules: allies.Ruleset) -> tuple[Json, list[int]]:
    """The arguments of `allies.invasion`, and the number of the load on each transport."""
    crossing = question["crossing"]
    transports = [ship for ship in crossing["attacker"] if rules.units[kind_of(ship)].carries_cargo]
    with Reading() as read:
        fleet = read_force(read, "fleet", crossing["attacker"])
        if not transports:
            read.want("the fleet’s transports")
        loads = _read_loads(read, question["loads"])
        arguments = {
            "enemy_fleet": read_force(read, "enemy_fleet", crossing["defender"]),
            "defender": read_force(read, "defender", question["defender"]),
            "overland": read_force(read, "overland", question["attacker"]),
            "sea_options": read_options(read, crossing),
            "sea_battle": question.get("sea_battle") or None,
            **read_options(read, question),
            **read_counter(read, question),
        }
    numbers = _stowed([count for _, count in loads], sum(fleet.get(ship, 0) for ship in transports))
    return arguments | {"fleet": fleet, "cargo": [loads[n - 1][0] for n in numbers]}, numbers


def _read_loads(read: Reading, loads: list[Json]) -> list[tuple[Force, int]]:
    """Each load, and on how many transports it is. The last is on all that are left over."""
    if not any(load["cargo"] for load in loads):
        read.want("the cargo")

    def transports(number: int, text: str) -> int:
        field, label = f"load{number}-transports", "the number of transports"
        return read.count(field, label, text, 1, MOST_OF_A_KIND, blank=1)

    return [
        (
            read_force(read, f"load{number}", load["cargo"]),
            transports(number, load["transports"]) if number < len(loads) else 0,
        )
        for number, load in enumerate(loads, 1)
    ]


def _stowed(loads: list[int], transports: int) -> list[int]:
    cargo = [number for number, count in enumerate(loads, 1) for _ in range(count)]
    if len(cargo) >= transports:
        raise InputError(
            f"these loads need {len(cargo) + 1} transports, but the fleet has {transports}",
            f"load{len(loads) - 1}-transports",
        )
    return cargo + [len(loads)] * (transports - len(cargo))
