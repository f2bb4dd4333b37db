"""Where the units stand: in a game file, or in the setup charts that TripleA exports."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from battleodds.internal.names import shown

from ..model import DAMAGED, FrozenDict
from ..unit_keys import MOST_HIT_POINTS
from .files import Fault, blaming, parse_game, read_bytes, text_of
from .game import Game, whole
from .names import keys_for, one_line

NEUTRAL = "Neutral"

_CHART_TITLE = re.compile(r"Setup Chart for (?:the )?(.+?)[,;\t\"]*")
_REST_OF_A_NAME = re.compile(r" [^\W\d]")
_MOST_CELLS = 2_000_000


class Stack(NamedTuple):
    """With no `number`, it only tells that there is such a territory."""

    territory: str
    owner: str = NEUTRAL
    unit: str = ""
    number: int = 0
    damage: int = 0


def positions_of(stacks: Iterable[Stack], bystanders: Collection[str]) -> FrozenDict:
    """Counts by territory, owner and unit."""
    found: dict[str, dict[str, dict[str, int]]] = {}
    for territory, owner, unit, number, damage in stacks:
        owners = found.setdefault(one_line(territory), {})
        if number and unit not in bystanders:
            force = owners.setdefault(one_line(owner), {})
            piece = DAMAGED * min(damage, MOST_HIT_POINTS) + unit
            force[piece] = force.get(piece, 0) + number
    return FrozenDict(
        (territory, FrozenDict((owner, FrozenDict(force)) for owner, force in owners.items()))
        for territory, owners in found.items()
    )


def placed_in(game: Game) -> Iterator[Stack]:
    yield from map(Stack, game.names_at("map/territory"))
    for each in game.elements("initialize/unitinitialize/unitplacement"):
        territory, unit = each.get("territory", ""), each.get("unitType", "")
        if unit not in game.keys:
            raise Fault(f"places {shown(unit)} in {shown(territory)}, but lists no such unit")
        number, damage = (
            _count(each.get(name) or "0", f"{name} in {shown(territory)}")
            for name in ("quantity", "hitsTaken")
        )
        yield Stack(territory, each.get("owner") or NEUTRAL, game.keys[unit], number, damage)


def _count(text: str, what: str) -> int:
    if (count := whole(text, what)) < 0:
        raise Fault(f"{what} is negative")
    return count


def alliances_of(game: Game) -> FrozenDict:
    teams: dict[str, list[str]] = {}
    for each in game.elements("playerlist/alliance"):
        teams.setdefault(one_line(each.get("alliance", "")), []).append(each.get("player", ""))
    return FrozenDict((name, tuple(map(one_line, team))) for name, team in teams.items())


def exported(paths: Iterable[Path]) -> list[Stack]:
    """From a game file, or from charts, each of one nation. A folder stands for its charts."""
    stacks: list[Stack] = []
    for path in paths:
        with blaming(path, "position"):
            files = sorted(path.glob("*.[cC][sS][vV]")) if path.is_dir() else [path]
            if not files:
                raise Fault("holds no setup charts, which are .csv files")
        for file in files:
            with blaming(file, "position"):
                more = _exported(file)
                twice = {s.owner for s in stacks if s.number} & {s.owner for s in more if s.number}
                if twice:
                    raise Fault(f"has units of {shown(min(twice))}, as an earlier file does")
            stacks += more
    return stacks


def _exported(file: Path) -> list[Stack]:
    if file.suffix.lower() == ".tsvg":
        raise Fault("is a saved game, which only TripleA can read; use its Export menu")
    data = read_bytes(file)
    if file.suffix.lower() == ".xml":
        return list(placed_in(Game(parse_game(data))))
    try:
        return list(_charted(text_of(data).strip().splitlines()))
    except csv.Error as error:
        raise Fault(f"is not a setup chart: {error}") from None


def _charted(lines: list[str]) -> Iterator[Stack]:
    """A title, a row with every kind of unit, and then a row of counts for each territory."""
    title = len(lines) > 1 and _CHART_TITLE.fullmatch(lines[0][:2000].strip().lstrip('"'))
    if not title:
        raise Fault(
            'is neither a game file (.xml) nor a chart that starts "Setup Chart for the"; '
            "TripleA's Export menu writes both"
        )
    lines = [line for line in lines[1:] if line.strip(",;\t ")] or [""]
    between = max(",;\t", key=lines[0].count)  # a spreadsheet may have saved it again
    header, *rows = csv.reader(lines, delimiter=between)
    kinds = [name.strip() for name in header[1:] if name.strip()]
    if not kinds or header[0].strip() or len(kinds) * len(rows) > _MOST_CELLS:
        raise Fault("is not a setup chart: its second row must be an empty cell and the units")
    keys = keys_for(kinds, "unit")
    for row in rows:
        # TripleA puts no quotes around a name with a comma in it.
        start = 1 + len(list(takewhile(_REST_OF_A_NAME.match, row[1:])))
        territory, counts = ",".join(row[:start]), row[start:]
        if len(counts) < len(kinds) or any(cell.strip() for cell in counts[len(kinds) :]):
            raise Fault(f"the row of {shown(territory)} must have a count for each kind of unit")
        for kind, cell in zip(kinds, counts, strict=False):
            number = _count(
                cell.strip() or "0", f"the count of {shown(kind)} in {shown(territory)}"
            )
            if number:
                yield Stack(territory, title[1], keys[kind], number)
