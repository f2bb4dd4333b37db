"""What best losses do differently from the orders of loss, in words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from battleodds.internal.names import listed

from .._arrays import Chances
from .._combat.choices import Play
from .._combat.facts import ForceFacts
from .._parsing.forces import OrderEntry, Pieces
from .._parsing.orders import order_in_words, turns
from .._parsing.words import unit_in_words
from .._request.attack import Attack

# A kind is named if choices keep or lose so many more of it a battle, and this share of the most.
_LEAST_UNITS, _LEAST_SHARE = 0.01, 0.2


def not_exact(*, is_quick: bool) -> str:
    if is_quick:
        return "This quick answer did not weigh every choice of losses, so better play may exist."
    return "This battle is too large to weigh every choice of losses, so better play may exist."


def differences(
    attack: Attack,
    play: Play,
    forces: Sequence[Pieces],
    sides: Sequence[ForceFacts],
    drift: Sequence[Chances],
) -> Iterator[str]:
    """A sentence for each side that departs from its order. `drift` is the engine's."""
    for side in attack.choosers:
        who, force = side.name.lower(), forces[side]
        usual, found = (
            _taken(force, orders[side]) for orders in (attack.orders, play.orders or attack.orders)
        )
        if [each[1:] for each in found] != [each[1:] for each in usual]:
            order = order_in_words(entry for entry, *_ in found)
            yield f"The {who} loses its units in about this order: {order}."
        elif drift and (swap := _swap(sides[side], drift[side])):
            yield f"The {who} {swap}."


def _taken(force: Pieces, order: Sequence[OrderEntry]) -> list[tuple[OrderEntry, str, int]]:
    return [
        (entry, unit.name, taken)
        for _, entry, unit, taken in turns(force, order)
        if taken and unit.takes_hits
    ]


def _swap(side: ForceFacts, drift: Chances) -> str:
    more: defaultdict[str, float] = defaultdict(float)
    for (unit, _), count in zip(side.pieces, drift @ side.alive, strict=True):
        more[unit.name] += count
    least = max(_LEAST_UNITS, _LEAST_SHARE * max(map(abs, more.values()), default=0))
    kinds = sorted(more, key=lambda name: -abs(more[name]))
    kept, lost = (
        [unit_in_words(name, 2) for name in kinds if sign * more[name] >= least] for sign in (1, -1)
    )
    if not lost:
        return f"takes damage to keep {listed(kept)}" if kept else ""
    return f"gives up {listed(lost)} " + (
        f"to keep {listed(kept)}" if kept else "before it takes damage"
    )
