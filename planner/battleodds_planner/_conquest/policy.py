"""Reading the choices out of a finished search, which keeps only their chances.

They are made again, from the highest stage down, for just the positions that can arise. A *spot*
is a place in the search's flattened table: a position, with a number of troops.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from battleodds.internal.progress import Progress

from .._positions import Chances, Counts
from .duties import DONE, FIRST_ROW, Rows, batches
from .positions import Attacks, Keys
from .search import Batch, Search
from .sharing import best_shares, divided, is_best, steady_choices

NO_STEP = -1

_SHARES_AT_ONCE = 2**18


class Wins(NamedTuple):
    """By survivors from 1. Steps are named by their spots, and in the end by their numbers."""

    move_in: Counts
    ahead: Counts
    behind: Counts
    chances: Chances


class Defeats(NamedTuple):
    """Those that leave a chance."""

    holding: Counts
    then: Counts
    chances: Chances


@dataclass
class Step:
    """An attack while it is drawn up. It leads only to steps with higher numbers."""

    source: str
    duty: tuple[str, ...]
    """The territory attacked comes first."""
    defenders: int
    wins: Wins
    defeats: Defeats


class Policy:
    def __init__(self, search: Search, keys: Keys, troops: Counts, progress: Progress) -> None:
        """`keys` are the positions at which play starts, each with its `troops`."""
        self._search, self._positions = search, search.positions
        self._columns = search.chances.shape[1]
        self.steps: list[Step] = []
        self._numbers = np.zeros(search.chances.size, np.int64)  # by spot, from 1
        self._handed_over: list[tuple[Counts, Counts]] = []
        firsts = waiting = self._spots(search.rows(keys), troops)
        enemies = len(search.question.enemies)
        while (waiting := np.unique(waiting[waiting >= FIRST_ROW * self._columns])).size:
            keys = search.keys[waiting // self._columns]
            stages = self._positions.stage(keys)
            is_next = stages == stages.max()
            progress(1 - self._positions.duty(keys[is_next]).item(0).bit_count() / enemies)
            waiting = np.concatenate([waiting[~is_next], *self._play(waiting[is_next])])

        for spots, others in reversed(self._handed_over):
            self._numbers[spots] = self._numbers[others]
        for step in self.steps:
            ahead, behind = self._numbers[step.wins.ahead] - 1, self._numbers[step.wins.behind] - 1
            step.wins = step.wins._replace(ahead=ahead, behind=behind)
            step.defeats = step.defeats._replace(then=self._numbers[step.defeats.then] - 1)
        self.firsts = [step for step in (self._numbers[firsts] - 1).tolist() if step != NO_STEP]

    def _spots(self, rows: Rows, troops: Counts | int) -> Counts:
        has_holder = self._positions.has_holder(self._search.keys[rows])
        spots: Counts = rows.astype(np.int64) * self._columns + troops * has_holder
        return spots

    def _play(self, spots: Counts) -> list[Counts]:
        """Choose at some spots of one stage, and give those that they may lead to."""
        search, positions = self._search, self._positions
        rows, place = np.unique(spots // self._columns, return_inverse=True)
        keys = search.keys[rows]
        if not positions.has_holder(keys[:1]):
            whole, keys, troops = positions.next_stacks(keys)
            options = self._spots(search.rows(keys), troops)
            chosen = options[steady_choices(whole, search.chances.take(options)[:, None])[:, 0]]
            self._handed_over.append((spots, chosen))
            return [chosen]
        following = []
        for part in batches(positions.duty(keys), self._columns):
            within = (part[0] <= place) & (place <= part[-1])
            following += self._attack(keys[part], place[within] - part[0], spots[within])
        return following

    def _attack(self, keys: Keys, place: Counts, spots: Counts) -> list[Counts]:
        """`place` says which of `keys` each of the ascending `spots` is at."""
        search, troops = self._search, spots % self._columns
        starts = np.flatnonzero(np.diff(place, prepend=-1))
        batch = Batch(keys, troops[starts], np.maximum.reduceat(troops, starts))
        attacks = self._positions.attacks(keys)
        chances = search.attacking(batch, attacks)
        chosen = steady_choices(attacks.whole, chances)[place, troops]

        # Troops that would add nothing are spared.
        next_stack = self._spots(search.rows(self._positions.giving_way(keys)), 0)[place]
        stops = is_best(search.chances.take(next_stack), search.chances.take(spots))
        self._handed_over.append((spots[stops], next_stack[stops]))
        if stops.all():
            return [next_stack]
        made, number = np.unique(chosen[~stops], return_inverse=True)
        self._numbers[spots[~stops]] = len(self.steps) + number + 1
        fewest, most = np.full_like(made, self._columns), np.zeros_like(made)
        np.minimum.at(fewest, number, troops[~stops])
        np.maximum.at(most, number, troops[~stops])
        attacks = Attacks(np.arange(made.size), *(array[made] for array in attacks[1:]))
        steps = self._steps(Batch(attacks.key, fewest, most), attacks)
        self.steps += steps
        sequels = [(step.wins.ahead, step.wins.behind, step.defeats.then) for step in steps]
        return [next_stack[stops], *map(np.concatenate, zip(*sequels, strict=True))]

    def _steps(self, batch: Batch, attacks: Attacks) -> list[Step]:
        positions, names = self._positions, self._search.holders.names
        won, targets, win_of = positions.wins(attacks.key, attacks.target)
        wins = self._wins(won, targets, int(batch.most.max()))
        defeats = self._defeats(batch, attacks)
        sources, rests = positions.holder(won).tolist(), positions.duty(won).tolist()
        duties = [
            (names[target], *(names[i] for i in range(rest.bit_length()) if rest >> i & 1))
            for target, rest in zip(targets.tolist(), rests, strict=True)
        ]
        return [
            Step(
                names[sources[win]],
                duties[win],
                attacks.defenders.item(attack),
                Wins._make(array[win, :most] for array in wins),
                defeats.get(attack, _NO_DEFEATS),
            )
            for attack, (win, most) in enumerate(zip(win_of, batch.most, strict=True))
        ]

    def _wins(self, won: Keys, target: Counts, most: int) -> Wins:
        """Each array is by [win, survivors - 1]."""
        search, survivors = self._search, np.arange(1, most + 1)
        move_in = np.tile(survivors, (won.size, 1))
        ahead = search.rows(self._positions.all_moving_in(won, target))[:, None].repeat(most, 1)
        behind = np.full_like(ahead, DONE)
        for least, ways in search.ways(won, target):
            if least > most or not ways.whole.size:
                continue
            first, second = search.parties(least, most)
            wins, whole = np.unique(ways.whole, return_inverse=True)
            chances = divided(first, second, ways.first, ways.second)
            way = steady_choices(whole, chances)
            spare = np.broadcast_to(np.arange(way.shape[1]), way.shape)
            firsts, seconds, best = ways.first[way], ways.second[way], chances[way, spare]
            # Most often all move in or all stay, and there is no share to look for.
            all_in = (best == 0) | (second[seconds, 0] == 1) & is_best(first[firsts, spare], best)
            all_stay = (firsts == DONE) & is_best(second[seconds, spare], best)
            more = spare * all_in
            shared, step = np.argwhere(~(all_in | all_stay)), _SHARES_AT_ONCE // most + 1
            for start in range(0, len(shared), step):
                at = tuple(shared[start : start + step].T)
                more[at] = best_shares(first[firsts[at]], second[seconds[at]], spare[at])
            at = wins, slice(least - 1, None)
            move_in[at], ahead[at], behind[at] = least + more, firsts, seconds

        spots = self._spots(ahead, move_in - 1), self._spots(behind, survivors - move_in)
        chances = search.chances.take(spots[0]) * search.chances.take(spots[1])
        return Wins(move_in, spots[0] * (chances > 0), spots[1] * (chances > 0), chances)

    def _defeats(self, batch: Batch, attacks: Attacks) -> dict[int, Defeats]:
        search = self._search
        found: dict[int, list[tuple[Counts, Counts]]] = {}
        for fight in search.fights(batch, attacks):
            for endings in search.endings(fight):
                joint, keys = search.defeats(attacks, fight, endings)
                joint, lost = fight.attacks[joint], slice(keys.shape[1])
                spots = self._spots(search.rows(keys), 0)
                comes = (batch.fewest[joint, None] <= endings.troops) & (
                    endings.troops <= batch.most[joint, None]
                )
                matters = (comes @ endings.chances[:, lost] > 0) & (search.chances.take(spots) > 0)
                for attack, kept, then in zip(joint.tolist(), matters, spots, strict=True):
                    found.setdefault(attack, []).append((-endings.margins[lost][kept], then[kept]))
        defeats = {}
        for attack, parts in found.items():
            holding, then = map(np.concatenate, zip(*parts, strict=True))
            holding, places = np.unique(holding, return_index=True)
            defeats[attack] = Defeats(holding, then[places], search.chances.take(then[places]))
        return defeats


_NO_DEFEATS = Defeats(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
