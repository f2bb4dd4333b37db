"""Who can strike whom."""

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
