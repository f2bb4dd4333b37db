"""The best chance of every position, with any number of troops.

Troops attack a neighbour in their duty, or give way to the next stack, as they do when beaten.
After a win, the rest of the duty and the survivors are divided between the territory taken, which
is *ahead*, and the one *behind*. There is always less to do, so positions are solved from the
lowest stage up.
"""

import copy
import itertools
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds import risk
from battleodds.internal.progress import Progress
from battleodds.internal.risk.legs import success

from .._endings import Battles, Endings
from .._positions import Chances, Counts
from ..limits import MOST_TARGETS
from .duties import DONE, FIRST_ROW, IMPOSSIBLE, Rows, batches, splits, unsolved
from .positions import Attacks, Keys, Positions, Width
from .question import Question
from .sharing import Ways, raise_to_best
from .work import Work, steps_to_split, work_to_fight

_MANY, _HOPELESS = 100, 1e-14


class Batch(NamedTuple):
    """Positions of one stage, and the fewest and most troops with which each can come about."""

    keys: Keys
    fewest: Counts
    most: Counts


class Fight(NamedTuple):
    """Attacks on equal defenders with equal dice."""

    attacks: Counts
    odds: risk.Odds
    defenders: int
    attackers: Counts
    """Every number of them that is needed."""


class Search:
    def __init__(self, question: Question, battles: Battles) -> None:
        self.question, self.battles = question, battles
        self.positions = Positions(question)
        self.holders = self.positions.holders
        counts = [duties.sets.size for duties in self.holders.duties]
        owners = np.repeat(np.arange(len(counts)), counts)
        plain = self.positions.key(owners, self.holders.sets[FIRST_ROW:].astype(np.int64))
        self.keys = np.append([self.positions.failed, self.positions.done], plain)
        """The position of each row. Those after the plain ones ascend."""
        odds = [enemy.odds for enemy in question.enemies]
        self._same_dice = np.array(list(map(odds.index, odds)))
        # A winning roll costs the attacker nothing, so it threw all its dice if it has so many.
        self.least_moves = np.array([each.rules.attack_dice for each in odds])

    @cached_property
    def chances(self) -> Chances:
        """By [row of a position, troops free to attack]."""
        return unsolved(self.holders.sets.size, self.question.most_troops)

    def rows(self, keys: Keys) -> Rows:
        """A position that the search has passed over counts as lost."""
        positions = self.positions
        rows: Rows = self.holders.rows[positions.holder(keys), positions.duty(keys)]
        others, plain = np.flatnonzero(~positions.is_plain(keys)), self.holders.sets.size
        wanted = keys.take(others)
        found = self.keys[plain:].searchsorted(wanted, "right") + (plain - 1)
        rows.put(others, np.where(self.keys.take(found) == wanted, found, IMPOSSIBLE))
        return rows

    def work(self) -> Work:
        """About what `solve` takes."""
        troops = self.question.most_troops
        steps = sum(map(self._steps_for, range(len(self.question.enemies))))
        fights = {(enemy.odds, enemy.defenders) for enemy in self.question.enemies}
        own = Work(steps, self.holders.sets.size * (troops + 1))
        return sum((work_to_fight(troops, defenders) for _, defenders in fights), own)

    def _steps_for(self, target: int) -> float:
        bit, duties = 1 << target, self.holders.duties
        each = [
            own.sets[own.sets & beside & bit > 0] ^ bit
            for own, beside in zip(duties, self.holders.beside.tolist(), strict=True)
        ]
        sources, rests = np.repeat(np.arange(len(each)), list(map(len, each))), np.concatenate(each)

        def forks(places: NDArray[np.intp]) -> int:
            ways = splits(rests[places], duties[target], self.holders.rows, sources[places])
            return int(np.count_nonzero((ways.first != DONE) & (ways.second != DONE)))

        return steps_to_split(rests, forks, self.question.most_troops)

    def solve(self, progress: Progress) -> None:
        """Fill in the chances of the plain positions."""
        sets, keys = self.holders.sets[FIRST_ROW:], self.keys[FIRST_ROW:]
        troops = self.question.most_troops
        work = [
            Batch(keys[part], np.zeros_like(part), np.full_like(part, troops))
            for part in batches(sets, troops)
        ]
        self._fill_in(work, progress)

    def within(self, width: Width) -> "Search":
        """A search for stacks in relay, which starts from what this one has solved."""
        other = copy.copy(self)
        other.positions = self.positions.within(width)
        return other

    def solve_also(self, work: list[Batch], progress: Progress) -> None:
        """Add rows for positions that are not plain. They come from the lowest stage up."""
        plain = self.keys.size
        self.keys = np.concatenate([self.keys, *(batch.keys for batch in work)])
        self.keys[plain:].sort()
        solved, self.chances = self.chances, unsolved(self.keys.size, self.question.most_troops)
        self.chances[:plain] = solved
        self._fill_in(work, progress)

    def _fill_in(self, work: list[Batch], progress: Progress) -> None:
        sizes = (self.positions.duty(batch.keys[:1]).item().bit_count() for batch in work)
        done = list(
            itertools.accumulate(b.keys.size * n**2 for b, n in zip(work, sizes, strict=True))
        )
        for batch, so_far in zip(work, done, strict=True):
            rows = self.rows(batch.keys)
            if not self.positions.has_holder(batch.keys[:1]):
                self.chances[rows] = self._with_best_stack(batch.keys)[:, None]
            else:
                self.chances[rows, : batch.most.max() + 1] = self._with_best_attack(batch)
            progress(so_far / done[-1])

    def _with_best_stack(self, keys: Keys) -> Chances:
        whole, keys, troops = self.positions.next_stacks(keys)
        return _greatest(whole, self.chances[self.rows(keys), troops])

    def _with_best_attack(self, batch: Batch) -> Chances:
        attacks = self.positions.attacks(batch.keys)
        best = _greatest(attacks.whole, self.attacking(batch, attacks))
        troops = np.arange(best.shape[1])
        best[(troops < batch.fewest[:, None]) | (troops > batch.most[:, None])] = 0.0
        np.maximum(best, self._giving_way(batch.keys)[:, None], out=best)
        return best

    def _giving_way(self, keys: Keys) -> Chances:
        chances: Chances = self.chances[self.rows(self.positions.giving_way(keys)), 0]
        return chances

    def attacking(self, batch: Batch, attacks: Attacks) -> Chances:
        """The chance of the whole duty, by [attack, attackers]."""
        won, target, win_of = self.positions.wins(attacks.key, attacks.target)
        after_winning = self._after_winning(won, target, int(batch.most.max()))
        chances = np.zeros((attacks.key.size, after_winning.shape[1]))
        for fight in self.fights(batch, attacks):
            for endings in self.endings(fight):
                after = after_winning[win_of[fight.attacks, None], endings.margins.clip(0)]
                joint, defeats = self.defeats(attacks, fight, endings)
                after[joint, : defeats.shape[1]] = self.chances[self.rows(defeats), 0]
                by_ending = endings.chances.T
                chances[fight.attacks[:, None], endings.troops] = success(
                    after @ by_ending, (1 - after) @ by_ending
                )
        return chances

    def fights(self, batch: Batch, attacks: Attacks) -> Iterator[Fight]:
        kinds = attacks.defenders * MOST_TARGETS + self._same_dice[attacks.target]
        order = np.argsort(kinds, kind="stable")
        for alike in np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1):
            defenders, enemy = divmod(kinds.item(alike[0]), MOST_TARGETS)
            whole = attacks.whole[alike]
            ends = np.bincount(batch.most[whole] + 1)
            covering = (np.bincount(batch.fewest[whole], minlength=ends.size) - ends).cumsum()
            attackers = np.flatnonzero(covering[1:]) + 1
            odds = self.question.enemies[enemy].odds
            if defenders > _MANY and not self.positions.lineup(attacks.key[alike]).any():
                # Nobody follows, so a battle that cannot be won need not be fought.
                chances = odds.win_chance(attackers, defenders, self.question.balanced)
                attackers = attackers[chances > _HOPELESS]
            yield Fight(alike, odds, defenders, attackers)

    def endings(self, fight: Fight) -> list[Endings]:
        return self.battles.by_attackers(fight.odds, fight.attackers, fight.defenders)

    def defeats(self, attacks: Attacks, fight: Fight, endings: Endings) -> tuple[Counts, Keys]:
        """Which attacks of a fight have a stack to follow, and their positions by lost margin."""
        keys, holding = attacks.key[fight.attacks], -endings.margins[endings.margins < 0]
        joint = np.flatnonzero(self.positions.lineup(keys))
        if not (joint.size and holding.size):
            return joint, np.zeros((joint.size, 0), np.int64)
        targets = attacks.target[fight.attacks[joint]]
        return joint, self.positions.defeats(keys[joint], targets, holding)

    def _after_winning(self, won: Keys, target: Counts, most: int) -> Chances:
        """The chance of the rest of the duty, by [win, survivors]."""
        best = np.zeros((won.size, most + 1))
        best[:, 1:] = self.chances[self.rows(self.positions.all_moving_in(won, target)), :most]
        for least, ways in self.ways(won, target):
            if least <= most:
                raise_to_best(best[:, least:], ways, *self.parties(least, most))
        return best

    def ways(self, won: Keys, target: Counts) -> Iterator[tuple[int, Ways]]:
        """The ways to go on after some wins, by the least that must move in."""
        whole, ahead, behind = self.positions.divisions(won, target)
        ways = Ways(whole, self.rows(ahead), self.rows(behind))
        is_possible = (ways.first != IMPOSSIBLE) & (ways.second != IMPOSSIBLE)
        least_moves = self.least_moves[target]
        for least in np.unique(least_moves).tolist():
            kept = is_possible & (least_moves == least)[whole]
            yield least, Ways(whole[kept], ways.first[kept], ways.second[kept])

    def parties(self, least: int, most: int) -> tuple[Chances, Chances]:
        """The table of chances ahead and behind, by their share of what the least move leaves."""
        return self.chances[:, least - 1 : most], self.chances[:, : most + 1 - least]


def _greatest(whole: Counts, chances: Chances) -> Chances:
    return np.maximum.reduceat(chances, np.flatnonzero(np.diff(whole, prepend=-1)))
