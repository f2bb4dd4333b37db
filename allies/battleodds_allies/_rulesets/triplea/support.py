"""The support that units give, from TripleA's rules for it and from its old `artillery` flag."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from ..unit_keys import MOST_HELPED
from .game import Attachment, Game, counted
from .names import key_for, keys_for

_ARTILLERY = "ArtyOld"  # the type of bonus that the old flag gives


class Support(NamedTuple):
    """One rule of a `giver`, which holds for the units of these `nations`; None is all."""

    giver: str
    name: str  # ours
    source: Attachment
    keys: dict[str, Any]
    nations: frozenset[str] | None

    @property
    def is_on(self) -> bool:
        return self.nations != frozenset()

    def unmodelled(self) -> Iterator[str]:
        rule = self.source
        if "enemy" in rule.text("faction") or rule.number("bonus") < 0:
            yield "weakens other units, or supports the enemy's (faction, bonus)"
        if rule.text("dice", "strength") != "strength":
            yield "gives extra dice, or supports anti-air (dice)"
        if counted(rule.text("bonusType"), rule)[0] != 1:
            yield "gives a bonus that one unit may take several times (bonusType)"


def supports(game: Game) -> list[Support]:
    """Those that would do something if they were on."""
    takers = ":".join(game.having("artillerySupportable"))
    rules = [_artillery(game.units[name], takers) for name in game.having("artillery")]
    rules += [rule for rule in game.attachments("UnitSupport") if rule.owner in game.keys]
    by_giver: dict[str, list[Attachment]] = {}
    for rule in rules:
        if rule.number("bonus") and rule.number("number") and _takers(rule, game.keys):
            by_giver.setdefault(rule.owner, []).append(rule)
    found = []
    for giver, own in by_giver.items():
        names = keys_for((rule.name.removeprefix("supportAttachment") for rule in own), "rule")
        for rule, name in zip(own, names.values(), strict=False):
            nations = frozenset(rule.names("players")) if rule.name != _ARTILLERY else None
            found.append(Support(giver, name, rule, _keys(rule, game), nations))
    return found


def _artillery(giver: Attachment, takers: str) -> Attachment:
    options = {
        "unitType": takers,
        "side": "offence",
        "bonus": "1",
        "number": str(max(giver.number("unitSupportCount"), 1)),
        "bonusType": _ARTILLERY,
        "impArtTech": "true",
    }
    return Attachment(_ARTILLERY, giver.owner, {name: [each] for name, each in options.items()})


def _takers(rule: Attachment, keys: Mapping[str, str]) -> Collection[str]:
    return [keys[name] for name in rule.text("unitType").split(":") if name in keys]


def _keys(rule: Attachment, game: Game) -> dict[str, Any]:
    sides, label = rule.text("side").lower(), counted(rule.text("bonusType"), rule)[1]
    attacks, defends = "off" in sides, "def" in sides
    return {
        "units": dict.fromkeys(_takers(rule, game.keys), min(rule.number("bonus"), game.faces)),
        "side": "both" if attacks == defends else "attack" if attacks else "defence",
        "count": count_of(rule.number("number")),
        "bonus_type": "" if label == _ARTILLERY else key_for(label, "type"),
    }


def count_of(number: int) -> int | str:
    return number if 0 < number <= MOST_HELPED else "all"
