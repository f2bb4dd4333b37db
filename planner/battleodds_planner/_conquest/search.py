"""The best chance of every duty, from every territory, with any number of troops.

To fulfil a duty, troops attack a neighbour in it. After the win, the rest of the duty and the
survivors are split between the territory taken, which is *ahead*, and the one *behind*. Both have
less to do, so duties are solved from the smallest up.
"""

import itertools
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from battleodds import risk
from battleodds.internal.progress import Progress

from .._positions import Chances
from .duties import DONE, FIRST_ROW, Duties, Region, Sets, Splits, batches, splits, union, unsolved
from .question import Question
from .sharing import raise_to_best
from .work import Work, steps_to_split


class Search:
    """A *holder* is a territory to attack from: each enemy once taken, and then each stack."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.region = Region(question)
        self.names = [enemy.name for enemy in question.enemies] + list(question.stacks)
        self.beside = [question.enemies_beside(name) for name in self.names]
        self.duties: list[Duties] = []
        rows, front = FIRST_ROW, union(self.beside[len(question.enemies) :])
        for holder, beside in enumerate(self.beside):
            within = 1 << holder & self.region.everything
            self.duties.append(self.region.duties(beside, front, rows, within))
            rows += self.duties[-1].sets.size
        self.rows = np.array([duties.rows for duties in self.duties])
        self.sets = np.concatenate([np.zeros(FIRST_ROW, np.int32), *(d.sets for d in self.duties)])
        """The duty of each row."""

    @cached_property
    def chances(self) -> Chances:
        """By [row of a holder's duty, troops free to attack]. `solve` fills it in."""
        return unsolved(self.sets.size, self.question.most_troops)

    @cached_property
    def endings(self) -> list[Chances]:
        """For each enemy, how an attack ends, by [attackers, survivors]. With none it is lost."""
        endings = cache(self._endings)
        return [endings(enemy.odds, enemy.defenders) for enemy in self.question.enemies]

    def _endings(self, odds: risk.Odds, defenders: int) -> Chances:
        endings = np.zeros((self.question.most_troops + 1,) * 2)
        endings[0, 0] = 1.0
        for attackers in range(1, len(endings)):
            losses = odds.battle(attackers, defenders, self.question.balanced).attacker_losses
            endings[attackers, attackers - losses.values] = losses.chances
        return endings

    def work(self) -> Work:
        """About what `solve` takes."""
        steps = sum(map(self._steps_for, range(len(self.question.enemies))))
        return Work(steps, self.sets.size * (self.question.most_troops + 1))

    def _steps_for(self, target: int) -> float:
        holders, rests = self._attacks_on(target)
        return steps_to_split(
            rests, lambda at: self._forks(target, holders[at], rests[at]), self.question.most_troops
        )

    def solve(self, progress: Progress) -> None:
        """Fill in `chances`."""
        work = sorted(
            (
                (rests[batch[0]].item().bit_count(), target, holders[batch], rests[batch])
                for target in range(len(self.question.enemies))
                for holders, rests in [self._attacks_on(target)]
                for batch in batches(rests)
            ),
            key=lambda attacks: attacks[0],
        )
        done = list(itertools.accumulate(rests.size * (size + 1) ** 2 for size, *_, rests in work))
        for (_, target, holders, rests), so_far in zip(work, done, strict=True):
            rows = self.rows[holders, rests | 1 << target]
            attacking = self.attacking(target, holders, rests)
            self.chances[rows] = np.maximum(self.chances[rows], attacking)
            progress(so_far / done[-1])

    def _attacks_on(self, target: int) -> tuple[NDArray[np.intp], Sets]:
        """Every holder that may attack `target`, with the rest of its duty."""
        bit = 1 << target
        rests = [
            duties.sets[duties.sets & beside & bit > 0] ^ bit
            for duties, beside in zip(self.duties, self.beside, strict=True)
        ]
        return np.repeat(np.arange(len(rests)), list(map(len, rests))), np.concatenate(rests)

    def attacking(self, target: int, holders: NDArray[np.intp], rests: Sets) -> Chances:
        """For each attack on `target`, the chance of the whole duty by attackers."""
        after, endings = self._after_winning(target, holders, rests), self.endings[target].T
        success, failure = after @ endings, (1 - after) @ endings
        # Work from the smaller chance, which has more digits. Give 1 only if nothing can go wrong.
        likely = np.where(failure > 0, np.minimum(1 - failure, np.nextafter(1, 0)), 1.0)
        return np.where(success < failure, success, likely)

    def _after_winning(self, target: int, holders: NDArray[np.intp], rests: Sets) -> Chances:
        """For each attack on `target`, the chance of the rest of the duty by survivors."""
        least = self.least_move(target)
        best = self.all_moving_in(target, rests)
        best[:, least:] = np.maximum.accumulate(best[:, least:], axis=1)
        if self.question.enemies[target].is_target:
            behind = self.chances[self.rows[holders, rests], :-least]
            best[:, least:] = np.maximum(best[:, least:], np.maximum.accumulate(behind, axis=1))
        # Those were the splits that leave one side idle, which need no search for the best share.
        if least < best.shape[1]:
            forks = self._forks(target, holders, rests)
            raise_to_best(best[:, least:], forks, *self.parties(target))
        return best

    def _forks(self, target: int, holders: NDArray[np.intp], rests: Sets) -> Splits:
        ways = self.splits(target, holders, rests)
        return ways.where((ways.first != DONE) & (ways.second != DONE))

    def least_move(self, target: int) -> int:
        """A winning roll costs the attacker nothing, so it threw this many dice if it has them."""
        return self.question.enemies[target].odds.rules.attack_dice

    def all_moving_in(self, target: int, rests: Sets) -> Chances:
        """The chance of each rest of a duty by survivors, if all move in and one stays there."""
        chances = np.zeros((rests.size, self.chances.shape[1]))
        chances[:, 1:] = self.chances[self.rows[target, rests], :-1]
        return chances

    def parties(self, target: int) -> tuple[Chances, Chances]:
        """The table of chances ahead and behind, by their share of what the least move leaves."""
        least = self.least_move(target)
        return self.chances[:, least - 1 : -1], self.chances[:, :-least]

    def splits(self, target: int, holders: NDArray[np.intp], rests: Sets) -> Splits:
        ways = splits(rests, self.duties[target], self.rows, holders)
        # What need not be taken is attacked only to get past it.
        return ways if self.question.enemies[target].is_target else ways.where(ways.first != DONE)
