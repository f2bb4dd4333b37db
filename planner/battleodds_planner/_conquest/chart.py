"""Writing a plan out: how often a success comes by each step, and so which steps matter most."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from battleodds.internal.risk.legs import success

from .._endings import Battles
from .._positions import Chances, Counts
from .plan import Attack, Defeat, Moves
from .policy import NO_STEP, Step
from .question import Question


class Chart:
    """The steps that follow from `firsts`, for stacks of these sizes."""

    def __init__(
        self,
        question: Question,
        battles: Battles,
        stacks: dict[str, int],
        steps: list[Step],
        firsts: list[int],
    ) -> None:
        self._battles, self._steps = battles, steps
        self._odds = {enemy.name: enemy.odds for enemy in question.enemies}
        # Each array has a last entry for NO_STEP.
        self._sources = np.array([step.source for step in steps] + [""])
        self._fresh_troops = np.array([stacks.get(source, 0) for source in self._sources.tolist()])
        self._is_reached = np.zeros(len(steps) + 1, np.bool_)
        most = max((step.wins.move_in.size for step in steps), default=0)
        self._arriving = np.zeros((len(steps) + 1, max(most, *stacks.values()) + 1))
        self._shares: dict[int, tuple[Chances, Chances]] = {}  # of each win, and of each defeat

        self.win_chance = 1.0
        for first in firsts:
            self._send(np.array([first]), self._fresh_troops[[first]], np.ones(1))
            ((_, chances, after),) = self._endings(steps[first], self._fresh_troops[[first]])
            self.win_chance *= success(chances @ after, chances @ (1 - after)).item()
        for number in range(len(steps)):
            if self._is_reached[number]:
                self._follow(number)

        main_line = [number for first in firsts for number in self._likeliest_from(first)]
        totals = self._arriving.sum(axis=1).clip(0, 1).tolist()
        by_share = sorted(self._shares, key=lambda number: -totals[number])
        order = list(dict.fromkeys(main_line + by_share))
        self._places = np.full(len(steps) + 1, None, object)
        self._places[order] = range(len(order))
        self.attacks = tuple(self._attack(number, totals[number]) for number in order)
        self.first_attacks = tuple(self._places[firsts])
        self.main_line = tuple(range(len(main_line)))

    def _send(self, numbers: Counts, troops: Counts, shares: Chances) -> None:
        self._is_reached[numbers] = True
        np.add.at(self._arriving, (numbers, troops), shares)

    def _endings(self, step: Step, troops: Counts) -> Iterator[tuple[Counts, Chances, Chances]]:
        """Some of `troops`; the chances by [troops, ending]; and the chance after each ending.

        The endings are the step's wins, then its defeats, and last all that leave no chance.
        """
        wins, holding = step.wins.chances.size, step.defeats.holding
        after = np.concatenate((step.wins.chances, step.defeats.chances, [0.0]))
        margins = np.concatenate((np.arange(1, wins + 1), -holding))
        for endings in self._battles.by_attackers(self._odds[step.duty[0]], troops, step.defenders):
            columns = margins - endings.margins[0]
            known = np.flatnonzero((columns >= 0) & (columns < endings.margins.size))
            chances = np.zeros((endings.troops.size, after.size))
            chances[:, known] = endings.chances[:, columns[known]]
            chances[:, -1] = np.delete(endings.chances, columns[known], axis=1).sum(axis=1)
            yield endings.troops, chances, after

    def _follow(self, number: int) -> None:
        step, arriving = self._steps[number], self._arriving[number]
        wins, defeats = step.wins, step.defeats
        shares = np.zeros(wins.chances.size + defeats.chances.size + 1)
        if (troops := np.flatnonzero(arriving)).size:
            for part, chances, after in self._endings(step, np.arange(troops[0], troops[-1] + 1)):
                # Given that all goes well, endings are likely in proportion to their own chance.
                totals = chances @ after
                weights = np.divide(arriving[part], totals, out=totals, where=totals > 1e-300)
                shares += weights @ chances * after
        won, lost = self._shares[number] = (
            shares[: wins.chances.size],
            shares[wins.chances.size : -1],
        )

        staying = np.arange(1, won.size + 1) - wins.move_in
        for sequels, territory, troops in (
            (wins.ahead, step.duty[0], wins.move_in - 1),
            (wins.behind, step.source, staying),
        ):
            goes_on = self._sources[sequels] == territory
            self._send(sequels, np.where(goes_on, troops, self._fresh_troops[sequels]), won)
        self._send(defeats.then, self._fresh_troops[defeats.then], lost)

    def _likeliest_from(self, number: int) -> Iterator[int]:
        if number == NO_STEP:
            return
        yield number
        step, (won, lost) = self._steps[number], self._shares[number]
        if lost.sum() > won.sum():
            yield from self._likeliest_from(step.defeats.then.item(lost.argmax()))
            return
        sequels: dict[tuple[int, int], float] = defaultdict(float)
        for place in np.flatnonzero(step.wins.chances).tolist():
            sequels[step.wins.ahead.item(place), step.wins.behind.item(place)] += won[place]
        for sequel in max(sequels, key=sequels.__getitem__, default=()):
            yield from self._likeliest_from(sequel)

    def _attack(self, number: int, share: float) -> Attack:
        step, (won, lost), places = self._steps[number], self._shares[number], self._places
        wins, defeats = step.wins, step.defeats
        setbacks = defeats.holding, places[defeats.then], defeats.chances, lost
        return Attack(
            step.source,
            step.duty[0],
            step.duty,
            share,
            Moves(wins.move_in, places[wins.ahead], places[wins.behind], wins.chances, won),
            step.defenders,
            tuple(map(Defeat, *(array.tolist() for array in setbacks))),
        )
