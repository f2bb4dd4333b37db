"""Allied attackers that strike one after another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Unpack

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import flag
from battleodds.internal.names import shown
from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Indices, Mask, add_up
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force
from .._request.options import FOR_ALL_WAVES, OPTIONS, Options, check_names, given_options
from .._request.question import Question, ask, naming
from .._results.losses import END, Branches, Losses, deferred
from .._results.on_demand import LEAST_SEEN, wiped_out
from .._results.series import WavesResult
from .._rulesets.loading import RulesetSource
from .._solving.series import check_work, next_forces, total_losses
from .._solving.solution import CERTAIN, Solution, branches
from ..engine import States

MOST_WAVES = 20


@dataclass(frozen=True, init=False)
class Wave:
    """An attacking force with options of its own, which win over those given to `waves`.

    >>> Wave("2 tanks", rounds=1).options
    {'rounds': 1}
    """

    force: Force
    options: Options

    def __init__(self, force: Force, **options: Unpack[Options]) -> None:
        for name in FOR_ALL_WAVES:
            if name in options:
                raise InputError(f"{name} is the same for every wave; give it to waves()", name)
        check_names(options)
        object.__setattr__(self, "force", force)
        object.__setattr__(self, "options", options)


def waves(
    attackers: Iterable[Force | Wave],
    defender: Force,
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
    and `landed_units` are for the first alone.

    The chances, and the means of the losses and the swing, take one fight a wave. Their whole
    distributions take a fight for each force that a wave may meet. They are worked out when first
    read or, with `distributions`, at once and under `progress`.

    >>> round(waves(["3 inf", Wave("2 tank", rounds=1)], "2 inf").attacker_captures, 4)
    0.7745
    """
    if isinstance(attackers, str | bytes | Mapping | set) or not isinstance(attackers, Iterable):
        raise InputError(
            f'attackers must be a list such as ["3 inf", "2 tanks"], not {shown(attackers)}',
            "attackers",
        )
    each = [wave if isinstance(wave, Wave) else Wave(wave) for wave in attackers]
    if not 1 <= len(each) <= MOST_WAVES:
        raise InputError(f"there must be 1 to {MOST_WAVES} waves, not {len(each)}", "attackers")
    shared = given_options(options)
    later = {name: value for name, value in shared.items() if OPTIONS[name].carries != "never"}
    planned = [
        (wave.force, {**(later if number else shared), **wave.options})
        for number, wave in enumerate(each)
    ]
    question = ask(planned, defender, ruleset, sea, prune, progress)
    return solve_waves(question, distributions=flag("distributions", distributions))


class _Wave:
    """A wave that is fought with the chance `reached`, and what it leaves for the next."""

    def __init__(self, solution: Solution, reached: float, *, is_last: bool) -> None:
        self.solution, self.reached = solution, reached
        states, defenders = solution.states, solution.matchup.defenders
        wins = self._wins(states)
        self.won = reached * float(states.chances @ wins)
        goes_on = ~wins & (not is_last)
        self.ends, self.goes_on = (
            reached * add_up(states.defenders, states.chances * part, len(defenders.counts))
            for part in (~goes_on, goes_on)
        )
        """The chance that the attack ends here, or goes on, with each of the defender's forces."""

        columns = self.goes_on.nonzero()[0]
        self.next_starts, places = _left_standing(solution.matchup, columns)
        self.next_chances = add_up(places, self.goes_on[columns])
        self._next_start = np.full(len(defenders.counts), END)
        self._next_start[columns] = places

    def _wins(self, states: States) -> Mask:
        matchup = self.solution.matchup
        return (
            self.is_cleared()[states.defenders]
            if matchup.attack.sea
            else matchup.captures.at(states) > 0
        )

    def is_cleared(self) -> Mask:
        """Whether each of the defender's forces has nothing that stays to fight."""
        defenders = self.solution.matchup.defenders
        return np.asarray(defenders.lasting @ [u.takes_hits for u, _ in defenders.pieces] == 0)

    def branches(self, progress: Progress) -> list[Branches]:
        return [
            branches(self.solution.matchup, ends, start, self._follows(ends))
            for start, ends in enumerate(self.solution.each_start(progress))
        ]

    def _follows(self, states: States) -> Indices:
        return np.where(self._wins(states), END, self._next_start[states.defenders])


