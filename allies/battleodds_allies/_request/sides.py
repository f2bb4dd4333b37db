"""The two forces of a battle, and where they can fight."""

from __future__ import annotations

from battleodds import InputError
from battleodds.internal.checks import flag

from .._parsing.forces import Pieces, parse_force
from .._rulesets.model import Ruleset, UnitType, role
from ..engine import Side


def parse_side(force: object, ruleset: Ruleset, argument: str) -> Pieces:
    """A force that must not be empty."""
    pieces = parse_force(force, ruleset, argument)
    if not pieces:
        who = "counterattack" if argument == "counter" else argument
        example = "1 transport" if argument == "fleet" else "3 inf"
        raise InputError(f'the {who} has no units; give some, such as "{example}"', argument)
    return pieces


def settle_place(sea: object, attackers: list[Pieces], defender: Pieces) -> bool:
    """Whether the battle is at sea. Refuses units that cannot fight there."""
    forces = (*attackers, defender)
    grounded = [unit for force in forces for unit, _ in force if unit.domain != "air"]
    if sea is not None:
        at_sea = flag("sea", sea)
        reason = "as asked"
    elif grounded:
        at_sea = grounded[-1].domain == "sea"
        reason = f"as it has {grounded[-1].name} in it"
    else:
        at_sea, reason = False, ""
    for force in attackers:
        check_place(force, Side.ATTACKER, at_sea, reason)
    check_place(defender, Side.DEFENDER, at_sea, reason)
    return at_sea


def check_place(force: Pieces, side: Side, sea: bool, reason: str, argument: str = "") -> None:
    """Refuse units that cannot fight on that side, in a battle that is where it is for `reason`."""
    part = role(side, sea)
    for unit, _ in force:
        if part not in unit.roles:
            problem = _misplaced(unit, side, sea, reason)
            raise InputError(
                f"{argument}: {problem}" if argument else problem, argument or side.name.lower()
            )


def _misplaced(unit: UnitType, side: Side, at_sea: bool, reason: str) -> str:
    if unit.domain == "land" and at_sea:
        return f"{unit.name} is a land unit, but this battle is at sea, {reason}"
    if unit.domain == "sea" and not at_sea:
        cure = "; ships that shell the shore go in bombard" if unit.bombard and not side else ""
        return f"{unit.name} is a sea unit, but this battle is on land, {reason}{cure}"
    return f"{unit.name} cannot {'attack' if side is Side.ATTACKER else 'defend at sea'}"
