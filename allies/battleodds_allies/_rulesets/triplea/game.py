"""What a game file says, in TripleA's own terms. It knows nothing of battles."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from battleodds.internal.names import shown

from ..unit_keys import MOST_UNIT_TYPES
from .files import Fault
from .names import keys_for, one_line
from .variables import Variables

MOST_NATIONS = 500

_NUMBER = re.compile(r"\s*[-+]?[0-9]{1,10}\s*")
# The names that old files have for some properties.
_RENAMED = {
    "Battleships repair at end of round": "Units Repair Hits End Turn",
    "Battleships repair at beginning of round": "Units Repair Hits Start Turn",
}
# An old option that stands for several, which later ones may set again.
_SHORTHANDS = {
    "isAA": (
        *("isAAforCombatOnly", "isAAforBombingThisUnitOnly"),
        *("isInfrastructure", "canNotMoveDuringCombatMove"),
    ),
    "isFactory": ("isInfrastructure", "canBeDamaged", "canProduceUnits"),
    "isAAmovement": ("canNotMoveDuringCombatMove",),
}


def whole(text: str, what: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise Fault(f"{what} must be a whole number, not {shown(text)}")
    return int(text)


class Attachment(NamedTuple):
    """The settings of its `owner`. Each option has the values that it was given, in order."""

    name: str
    owner: str
    options: dict[str, list[str]]

    def text(self, option: str, default: str = "") -> str:
        return self.options.get(option, [default])[-1]

    def flag(self, option: str) -> bool:
        text = self.text(option, "false")
        if text.strip().lower() not in ("true", "false"):
            raise Fault(f"{option} of {shown(self.owner)} must be true or false, not {shown(text)}")
        return text.strip().lower() == "true"

    def number(self, option: str, default: int = 0) -> int:
        return whole(self.text(option, str(default)), f"{option} of {shown(self.owner)}")

    def names(self, option: str) -> list[str]:
        """Those of a list that adds up when it is repeated."""
        return [name for each in self.options.get(option, ()) for name in each.split(":") if name]


class Game:
    """Units go by the file's own names, and `keys` has ours."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self.title = one_line(self._attribute("info", "name", ""))
        self.faces = whole(self._attribute("dicesides", "value", "6"), "diceSides")
        kinds = self.names_at("unitlist/unit")
        if not kinds:
            raise Fault("is not a TripleA game: it lists no units")
        if len(kinds) > MOST_UNIT_TYPES:
            raise Fault(f"is over the limit of {MOST_UNIT_TYPES:,} kinds of unit")
        self.keys = keys_for(kinds, "unit")
        self._properties = {
            _RENAMED.get(name, name): each.get("value") or each.findtext("value", "").strip()
            for each in root.iterfind("propertylist/property")
            if (name := each.get("name"))
        }

    def elements(self, path: str) -> Iterator[Element]:
        return self._root.iterfind(path)

    def names_at(self, path: str) -> list[str]:
        return list(dict.fromkeys(filter(None, (each.get("name") for each in self.elements(path)))))

    def _attribute(self, path: str, name: str, default: str) -> str:
        return next((each.get(name, default) for each in self.elements(path)), default)

    def has(self, *switches: str) -> bool:
        """Whether any of these properties is on."""
        return any(self._properties.get(name, "").lower() == "true" for name in switches)

    def number(self, name: str, default: int) -> int:
        return whole(self._properties.get(name) or str(default), f"the property {name}")

    def attachments(self, kind: str) -> list[Attachment]:
        """Those of one of TripleA's classes, such as `Unit` or `TechAbility`."""
        return list(self._attachments[f"{kind}Attachment"].values())

    @cached_property
    def _attachments(self) -> defaultdict[str, dict[tuple[str, str], Attachment]]:
        found: defaultdict[str, dict[tuple[str, str], Attachment]] = defaultdict(dict)
        variables = Variables(self._root)
        for element in self.elements("attachmentlist/attachment"):
            kind = element.get("javaClass", "").rpartition(".")[2].replace("Attatch", "Attach")
            for name, owner, pairs in variables.expanded(element):
                name = name.replace("ttatch", "ttach")
                found[kind][owner, name] = Attachment(name, owner, _options(pairs))
        return found

    @cached_property
    def units(self) -> dict[str, Attachment]:
        attached = {each.owner: each for each in self.attachments("Unit")}
        return {name: attached.get(name, Attachment("", name, {})) for name in self.keys}

    def having(self, *flags: str) -> list[str]:
        """The units with any of these."""
        return [name for name, unit in self.units.items() if any(map(unit.flag, flags))]

    @cached_property
    def _rules(self) -> dict[str, tuple[str, float]]:
        """The unit that each production rule makes, and the PUs for one."""
        rules = {}
        for rule in self.elements("production/productionrule"):
            made = _amounts(rule.iterfind("result"), "resourceOrUnit")
            if len(+made) == 1 and (unit := next(iter(+made))) in self.keys:
                paid = _amounts(rule.iterfind("cost"), "resource")["PUs"]
                rules[rule.get("name", "")] = unit, paid / made[unit]
        return rules

    @cached_property
    def price_lists(self) -> dict[str, dict[str, int]]:
        """TripleA's *frontiers*, by name."""
        return {
            frontier.get("name", ""): {
                made[0]: math.ceil(made[1])
                for rule in frontier
                if (made := self._rules.get(rule.get("name", "")))
            }
            for frontier in self.elements("production/productionfrontier")
        }

    @cached_property
    def prices(self) -> dict[str, dict[str, int]]:
        """What each nation that can buy a unit at the start pays for it."""
        prices: dict[str, dict[str, int]] = {name: {} for name in self.keys}
        starts = list(self.elements("production/playerproduction"))
        if len(starts) > MOST_NATIONS:
            raise Fault(f"is over the limit of {MOST_NATIONS} nations")
        for start in starts:
            for unit, price in self.price_lists.get(start.get("frontier", ""), {}).items():
                prices[unit][start.get("player", "")] = price
        return prices

    @cached_property
    def worths(self) -> dict[str, int]:
        """What a unit's loss costs. Where nations pay differently, it is what most of them pay."""
        anywhere: defaultdict[str, list[float]] = defaultdict(list)
        for name, price in self._rules.values():
            anywhere[name].append(price)
        own = {name: int(sum(each) / len(each) + 0.5) for name, each in anywhere.items()}
        own |= {name: commonest(each.values()) for name, each in self.prices.items() if each}

        def worth(name: str, unit: Attachment) -> int:
            if unit.number("tuv", -1) >= 0:
                return unit.number("tuv")
            used = (counted(each, unit) for each in unit.options.get("consumesUnits", ()))
            return own.get(name, 0) + sum(count * own.get(part, 0) for count, part in used)

        return {name: worth(name, unit) for name, unit in self.units.items()}


def commonest(values: Iterable[int]) -> int:
    return Counter(values).most_common(1)[0][0]


def counted(value: str, where: Attachment) -> tuple[int, str]:
    """`2:infantry`, or `infantry` for one."""
    count, _, name = value.rpartition(":")
    return whole(count or "1", f"a count for {shown(where.owner)}"), name


def _options(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    options: dict[str, list[str]] = {}
    for name, value in pairs:
        if name == "isTwoHit":
            name, value = "hitPoints", "2" if value.lower() == "true" else "1"
        for each in _SHORTHANDS.get(name, (name,)):
            options.setdefault(each, []).append(value)
    return options


def _amounts(elements: Iterable[Element], attribute: str) -> Counter[str]:
    amounts: Counter[str] = Counter()
    for each in elements:
        amounts[each.get(attribute, "")] += whole(
            each.get("quantity", "0"), "a quantity in a price"
        )
    return amounts
