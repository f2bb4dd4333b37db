"""An attack set up in the engine."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Chances, Counts, Mask
from .._parsing.forces import Piece
from .._request.attack import Attack
from ..engine import Game, Layout, Policy, Reward, Side, Starts
from . import goals
from .choices import LossChoices, Play
from .conditions import Conditions
from .facts import ForceFacts
from .force_table import ForceTable
from .retreats import least_score, leaves_helpless, retreat_policy
from .rules import Combat
from .weakest import ordered

_Starts: TypeAlias = tuple[Counts, Counts]
Resume: TypeAlias = Callable[[Combat, _Starts], tuple[Game, _Starts]]


class Matchup:
    """An attack on each of some `defenders`, such as those that an earlier wave can leave.

    The force is the attack's, unless `attackers` gives one for each defender. At sea, `scrambled`
    defending aircraft need no carrier: by default, those that start with none. With best losses
    there must be a `play`. `resume` can turn the rules and starts into those of a round that has
    begun. The limits are as for a `Layout`.
    """

    def __init__(
        self,
        attack: Attack,
        defenders: ForceTable,
        prune: float,
        progress: Progress,
        *,
        attackers: ForceTable | None = None,
        scrambled: int | None = None,
        play: Play | None = None,
        resume: Resume | None = None,
        **limits: Any,
    ) -> None:
        self.tables = attackers or ForceTable.of(attack.force), defenders
        self.attack = attack = ordered(attack, *self.tables)
        self._retreats = attack.may_retreat or leaves_helpless(
            attack, self.tables[0].units, defenders.units
        )
        free = attack.free_to_retreat if attack.is_landing and self._retreats else None
        self.play = play
        self.combat = combat = combat_of(attack, *self.tables, free or (), play)
        self.choosers = (
            [None, None]
            if play is None
            else [
                LossChoices(combat, attack, play, side).chooser()
                if side in attack.choosers and play.breadth
                else None
                for side in Side
            ]
        )
        attacking, defending = combat.rosters
        game: Game = combat
        starts = attacking.forces(self.tables[0]), defending.forces(defenders)
        if resume:
            game, starts = resume(combat, starts)
        self.layout = layout = Layout(
            game,
            starts,
            prune,
            progress,
            in_order=[not hits for hits in combat.unchosen],
            choosers=self.choosers,
            least_score=least_score(attack),
            withdraw=None if free is None else partial(attacking.withdrawn, free=free),
            **limits,
        )
        scrambled = attack.scrambled if scrambled is None else scrambled
        if scrambled is None and attack.sea:
            scrambled = max(defenders.without_carrier().tolist())
        self.scrambled = scrambled if attack.sea else None
        self.attackers = ForceFacts(attacking, layout.forces[Side.ATTACKER])
        self.defenders = ForceFacts(
            defending,
            layout.forces[Side.DEFENDER],
            self.scrambled,
            stranded_lost=attack.stranded_lost,
        )

    def starts(self, chances: Chances) -> Starts:
        """One battle, in which each defender has its chance."""
        attackers, defenders = self.layout.starts
        return Starts.together(
            attackers.repeat(len(defenders) // len(attackers)), defenders, chances
        )

    def policy(self, sequel: Reward | None = None) -> Policy | None:
        """How the sides decide. `sequel` is as for `value`."""
        chooses = any(self.choosers)
        if not (self._retreats or chooses):
            return None
        sides, after = (self.attackers, self.defenders), self.layout.after_retreat
        policy = retreat_policy(self.attack, self.combat, *sides, after, sequel)
        return policy._replace(goal=self.value(sequel)) if chooses else policy

    def value(self, sequel: Reward | None, goal: str | None = None) -> Reward:
        """A goal's reward with later battles: what they add to a swing, or the whole chance."""
        if (goal or self.attack.goal) == "swing":
            return self.reward("swing").plus(sequel)
        return sequel or self.reward(goal)

    def reward(self, goal: str | None = None) -> Reward:
        """The value of each ending for a goal; by default the attack's, or else to win."""
        attack, sides = self.attack, (self.attackers, self.defenders)
        match goal or attack.goal:
            case "swing":
                return goals.swing(*sides, attack.territory_value)
            case "sink":
                has_fleet = goals.is_fleet(self.tables[Side.DEFENDER].pieces)
                return goals.sinks(*sides, has_fleet=has_fleet)
        return goals.wins(*sides, sea=attack.sea)

    @property
    def is_exact(self) -> bool:
        return self.play is None or self.play.is_exact

    @cached_property
    def start_ipc(self) -> list[Counts]:
        """What each side's force costs at each start."""
        costs = ([unit.cost for unit, _ in table.pieces] for table in self.tables)
        return [
            t.counts.dot(np.array(c, np.int64)) for t, c in zip(self.tables, costs, strict=True)
        ]

    @property
    def guns_stand_alone(self) -> Mask:
        """The starts at which the defender has units, but none that takes hits."""
        defenders = self.tables[Side.DEFENDER]
        takes_hits = [unit.takes_hits for unit, _ in defenders.pieces]
        if all(takes_hits):
            return np.zeros(len(defenders.counts), np.bool_)
        return np.asarray(defenders.counts.any(axis=1) & ~defenders.having(takes_hits))

    @property
    def captures(self) -> Reward:
        return goals.wins(self.attackers, self.defenders, sea=False)


def combat_of(
    attack: Attack,
    attackers: ForceTable,
    defenders: ForceTable,
    withdrawing: Iterable[Piece] = (),
    play: Play | None = None,
) -> Combat:
    conditions = Conditions.of(attack, attackers.pieces, defenders.pieces, withdrawing)
    if play and play.orders:
        first, second = ((play.orders if s in attack.choosers else attack.orders)[s] for s in Side)
        conditions = conditions._replace(orders=(first, second))
    return Combat.under(attack.ruleset, conditions)
