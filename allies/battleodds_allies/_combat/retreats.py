"""When the attacker leaves. It does so wherever any of its rules says to."""

from __future__ import annotations

import numpy as np

from .._arrays import Indices
from .._request.attack import Attack
from ..engine import Policy, Reward, Rule
from . import goals
from .facts import ForceFacts

# A retreat must gain more than rounding could account for, and a chance pass its limit by more.
_LEAST_GAIN = 1e-9
_ROUNDING = 1e-12


def looks_ahead(attack: Attack) -> bool:
    """Whether a rule depends on what may yet happen."""
    limits = attack.retreat_below, attack.strafe, attack.protect_air
    return attack.best_retreat or any(limit is not None for limit in limits)


def least_score(attack: Attack) -> float:
    """The least chance of a throw that matters. Under a limit of 0, the slightest does."""
    limits = [limit for limit in (attack.strafe, attack.protect_air) if limit is not None]
    return min(limits) * _ROUNDING if limits else 1.0


def retreat_policy(
    attack: Attack,
    attackers: ForceFacts,
    defenders: ForceFacts,
    after_retreat: Indices | None,
    sequel: Reward | None,
) -> Policy:
    """`sequel` is any further value, in IPC, of ending in each state."""
    units = attackers.units_in_battle
    may_leave = np.ones(len(units), np.bool_)
    if after_retreat is not None:
        may_leave = after_retreat != np.arange(len(units))
    leaves = units <= attack.retreat_at
    if attack.retreat_air_only:
        leaves |= units == attackers.aircraft_in_battle

    rules, least = [], least_score(attack)
    if attack.retreat_below is not None:
        success = (goals.destroys if attack.sea else goals.captures)(attackers, defenders)
        rules.append(Rule("below", attack.retreat_below - _ROUNDING, success))
    if attack.best_retreat:
        swing = goals.swing(attackers, defenders, attack.territory_value).plus(sequel)
        rules.append(Rule("worse", _LEAST_GAIN, swing))
    if attack.strafe is not None:
        wiped_out = goals.destroys(attackers, defenders)
        rules.append(Rule("above", attack.strafe * (1 + _ROUNDING), wiped_out, None, least))
    if attack.protect_air is not None:
        nothing = Reward(np.empty((len(units), 0)), np.empty((len(defenders.counts), 0)))
        limit = attack.protect_air * (1 + _ROUNDING)
        rules.append(Rule("above", limit, nothing, attackers.aircraft, least))
    return Policy(may_leave, leaves & may_leave, rules, attack.rounds)
