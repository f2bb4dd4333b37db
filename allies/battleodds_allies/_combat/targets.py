"""Who can strike whom."""

from collections.abc import Collection
from typing import NamedTuple

from .._arrays import Counts
from .._rulesets.model import UnitType


class Aim(NamedTuple):
    """What a shot can strike, besides ordinary land units and ships."""

    aircraft: bool
    evaders: bool

    def strikes(self, unit: UnitType) -> bool:
        is_too_high = unit.domain == "air" and not self.aircraft
        return not is_too_high and (self.evaders or not unit.evades_aircraft)


ANYTHING = Aim(aircraft=True, evaders=True)


class Profile(NamedTuple):
    """What each force offers to an enemy and threatens it with. The bits are `target_kind`'s."""

    detects: Counts
    armed: Counts  # the kinds of its units that have a defence
    unarmed: Counts  # the kinds of those that have none
    reach: Counts  # the kinds that it can strike


def target_kind(unit: UnitType) -> int:
    """A bit for each of the four kinds of target that an `Aim` tells apart."""
    return 1 << (2 * (unit.domain == "air") + unit.evades_aircraft)


def can_be_helpless(attackers: Collection[UnitType], defenders: Collection[UnitType]) -> bool:
    """Whether some of the attackers might be left under fire, with nothing that they can hit."""

    def strikes(unit: UnitType, target: UnitType) -> bool:
        return Aim(unit.hits_aircraft, evaders=unit.domain != "air").strikes(target)

    has_evaders = any(enemy.evades_aircraft for enemy in defenders)
    return any(
        not own.attack or (not strikes(own, enemy) and (enemy.detects or strikes(enemy, own)))
        for own in attackers
        if has_evaders or not (own.attack and own.hits_aircraft)
        for enemy in defenders
    )
