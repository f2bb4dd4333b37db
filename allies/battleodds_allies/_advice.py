"""The position on the board: press on, or retreat?"""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import Any, Unpack

from battleodds import InputError
from battleodds.internal.progress import Progress, stretch, unwatched

from ._combat.matchup import Matchup
from ._limits import DEFAULT_PRUNE
from ._request.attack import Attack
from ._request.counter import Reply, ask_reply
from ._request.forces import Force
from ._request.options import Options, given_options
from ._request.question import Question, ask
from ._results.counterattack import Counterattack
from ._results.fought import CERTAIN, Fought, fight_alone
from ._results.record import Record
from ._results.records import Result
from ._rulesets.loading import RulesetSource


@dataclass(frozen=True, kw_only=True)
class Advice(Record):
    """Whether the attacker's rules say to `retreat` now, and what each choice is worth.

    A worth is the mean IPC swing from here on, with the territory's value and any counterattack.
    `retreating_worth` is None if nothing can retreat. `pressing_on` holds the odds of fighting one
    more round and then following the rules. `retreating` holds those of the units that must stay,
    in a landing, and is None otherwise.

    >>> advice = advise("1 tank", "1 tank")
    >>> advice.next_round_wipes_out, advice.next_round_costs_aircraft
    (0.5, 0.0)
    """

    retreat: bool
    pressing_worth: float
    retreating_worth: float | None
    next_round_wipes_out: float
    next_round_costs_aircraft: float
    pressing_on: Result = field(repr=False)
    retreating: Result | None = field(repr=False)
    counter: dict[str, int] = field(default_factory=dict, repr=False)
    reinforcements: dict[str, int] = field(default_factory=dict, repr=False)
    counter_options: dict[str, Any] = field(default_factory=dict, repr=False)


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
    attack = dataclasses.replace(attack, under_way=True, best_retreat=is_best)
    reply = None
    if counter is not None:
        reply = ask_reply(attack, given, counter, reinforcements, counter_options)
    for name, value in (("reinforcements", reinforcements), ("counter_options", counter_options)):
        if value and not reply:
            raise InputError(f"{name} is for a counterattack, so it needs counter", name)

    pressing, pressing_worth = _outlook(question, attack, reply, stretch(progress, 0.0, 0.8))
    staying, retreating_worth = None, 0.0 if attack.free_to_retreat else None
    if attack.landed and attack.free_to_retreat:
        rest = stretch(progress, 0.8, 1.0)
        staying, retreating_worth = _outlook(question, attack.left_behind(), reply, rest)

    matchup = pressing.matchup
    fight = matchup.fight(CERTAIN)
    now = fight.standing()
    next(fight.rounds(None, unwatched))
    after = fight.standing()
    flying = matchup.attackers.counts @ [u.domain == "air" for u, _ in matchup.attackers.pieces]
    is_wiped_out = ~matchup.defenders.is_alive[after.columns]
    progress(1.0)
    return Advice(
        retreat=bool(now.stopped[0] and not now.over[0]),
        pressing_worth=pressing_worth,
        retreating_worth=None if now.over[0] else retreating_worth,
        next_round_wipes_out=min(1.0, float(after.chances @ is_wiped_out)),
        next_round_costs_aircraft=min(
            1.0, float(after.chances @ (flying[after.rows] < flying.max()))
        ),
        **(Counterattack(matchup, reply, question.prune).echo() if reply else {}),
        pressing_on=pressing.result(question.defender, question.prune),
        retreating=staying.result(question.defender, question.prune) if staying else None,
    )


def _outlook(
    question: Question, attack: Attack, reply: Reply | None, progress: Progress
) -> tuple[Fought, float]:
    """The battle from here on, and its worth."""
    matchup, prize = Matchup(attack, [question.defender], question.prune, unwatched), None
    if reply:
        counterattack = Counterattack(matchup, reply, question.prune)
        counterattack.check_size(weighed=True)
        prize, progress = (
            counterattack.prize(stretch(progress, 0.0, 0.7)),
            stretch(progress, 0.7, 1.0),
        )
    fought = fight_alone(matchup, progress, prize)
    return fought, fought.worth(attack.territory_value, prize)
