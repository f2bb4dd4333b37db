"""An enemy who needs every territory, and so plans a conquest."""

from dataclasses import replace

from battleodds.internal.progress import Progress, stretch

from .._conquest.conquest import best_opening
from .._conquest.lineups import lineup_of
from .._conquest.positions import Width
from .._conquest.question import Question
from .._conquest.relay import Relay
from .._conquest.search import Search
from .._conquest.work import TooMuchWork
from .._endings import Battles
from .._positions import Chances, Counts
from .._shares import every_share, share_count

_STEPS_PER_SEARCH = 15_000_000
_STEPS_PER_START = 100_000


class WipeOut:
    def __init__(self, question: Question) -> None:
        self._question, self._battles = question, Battles(question.balanced)
        self.steps = 0.0

    def hold_chance(
        self, placement: Counts, progress: Progress, effort: float = 1.0
    ) -> tuple[float, bool]:
        opening = best_opening(self._with(placement), self._battles, progress, effort)
        self.steps += opening.steps + _STEPS_PER_SEARCH
        return 1 - opening.win_chance, opening.exhaustive

    def _with(self, placed: Counts) -> Question:
        enemies = [
            enemy._replace(defenders=enemy.defenders + more)
            for enemy, more in zip(self._question.enemies, placed.tolist(), strict=True)
        ]
        return replace(self._question, enemies=enemies)

    def hold_chances(self, placements: Counts, most_steps: float, progress: Progress) -> Chances:
        """One search serves all, as each is the largest garrisons with some defenders fallen."""
        largest = placements.max(axis=0)
        question = self._with(largest)
        search = Search(question, self._battles)
        stacks = {name: n for name, n in question.stacks.items() if question.enemies_beside(name)}
        starts = len(placements) * share_count(question.place, len(stacks))
        most_steps -= search.work().steps + starts * _STEPS_PER_START
        if most_steps < 0 or not search.positions.holds_every_wound:
            raise TooMuchWork
        search.solve(stretch(progress, 0, 0.1))
        shares = every_share(question.place, len(stacks)).tolist()
        lineups = [lineup_of(search.holders, stacks, placed) for placed in shares]
        relay = Relay(search, Width(), most_steps)
        keys = relay.solve(lineups, largest - placements, stretch(progress, 0.1, 1))
        wins = relay.search.chances[relay.search.rows(keys), 0].reshape(len(lineups), -1)
        held: Chances = 1 - wins.max(axis=0)
        return held
