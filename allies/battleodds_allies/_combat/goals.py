"""What an attacker can be after, as the value of each ending."""

from __future__ import annotations

import numpy as np

from ..engine import Reward
from .facts import ForceFacts


def captures(attackers: ForceFacts, defenders: ForceFacts) -> Reward:
    return Reward.of((attackers.has_land_unit, ~defenders.is_alive))


def wins(attackers: ForceFacts, defenders: ForceFacts) -> Reward:
    return Reward.of((attackers.is_alive, ~defenders.is_alive))


def destroys(attackers: ForceFacts, defenders: ForceFacts) -> Reward:
    """The defender is wiped out, whatever becomes of the attacker."""
    return Reward.of((np.ones_like(attackers.is_alive), ~defenders.is_alive))


def swing(attackers: ForceFacts, defenders: ForceFacts, territory_value: float = 0.0) -> Reward:
    """The IPC swing with the value of a capture, but for a constant: what both sides began with."""
    return Reward.of(
        (attackers.ipc, np.ones_like(defenders.ipc)),
        (np.ones_like(attackers.ipc), -defenders.ipc),
        (attackers.has_land_unit * territory_value, ~defenders.is_alive),
    )
