"""An attack, judged by the reply to it."""

from __future__ import annotations

from functools import partial
from typing import Unpack

from battleodds.internal.checks import flag
from battleodds.internal.progress import Progress, stretch, unwatched

from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force
from .._request.counter import ask_counter
from .._request.options import Options, given_options
from .._request.question import ask
from .._results.losses import Losses, deferred
from .._results.on_demand import LEAST_SEEN
from .._results.series import TradeResult
from .._rulesets.loading import RulesetSource
from .._solving.counterattack import Counterattack
from .._solving.series import total_losses
from .._solving.solution import Solution, branches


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
    ships left defend. The options are those of `battle`, and `best_retreat` looks to the swing of
    both battles. `counter_options` are those of the second, in which the enemy is the attacker;
    Low Luck, `lone_aa_fires` and each side's technologies carry over. `distributions` is as for
    `waves`.

    >>> result = trade("4 inf, 2 art, 2 tanks, 2 ftr", "4 inf, 1 tank", "5 inf, 2 tanks, 1 ftr")
    >>> print(f"{result.attacker_captures:.1%} {result.attacker_holds:.1%}")
    99.7% 24.3%
    """
    given, distributions = given_options(options), flag("distributions", distributions)
    question = ask([(attacker, given)], defender, ruleset, sea, prune, progress)
    (attack,), prune, progress = question.attacks, question.prune, question.progress
    reply = ask_counter(attack, given, counter, reinforcements, counter_options)
    matchup = Matchup(attack, ForceTable.of(question.defender), prune, unwatched)
    counterattack = Counterattack(matchup, reply)
    counterattack.check_size(weighed=attack.best_retreat)

    weighed = 0.7 if attack.best_retreat else 0.0
    fighting = stretch(progress, weighed, 0.8 if distributions else 1.0)
    sequel = counterattack.reward(stretch(progress, 0.0, weighed)) if weighed else None
    first = Solution(matchup, stretch(fighting, 0.0, 0.5), sequel=sequel)
    taken, second = counterattack.fight(first.states, stretch(fighting, 0.5, 1.0))

    there, back = first.result(question.defender), None
    losses = Losses(there.attacker_ipc_lost, there.defender_ipc_lost, there.ipc_swing)
    holds, pruned, least = 0.0, there.pruned, first.least_chance()
    if second:
        back = second.result(counterattack.strongest)
        holds = taken * min(
            1.0, float(second.states.chances @ counterattack.is_held(second.states))
        )
        pruned, least = pruned + taken * back.pruned, least * second.least_chance()
        losses = deferred(
            there.attacker_ipc_lost.mean() + taken * back.defender_ipc_lost.mean(),
            there.defender_ipc_lost.mean() + taken * back.attacker_ipc_lost.mean(),
            partial(_losses, first, counterattack, second),
            stretch(progress, 0.8, 1.0) if distributions else None,
        )
    progress(1.0)
    return TradeResult(
        attacker_captures=taken,
        attacker_holds=holds,
        pruned=pruned,
        complete=least > LEAST_SEEN,
        **losses._asdict(),
        **counterattack.echo(),
        attack=there,
        counterattack=back,
    )


def _losses(
    first: Solution, counterattack: Counterattack, second: Solution, progress: Progress
) -> Losses:
    there = branches(first.matchup, first.states, 0, counterattack.starts(first.states))
    back = [
        branches(second.matchup, ends, start).swapped()
        for start, ends in enumerate(second.each_start(progress))
    ]
    return total_losses([[there], back])
