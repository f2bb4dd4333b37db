"""When the attacker leaves. It does so wherever any of its rules says to."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import numpy as np

from .._arrays import Indices
from .._request.attack import Attack
from .._rulesets.model import UnitType
from ..engine import Policy, Reward, Rule, Side
from . import goals
from .facts import ForceFacts
from .rules import Combat
from .targets import can_be_helpless

# A retreat must gain more than rounding could account for, and a chance pass its limit by more.
_LEAST_GAIN = 1e-9
_ROUNDING = 1e-12
_ALWAYS: Any = 1 << 8  # a bit beside those of the kinds of target


def looks_ahead(attack: Attack) -> bool:
    """Whether a rule depends on what may yet happen."""
    limits = attack.retreat_below, attack.strafe, attack.protect_air
    return attack.best_retreat or any(limit is not None for limit in limits)


def least_score(attack: Attack) -> float:
    """The least chance of a throw that matters. Under a limit of 0, the slightest does."""
    limits = [limit for limit in (attack.strafe, attack.protect_air) if limit is not None]
    return min(limits) * _ROUNDING if limits else 1.0


def leaves_helpless(
    attack: Attack, attackers: Collection[UnitType], defenders: Collection[UnitType]
) -> bool:
    """Whether it may come to the one retreat that needs no option: with nothing that can hit."""
    return attack.retreat_at is None and can_be_helpless(attackers, defenders)


def retreat_policy(
    attack: Attack,
    combat: Combat,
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
    leaves = units <= (attack.retreat_at or -1)
    if attack.retreat_air_only:
        leaves |= units == attackers.aircraft_in_battle
    reach, targets = _ALWAYS, np.full(len(defenders.counts), _ALWAYS, np.int64)
    if leaves_helpless(attack, *(roster.types for roster in combat.rosters)):
        enemy = combat.profile(Side.DEFENDER, defenders.forces)
        reach = combat.profile(Side.ATTACKER, attackers.forces).reach
        targets |= enemy.armed | enemy.unarmed
    stays = np.where(may_leave, reach * ~leaves, _ALWAYS).astype(np.int64), targets

    rules, least = [], least_score(attack)
    if attack.retreat_below is not None:
        captures = goals.wins(attackers, defenders, sea=False)
        success = goals.destroys(attackers, defenders) if attack.sea else captures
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
    return Policy(may_leave, stays, rules, attack.rounds)
