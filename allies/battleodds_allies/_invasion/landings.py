"""The land battles that may follow a sea battle, and what they make its ends worth."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from battleodds.internal.progress import Progress, stretch, unwatched

from .._arrays import Chances, Counts, Indices
from .._combat.matchup import Matchup
from .._request.forces import Piece
from .._request.question import naming
from .._results.losses import cost
from .._results.retreats.advice import Advice, advice_at_start
from .._results.solution import Solution, solve
from .._series.size import check_work, states
from .request import InvasionRequest


class Landings:
    """Landings are numbered by how many transports unload, and each is fought when first needed."""

    def __init__(self, request: InvasionRequest, prune: float) -> None:
        self.request, self._prune = request, prune
        self._landings: dict[int, Solution | None] = {}
        loads = [cost(load) for load in request.cargo]
        self._cargo_lost: Counts = sum(loads) - np.cumsum([0, *loads])

    def sea_matchup(self) -> Matchup:
        """The sea battle, laid out, unless it or the landings together are too large."""
        request, most = self.request, len(self.request.cargo)
        with naming("the sea battle", "fleet"):
            matchup = Matchup(request.at_sea, [request.enemy_fleet], self._prune, unwatched)
        largest = self._land_matchup(most)
        assert largest is not None  # there is some cargo
        check_work(states(matchup) + (most + 1) * states(largest) // 2, "the landings", "cargo")
        return matchup

    def _land_matchup(self, transports: int) -> Matchup | None:
        if (attack := self.request.ashore(transports)) is None:
            return None
        nobody = {Piece(unit): 0 for unit, _ in attack.force}
        with naming("the land battle", "defender"):
            return Matchup(attack, [self.request.defender or nobody], self._prune, unwatched)

    def solved(self, wanted: list[int], progress: Progress) -> list[Solution | None]:
        for done, transports in enumerate(wanted):
            if transports not in self._landings:
                matchup = self._land_matchup(transports)
                share = stretch(progress, done / len(wanted), (done + 1) / len(wanted))
                self._landings[transports] = solve(matchup, share) if matchup else None
        return [self._landings[transports] for transports in wanted]

    def after_sea(self, matchup: Matchup, rows: Indices, columns: Indices) -> tuple[Counts, Counts]:
        """Where the sea battle ends in those states: the landing, and the IPC of the cargo sunk."""
        attackers = matchup.attackers
        afloat = (attackers.counts @ [unit.carries_cargo for unit, _ in attackers.pieces])[rows]
        return afloat * (matchup.defenders.units_in_battle[columns] == 0), self._cargo_lost[afloat]

    def prize(self, matchup: Matchup, progress: Progress) -> Chances:
        """(row, column): what cargo and landing add to the swing of the sea battle."""
        every = self.solved(list(range(len(self.request.cargo) + 1)), progress)
        value = self.request.territory_value
        worth = np.array([solution.worth(value) if solution else 0.0 for solution in every])
        rows, columns = np.indices(
            (len(matchup.attackers.counts), len(matchup.defenders.counts)), sparse=True
        )
        landing, sunk = self.after_sea(matchup, rows, columns)
        return np.asarray(worth[landing] - sunk)

    def advice(self, at_sea: Solution, progress: Progress) -> Advice:
        """For a sea battle in which a round has left the two fleets."""
        matchup, enemy = at_sea.matchup, self.request.enemy_fleet
        if any(unit.anti_air for unit, _ in enemy):  # nothing else sets a first round apart
            attack = replace(matchup.attack, under_way=True)
            matchup = Matchup(attack, [enemy], self._prune, unwatched)
            at_sea = solve(matchup, progress, self.prize(matchup, unwatched))
        return advice_at_start(at_sea, self.prize(matchup, unwatched), enemy, self._prune)
