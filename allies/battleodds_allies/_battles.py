"""The odds of one battle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Unpack

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import real_number
from battleodds.internal.names import shown
from battleodds.internal.progress import Progress, unwatched

from . import _summaries
from ._engagement import Engagement
from ._options import Attack, Options, parse_side, settle_attack, settle_place
from ._parsing import Force, Pieces
from ._results import Result, RoundSummary
from ._ruleset_files import RulesetSource, load_ruleset
from .engine import Side
from .engine._fight import Fight
from .engine._limits import DEFAULT_PRUNE, MOST_PRUNE

# `by_round` ends here at the latest, as a battle has no last round.
_LEAST_FIGHTING = 1e-12


def battle(
    attacker: Force,
    defender: Force,
    *,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Result:
    """The exact odds of a battle between two forces, each text or a mapping of units to counts.

    >>> round(battle("2 inf", "1 inf").attacker_wins, 4)
    0.6767

    ruleset: an edition's name, the path of a TOML file, or a `Ruleset`.
    sea: where the battle is, if the units do not settle it.
    prune: states less likely than this are dropped, and their total is reported as `pruned`.
    progress: called with the share done, from 0 to 1. An exception from it ends the calculation.

    attacker_order, defender_order: the units to lose first.
    keep_land_unit: lose one attacking land unit last of all, so that it can capture.
    rounds, retreat_at: retreat after so many rounds, or with so many units left or fewer.
    best_retreat: retreat whenever that gives the best mean IPC swing.
    territory_value: what `best_retreat` counts a capture as worth, in IPC.
    bombard: ships that shell the shore; landed_units: how many units came by sea.
    attacker_submerge, defender_submerge: submarines submerge as soon as they may.
    low_luck, low_luck_aa: pool the dice, and the anti-air dice. The second follows the first.
    lone_aa_fires: anti-air guns fire even if they are all that the defender has.
    """
    question = ask([(attacker, options)], defender, ruleset, sea, prune, progress)
    engagement, fight, rest = _start(question)
    standing = fight.finish(engagement.attack.rounds, rest)
    result = _summaries.result(
        engagement, standing, question.defender, 0, engagement.pressed(fight)
    )
    question.progress(1.0)
    return result


def by_round(
    attacker: Force,
    defender: Force,
    *,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> list[RoundSummary]:
    """Where a battle stands after each round, from round 1 on. The arguments are as for `battle`.

    The list ends once the chance of still fighting is under 1e-12.

    >>> [round(each.attacker_units, 4) for each in by_round("20 tanks", "20 tanks")[:3]]
    [10.0, 5.0576, 3.1807]
    """
    question = ask([(attacker, options)], defender, ruleset, sea, prune, progress)
    engagement, fight, rest = _start(question)
    summaries = []
    for number in fight.rounds(engagement.attack.rounds, rest):
        summaries.append(_summaries.round_summary(engagement, fight.standing(), number))
        if summaries[-1].fighting < _LEAST_FIGHTING:
            break
    question.progress(1.0)
    return summaries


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


def _start(question: Question) -> tuple[Engagement, Fight, Progress]:
    (attack,), certain = question.attacks, np.ones(1)
    engagement = Engagement(attack, [question.defender], question.prune, question.progress)
    rest = engagement.plan_retreat(certain, question.progress)
    return engagement, engagement.fight(certain), rest
