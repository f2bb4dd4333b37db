"""When the attacker leaves. Every rule is a set of states, and it leaves from their union."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Chances, Indices, Mask
from .._request.attack import Attack
from ..engine import Lookahead
from .army import Army

# A retreat must gain more than rounding could account for, and a chance pass its limit by more.
_LEAST_GAIN = 1e-9
_ROUNDING = 1e-12


def looks_ahead(attack: Attack) -> bool:
    """Whether a rule depends on what may yet happen."""
    limits = attack.retreat_below, attack.strafe, attack.protect_air
    return attack.best_retreat or any(limit is not None for limit in limits)


def least_score(attack: Attack, prune: float) -> float:
    """The least chance of a throw that matters. Under a limit of 0, the slightest does."""
    limits = [limit for limit in (attack.strafe, attack.protect_air) if limit is not None]
    return min([prune, *(limit * _ROUNDING for limit in limits)])


class Retreats:
    """The rules of one attack. Its arrays have a row for each of `attackers`."""

    def __init__(self, attack: Attack, attackers: Army, defenders: Army, may_leave: Mask) -> None:
        self._attack, self._attackers, self._defenders = attack, attackers, defenders
        self._shape = len(attackers.counts), len(defenders.counts)
        self._may_leave = may_leave.repeat(self._shape[1])

    def at_sight(self) -> Mask:
        """The states left by the rules that look only at the attacker's force."""
        units = self._attackers.units_in_battle
        leaves = units <= self._attack.retreat_at
        if self._attack.retreat_air_only:
            leaves |= units == self._attackers.aircraft_in_battle
        return leaves.repeat(self._shape[1]) & self._may_leave

    def by_all_rules(self, ahead: Lookahead, prize: Chances | float, progress: Progress) -> Mask:
        """The states left by any rule. `prize` is any further worth of ending in each."""
        attack, must_leave = self._attack, self.at_sight()
        for states, risks, limit in self._risks(ahead):
            must_leave[states] |= risks > limit * (1 + _ROUNDING)
        must_leave &= self._may_leave
        if attack.retreat_below is None and not attack.best_retreat:
            return must_leave

        def policy(states: Indices, pressing: Chances, stopping: Chances) -> Mask:
            leaves = must_leave[states]
            if attack.retreat_below is not None:
                leaves |= pressing[0] < attack.retreat_below - _ROUNDING
            if attack.best_retreat:
                leaves |= stopping[-1] > pressing[-1] + _LEAST_GAIN
            return leaves & self._may_leave[states]

        measures: list[Chances | Mask] = [] if attack.retreat_below is None else [self._success()]
        measures += [self._swing(prize)] if attack.best_retreat else []
        values = np.array(measures, np.float64).reshape(len(measures), -1)
        return must_leave | ahead.retreats(values, policy, progress)

    def _risks(self, ahead: Lookahead) -> Iterator[tuple[Indices, Chances, float]]:
        """Some states, the chance that the next round brings what a rule fears, and its limit."""
        attack, (height, width) = self._attack, self._shape
        if attack.strafe is not None:
            is_wiped_out = np.tile(~self._defenders.is_alive, (1, height))
            yield ahead.states, ahead.after_a_round(ahead.states, is_wiped_out)[0], attack.strafe
        if attack.protect_air is not None:
            roster, counts = self._attackers.roster, self._attackers.counts
            aircraft = counts[:, [unit.domain == "air" for unit, _ in roster.pieces]].sum(axis=1)
            flying = aircraft[ahead.states // width]
            for number in set(flying.tolist()) - {0}:
                states, has_fewer = (
                    ahead.states[flying == number],
                    (aircraft < number).repeat(width),
                )
                yield states, ahead.after_a_round(states, has_fewer[None])[0], attack.protect_air

    def _success(self) -> Mask:
        """Whether the territory is captured; at sea, whether the defender is destroyed."""
        can_succeed = self._attackers.has_land_unit | self._attack.sea
        return can_succeed[:, None] & ~self._defenders.is_alive

    def _swing(self, prize: Chances | float) -> Chances:
        """The IPC swing, less a constant, with the worth of a capture and of the prize."""
        attackers, defenders = self._attackers, self._defenders
        captured = attackers.has_land_unit * self._attack.territory_value
        swing: Chances = np.subtract.outer(attackers.ipc, defenders.ipc, dtype=np.float64)
        swing[:, ~defenders.is_alive] += captured[:, None]
        swing += prize
        return swing
