"""The arguments of a call, checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NamedTuple

from battleodds import InputError
from battleodds.internal.checks import real_number
from battleodds.internal.progress import Progress, checked_progress, never_falling

from .._limits import MOST_PRUNE
from .._parsing.forces import Force, Pieces, parse_force
from .._rulesets.loading import RulesetSource, load_ruleset
from .._rulesets.technologies import equipped
from .attack import Attack, settle_attack
from .landing import LANDING_OPTIONS
from .options import given_options
from .sides import parse_side, settle_place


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
    *,
    may_grow: bool = False,
) -> Question:
    """Check one or more attacks, each a force and its options, on one defender.

    If the first `may_grow`, it can be empty, and its landing is left for later.
    """
    rules = load_ruleset(ruleset)
    forces, options, defences = [], [], []
    for number, (force, asked) in enumerate(attackers):
        with naming_wave(number):
            options.append(given := given_options(asked))
            own = equipped(rules, given.get("attacker_tech"), "attacker_tech")
            is_open = may_grow and not number
            forces.append((parse_force if is_open else parse_side)(force, own, "attacker"))
            for name in LANDING_OPTIONS if is_open else ():
                given.pop(name, None)
            defences.append(equipped(rules, given.get("defender_tech"), "defender_tech"))
            if defences[-1] is not defences[0]:
                raise InputError(
                    "defender_tech is the same for every wave; give it once", "defender_tech"
                )
    defending = parse_force(defender, defences[0], "defender")
    at_sea = settle_place(sea, forces, defending)
    attacks = []
    for number, (pieces, given) in enumerate(zip(forces, options, strict=True)):
        with naming_wave(number):
            attacks.append(settle_attack(rules, at_sea, pieces, given))
    return Question(
        attacks, defending, checked_prune(prune), never_falling(checked_progress(progress))
    )


def checked_prune(prune: object) -> float:
    return real_number("prune", prune, 0, MOST_PRUNE)


@contextmanager
def naming(
    part: str, argument: str | None = None, within: tuple[str | int, ...] = ()
) -> Iterator[None]:
    """Say which `part` of a question an error is in, and perhaps blame another `argument`.

    If that part is an argument which holds others, `within` is the path to it.
    """
    try:
        yield
    except InputError as error:
        path = (*within, *error.path) if within or not argument else ()
        raise type(error)(f"{part}: {error}", argument or error.argument, path) from None


def naming_options(argument: str) -> AbstractContextManager[None]:
    """For the options of another battle."""
    return naming(argument, argument, (argument,))


def naming_wave(place: int) -> AbstractContextManager[None]:
    """The first wave's faults are told as those of a single battle."""
    return naming(f"wave {place + 1}", within=("attackers", place)) if place else nullcontext()
