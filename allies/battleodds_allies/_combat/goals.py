"""What an attacker can be after. Every call that asks who succeeded goes by these.

| Goal | On land | At sea |
|---|---|---|
| win | It captures the territory | It is left, and the defender is not |
| hold | The same, and then holds out against any counterattack | The same |
| sink | | The defender has no surface ship left; or, if it began with none, no unit |
| swing | The mean IPC swing, with the territory's value | The mean IPC swing |
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from .._parsing.forces import Piece
from ..engine import Reward
from .facts import ForceFacts


def figure(goal: str, *, sea: bool) -> str:
    """The attribute of a `Result` that measures a goal."""
    wins = "attacker_wins" if sea else "attacker_captures"
    return {"win": wins, "hold": wins, "sink": "fleet_sunk", "swing": "ipc_swing"}[goal]


def wins(attackers: ForceFacts, defenders: ForceFacts, *, sea: bool) -> Reward:
    return Reward.of((attackers.is_alive if sea else attackers.has_land_unit, ~defenders.is_alive))


def is_fleet(pieces: Iterable[Piece]) -> bool:
    return any(unit.is_surface_ship for unit, _ in pieces)


def sinks(attackers: ForceFacts, defenders: ForceFacts, *, has_fleet: bool) -> Reward:
    """Whatever becomes of the attacker. Without a fleet to sink, the defender must be wiped out."""
    is_afloat = defenders.has_surface_ship if has_fleet else defenders.is_alive
    return Reward.of((np.ones_like(attackers.is_alive), ~is_afloat))


def never(attackers: ForceFacts, defenders: ForceFacts) -> Reward:
    return Reward.of((np.zeros_like(attackers.ipc), np.zeros_like(defenders.ipc)))


def destroys(attackers: ForceFacts, defenders: ForceFacts) -> Reward:
    return sinks(attackers, defenders, has_fleet=False)


def swing(attackers: ForceFacts, defenders: ForceFacts, territory_value: float = 0.0) -> Reward:
    """But for a constant: what both sides began with."""
    return Reward.of(
        (attackers.ipc, np.ones_like(defenders.ipc)),
        (np.ones_like(attackers.ipc), -defenders.ipc),
        (attackers.has_land_unit * territory_value, ~defenders.is_alive),
    )
