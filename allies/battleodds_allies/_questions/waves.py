"""Allied attackers that strike one after another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Unpack

from battleodds.internal.checks import flag
from battleodds.internal.progress import Progress, stretch

from .._arrays import add_up
from .._combat.force_table import ForceTable
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force
from .._request.options import Options, given_options
from .._request.plan import Change, Sequels, Wave, ask_sequels, listed_waves, with_options
from .._request.question import Question, ask
from .._results.echo import named
from .._results.on_demand import wiped_out
from .._results.series import WavesResult
from .._rulesets.loading import RulesetSource
from .._solving.best_play import for_a_plan
from .._solving.plan import Plan
from .._solving.stages import add_waves, ends_the_attack, reply_as_fought, staying
from ..engine import Reward


def waves(
    attackers: Iterable[Force | Wave],
    defender: Force,
    counter: Force | None = None,
    reinforcements: Force | None = None,
    counter_options: Options | None = None,
    *,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    distributions: bool = False,
    **options: Unpack[Options],
) -> WavesResult:
    """Attack in turn, until one wave captures the territory or clears the sea zone.

    The options are those of `battle`. They hold for every wave, except that `bombard`, `landed`
    and `landed_units` are for the first alone. With `best_losses`, each wave plays for them all.
    `counter` and its two companions are as for `trade`, after whichever wave takes the place.

    The chances, and the means of the losses and the swing, take one fight a wave. Their whole
    distributions take a fight for each force that a wave may meet. They are worked out when first
    read or, with `distributions`, at once and under `progress`.

    >>> round(waves(["3 inf", Wave("2 tank", rounds=1)], "2 inf").attacker_captures, 4)
    0.7745
    """
    each, distributions = listed_waves(attackers), flag("distributions", distributions)
    planned = with_options(each, options)
    question = ask(planned, defender, ruleset, sea, prune, progress)
    reply = counter, reinforcements, counter_options
    plan, sequels, progress = planned_waves(question, each, given_options(planned[0][1]), reply)
    result = waves_result(plan, sequels, plan.fight(progress, distributions=distributions))
    progress(1.0)
    return result


def planned_waves(
    question: Question, each: Sequence[Wave], given: dict[str, Any], reply: Any
) -> tuple[Plan, Sequels, Progress]:
    """All of them laid out, so as to refuse before any is fought; and the progress that is left."""
    defender, sequels = ask_sequels(question, each, given, reply)
    first, progress = question.attacks[0], question.progress
    laying = 0.25 * any(attack.best_losses for attack in (first, *sequels.attacks))
    plan = Plan(
        for_a_plan(question.prune, stretch(progress, 0.0, laying), 1 + len(sequels.attacks))
    )
    add_waves(plan, first, ForceTable.of(defender), sequels)
    return plan, sequels, stretch(progress, laying, 1.0)


def waves_result(plan: Plan, sequels: Sequels, totals: dict[str, Any]) -> WavesResult:
    waves = [stage for stage in plan.stages if stage.role == "attack"]
    changes = [Change({}, {}), *(change for change, _ in sequels.waves)]
    survivors: Counter[str] = Counter()
    gone: Counter[str] = Counter()
    won, destroyed = [], 0.0
    for wave, change in zip(waves, [*changes[1:], None], strict=True):
        wins, defenders = Reward.of(ends_the_attack(wave)), wave.matchup.defenders
        won.append(wave.chance(wins))
        if wave.reached:
            states = wave.solution.states
            is_last = (wins.at(states) > 0) | (change is None)
            ends, goes_on = (
                wave.reached * add_up(states.defenders, states.chances * part, len(defenders.ipc))
                for part in (is_last, ~is_last)
            )
            away = goes_on @ (defenders.counts - staying(wave, change).counts)
            means = (ends @ defenders.counts + away).tolist()
            survivors.update({p.name: n for p, n in zip(defenders.pieces, means, strict=True)})
            pieces = waves[-1].matchup.defenders.pieces  # with those that are yet to join
            gone.update(wiped_out(pieces, staying(wave).over(pieces), ends))
            destroyed += float(ends @ wins.defenders[:, 0])
    return WavesResult(
        attacker_captures=0.0 if waves[0].matchup.attack.sea else min(1.0, sum(won)),
        defender_destroyed=min(1.0, destroyed),
        **totals,
        **reply_as_fought(plan, sequels.reply),
        defender_survivors=dict(survivors),
        defender_wiped_out={name: min(1.0, chance) for name, chance in gone.items()},
        fought=tuple(wave.reached for wave in waves),
        won=tuple(won),
        waves=tuple(wave.result for wave in waves),
        joining=tuple(named(change.joining) for change in changes),
        leaving=tuple(named(change.leaving) for change in changes),
    )
