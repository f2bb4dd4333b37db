"""`@France` in a force: the units that stand there."""

from __future__ import annotations

import difflib
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping

from battleodds.internal.names import letters, listed, name_key, shown

from .._rulesets.model import Ruleset, UnitType
from .vocabulary import MisreadError, Vocabulary

TERRITORY = re.compile(r"@([^,;+@\n\r]*)")

_SEA_ZONE = re.compile(r"^(?:seazone|sz)?0*(\d+[a-z]?)(?:seazone|sz)?$")
_ATTACKING = ("attacker", "counter", "fleet", "overland", "units")
_CARRIED = ("cargo", "landed")
_MOST_HINTS = 4


def units_at(typed: str, ruleset: Ruleset, argument: str) -> Iterator[tuple[str, int]]:
    """Those of `France`, or of `France:Germans`, that can play the part of `argument`."""
    if not ruleset.positions:
        raise MisreadError(
            f"{shown(f'@{typed.strip()}')} needs a position, and ruleset {ruleset.name} has none; "
            "give a TripleA game as the ruleset, or a position that TripleA exported"
        )
    place, has_owner, owner = typed.rpartition(":")
    if not has_owner or _matches(typed, ruleset.positions):
        place, owner = typed, ""
    territory = _the_one(place, ruleset.positions, "the position has no territory")
    owners = ruleset.positions[territory]
    if owner.strip():
        chosen = [_the_one(owner, owners, f"{territory} has no units of")]
    elif len(owners) > 1 and _are_at_odds(owners, ruleset.alliances):
        raise MisreadError(
            f"{territory} has units of {listed(list(owners))}, who are not allies; "
            f"say whose, as in @{territory}:{next(iter(owners))}"
        )
    else:
        chosen = list(owners)

    vocabulary = Vocabulary.of(ruleset)
    there = sum((Counter(owners[each]) for each in chosen), Counter[str]())
    units = {
        name: vocabulary.piece(name).unit for name in there if not vocabulary.is_bystander(name)
    }
    takes_part = _taking_part(argument, at_sea=any(u.domain == "sea" for u in units.values()))
    return ((name, there[name]) for name, unit in units.items() if takes_part(unit))


def _taking_part(argument: str, *, at_sea: bool) -> Callable[[UnitType], object]:
    """Land units in a sea zone are cargo."""
    if argument == "bombard":
        return lambda unit: unit.bombard
    if argument == "interceptors":
        return lambda unit: unit.intercepts
    if argument == "scramble":
        return lambda unit: unit.domain == "air" and unit.defends_at_sea
    if argument in _CARRIED:
        return lambda unit: unit.domain == "land" and unit.can_attack
    return lambda unit: (
        not ((at_sea and unit.domain == "land") or (argument in _ATTACKING and not unit.can_attack))
    )


def _are_at_odds(nations: Collection[str], alliances: Mapping[str, Collection[str]]) -> bool:
    return bool(alliances) and not any(set(nations) <= set(team) for team in alliances.values())


def _key(name: str) -> str:
    """`110`, `SZ 110` and `110 Sea Zone` are the same."""
    return _SEA_ZONE.sub(r"\1", letters(name_key(re.sub("[,;+]", " ", name))))


def _matches(typed: str, names: Collection[str]) -> list[str]:
    if typed.strip() in names:
        return [typed.strip()]
    key = _key(typed)
    return [name for name in names if _key(name) == key]


def _the_one(typed: str, names: Collection[str], lack: str) -> str:
    found = _matches(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise MisreadError(
            f"{shown(typed.strip())} could be {listed(found, 'or', most=_MOST_HINTS)}"
        )
    by_key, key = {_key(name): name for name in names}, _key(typed)[:80]
    near = [name for each, name in by_key.items() if key and key in each]
    near = near or [by_key[each] for each in difflib.get_close_matches(key, by_key, 2, 0.7)]
    near = near or list(names) * (len(names) <= _MOST_HINTS)
    hint = f"; did you mean {listed(near, 'or', most=_MOST_HINTS)}?" if near else ""
    raise MisreadError(f"{lack} {shown(typed.strip())}{hint}")
