"""A battle that is under way: what its options have come to, with the losses so far."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from battleodds import InputError

from .._combat.force_table import ForceTable, scrambled_in
from .._combat.weakest import ordered
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force, OrderEntry, Pieces, by_kind, parse_force
from .._parsing.orders import turns, typed
from .._parsing.words import unit_in_words
from .._rulesets.loading import RulesetSource
from ..engine import Side
from .landing import LANDING_OPTIONS
from .question import ask


def options_from_here(
    left: Sequence[Force],
    attacker: Force,
    defender: Force,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    **options: Any,
) -> dict[str, Any]:
    """The options for `advise`, once a battle that began so has each side's units `left`.

    A count of rounds says nothing of a position, and is set aside.

    >>> options_from_here(["2 inf, tank", "inf"], "3 inf, tank", "2 inf",
    ...                   attacker_order="2 inf, tank", landed="2 inf")
    {'attacker_order': ['1 infantry', 'tank', 'infantry'], 'landed': {'infantry': 1}}
    """
    options.pop("rounds", None)
    question = ask([(attacker, options)], defender, ruleset, sea, DEFAULT_PRUNE, None)
    (attack,) = question.attacks
    attack = ordered(attack, ForceTable.of(attack.force), ForceTable.of(question.defender))
    now = {name: value for name, value in options.items() if name not in LANDING_OPTIONS}
    for side, start in zip(Side, (attack.force, question.defender), strict=True):
        who = side.name.lower()
        still = parse_force(left[side], attack.rules_of(side), f"{who}_left")
        for kind in by_kind(still) - by_kind(start):
            raise InputError(
                f"the {who} has more {unit_in_words(kind, 2)} left than the "
                f"{by_kind(start)[kind]} that it began with",
                f"{who}_left",
            )
        if f"{who}_order" in options:
            lost = by_kind(start) - by_kind(still)
            now[f"{who}_order"] = list(map(typed, _to_come(start, attack.orders[side], lost)))
        if side is Side.ATTACKER and attack.landed:
            # Within a kind, the units that came by sea were the first to be lost.
            ashore = Counter(attack.landed) - (Counter(start) - Counter(still))
            now["landed"] = {piece.name: count for piece, count in ashore.items()}
            now |= {} if ashore else {"amphibious": True}
    if attack.sea:
        now["scrambled"] = scrambled_in(question.defender, attack.scrambled)
    return now


def _to_come(
    start: Pieces, order: Sequence[OrderEntry], lost: Counter[str]
) -> Iterator[OrderEntry]:
    """An order is laid out for the force at the start, so its first turns have been used up."""
    for _, entry, _, taken in turns(start, order):
        used = min(taken, lost[entry.name])
        lost[entry.name] -= used
        if taken > used:
            yield entry._replace(number=entry.number and taken - used)
