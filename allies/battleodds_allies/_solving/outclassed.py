"""Kinds of unit that the cheapest defence of a territory never needs.

Take a battle in which each side loses its units in one line, and nobody retreats. Swap a defender
for a cheaper one that is lost earlier, where no kind from that one on up to it defends worse. Then
after any number of hits the dice that are left are no worse, so the territory is held as often.
That holds with best losses too, as the defender can follow the choices that it would have made.
"""

from __future__ import annotations

from .._parsing.forces import Pieces
from .._request.setting import Setting
from .._rulesets.model import UnitType
from ..engine import Side


def outclassed_defenders(setting: Setting, attacker: Pieces) -> set[UnitType]:
    """Given that every kind is on offer, in any number. In 1942 they are artillery and bombers."""
    rules = setting.rules_of(Side.DEFENDER)
    line = [rules.units[name] for name in rules.order["land_defence"]]
    everyone = [*line, *(unit for unit, _ in attacker)]
    if (
        setting.sea
        or setting.has_landing
        or setting.without("best_losses").attack({}).may_retreat
        or not all(unit.attack for unit, _ in attacker)
        or setting.options.get("defender_order")
        or any(unit.support(Side.DEFENDER) for unit in line)
        or not all(map(_fights_in_line, everyone))
    ):
        return set()

    outclassed = set()
    for place, unit in enumerate(line):
        for earlier in reversed(line[:place]):
            if not (_is_plain(unit) and _is_plain(earlier) and earlier.defence >= unit.defence):
                break
            if earlier.cost < unit.cost and earlier.for_sale:
                outclassed.add(unit)
    return outclassed


def _fights_in_line(unit: UnitType) -> bool:
    """Whether it fires with the rest, strikes anything, and can be struck by anything."""
    return unit.hits_aircraft and not (unit.first_strike or unit.submerges or unit.evades_aircraft)


def _is_plain(unit: UnitType) -> bool:
    is_special = unit.anti_air or unit.lost_last or not unit.takes_hits
    return unit.hit_points == unit.defence_dice == 1 and not is_special
