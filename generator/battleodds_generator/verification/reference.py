"""The slow reference: direct recursion over every pair of armies.

It shares no arithmetic with the generator or the reader, not even the odds of one roll.

A battle's outcomes form a *line* from the attacker's best to its worst: wins with 0, 1, … troops
lost, then defeats with 1, 2, … defenders left. Chances are weighted by whole counts and divided
last, since rounded odds would push every one of 20,000 rolls the same way.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from battleodds.risk import Balance, Rules

from .throws import enumerate_roll

Chances = NDArray[np.float64]

# Positions that are less likely than this are not followed. All together they cannot reach 1e-20.
_NEGLIGIBLE = 1e-30


class Reference:
    def __init__(self, rules: Rules) -> None:
        self._attack_dice, self._defend_dice = rules.attack_dice, rules.defend_dice
        self._counts = {
            (attack, defence): enumerate_roll(rules, attack, defence)
            for attack in range(1, rules.attack_dice + 1)
            for defence in range(1, rules.defend_dice + 1)
        }

    def counts(self, attackers: int, defenders: int) -> list[int]:
        return self._counts[min(attackers, self._attack_dice), min(defenders, self._defend_dice)]

    def _stretches(
        self, total: int, most_attackers: int, most_defenders: int
    ) -> Iterator[tuple[int, int, list[int]]]:
        """Split the battles of `total` troops into ranges of attackers that throw the same dice."""
        start, end = max(1, total - most_defenders), min(total - 1, most_attackers) + 1
        while start < end:
            stop = start + 1
            if start >= self._attack_dice:
                stop = max(stop, min(end, total - self._defend_dice + 1))
            yield start, stop, self.counts(start, total - start)
            start = stop

    def win_grid(self, most_attackers: int, most_defenders: int) -> Chances:
        """Every win chance, as [attackers, defenders]."""
        return self._grid(np.ones(most_attackers), np.zeros(most_defenders))

    def mean_loss_grids(self, most: int) -> tuple[Chances, Chances]:
        """Every mean loss of the attacker and of the defender, each as [attackers, defenders]."""
        troops, none = np.arange(most + 1.0), np.zeros(most)
        return troops[:, None] - self._grid(troops[1:], none), troops - self._grid(none, troops[1:])

    def _grid(self, won: Chances, held: Chances) -> Chances:
        """The mean worth of each battle's end, given that of 1, 2, … survivors on either side."""
        most_attackers, most_defenders = won.size, held.size
        by_total = np.zeros((most_attackers + most_defenders + 1, most_attackers + 1))
        attackers = np.arange(most_attackers + 1)
        by_total[attackers[1:], attackers[1:]] = won
        by_total[1 : most_defenders + 1, 0] = held
        for total in range(2, len(by_total)):
            for start, stop, counts in self._stretches(total, most_attackers, most_defenders):
                after = by_total[total - len(counts) + 1]
                ways = sum(n * after[start - loss : stop - loss] for loss, n in enumerate(counts))
                by_total[total, start:stop] = ways / sum(counts)
        totals = attackers[:, None] + np.arange(most_defenders + 1)
        return np.asarray(by_total[totals, attackers[:, None]])

    def line(self, attackers: int, defenders: int) -> Chances:
        """The outcomes of one battle, by following its chances forward."""
        line = np.zeros(attackers + defenders)
        by_total: dict[int, Chances] = defaultdict(lambda: np.zeros(attackers + 1))
        by_total[attackers + defenders][attackers] = 1.0
        for total in range(attackers + defenders, 0, -1):
            chances = by_total.pop(total, None)
            if chances is None:
                continue
            if total <= attackers:
                line[attackers - total] = chances[total]
            if total <= defenders:
                line[attackers + total - 1] = chances[0]
            (likely,) = (chances > _NEGLIGIBLE).nonzero()
            if not likely.size:
                continue
            most = likely.item(-1), total - likely.item(0)
            for start, stop, counts in self._stretches(total, *most):
                after = by_total[total - len(counts) + 1]
                per_throw = chances[start:stop] / sum(counts)
                for loss, count in enumerate(counts):
                    after[start - loss : stop - loss] += count * per_throw
        return line

    def all_lines(self, most: int) -> Iterator[tuple[int, int, Chances]]:
        """(attackers, defenders, line) for every battle up to `most` a side, working backward."""
        # Entry most − a is for a attackers surviving, and most + d − 1 for d defenders.
        sure = np.eye(2 * most)
        rows = {0: np.vstack((np.zeros(2 * most), sure[most:]))}
        for attackers in range(1, most + 1):
            rows[attackers] = row = np.empty((most + 1, 2 * most))
            row[0] = sure[most - attackers]
            for defenders in range(1, most + 1):
                counts = self.counts(attackers, defenders)
                row[defenders] = sum(
                    count * rows[attackers - loss][defenders - (len(counts) - 1 - loss)]
                    for loss, count in enumerate(counts)
                ) / sum(counts)
                yield attackers, defenders, row[defenders, most - attackers : most + defenders]
            rows.pop(attackers - self._attack_dice, None)


def balanced_line(line: Chances, attackers: int, balance: Balance) -> Chances:
    """Balanced Blitz, one step after another as it is published."""
    line = line.copy()
    groups = wins, defeats = line[:attackers], line[attackers:]

    def rescale(totals: list[float]) -> None:
        for group, total in zip(groups, totals, strict=True):
            if group.any():
                group *= total / group.sum() / sum(totals)

    win_chance = wins.sum()
    if win_chance <= balance.win_cutoff:
        wins[:] = 0
    if win_chance >= 1 - balance.win_cutoff:
        defeats[:] = 0
    line /= line.sum()

    rescale([group.sum() ** balance.win_power for group in groups])

    for from_the_end in (line, line[::-1]):
        to_remove = balance.outcome_cutoff
        for place in np.flatnonzero(from_the_end):
            if from_the_end[place] > to_remove * (1 + 1e-13):  # beyond rounding
                from_the_end[place] -= to_remove
                break
            to_remove = max(0.0, to_remove - from_the_end[place])
            from_the_end[place] = 0
    line /= line.sum()

    totals = [group.sum() for group in groups]
    line **= balance.outcome_power
    rescale(totals)
    return line
