"""Stacks, targets and borders, as players type them."""

import itertools
import re
from collections.abc import Iterable, Iterator

from battleodds import InputError, risk
from battleodds.internal.checks import refusal
from battleodds.internal.names import folded, name_key, shown
from battleodds_planner.limits import MOST_CONQUEST_TROOPS

from ..risk.territories import parse_territory
from ..typed import parse_count

MOST_BORDERS_TEXT = 10**6
_LONGEST_ENTRY = 300
_MOST_HYPHENS = 5

_BETWEEN_ENTRIES = re.compile(r"[;\n]|(?<!\d),|,(?!\d{3}\b)")  # but not the comma of 1,000
# After a colon come modifiers, unless it is the colon of "Zone 5: 12".
_TROOPS = r"[-+]?\d[^\s:]*(?:\s*:(?!\s*\d+\s*(?::|$)).*)?"
_NAME_FIRST = re.compile(rf"(?P<name>.+?)[\s:=]+(?P<troops>{_TROOPS})")
_COUNT_FIRST = re.compile(r"(?P<troops>[-+]?\d\S*)\s+(?P<name>\D.*)")
_DASH = re.compile(r"<?[-‐‑–—−]+>?|<?=+>|<>|[>←→↔⇄⇔⟷]")


def parse_stacks(text: str, stack: bool = False) -> dict[str, int]:
    """Read "Brazil 12, Egypt 7". With `stack`, each count includes the troop left behind.

    >>> parse_stacks("Brazil 12, egypt: 7", stack=True)
    {'Brazil': 11, 'egypt': 6}
    """
    stacks = {name: parse_count("stacks", troops) for name, troops in parse_entries("stacks", text)}
    for name, troops in stacks.items():
        if stack and not 1 <= troops <= MOST_CONQUEST_TROOPS + 1:
            allowed = f"from 1 to {MOST_CONQUEST_TROOPS + 1}, as one stays behind"
            raise InputError(
                str(refusal(f"the troops in {shown(name)}", troops, allowed)), "stacks"
            )
    return {name: troops - stack for name, troops in stacks.items()}


def parse_targets(argument: str, text: str, rules: risk.Rules) -> dict[str, int | risk.Territory]:
    """Read "North Africa 4, Congo 3:capital". `rules` are those before any modifier.

    >>> parse_targets("targets", "North Africa 4, 3 Congo", risk.Rules())
    {'North Africa': 4, 'Congo': 3}
    """
    targets = {}
    for name, troops in parse_entries(argument, text):
        try:
            targets[name] = parse_territory(argument, troops, rules)
        except InputError as error:
            raise InputError(f"{shown(name)}: {error}", argument) from None
    return targets


def parse_entries(argument: str, text: str) -> Iterator[tuple[str, str]]:
    """Each name, with its troops and modifiers as they were typed."""
    seen = set()
    for entry in filter(None, map(str.strip, _BETWEEN_ENTRIES.split(text))):
        typed = len(entry) <= _LONGEST_ENTRY and (
            _NAME_FIRST.fullmatch(entry) or _COUNT_FIRST.fullmatch(entry)
        )
        if not typed:
            example = "a territory and its troops, such as 'Brazil 5'"
            raise InputError(
                f"in {argument}, each entry must be {example}, not {shown(entry)}", argument
            )
        if folded(typed["name"]) in seen:
            raise InputError(f"{shown(typed['name'])} is named twice in {argument}", argument)
        seen.add(folded(typed["name"]))
        yield typed["name"], typed["troops"]


def parse_borders(text: str, names: Iterable[str] = ()) -> str | list[tuple[str, str]]:
    """Read "classic", or chains of neighbours between commas, semicolons or lines.

    A line may also be two names alone, as a spreadsheet saves them. From a `#` on it is a comment.
    A hyphen within one of the `names` in play is part of that name.

    >>> parse_borders("a-b-c, b-d")
    [('a', 'b'), ('b', 'c'), ('b', 'd')]
    """
    if folded(text) == "classic":
        return "classic"
    if len(text) > MOST_BORDERS_TEXT:
        raise InputError(f"borders may have at most {MOST_BORDERS_TEXT:,} characters", "borders")
    lines, known = text.splitlines(), {name_key(_DASH.sub("-", name)): name for name in names}
    borders: list[tuple[str, str]] = []
    for number, line in enumerate(lines, 1):
        for chain in _chains(line.partition("#")[0], known):
            if len(chain) < 2 or not all(chain):
                where = f"line {number} of borders" if len(lines) > 1 else "borders"
                raise InputError(
                    f"in {where}, {shown('-'.join(chain))} must be neighbours joined by dashes, "
                    "such as 'a-b-c', or one of just two names on its line",
                    "borders",
                )
            borders += itertools.pairwise(chain)
    if not borders:
        raise InputError("borders has no border in it; write them as 'a-b-c, b-d'", "borders")
    return borders


def _chains(line: str, known: dict[str, str]) -> list[list[str]]:
    entries = list(filter(None, map(_unquoted, re.split(r"[,;\t]", line))))
    chains = [list(_names(list(map(_unquoted, _DASH.split(entry))), known)) for entry in entries]
    # Beside a lone name, dashes are hyphens, unless they part a name that is in play from the rest.
    is_row = len(chains) == 2 and min(map(len, chains)) == 1
    if is_row and all(len(c) == 1 or known.keys().isdisjoint(map(name_key, c)) for c in chains):
        return [["-".join(chain) for chain in chains]]
    return chains


def _names(pieces: list[str], known: dict[str, str]) -> Iterator[str]:
    """Pieces that together make a known name are one."""
    start = 0
    while start < len(pieces):
        ends = range(min(len(pieces), start + _MOST_HYPHENS + 1), start + 1, -1)
        keys = ((end, name_key("-".join(pieces[start:end]))) for end in ends)
        whole = ((end, known[key]) for end, key in keys if _DASH.search(known.get(key, "")))
        start, name = next(whole, (start + 1, pieces[start]))
        yield name


def _unquoted(text: str) -> str:
    return text.strip().strip('"“”').strip()
