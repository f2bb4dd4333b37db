"""Fighting a matchup out, and reading the answer from where it ends."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from battleodds.internal.progress import Progress, unwatched

from .._arrays import Chances, Indices, Mask
from .._combat.matchup import Matchup
from .._combat.retreats import looks_ahead
from .._combat.verdicts import VERDICTS, verdicts
from .._parsing.forces import Pieces
from .._results.echo import named
from .._results.losses import END, Branches, Losses, all_pruned, deferred, distribution
from .._results.on_demand import LEAST_SEEN, OnDemandFields, least_chance
from .._results.result import Result, RoundSummary
from .._results.retreats.advice import Advice
from .._results.retreats.positions import LEAST_RULED
from ..engine import Fought, Reward, Starts, States, fight, fight_apart, fight_by_round

CERTAIN = np.ones(1)


class Solution:
    """A matchup fought to the end. `sequel` is as for `Matchup.policy`.

    The defender has each of the matchup's starting forces with `chances`, which sum to 1. One fight
    serves them all, but it does not tell which start led to which end. That is `by_start`.
    """

    def __init__(
        self,
        matchup: Matchup,
        progress: Progress,
        *,
        chances: Chances = CERTAIN,
        sequel: Reward | None = None,
    ) -> None:
        self.matchup, self.chances, self._sequel = matchup, chances, sequel
        self._by_start: States | None = None
        starts, self._guns_stood_alone = _by_presence(matchup, chances)
        noted = LEAST_RULED if looks_ahead(matchup.attack) else None
        fought = fight(matchup.layout, starts, matchup.policy(sequel), progress, noted)
        self.states, self._decisions, self._drift = fought.states, fought.decisions, fought.drift
        self.pruned: float = sum(fought.pruned.tolist())
        if not len(self.states.chances):
            raise all_pruned()

    def result(self, defender: Pieces) -> Result:
        """`defender` is the force to name, of which every start is a part."""
        matchup, attack = self.matchup, self.matchup.attack
        known: dict[str, Any] = {
            **_verdicts(matchup, self.states, self._guns_stood_alone),
            "pruned": self.pruned,
            "ruleset": attack.ruleset.name,
            "ruleset_file": attack.ruleset.file,
            "sea": attack.sea,
            "attacker": named(attack.force),
            "defender": named(defender),
        }
        if len(self.chances) > 1 or matchup.tables[1].force(0) != defender:
            known |= self._losses()._asdict()
        sides, prune = (matchup.attackers, matchup.defenders), matchup.layout.prune
        details = OnDemandFields(
            attack,
            defender,
            prune,
            *sides,
            self.states,
            self.pruned,
            self._decisions,
            matchup.play,
            self._drift,
        )
        return Result._of(details, known)

    def value(self, territory_value: float) -> float:
        """From a single start, the mean swing with the value of a capture and of any sequel."""
        matchup, states = self.matchup, self.states
        *_, swings = branches(matchup, states, 0).measures()
        values = swings + territory_value * matchup.captures.at(states)
        if self._sequel:
            values += self._sequel.at(states)
        return float(np.average(values, weights=states.chances))

    def mean(self, goal: str) -> float:
        """Of that goal's reward, over the endings that were not dropped."""
        values = self.matchup.reward(goal).at(self.states)
        return float(np.average(values, weights=self.states.chances))

    def least_chance(self) -> float:
        """The chance of the least likely ending, or 0 if that is not known."""
        return _least_chance(self.matchup, self.states, self.pruned)

    def by_start(self, progress: Progress) -> States:
        """How the battle ends, given each start. This takes a fight for each, the first time."""
        if len(self.chances) == 1:
            return self.states
        if self._by_start is None:  # unlikely starts are pruned the more
            matchup, starts = self.matchup, self.matchup.starts(self.chances)
            ends = fight_apart(matchup.layout, starts, matchup.policy(self._sequel), progress)
            self._by_start = ends._replace(chances=ends.chances / self.chances[ends.battles])
        return self._by_start

    def each_start(self, progress: Progress) -> list[States]:
        """The same, in parts."""
        states = self.by_start(progress)
        cuts = states.battles.searchsorted(range(len(self.chances) + 1)).tolist()
        return [states.part(slice(*ends)) for ends in itertools.pairwise(cuts)]

    def advice(self, defender: Pieces) -> Advice:
        """For the first state of a battle that is under way, if a retreat takes every unit out."""
        matchup = self.matchup
        rounds = _fight_by_round(matchup, self._sequel, unwatched)
        now, after = next(rounds).states, next(rounds).states
        flying = matchup.attackers.aircraft
        is_wiped_out = ~matchup.defenders.is_alive[after.defenders]
        costs_aircraft = flying[after.attackers] < flying.max()
        may_leave = matchup.attack.free_to_retreat and not now.over[0]
        *_, stranded = branches(matchup, now, 0).measures()  # they are lost in any case
        leaving = float(stranded.item() + (self._sequel.at(now).item() if self._sequel else 0))
        return Advice(
            retreat=bool(may_leave and now.stopped[0]),
            over=bool(now.over[0]),
            pressing_worth=self.value(matchup.attack.territory_value),
            retreating_worth=leaving if may_leave else None,
            next_round_wipes_out=min(1.0, float(after.chances @ is_wiped_out)),
            next_round_costs_aircraft=min(1.0, float(after.chances @ costs_aircraft)),
            pressing_on=self.result(defender),
        )

    def _losses(self) -> Losses:
        matchup, states = self.matchup, self.states
        if len(self.chances) == 1:
            return branches(matchup, states, 0).losses()
        own = distribution(branches(matchup, states, 0).attacker_lost, states.chances)
        left = np.average(matchup.defenders.ipc[states.defenders], weights=states.chances)
        destroyed = max(0.0, float(self.chances @ matchup.start_ipc[1] - left))
        return deferred(own.mean(), destroyed, self._joint_losses)._replace(attacker_ipc_lost=own)

    def _joint_losses(self, progress: Progress) -> Losses:
        states = self.by_start(progress)
        joined = branches(self.matchup, states, states.battles)
        return joined._replace(chances=joined.chances * self.chances[states.battles]).losses()


