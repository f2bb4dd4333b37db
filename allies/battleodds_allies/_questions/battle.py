"""The odds of one battle."""

from __future__ import annotations

from typing import Unpack

from battleodds.internal.progress import Progress

from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force
from .._request.options import OPTIONS, Options
from .._request.question import Question, ask
from .._results.result import Result, RoundSummary
from .._rulesets.loading import RulesetSource
from .._solving.solution import Solution, round_summaries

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

    The options, for which None means the default:

    """
    question = ask([(attacker, options)], defender, ruleset, sea, prune, progress)
    result = Solution(_matchup(question), question.progress).result(question.defender)
    question.progress(1.0)
    return result


if battle.__doc__:
    battle.__doc__ += "\n    ".join(f"{name}: {each.meaning}." for name, each in OPTIONS.items())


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
    rounds = []
    for summary in round_summaries(_matchup(question), question.progress):
        rounds.append(summary)
        if summary.fighting < _LEAST_FIGHTING:
            break
    question.progress(1.0)
    return rounds


def _matchup(question: Question) -> Matchup:
    (attack,) = question.attacks
    return Matchup(attack, ForceTable.of(question.defender), question.prune, question.progress)
