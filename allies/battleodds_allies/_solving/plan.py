"""Battles in a row. An ending of one gives the start of another.

Each *stage* is one battle, laid out against every force that it could meet. Values are pulled back
through the stages for the decisions that look ahead, and then chances are pushed forward.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

import numpy as np

from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Chances, Counts, Indices, Mask, add_up
from .._combat import goals
from .._combat.matchup import Matchup
from .._limits import MOST_STATES_OF_A_PLAN, TooLargeError
from .._parsing.forces import Pieces
from .._results.losses import END, Branches, Losses, deferred
from .._results.on_demand import LEAST_SEEN
from .._results.result import Result
from ..engine import Reward, Side, States, start_values
from .solution import Solution, branches
from .totals import total_losses

Role = Literal["attack", "crossing", "landing", "reply"]

# The stages that count towards each goal. To `hold` is to take the place, and keep it.
_COUNTED: dict[str, tuple[Role, ...]] = {
    "sink": ("attack",),
    "win": ("attack", "landing"),
    "hold": ("attack", "landing", "reply"),
    "swing": ("attack", "landing", "reply"),
}
# Without best losses, a wave's retreat is for its own good and not that of its allies.
_OWN_CONCERNS: tuple[Role, ...] = ("landing", "reply")


def for_the_enemy(values: Chances, goal: str) -> Chances:
    """One side's swings or chances, as the other's."""
    return -values if goal == "swing" else 1 - values


class Exit(NamedTuple):
    """Where a stage leads, `when` both sides' forces are marked.

    The next stage then has the start that `starts` gives for the force of one `side`.
    """

    to: Stage
    when: tuple[Mask, Mask]
    side: Side
    starts: Indices


class Stage:
    """A battle of a plan. A reply's attacker is the enemy, but values are the first attacker's.

    `defender` is the force to name in its result. It succeeds where it `wins`; a capture is worth
    `territory_value`; and each attacking force has `sunk` so much in IPC besides its own losses.
    """

    def __init__(self, plan: Plan, matchup: Matchup, role: Role, defender: Pieces) -> None:
        self._plan, self.matchup, self.role, self.defender = plan, matchup, role, defender
        self.exits: list[Exit] = []
        self.wins: Reward = matchup.reward("win")
        self.territory_value = 0.0 if role == "reply" else matchup.attack.territory_value
        self.sunk: Counts = np.zeros(len(matchup.attackers.ipc), np.int64)
        first = plan.stages[-1].starts.stop if plan.stages else 0
        self.starts: slice = slice(first, first + len(matchup.tables[Side.DEFENDER].counts))
        """Among those of the whole plan."""
        self.reached = 0.0
        self._values: dict[str, Chances] = {}

    def values(self, goal: str) -> Chances:
        """From each start, the chance of a goal, or the swing, from here to the end."""
        if goal not in self._values:
            matchup, reward = self.matchup, self._reward(goal)
            policy = matchup.policy(self.sequel)
            if policy and not policy.can_value(reward) and self.role == "reply":
                fights = len(matchup.layout.starts[Side.DEFENDER])
                check_work(fights * matchup.layout.states, "the counterattacks to weigh", "counter")
            values = start_values(matchup.layout, policy, reward, self._plan.looking_at(self))
            if goal == "swing":
                values = values + matchup.start_ipc[1] - matchup.start_ipc[0]
            self._values[goal] = for_the_enemy(values, goal) if self.role == "reply" else values
        return self._values[goal]

    @cached_property
    def sequel(self) -> Reward | None:
        """What its own decisions look to, as `Matchup.policy` takes it."""
        attack = self.matchup.attack
        if self.role == "reply" or not (attack.best_losses or attack.best_retreat):
            return None
        if not attack.best_losses:
            return self.later("swing", _OWN_CONCERNS)
        if attack.goal == "swing":
            return self.later("swing")
        is_unopposed = attack.goal == "hold" and self._plan.stages[-1].role != "reply"
        return self._reward("win" if is_unopposed else attack.goal or "win")

    def _reward(self, goal: str) -> Reward:
        matchup, sides = self.matchup, (self.matchup.attackers, self.matchup.defenders)
        if goal == "swing":
            return goals.swing(*sides, self.territory_value).plus(self.later(goal))
        if self.role == "reply":
            return self.retakes
        if goal == "hold":
            return self.later(goal) or goals.never(*sides)
        return (matchup.reward(goal) if goal == "sink" else self.wins).plus(self.later(goal))

    @property
    def retakes(self) -> Reward:
        """A reply succeeds by capturing, or at sea by leaving no surface ship."""
        matchup = self.matchup
        if matchup.attack.sea:
            return goals.sinks(matchup.attackers, matchup.defenders, has_fleet=True)
        return matchup.captures

    def later(self, goal: str, roles: tuple[Role, ...] = ()) -> Reward | None:
        """What the stages that follow add to each ending."""
        everyone = np.ones(len(self.matchup.defenders.ipc))
        terms: list[Any] = [(-self.sunk, everyone)] if goal == "swing" and self.sunk.any() else []
        is_open = 1 - self.matchup.reward(goal).defenders[:, 0] if goal == "sink" else everyone
        for to, when, side, starts in self.exits:
            if to.role in (roles or _COUNTED[goal]):
                factors: list[Any] = [when[Side.ATTACKER], when[Side.DEFENDER] * is_open]
                factors[side] = factors[side] * to.values(goal)[starts]
                terms.append(factors)
        return Reward.of(*terms) if terms else None

    def follows(self, states: States) -> Indices:
        """The plan's start that each ending leads to, or `END`."""
        follows = np.full(len(states.chances), END, np.intp)
        for to, (attacking, defending), side, starts in self.exits:
            leads = attacking[states.attackers] & defending[states.defenders]
            forces = (states.attackers, states.defenders)[side]
            follows[leads] = to.starts.start + starts[forces[leads]]
        return follows

    def fight(self, chances: Chances, progress: Progress) -> None:
        """Given the chance of each of the plan's starts, add to those that follow."""
        own = chances[self.starts]
        self.reached = min(1.0, total := float(own.sum()))
        self.solution = Solution(self.matchup, progress, chances=own / total, sequel=self.sequel)
        follows, ends = self.follows(self.solution.states), total * self.solution.states.chances
        chances += add_up(follows[follows != END], ends[follows != END], len(chances))

    @cached_property
    def result(self) -> Result | None:
        """Its odds, given that it is fought."""
        return self.solution.result(self.defender) if self.reached else None

    def chance(self, event: Reward, *, happens: bool = True) -> float:
        """That it is fought, and ends so, or does not."""
        if not self.reached:
            return 0.0
        states = self.solution.states
        return self.reached * min(1.0, float(states.chances @ ((event.at(states) > 0) == happens)))

    def mean_losses(self) -> tuple[float, float]:
        """Those of the first attacker and of its enemy, given that it is fought."""
        assert self.result
        states = self.solution.states
        sunk = np.average(self.sunk[states.attackers], weights=states.chances)
        own, enemy = self.result.attacker_ipc_lost.mean(), self.result.defender_ipc_lost.mean()
        return (enemy, own) if self.role == "reply" else (own + float(sunk), enemy)

    def branches(self, progress: Progress) -> Iterator[tuple[int, Branches]]:
        """From each of its starts, which takes a fight for each."""
        for start, ends in enumerate(self.solution.each_start(progress)):
            own = branches(self.matchup, ends, start, self.follows(ends))
            own = own._replace(attacker_lost=own.attacker_lost + self.sunk[ends.attackers])
            yield self.starts.start + start, own.swapped() if self.role == "reply" else own


