"""The question as it was understood, so that an answer can be repeated and checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from .._parsing.forces import Pieces, WorkedOut, parse_force, parse_order
from .._parsing.orders import Turn, turns, typed
from .._request.attack import PLAIN_OPTIONS, Attack
from .._request.options import OPTIONS
from .._rulesets.model import Ruleset, role
from .._rulesets.technologies import technology_names
from ..engine import Side


def named(force: Pieces) -> dict[str, int]:
    return {piece.name: count for piece, count in force.items()}


def options(attack: Attack, defender: Pieces) -> dict[str, Any]:
    """Every option, as `battle` would take it."""
    values = {name: getattr(attack, name) for name in PLAIN_OPTIONS}
    for side, force in zip(Side, (attack.force, defender), strict=True):
        who = side.name.lower()
        values[f"{who}_order"] = _order(turns(force, attack.orders[side]))
        values[f"{who}_submerge"] = attack.submerge[side]
        values[f"{who}_tech"] = list(attack.technologies[side])
    values["bombard"] = named(attack.bombard) or None
    values["landed"] = named(attack.landed) or None
    values["landed_units"] = 0 if attack.bombard and not attack.landed else None
    return {name: values[name] for name in OPTIONS}


def as_given(ruleset: Ruleset, given: Mapping[str, Any]) -> dict[str, Any]:
    """Options that serve many forces, as plain data. `given` is from `given_options`."""

    def plain(name: str, value: object) -> object:
        match OPTIONS[name].kind:
            case "force":
                return named(parse_force(value, ruleset, name))
            case "order":
                return list(map(typed, parse_order(value, ruleset, name)))
            case "technologies":
                return list(technology_names(ruleset, value, name))
        return value

    return {name: plain(name, value) for name, value in given.items()}


def _order(queue: list[Turn]) -> list[str]:
    """The entries that take units, or that settle when a kind is damaged."""
    firsts = {turn.unit.name: turn for turn in reversed(queue)}
    return [
        typed(turn.entry)
        for turn in queue
        if turn.unit.takes_hits
        and (turn.taken or (turn.unit.hit_points > 1 and turn is firsts[turn.unit.name]))
    ]


def notes(attack: Attack, defender: Pieces) -> tuple[str, ...]:
    """A sentence for each part of the question that does not do what it may seem to."""
    return (
        *on_the_game(attack),
        *_on_order(attack, Side.ATTACKER, attack.force),
        *_on_order(attack, Side.DEFENDER, defender),
        *_on_other_options(attack),
    )


def on_the_game(attack: Attack) -> Iterator[str]:
    """What the ruleset does without being asked, and what it says that it leaves out."""
    rules = attack.ruleset
    if rules.low_luck and attack.low_luck:
        yield "The dice are Low Luck, as is this game's default."
    elif rules.low_luck_aa and attack.low_luck_aa and not (attack.low_luck or attack.sea):
        yield "Anti-air fire is Low Luck, as is this game's default."
    yield from rules.notes.get("sea" if attack.sea else "land", ())


def _on_order(attack: Attack, side: Side, force: Pieces) -> Iterator[str]:
    who, order = side.name.lower(), attack.orders[side]
    given = len(order) - len(attack.ruleset.order[role(side, attack.sea)])
    given -= sum(isinstance(entry, WorkedOut) for entry in order)
    queue = turns(force, order)
    present = {turn.entry.name for turn in queue}
    if absent := dict.fromkeys(entry.name for entry in order[:given] if entry.name not in present):
        yield f"The {who}'s order of loss names {', '.join(absent)}, of which it has none."
    for turn in sorted(queue):
        if turn.place < given and (reason := _why_idle(turn, queue)):
            yield (
                f'In the {who}\'s order of loss, entry {turn.place + 1} ("{typed(turn.entry)}") '
                f"has no effect: {reason}."
            )


def _why_idle(turn: Turn, queue: list[Turn]) -> str | None:
    name = turn.unit.name
    if not turn.unit.takes_hits:
        return f"{name} takes no hits"
    if not turn.taken:
        earlier = [each for each in queue[: queue.index(turn)] if each.unit is turn.unit]
        if any(each.entry.number is None and not each.entry.spared for each in earlier):
            return f'an earlier entry takes every {name}; give that a count, such as "1 {name}"'
        return f"there is no {name} left for it to take"
    passed = (each for each in queue if each.place > turn.place and each.taken)
    if turn.unit.lost_last and not all(each.unit.lost_last for each in passed):
        return f"{name} is always lost last"
    return None


def _on_other_options(attack: Attack) -> Iterator[str]:
    if attack.sea and all(unit.carries_cargo and not unit.attack for unit, _ in attack.force):
        yield "The rules do not let transports attack without a unit that has an attack value."
    if attack.territory_value and attack.sea:
        yield "The territory's value has no effect at sea, where nothing is captured."
    elif attack.territory_value and not (
        attack.best_retreat or (attack.best_losses and attack.goal == "swing")
    ):
        yield "The territory's value has no effect without best retreat, or the goal of swing."
    if (attack.goal or attack.quick_play) and not attack.best_losses:
        yield f"{'The goal' if attack.goal else 'Quick play'} has no effect without best losses."
    if idle := sum(attack.bombard.values()) - len(attack.shells):
        ships = "1 ship does" if idle == 1 else f"{idle} ships do"
        yield f"{ships} not bombard, as too few units land."
    if attack.may_retreat and attack.is_landing and not attack.free_to_retreat:
        yield "The retreat options have no effect, as no unit may leave this landing."
