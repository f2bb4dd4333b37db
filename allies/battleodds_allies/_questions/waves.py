"""Allied attackers that strike one after another."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Unpack

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import flag
from battleodds.internal.names import shown
from battleodds.internal.progress import Progress, stretch

from .._arrays import Chances, add_up
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force
from .._request.attack import Attack
from .._request.options import FOR_ALL_WAVES, OPTIONS, Options, check_names, given_options
from .._request.question import Question, ask, naming
from .._results.losses import END, Branches, Losses, deferred
from .._results.on_demand import LEAST_SEEN, wiped_out
from .._results.series import WavesResult
from .._rulesets.loading import RulesetSource
from .._solving.best_play import Sequel, lay_out
from .._solving.series import check_work, next_forces, total_losses
from .._solving.solution import CERTAIN, Solution, branches
from ..engine import Reward, start_values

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
    and `landed_units` are for the first alone. With `best_losses`, each wave plays for them all.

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
    """A wave, laid out against every force that it could meet, and what it leaves for the next."""

    def __init__(self, matchup: Matchup, *, is_last: bool) -> None:
        self.matchup, self._is_last, defenders = matchup, is_last, matchup.defenders
        lasting = ForceTable(defenders.pieces, defenders.lasting)
        self.next_starts, self._next_start = next_forces(
            lasting, repair=matchup.attack.ruleset.repairs
        )
        self.is_cleared = ~lasting.having([unit.takes_hits for unit, _ in defenders.pieces])
        """Whether each of the defender's forces has nothing that stays to fight."""
        can_win = matchup.attackers.has_land_unit | matchup.attack.sea
        self._wins = Reward.of((can_win, self.is_cleared))
        self.sequel: Reward | None = None

    def look_ahead(self, later: _Wave, goal: str, progress: Progress) -> None:
        """Work out what the waves from the `later` one on make of each ending."""
        matchup, following = self.matchup, later.matchup
        reward = following.value(later.sequel, goal)
        values = start_values(
            following.layout, following.policy(later.played_for), reward, progress
        )
        done = matchup.reward(goal) if goal == "sink" else self._wins
        if goal == "swing":
            attacking, defending = following.start_ipc
            values += defending - attacking
        after, (is_done, where) = values[self._next_start], (each[:, 0] for each in done)
        self.sequel = Reward.of(
            (np.ones(len(is_done)), after), (is_done, where * ((goal != "swing") - after))
        )

    @property
    def played_for(self) -> Reward | None:
        """With best losses a wave plays for them all. A best retreat alone seeks its own swing."""
        return self.sequel if self.matchup.attack.best_losses else None

    def fight(self, chances: Chances, progress: Progress) -> Chances:
        """Given the chance of each start, give that of each of the next wave's."""
        self.reached = reached = min(1.0, total := float(chances.sum()))
        self.solution = Solution(
            self.matchup, progress, chances=chances / total, sequel=self.played_for
        )
        states, forces = self.solution.states, len(self.is_cleared)
        wins = self._wins.at(states) > 0
        self.won, goes_on = reached * float(states.chances @ wins), ~wins & (not self._is_last)
        self.ends, self.goes_on = (
            reached * add_up(states.defenders, states.chances * part, forces)
            for part in (~goes_on, goes_on)
        )
        """The chance that the attack ends here, or goes on, with each of the defender's forces."""
        return add_up(self._next_start, self.goes_on)

    def branches(self, progress: Progress) -> list[Branches]:
        return [
            branches(
                self.matchup,
                ends,
                start,
                np.where(self._wins.at(ends), END, self._next_start[ends.defenders]),
            )
            for start, ends in enumerate(self.solution.each_start(progress))
        ]


def solve_waves(question: Question, *, distributions: bool) -> WavesResult:
    """Fight each wave once, against all the forces that it may meet at once."""
    progress, goal = question.progress, _shared_goal(question.attacks)
    planned = 0.5 if goal else 0.0
    every = _laid_out(question, goal, stretch(progress, 0.0, planned / 2))
    for done, (later, wave) in enumerate(itertools.pairwise(every[::-1] if goal else ())):
        share = stretch(
            stretch(progress, planned / 2, planned), done / len(every), (done + 1) / len(every)
        )
        wave.look_ahead(later, goal, share)

    fought = (0.9 * planned + 0.1) if distributions else 1.0
    fighting, chances, waves = stretch(progress, planned, fought), CERTAIN, []
    for number, wave in enumerate(every):
        if chances.any():
            chances = wave.fight(
                chances, stretch(fighting, number / len(every), (number + 1) / len(every))
            )
            waves.append(wave)
    result = _overall(question, waves, stretch(progress, fought, 1.0) if distributions else None)
    progress(1.0)
    return result


def _shared_goal(attacks: Sequence[Attack]) -> str:
    """That of the waves with best losses, or nothing if there are none."""
    goals = {attack.goal or "" for attack in attacks if attack.best_losses}
    if len(goals) > 1:
        raise InputError(
            'with best_losses the waves play for one goal; with best_retreat, give goal="swing"',
            "goal",
        )
    return goals.pop() if goals else ""


def _laid_out(question: Question, goal: str, progress: Progress) -> list[_Wave]:
    """All of them, so as to refuse before any is fought."""
    starts, scrambled, total, count = (
        ForceTable.of(question.defender),
        None,
        0,
        len(question.attacks),
    )
    is_steady = goal == "win" and not question.attacks[0].sea
    waves: list[_Wave] = []
    for number, attack in enumerate(question.attacks, 1):
        sequel: Sequel = "none" if number == count else "steady" if is_steady else "any"
        share = stretch(progress, (number - 1) / count, number / count)
        with naming(f"wave {number}", within=("attackers", number - 1) if waves else ()):
            matchup = lay_out(
                attack,
                starts,
                question.prune,
                share,
                sequel=sequel,
                battles=count,
                scrambled=scrambled,
            )
            total += matchup.layout.states
            check_work(total, "the waves up to this one", "attackers")
        waves.append(_Wave(matchup, is_last=number == count))
        starts, scrambled = waves[-1].next_starts, matchup.scrambled
    return waves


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
        defenders = wave.matchup.defenders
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
        defender_destroyed=min(1.0, sum(float(wave.ends @ wave.is_cleared) for wave in waves)),
        pruned=float(reached @ [each.pruned for each in results]),
        complete=bool(np.prod([wave.solution.least_chance() for wave in waves]) > LEAST_SEEN),
        exact_play=all(each.exact_play for each in results),
        **losses._asdict(),
        defender_survivors=dict(survivors),
        defender_wiped_out={name: min(1.0, chance) for name, chance in gone.items()},
        fought=(*reached.tolist(), *[0.0] * unfought),
        won=(*(min(1.0, wave.won) for wave in waves), *[0.0] * unfought),
        waves=(*results, *[None] * unfought),
    )
