"""Stacks in relay: finding the positions that they can come to, and what solving those takes."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from battleodds.internal.limits import MOST_TROOPS
from battleodds.internal.progress import Progress, stretch

from .._endings import Endings
from .._positions import Counts
from ..limits import MOST_RELAY_CHANCES
from .duties import batches
from .lineups import Lineup
from .positions import Attacks, Keys, Width
from .search import Batch, Search
from .work import STEPS_PER_BATTLE, TooMuchWork

# What each takes in all, to be found and then solved.
_STEPS_PER_BATCH = 2_000_000
_STEPS_PER_FIGHT = 300_000
_STEPS_PER_ATTACK = 1_800
_STEPS_PER_WAY = 700
_STEPS_PER_DEFEAT = 200
_STEPS_PER_CHANCE = 80
# The narrower searches make no plan for an ending that is less likely than this.
_NEGLIGIBLE = 1e-6


class Relay:
    """One search of a given width. It raises `TooMuchWork` if it would take over `most_steps`."""

    def __init__(self, search: Search, width: Width, most_steps: float) -> None:
        self.search = search.within(width)
        self._positions, self._most_steps = self.search.positions, most_steps
        self._most_kept = search.battles.chances_kept + 2 * MOST_RELAY_CHANCES
        self._is_wide = width.wounded_side_duty > 0
        self.steps = 0.0

    def solve(self, lineups: list[Lineup], fallen: Counts | None, progress: Progress) -> Keys:
        """Give the first position of each line-up, against each row of defenders `fallen`."""
        positions = self._positions
        wounds = np.zeros(1, np.int64) if fallen is None else positions.wounds_of(fallen)
        numbers = np.repeat([positions.lineups.number(lineup) for lineup in lineups], wounds.size)
        nobody = np.full_like(numbers, positions.holders.nobody)
        everything = np.full_like(numbers, positions.holders.region.everything)
        firsts = positions.tidy(nobody, everything, numbers, np.tile(wounds, len(lineups)))
        work = list(self._batches(firsts, stretch(progress, 0, 0.4)))
        self.search.solve_also(work[::-1], stretch(progress, 0.4, 1))
        return firsts

    def _batches(self, firsts: Keys, progress: Progress) -> Iterator[Batch]:
        """Every position that can follow, from the highest stage down."""
        positions, enemies = self._positions, len(self.search.question.enemies)
        waiting, rows = self._distinct([_without_troops(firsts)]), 0
        while waiting.keys.size:
            stages = positions.stage(waiting.keys)
            is_next = stages == stages.max()
            stage = _part(waiting, is_next)
            rows += stage.keys.size
            if rows * (self.search.question.most_troops + 1) > MOST_RELAY_CHANCES:
                raise TooMuchWork
            found = [_part(waiting, ~is_next)]
            for part in batches(positions.duty(stage.keys), int(stage.most.max())):
                progress(1 - positions.duty(stage.keys[:1]).item().bit_count() / enemies)
                batch = _part(stage, part)
                found.append(self._distinct(list(self._following(batch))))
                yield batch
            waiting = self._distinct(found)

    def _spend(self, steps: float) -> None:
        self.steps += steps
        if self.steps > self._most_steps or self.search.battles.chances_kept > self._most_kept:
            raise TooMuchWork

    def _following(self, batch: Batch) -> Iterator[Batch]:
        positions = self._positions
        if not positions.has_holder(batch.keys[:1]):
            _, keys, troops = positions.next_stacks(batch.keys)
            self._spend(_STEPS_PER_BATCH / 4 + keys.size * _STEPS_PER_WAY)
            yield Batch(keys, troops, troops)
            return
        attacks = positions.attacks(batch.keys)
        each = _STEPS_PER_ATTACK + _STEPS_PER_CHANCE * int(batch.most.max())
        self._spend(_STEPS_PER_BATCH + attacks.key.size * each)
        yield _without_troops(positions.giving_way(batch.keys))

        search, fewest, most = self.search, batch.fewest[attacks.whole], batch.most[attacks.whole]
        battles, fights = search.battles, list(search.fights(batch, attacks))
        self._spend(len(fights) * _STEPS_PER_FIGHT)
        for fight in fights:
            fought, kept, alike = battles.fought, battles.chances_kept, fight.attacks
            parts = search.endings(fight)
            self._spend((battles.fought - fought) * STEPS_PER_BATTLE)
            self._spend((battles.chances_kept - kept) * _STEPS_PER_CHANCE)
            worst, best = self._margins(parts, fewest[alike], most[alike])
            for endings in parts:
                joint, defeats = search.defeats(attacks, fight, endings)
                self._spend(defeats.size * _STEPS_PER_DEFEAT + endings.chances.size * 10)
                lost = endings.margins[: defeats.shape[1]]
                yield _without_troops(
                    defeats[(worst[joint, None] <= lost) & (lost <= best[joint, None])]
                )
            fewest[alike], most[alike] = worst, best
        if (winning := np.flatnonzero(most > 0)).size:
            attacks = Attacks._make(array[winning] for array in attacks)
            yield from self._after_wins(attacks, fewest[winning], most[winning])

    def _margins(self, parts: list[Endings], fewest: Counts, most: Counts) -> tuple[Counts, Counts]:
        """The worst and the best ending to plan for, in attacks by `fewest` to `most` troops."""
        if self._is_wide or not parts:
            return np.full_like(most, -MOST_TROOPS), most * bool(parts)
        troops = np.concatenate([each.troops for each in parts])
        worst, best = np.hstack([_likely_margins(each) for each in parts])
        first, last = troops.searchsorted(fewest), troops.searchsorted(most, "right") - 1
        return worst.take(first, mode="clip"), np.minimum(best.take(last, mode="clip"), most)

    def _after_wins(self, attacks: Attacks, fewest: Counts, most: Counts) -> Iterator[Batch]:
        """`fewest` and `most` are the survivors of each attack."""
        positions = self._positions
        won, target, win_of = positions.wins(attacks.key, attacks.target)
        least, greatest = np.full_like(won, most.max()), np.zeros_like(won)
        np.minimum.at(least, win_of, fewest - self.search.least_moves[attacks.target])
        np.maximum.at(greatest, win_of, most - 1)
        # Troops that may not split are never few, which spares most of the battles of large stacks.
        least = least.clip(0, greatest) * (positions.side_duty_limits(won) == 0)
        whole, ahead, behind = positions.divisions(won, target)
        forks = np.count_nonzero((ahead != positions.done) & (behind != positions.done))
        troops = int(most.max())
        self._spend(whole.size * (_STEPS_PER_WAY + 20 * troops) + forks * troops**2 * 0.75)
        yield Batch(positions.all_moving_in(won, target), least, greatest)
        yield Batch(ahead, least[whole], greatest[whole])
        yield Batch(behind, least[whole], greatest[whole])

    def _distinct(self, parts: list[Batch]) -> Batch:
        """Each position once, without those that are plain and so solved already."""
        keys, fewest, most = map(np.concatenate, zip(*parts, strict=True))
        order = np.flatnonzero(~self._positions.is_plain(keys))
        order = order[keys[order].argsort()]
        keys = keys[order]
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        return Batch(
            keys[starts],
            np.minimum.reduceat(fewest[order], starts),
            np.maximum.reduceat(most[order], starts),
        )


def _likely_margins(endings: Endings) -> Counts:
    """By [worst or best, troops]."""
    is_likely = endings.chances >= _NEGLIGIBLE
    return endings.margins[[is_likely.argmax(axis=1), -1 - is_likely[:, ::-1].argmax(axis=1)]]


def _without_troops(keys: Keys) -> Batch:
    return Batch(keys, np.zeros_like(keys), np.zeros_like(keys))


def _part(batch: Batch, chosen: NDArray[np.intp | np.bool_]) -> Batch:
    return Batch(batch.keys[chosen], batch.fewest[chosen], batch.most[chosen])
