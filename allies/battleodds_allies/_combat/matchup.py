"""An attack set up in the engine."""

from __future__ import annotations

from functools import cached_property, partial

import numpy as np

from battleodds.internal.progress import Progress

from .._arrays import Chances, Counts, Mask
from .._limits import MOST_STATES
from .._request.attack import Attack
from ..engine import Layout, Policy, Reward, Side, Starts
from . import goals
from .conditions import Conditions
from .facts import ForceFacts
from .force_table import ForceTable
from .retreats import least_score, looks_ahead, retreat_policy
from .rules import Combat


class Matchup:
    """An attack on each of some `defenders`, such as those that an earlier wave can leave.

    The force is the attack's, unless `attackers` gives one for each defender. At sea, `scrambled`
    defending aircraft need no carrier: by default, those that start with none. The limits are as
    for a `Layout`.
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
        most_states: int = MOST_STATES,
        most_cells: int = MOST_STATES,
    ) -> None:
        self.attack, self.tables = attack, (attackers or ForceTable.of(attack.force), defenders)
        self._retreats = bool(
            attack.rounds or attack.retreat_at or attack.retreat_air_only or looks_ahead(attack)
        )
        free = attack.free_to_retreat if attack.landed and self._retreats else None
        conditions = Conditions.of(attack, self.tables[0].pieces, defenders.pieces, free or ())
        combat = Combat.under(attack.ruleset, conditions)
        attacking, defending = combat.rosters
        self.layout = layout = Layout(
            combat,
            (attacking.forces(self.tables[0]), defending.forces(defenders)),
            prune,
            progress,
            in_order=(not attacking.divers, not defending.divers),
            least_score=least_score(attack),
            withdraw=None if free is None else partial(attacking.withdrawn, free=free),
            most_states=most_states,
            most_cells=most_cells,
        )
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

    def starts(self, chances: Chances, *, apart: bool) -> Starts:
        """Each defender with its chance, in one battle or `apart`."""
        attackers, defenders = self.layout.starts
        attackers = attackers.repeat(len(defenders) // len(attackers))
        return (Starts.apart if apart else Starts.together)(attackers, defenders, chances)

    def policy(self, sequel: Reward | None = None) -> Policy | None:
        """When the attacker retreats. `sequel` is any further value, in IPC, of each ending."""
        if not self._retreats:
            return None
        after = self.layout.after_retreat
        return retreat_policy(self.attack, self.attackers, self.defenders, after, sequel)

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
        return goals.captures(self.attackers, self.defenders)

    @property
    def success(self) -> Reward:
        """The attacker captures the territory, or at sea wins."""
        return goals.wins(self.attackers, self.defenders) if self.attack.sea else self.captures
