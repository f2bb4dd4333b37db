"""Fighting a matchup out, and reading the answer from where it ends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Chances, Indices
from .._combat.matchup import LEAST_RULED, Matchup
from .._combat.retreats import looks_ahead
from .._parsing.forces import Pieces
from .._results.echo import named
from .._results.losses import END, Branches, Losses, all_pruned, cost, deferred, distribution
from .._results.on_demand import LEAST_SEEN, OnDemandFields, least_chance
from .._results.result import Result, RoundSummary
from .._results.retreats.advice import Advice
from ..engine import Chain, StateChances

CERTAIN = np.ones(1)


class Solution:
    """A matchup, with its retreats planned, fought to the end.

    The defender has each of the matchup's starting forces with `chances`, which sum to 1. One fight
    serves them all, but it does not tell which start led to which end. That is `by_start`, which
    may be given if it is known.
    """

    def __init__(
        self,
        matchup: Matchup,
        chances: Chances,
        progress: Progress,
        by_start: list[StateChances] | None = None,
    ) -> None:
        self.matchup, self.chances = matchup, chances
        self._by_start = by_start
        groups = [chances] if len(chances) == 1 else _by_presence(matchup, chances)
        fights = [matchup.fight(group) for group in groups]
        parts = [
            fight.finish(matchup.attack.rounds, unwatched if place else progress)
            for place, fight in enumerate(fights)
        ]
        self._start: int | Indices = int(groups[0].argmax())
        self.standing = parts[0]
        if len(parts) > 1:
            self.standing = StateChances.joined(parts)
            self._start = np.argmax(groups, axis=1).repeat([len(part.rows) for part in parts])
        if not len(self.standing.chances):
            raise all_pruned()
        self._choices = _choices(matchup, fights[0], groups[0])

    def result(self, defender: Pieces, prune: float) -> Result:
        """`defender` is the force to name, of which every start is a part."""
        matchup, standing = self.matchup, self.standing
        attack, attackers, defenders = matchup.attack, matchup.attackers, matchup.defenders
        row_chances, column_chances = matchup.force_chances(standing)
        known: dict[str, Any] = {
            **matchup.verdicts(standing, self._start),
            **self._losses()._asdict(),
            "ruleset": attack.ruleset.name,
            "ruleset_file": attack.ruleset.file,
            "sea": attack.sea,
            "attacker": named(attack.force),
            "defender": named(defender),
            "attacker_survivors": attackers.mean(row_chances),
            "defender_survivors": defenders.mean(column_chances),
        }
        details = OnDemandFields(
            attack, defender, prune, attackers, defenders, standing, self._choices
        )
        return Result._of(details, known)

    def worth(self, territory_value: float, prize: Chances | None = None) -> float:
        """From a single start, the mean swing with the value of a capture and any `prize`."""
        matchup, standing = self.matchup, self.standing
        *_, swings = branches(matchup, standing, 0).measures()
        worth = swings + territory_value * matchup.captures(standing)
        if prize is not None:
            worth += prize[standing.rows, standing.columns]
        return float(np.average(worth, weights=standing.chances))

    def least_chance(self) -> float:
        """The chance of the least likely ending, or 0 if that is not known."""
        matchup = self.matchup
        return least_chance(matchup.attack, matchup.attackers, matchup.defenders, self.standing)

    def by_start(self, progress: Progress) -> list[StateChances]:
        """How the battle ends, given each start. This takes a fight for each, the first time."""
        if self._by_start is None:
            is_one = len(self.chances) == 1
            self._by_start = (
                [self.standing] if is_one else fight_each(self.matchup, self.chances, progress)
            )
        return self._by_start

    def _losses(self) -> Losses:
        matchup, standing = self.matchup, self.standing
        if len(self.chances) == 1:
            return branches(matchup, standing, 0).losses()
        lost = cost(matchup.attack.force) - matchup.attackers.ipc[standing.rows]
        own = distribution(lost, standing.chances)
        left = np.average(matchup.defenders.ipc[standing.columns], weights=standing.chances)
        destroyed = max(0.0, float(self.chances @ matchup.starts.ipc - left))
        return deferred(own.mean(), destroyed, self._joint_losses)._replace(attacker_ipc_lost=own)

    def _joint_losses(self, progress: Progress) -> Losses:
        parts = self.by_start(progress)
        starts = np.arange(len(parts)).repeat([len(part.rows) for part in parts])
        joined = branches(self.matchup, StateChances.joined(parts), starts)
        return joined._replace(chances=joined.chances * self.chances[starts]).losses()


def solve(matchup: Matchup, progress: Progress, prize: Chances | None = None) -> Solution:
    """Plan and fight a matchup that has one start. `prize` is as for `Matchup.plan_retreat`."""
    return Solution(matchup, CERTAIN, matchup.plan_retreat(CERTAIN, progress, prize))


def fight_each(matchup: Matchup, weights: Chances, progress: Progress) -> list[StateChances]:
    """How the battle ends, given each start. Those with small `weights` are pruned the more."""
    parts = []
    for start, weight in enumerate(weights.tolist()):
        fight = matchup.fight(weights * (np.arange(len(weights)) == start))
        share = stretch(progress, start / len(weights), (start + 1) / len(weights))
        ends = fight.finish(matchup.attack.rounds, share)
        parts.append(ends._replace(chances=ends.chances / (weight or 1.0)))
    return parts


def branches(
    matchup: Matchup, standing: StateChances, start: int | Indices, follows: Indices | int = END
) -> Branches:
    """What each side has lost in each state, having come from that start."""
    return Branches(
        cost(matchup.attack.force) - matchup.attackers.ipc[standing.rows],
        matchup.starts.ipc[start] - matchup.defenders.ipc[standing.columns],
        standing.chances,
        follows,
    )


def round_summary(matchup: Matchup, standing: StateChances, number: int) -> RoundSummary:
    attackers, defenders = matchup.attackers, matchup.defenders
    row_chances, column_chances = matchup.force_chances(standing)
    return RoundSummary(
        **matchup.verdicts(standing, 0),
        complete=least_chance(matchup.attack, attackers, defenders, standing) > LEAST_SEEN,
        round=number,
        fighting=min(1.0, float(standing.chances @ ~standing.stopped)),
        attacker_units=float((row_chances @ attackers.counts).sum()),
        defender_units=float((column_chances @ defenders.counts).sum()),
        attacker_ipc=float(row_chances @ attackers.ipc),
        defender_ipc=float(column_chances @ defenders.ipc),
    )


def _by_presence(matchup: Matchup, chances: Chances) -> Sequence[Chances]:
    """Starts with no unit that takes hits are fought apart, as their verdicts differ."""
    is_alive = matchup.starts.is_alive
    return [group for group in (chances * is_alive, chances * ~is_alive) if group.any()]


def _choices(
    matchup: Matchup, fight: Chain, chances: Chances
) -> tuple[StateChances, Indices] | None:
    """Under a rule that looks ahead, the states that it leaves from and presses on from."""
    if matchup.retreat is None or not looks_ahead(matchup.attack):
        return None
    departures = fight.departures()
    if matchup.attack.rounds:  # the last round ends in a retreat whatever the rule says
        states = departures.rows * len(matchup.defenders.counts) + departures.columns
        departures = departures._replace(chances=departures.chances * matchup.retreat[states])
        fight = matchup.fight(chances)
        fight.sweep(unwatched)
    return departures, (fight.visits() > LEAST_RULED).nonzero()[0]


def advice_at_start(
    pressing: Solution, prize: Chances | None, defender: Pieces, prune: float
) -> Advice:
    """For the first state of a battle that is under way, if a retreat takes every unit out."""
    matchup = pressing.matchup
    fight = matchup.fight(CERTAIN)
    now = fight.standing()
    next(fight.rounds(None, unwatched))
    after = fight.standing()
    flying = matchup.attackers.counts @ [u.domain == "air" for u, _ in matchup.attackers.pieces]
    is_wiped_out = ~matchup.defenders.is_alive[after.columns]
    costs_aircraft = flying[after.rows] < flying.max()
    may_leave = matchup.attack.free_to_retreat and not now.over[0]
    leaving = 0.0 if prize is None else float(prize[now.rows[0], now.columns[0]])
    return Advice(
        retreat=bool(may_leave and now.stopped[0]),
        over=bool(now.over[0]),
        pressing_worth=pressing.worth(matchup.attack.territory_value, prize),
        retreating_worth=leaving if may_leave else None,
        next_round_wipes_out=min(1.0, float(after.chances @ is_wiped_out)),
        next_round_costs_aircraft=min(1.0, float(after.chances @ costs_aircraft)),
        pressing_on=pressing.result(defender, prune),
    )
