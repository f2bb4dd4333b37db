"""The position on the board: press on, or retreat?"""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Unpack

from battleodds import InputError
from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Chances
from .._combat.matchup import Matchup
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force
from .._request.attack import Attack
from .._request.counter import CounterRequest, ask_counter
from .._request.options import Options, given_options
from .._request.question import Question, ask
from .._results.retreats.advice import Advice
from .._rulesets.loading import RulesetSource
from .._solving.counterattack import Counterattack
from .._solving.solution import Solution, advice_at_start, solve


def advise(
    attacker: Force,
    defender: Force,
    counter: Force | None = None,
    reinforcements: Force | None = None,
    counter_options: Options | None = None,
    *,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Advice:
    """A round has just ended with these forces left. Should the attacker press on, or retreat?

    The arguments are as for `trade`, with `counter` optional. Anti-air guns and bombarding ships
    have already fired. With no retreat option, `best_retreat` decides.

    >>> advice = advise("1 inf, 2 tanks", "4 inf")
    >>> advice.retreat, round(advice.pressing_worth, 2), advice.retreating_worth
    (True, -1.91, 0.0)
    """
    given = given_options(options)
    if "rounds" in given:
        raise InputError("advice is about the next round, so it cannot go with rounds", "rounds")
    question = ask([(attacker, given)], defender, ruleset, sea, prune, progress)
    (attack,), progress = question.attacks, question.progress
    is_best = attack.best_retreat or not attack.may_retreat
    attack = replace(attack, under_way=True, best_retreat=is_best)
    reply = None
    if counter is not None:
        reply = ask_counter(attack, given, counter, reinforcements, counter_options)
    for name, value in (("reinforcements", reinforcements), ("counter_options", counter_options)):
        if value and not reply:
            raise InputError(f"{name} is for a counterattack, so it needs counter", name)

    pressing, prize, echo = _outlook(question, attack, reply, stretch(progress, 0.0, 0.8))
    advice = replace(advice_at_start(pressing, prize, question.defender, question.prune), **echo)
    if attack.landed and advice.retreating_worth is not None:
        rest = stretch(progress, 0.8, 1.0)
        staying, prize, _ = _outlook(question, attack.left_behind(), reply, rest)
        advice = replace(
            advice,
            retreating=staying.result(question.defender, question.prune),
            retreating_worth=staying.worth(attack.territory_value, prize),
        )
    progress(1.0)
    return advice


def _outlook(
    question: Question, attack: Attack, reply: CounterRequest | None, progress: Progress
) -> tuple[Solution, Chances | None, dict[str, Any]]:
    """The battle from here on, what any reply adds to each of its ends, and that reply."""
    matchup = Matchup(attack, [question.defender], question.prune, unwatched)
    if not reply:
        return solve(matchup, progress), None, {}
    counterattack = Counterattack(matchup, reply, question.prune)
    counterattack.check_size(weighed=True)
    prize = counterattack.prize(stretch(progress, 0.0, 0.7))
    return solve(matchup, stretch(progress, 0.7, 1.0), prize), prize, counterattack.echo()