def branches(
    matchup: Matchup, states: States, start: int | Indices, follows: Indices | int = END
) -> Branches:
    """What each side has lost in each state, having come from that start."""
    attacking, defending = matchup.start_ipc
    return Branches(
        attacking[0] - matchup.attackers.ipc[states.attackers],
        defending[start] - matchup.defenders.ipc[states.defenders],
        states.chances,
        follows,
    )


def round_summaries(matchup: Matchup, progress: Progress) -> Iterator[RoundSummary]:
    """From round 1 on, for a single start. There is no last."""
    attackers, defenders = matchup.attackers, matchup.defenders
    units = attackers.counts.sum(axis=1), defenders.counts.sum(axis=1)
    rounds = itertools.islice(_fight_by_round(matchup, None, progress), 1, None)
    for number, (states, (pruned,), *_) in enumerate(rounds, 1):
        yield RoundSummary(
            **_verdicts(matchup, states, matchup.guns_stand_alone),
            pruned=float(pruned),
            complete=_least_chance(matchup, states, pruned) > LEAST_SEEN,
            round=number,
            fighting=min(1.0, float(states.chances @ ~states.stopped)),
            attacker_units=float(states.chances @ units[0][states.attackers]),
            defender_units=float(states.chances @ units[1][states.defenders]),
            attacker_ipc=float(states.chances @ attackers.ipc[states.attackers]),
            defender_ipc=float(states.chances @ defenders.ipc[states.defenders]),
        )


def _fight_by_round(
    matchup: Matchup, sequel: Reward | None, progress: Progress
) -> Iterator[Fought]:
    starts = matchup.starts(CERTAIN)
    return fight_by_round(matchup.layout, starts, matchup.policy(sequel), progress)


def _verdicts(matchup: Matchup, states: States, guns_stood_alone: Mask) -> dict[str, Any]:
    by_battle = verdicts(matchup.attackers, matchup.defenders, states, guns_stood_alone).T.tolist()
    return {name: min(sum(each), 1.0) for name, each in zip(VERDICTS, by_battle, strict=True)}


def _least_chance(matchup: Matchup, states: States, pruned: float) -> float:
    return least_chance(matchup.attack, matchup.attackers, matchup.defenders, states, pruned)


def _by_presence(matchup: Matchup, chances: Chances) -> tuple[Starts, Mask]:
    """Starts where guns stand alone make a second battle, as their verdicts differ."""
    starts, are_alone = matchup.starts(chances), matchup.guns_stand_alone
    if not 0 < (alone := np.count_nonzero(are_alone)) < len(chances):
        return starts, are_alone[:1]
    order, firsts = are_alone.argsort(), np.array([0, len(chances) - alone, len(chances)], np.intp)
    attackers, defenders = starts.attackers[order], starts.defenders[order]
    return Starts(firsts, attackers, defenders, chances[order]), np.array([False, True])
