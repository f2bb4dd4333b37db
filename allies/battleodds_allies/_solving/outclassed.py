"""Kinds of unit that the cheapest defence of a territory never needs.

Take a battle in which each side loses its units in one line, and nobody retreats. Swap a defender
for a cheaper one that is lost earlier, where no kind from that one on up to it defends worse. Then
after any number of hits the dice that are left are no worse, so the territory is held as often.
"""

from __future__ import annotations

from .._choices.battle_group import BattleGroup
from .._parsing.forces import Piece, Pieces
from .._request.setting import Forces, Setting
from .._rulesets.model import UnitType
from ..engine import Side


def outclassed_defenders(setting: Setting, attacker: Pieces) -> set[UnitType]:
    """Given that every kind is on offer, in any number. In 1942 they are artillery and bombers."""
    rules = setting.rules_of(Side.DEFENDER)
    line = [rules.units[name] for name in rules.order["land_defence"]]
    sides = (Forces.repeated(force, 1) for force in (attacker, dict.fromkeys(map(Piece, line), 1)))
    if (
        setting.sea
        or setting.options.get("defender_order")
        or any(unit.supports_in_defence for unit in line)
        or not BattleGroup.if_suited(setting, *sides)
    ):
        return set()

    outclassed = set()
    for place, unit in enumerate(line):
        for earlier in reversed(line[:place]):
            if not (_is_plain(unit) and _is_plain(earlier) and earlier.defence >= unit.defence):
                break
            if earlier.cost < unit.cost:
                outclassed.add(unit)
    return outclassed


def _is_plain(unit: UnitType) -> bool:
    is_special = unit.anti_air or unit.lost_last or not unit.takes_hits
    return unit.hit_points == unit.defence_dice == 1 and not is_special
