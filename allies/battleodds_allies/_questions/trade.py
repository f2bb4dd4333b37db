"""An attack, judged by the reply to it."""

from __future__ import annotations

from typing import Any, Unpack

from battleodds.internal.checks import flag
from battleodds.internal.progress import Progress

from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force
from .._request.options import Options, given_options
from .._request.plan import Sequels, Wave
from .._request.question import ask
from .._results.series import TradeResult
from .._rulesets.loading import RulesetSource
from .._solving.plan import Plan
from .._solving.stages import reply_as_fought
from .waves import planned_waves


def trade(
    attacker: Force,
    defender: Force,
    counter: Force,
    reinforcements: Force | None = None,
    counter_options: Options | None = None,
    *,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    distributions: bool = False,
    **options: Unpack[Options],
) -> TradeResult:
    """The odds of taking a territory, and of holding it when `counter` attacks it in turn.

    The land units left and the `reinforcements` defend; the aircraft have flown home. At sea the
    ships left defend, and hold if a surface ship survives.
    The options are those of `battle`, and `best_retreat` and the goal "swing" look to both battles.
    `counter_options` are those of the second, in which the enemy is the attacker; the house rules,
    best losses and each side's technologies carry over. `distributions` is as for `waves`.

    >>> result = trade("4 inf, 2 art, 2 tanks, 2 ftr", "4 inf, 1 tank", "5 inf, 2 tanks, 1 ftr")
    >>> print(f"{result.attacker_captures:.1%} {result.attacker_holds:.1%}")
    99.7% 24.3%
    """
    given, distributions = given_options(options), flag("distributions", distributions)
    question = ask([(attacker, given)], defender, ruleset, sea, prune, progress)
    reply = {} if counter is None else counter, reinforcements, counter_options
    plan, sequels, progress = planned_waves(question, [Wave(attacker)], given, reply)
    result = trade_result(plan, sequels, plan.fight(progress, distributions=distributions))
    progress(1.0)
    return result


def trade_result(plan: Plan, sequels: Sequels, totals: dict[str, Any]) -> TradeResult:
    first, reply = plan.stages[0].result, reply_as_fought(plan, sequels.reply)
    assert first
    return TradeResult(attacker_captures=reply["counter_fought"], **totals, **reply, attack=first)