class Plan:
    """Stages, each before all that it leads to. `lay_out` makes a `Matchup` for each."""

    def __init__(self, lay_out: Callable[..., Matchup]) -> None:
        self._lay_out = lay_out
        self.stages: list[Stage] = []
        self._looking: Progress = unwatched

    def add(self, role: Role, defender: Pieces, *battle: Any, **others: Any) -> Stage:
        self.stages.append(Stage(self, self._lay_out(*battle, **others), role, defender))
        return self.stages[-1]

    @property
    def states(self) -> int:
        return sum(stage.matchup.layout.states for stage in self.stages)

    @property
    def is_exact(self) -> bool:
        return all(stage.matchup.is_exact for stage in self.stages)

    def watched(self, progress: Progress) -> Stage:
        """The first stage. Whatever is now asked of the values shows in `progress`."""
        self._looking = progress
        return self.stages[0]

    def looking_at(self, stage: Stage) -> Progress:
        later, count = self.stages[::-1].index(stage), len(self.stages)
        return stretch(self._looking, later / count, (later + 1) / count)

    def fight(self, progress: Progress, *, distributions: bool) -> dict[str, Any]:
        """Fight each stage once, against all its starts at once. Gives what every answer has."""
        attacks = [stage.matchup.attack for stage in self.stages[:-1]]
        planned = 0.5 * any(attack.best_losses or attack.best_retreat for attack in attacks)
        self.watched(stretch(progress, 0.0, planned))
        for stage in reversed(self.stages):
            _ = stage.sequel

        fought, count = 0.9 * planned + 0.1 if distributions else 1.0, len(self.stages)
        fighting = stretch(progress, planned, fought)
        chances = np.zeros(self.stages[-1].starts.stop)
        chances[0] = 1.0
        for done, stage in enumerate(self.stages):
            if chances[stage.starts].any():
                stage.fight(chances, stretch(fighting, done / count, (done + 1) / count))
        stages = [stage for stage in self.stages if stage.reached]
        reached = np.array([stage.reached for stage in stages])
        lost, destroyed = (reached @ np.array([stage.mean_losses() for stage in stages])).tolist()
        at_once = stretch(progress, fought, 1.0) if distributions else None
        return {
            "pruned": float(reached @ [stage.solution.pruned for stage in stages]),
            "complete": self._least_chance(self.stages[0], {}) > LEAST_SEEN,
            "exact_play": all(stage.matchup.is_exact for stage in stages),
            **deferred(lost, destroyed, partial(_losses, stages), at_once)._asdict(),
        }

    def _least_chance(self, stage: Stage, known: dict[Stage, float]) -> float:
        """No way through the stages from this one on is less likely."""
        if stage not in known:
            later = [self._least_chance(to, known) for to, *_ in stage.exits if to.reached]
            known[stage] = stage.solution.least_chance() * min(later, default=1.0)
        return known[stage]


def _losses(stages: list[Stage], progress: Progress) -> Losses:
    done = np.cumsum([0, *(len(stage.solution.chances) for stage in stages)])
    shares = (done / done[-1]).tolist()
    return total_losses(
        [
            dict(each.branches(stretch(progress, *shares[n : n + 2])))
            for n, each in enumerate(stages)
        ]
    )


def check_work(count: int, battles: str, argument: str) -> None:
    """Refuse `battles` that have `count` states in all."""
    if count > MOST_STATES_OF_A_PLAN:
        raise TooLargeError(
            f"{battles} are too large together: they have {count:,} states (pairs of forces that "
            f"the two sides can be reduced to), and the limit is {MOST_STATES_OF_A_PLAN:,}. "
            "Use fewer units, or fewer kinds of unit",
            argument,
        )