def solve_waves(question: Question, *, distributions: bool) -> WavesResult:
    """Fight each wave once, against all the forces that it may meet at once."""
    count, progress = len(question.attacks), question.progress
    fighting = stretch(progress, 0.0, 0.1) if distributions else progress
    matchup, chances, reached = _first_matchup(question), CERTAIN, 1.0
    waves: list[_Wave] = []
    for number, attack in enumerate(question.attacks):
        share = stretch(fighting, number / count, (number + 1) / count)
        if waves:
            starts, chances = waves[-1].next_starts, waves[-1].next_chances
            if not len(chances):
                break
            reached = float(chances.sum())
            chances = chances / reached
            matchup = Matchup(attack, starts, question.prune, share, scrambled=matchup.scrambled)
        solution = Solution(matchup, share, chances=chances)
        waves.append(_Wave(solution, min(reached, 1.0), is_last=number == count - 1))
    result = _overall(question, waves, stretch(progress, 0.1, 1.0) if distributions else None)
    progress(1.0)
    return result


def _first_matchup(question: Question) -> Matchup:
    """Lay out every wave against all that it could meet, so as to refuse before any is fought."""
    starts, scrambled, total, first = ForceTable.of(question.defender), None, 0, None
    for number, attack in enumerate(question.attacks, 1):
        with naming(f"wave {number}", within=("attackers", number - 1) if first else ()):
            matchup = Matchup(attack, starts, question.prune, unwatched, scrambled=scrambled)
            total += matchup.layout.states
            check_work(total, "the waves up to this one", "attackers")
        first, scrambled = first or matchup, matchup.scrambled
        if number < len(question.attacks):
            starts, _ = _left_standing(matchup, np.arange(len(matchup.defenders.counts)))
    assert first is not None
    return first


def _left_standing(matchup: Matchup, columns: Indices) -> tuple[ForceTable, Indices]:
    defenders, repairs = matchup.defenders, matchup.attack.ruleset.repairs
    return next_forces(ForceTable(defenders.pieces, defenders.lasting[columns]), repair=repairs)


def _losses(waves: Sequence[_Wave], progress: Progress) -> Losses:
    """A fight for each force that each wave may meet."""
    done = np.cumsum([0, *(len(wave.solution.chances) for wave in waves)])
    shares = (done / done[-1]).tolist()
    return total_losses(
        [wave.branches(stretch(progress, *shares[n : n + 2])) for n, wave in enumerate(waves)]
    )


def _overall(question: Question, waves: Sequence[_Wave], at_once: Progress | None) -> WavesResult:
    results = [wave.solution.result(question.defender) for wave in waves]
    reached = np.array([wave.reached for wave in waves])
    survivors: Counter[str] = Counter()
    gone: Counter[str] = Counter()
    for wave in waves:
        defenders = wave.solution.matchup.defenders
        flown_off = wave.goes_on @ (defenders.counts - defenders.lasting)
        means = (wave.ends @ defenders.counts + flown_off).tolist()
        survivors.update({p.name: mean for p, mean in zip(defenders.pieces, means, strict=True)})
        gone.update(wiped_out(defenders.pieces, defenders.lasting, wave.ends))
    losses = deferred(
        float(reached @ [each.attacker_ipc_lost.mean() for each in results]),
        float(reached @ [each.defender_ipc_lost.mean() for each in results]),
        partial(_losses, waves),
        at_once,
    )
    unfought = len(question.attacks) - len(waves)
    return WavesResult(
        attacker_captures=min(1.0, float(reached @ [each.attacker_captures for each in results])),
        defender_destroyed=min(1.0, sum(float(wave.ends @ wave.is_cleared()) for wave in waves)),
        pruned=float(reached @ [each.pruned for each in results]),
        complete=bool(np.prod([wave.solution.least_chance() for wave in waves]) > LEAST_SEEN),
        **losses._asdict(),
        defender_survivors=dict(survivors),
        defender_wiped_out={name: min(1.0, chance) for name, chance in gone.items()},
        fought=(*reached.tolist(), *[0.0] * unfought),
        won=(*(min(1.0, wave.won) for wave in waves), *[0.0] * unfought),
        waves=(*results, *[None] * unfought),
    )
