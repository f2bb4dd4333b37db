"""The arguments of a call, checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from battleodds import InputError
from battleodds.internal.checks import real_number
from battleodds.internal.names import shown
from battleodds.internal.progress import Progress, unwatched

from .._limits import MOST_PRUNE
from .._rulesets.loading import RulesetSource, load_ruleset
from ..engine import Side
from .attack import Attack, parse_side, settle_attack, settle_place
from .forces import Force, Pieces


class Question(NamedTuple):
    """The arguments of a call, checked."""

    attacks: list[Attack]
    defender: Pieces
    prune: float
    progress: Progress


def ask(
    attackers: Sequence[tuple[Force, Mapping[str, Any]]],
    defender: Force,
    ruleset: RulesetSource,
    sea: bool | None,
    prune: float,
    progress: Progress | None,
) -> Question:
    rules = load_ruleset(ruleset)
    forces, attacks = [], []
    for number, (force, _) in enumerate(attackers):
        with _naming_wave(number):
            forces.append(parse_side(force, rules, Side.ATTACKER))
    defending = parse_side(defender, rules, Side.DEFENDER)
    at_sea = settle_place(sea, forces, defending)
    for number, (_, options) in enumerate(attackers):
        with _naming_wave(number):
            attacks.append(settle_attack(rules, at_sea, forces[number], options))
    if not (progress is None or callable(progress)):
        raise InputError(f"progress must be a function, not {shown(progress)}", "progress")
    watcher = unwatched if progress is None else progress
    return Question(attacks, defending, real_number("prune", prune, 0, MOST_PRUNE), watcher)


@contextmanager
def _naming_wave(number: int) -> Iterator[None]:
    """Say which wave an error is in, unless it is the first."""
    try:
        yield
    except InputError as error:
        if not number:
            raise
        raise InputError(f"wave {number + 1}: {error}", error.argument) from None
