"""The ways in which a battle can be decided."""

from __future__ import annotations

import numpy as np

from .._arrays import Chances, Mask, add_up
from ..engine import OVER, STOPPED, States
from .facts import ForceFacts

# A state's verdicts follow from a few facts. Each is a bit, beside those of the engine's marks.
_ATTACKER_LIVES, _CAN_CAPTURE, _PART_HAS_LEFT, _DEFENDER_LIVES, _GUNS_STOOD_ALONE = 4, 8, 16, 32, 64
_CODES = 128


def _by_code() -> dict[str, Mask]:
    def has(fact: int) -> Mask:
        return np.arange(_CODES) & fact > 0

    attacker, defender = has(_ATTACKER_LIVES), has(_DEFENDER_LIVES)
    both, has_left = attacker & defender, ~has(OVER) | has(_PART_HAS_LEFT)
    # Guns that take no hits win when they stand alone and shoot down every attacker.
    holds = defender | has(_GUNS_STOOD_ALONE)
    verdicts = {
        "attacker_wins": attacker & ~defender,
        "defender_wins": holds & ~attacker,
        "both_destroyed": ~(attacker | holds),
        "unresolved": both,
        "attacker_captures": has(_CAN_CAPTURE) & ~defender,
        "retreated": both & has_left,
        "stalemate": both & ~has_left,
    }
    return {name: holds_for & has(STOPPED) for name, holds_for in verdicts.items()}


VERDICTS = tuple(_by_code())
_TABLE = np.array(list(_by_code().values()), np.float64).T


def verdicts(
    attackers: ForceFacts, defenders: ForceFacts, states: States, guns_stood_alone: Mask
) -> Chances:
    """(battle, verdict): the chance of each of `VERDICTS`. The last argument is by battle."""
    own = attackers.is_alive * _ATTACKER_LIVES + attackers.has_land_unit * _CAN_CAPTURE
    if attackers.roster.can_withdraw:
        own += attackers.has_retreated * _PART_HAS_LEFT
    battles = len(guns_stood_alone)
    by_battle = np.arange(0, battles * _CODES, _CODES) + guns_stood_alone * _GUNS_STOOD_ALONE
    codes = states.marks + own[states.attackers] + by_battle[states.battles]
    codes += defenders.is_alive[states.defenders] * _DEFENDER_LIVES
    chances = add_up(codes, states.chances, battles * _CODES).reshape(battles, 1, _CODES)
    return (chances @ _TABLE)[:, 0]  # row by row, as BLAS would start its threads for one product
