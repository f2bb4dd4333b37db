"""The position on the board: press on, or retreat?"""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Unpack

from battleodds import InputError
from battleodds.internal.progress import Progress, stretch, unwatched

from .._combat.force_table import ForceTable
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force
from .._request.attack import Attack, settle_attack
from .._request.options import Options, given_options
from .._request.plan import Reply, Sequels, ask_reply
from .._request.question import Question, ask
from .._results.retreats.advice import Advice
from .._rulesets.loading import RulesetSource
from .._solving.best_play import for_a_plan
from .._solving.plan import Plan
from .._solving.solution import Solution
from .._solving.stages import add_waves, reply_as_asked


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
    if not attack.may_retreat:
        if attack.best_losses and given.get("goal", "swing") != "swing":
            raise InputError(
                f'with no retreat rule, advice goes by the swing, not the goal "{given["goal"]}"; '
                "leave out goal, or give a rule such as retreat_at",
                "goal",
            )
        given["best_retreat"] = True
        attack = settle_attack(attack.ruleset, attack.sea, attack.force, given)
    attack = replace(attack, under_way=True)
    reply = ask_reply([attack], given, counter, reinforcements, counter_options)

    pressing, echo = _outlook(question, attack, reply, stretch(progress, 0.0, 0.8))
    advice = replace(pressing.advice(question.defender), **echo)
    if attack.is_landing and advice.retreating_worth is not None:
        rest = stretch(progress, 0.8, 1.0)
        staying, _ = _outlook(question, attack.left_behind(), reply, rest)
        advice = replace(
            advice,
            retreating=staying.result(question.defender),
            retreating_worth=staying.value(attack.territory_value),
        )
    progress(1.0)
    return advice


def _outlook(
    question: Question, attack: Attack, reply: Reply | None, progress: Progress
) -> tuple[Solution, dict[str, Any]]:
    """The battle from here on, and any reply to it."""
    if reply and attack.best_losses and attack.goal != "swing":
        raise InputError(
            'advice weighs a counterattack in IPC, so the goal must be "swing"', "goal"
        )
    plan = Plan(for_a_plan(question.prune, unwatched, 1 + bool(reply)))
    add_waves(plan, attack, ForceTable.of(question.defender), Sequels(reply=reply))
    weighed = 0.7 * bool(reply)
    stage = plan.watched(stretch(progress, 0.0, weighed))
    sequel, rest = stage.later("swing"), stretch(progress, weighed, 1.0)
    echo = reply_as_asked(plan, reply) if reply else {}
    return Solution(stage.matchup, rest, sequel=sequel), echo
