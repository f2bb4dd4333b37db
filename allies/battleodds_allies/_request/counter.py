"""The reply to an attack, checked."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from .._parsing.forces import Force, Pieces, parse_force
from .._rulesets.technologies import equipped
from ..engine import Side
from .attack import Attack, settle_attack
from .later_battles import second_options
from .question import naming_options
from .sides import check_place, parse_side


class CounterRequest(NamedTuple):
    """A counterattack, and the units that join the survivors to meet it."""

    attack: Attack
    reinforcements: Pieces


def ask_counter(
    first: Attack,
    given: Mapping[str, Any],
    counter: Force,
    reinforcements: Force | None,
    counter_options: object,
) -> CounterRequest:
    """`given` are the options of the `first` attack."""
    rules, sea, reason = first.ruleset, first.sea, "like the first"
    own = second_options("counter_options", counter_options, given, sides_swap=True)
    with naming_options("counter_options"):
        theirs, ours = (equipped(rules, own.get(n), n) for n in ("attacker_tech", "defender_tech"))
    force = parse_side(counter, theirs, "counter")
    check_place(force, Side.ATTACKER, sea, reason, "counter")
    joining = parse_force({} if reinforcements is None else reinforcements, ours, "reinforcements")
    check_place(joining, Side.DEFENDER, sea, reason, "reinforcements")
    with naming_options("counter_options"):
        return CounterRequest(settle_attack(rules, sea, force, own), joining)
