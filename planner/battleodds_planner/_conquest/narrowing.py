"""The best opening: the widest relay that can be afforded, or else each stack alone."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from battleodds.internal.progress import Progress, stretch

from .._endings import Battles
from .._positions import Counts
from .._shares import every_share, share_count
from .lineups import lineup_of
from .placing import Placing
from .positions import Keys, Width
from .question import Enemy, Question
from .relay import Relay
from .search import Search
from .work import TooMuchWork, refuse_too_much, work_to_fight

# A relay must gain this share of the chance, or the plainer plan is taken.
_WORTH_A_RELAY = 1e-12
_MOST_PLACEMENTS = 2_000
_STACKS_TO_FAVOUR = 4
_STEPS_PER_POSITION = 7_000
_SURVIVORS = 100  # about how many different numbers a detour may leave


class Opening(NamedTuple):
    search: Search
    win_chance: float
    placement: dict[str, int]
    keys: Keys
    """The positions at which play starts."""
    troops: Counts
    exhaustive: bool
    steps: float
    """The work that went into it."""


class _Attempt(NamedTuple):
    width: Width
    placements: int | None
    """So many of the likeliest are tried. None is all that there are."""


# On close positions of the classic map, the order of the stacks mattered most, then the placement,
# then a second wound, and side duties hardly at all.
_ATTEMPTS = (
    _Attempt(Width(), None),
    _Attempt(Width(), 5),
    _Attempt(Width(True, 2, 1, 1), 5),
    _Attempt(Width(True, 1, 1, 0), 5),
    _Attempt(Width(False, 2, 1, 1), 5),
    _Attempt(Width(False, 1, 1, 0), 5),
    _Attempt(Width(False, 1, 1, 0), 2),
    _Attempt(Width(True, 1, 1, 0, False), 2),
    _Attempt(Width(False, 1, 0, 0), 1),
    _Attempt(Width(False, 1, 0, 0, False), 1),
)


def alone(question: Question, battles: Battles, progress: Progress) -> Opening:
    """The best plan in which each territory is the duty of one stack."""
    search = Search(question, battles)
    placing = Placing(search)
    to_search, to_place = search.work(), placing.work()
    refuse_too_much(to_search + to_place)
    steps = to_search.steps + to_place.steps
    search.solve(stretch(progress, 0, to_search.steps / steps))
    win_chance, orders = placing.best_orders(stretch(progress, to_search.steps / steps, 1))
    holders, duties, placed = np.array(orders).T
    names = [search.holders.names[holder] for holder in holders.tolist()]
    troops = placed + [question.stacks[name] for name in names]
    keys = search.positions.tidy(holders, duties, np.zeros_like(holders))
    placement = dict(zip(names, placed.tolist(), strict=True))
    has_help = len(names) > 1 and np.count_nonzero(troops - placed) + question.place > 1
    is_best = not has_help or win_chance > 1 - _WORTH_A_RELAY
    return Opening(search, win_chance, placement, keys, troops, bool(is_best), steps)


class Narrowing:
    """Improves on the `plain` opening, in which each stack acts alone."""

    def __init__(self, plain: Opening) -> None:
        self.best, self._plain = plain, plain
        self._question = question = plain.search.question
        self._troops = {name: question.stacks[name] for name in plain.placement}
        self._attempts = [] if plain.exhaustive else list(_ATTEMPTS)
        if share_count(question.place, len(self._troops)) > _MOST_PLACEMENTS:
            self._attempts = self._attempts[1:]
        self.has_searched = plain.exhaustive
        # A first guess at what one layer of positions takes. Each attempt corrects it.
        each = _STEPS_PER_POSITION + 100 * question.most_troops
        self._steps_per_layer: float = plain.search.holders.sets.size * each

    def widen(self, steps: float, progress: Progress) -> None:
        """Make the widest attempt that seems to fit in `steps`, and go on while there are any."""
        done = 0.0
        while fitting := [each for each in self._attempts if self._expected(each) <= steps]:
            start, done = done, done + 0.8 * (1 - done)
            steps -= self._make(fitting[0], steps, stretch(progress, start, done))

    def insist(self, steps: float, progress: Progress) -> None:
        """If no attempt has come off, make one of the narrowest, unless it is plainly too much."""
        self._attempts = [each for each in self._attempts if each.placements == 1]
        while self._attempts and not self.has_searched:
            attempt, is_last = self._attempts[0], len(self._attempts) == 1
            if self._expected(attempt) <= steps * (5 if is_last else 1):
                self._make(attempt, steps, stretch(progress, *((0.7, 1) if is_last else (0, 0.7))))
            else:
                del self._attempts[0]

    def _make(self, attempt: _Attempt, most_steps: float, progress: Progress) -> float:
        """Give the steps that it took."""
        placements = list(self._placements(attempt.placements))
        relay = Relay(self._plain.search, attempt.width, most_steps)
        lineups = [lineup_of(relay.search.holders, self._troops, each) for each in placements]
        place = self._attempts.index(attempt)
        try:
            keys = relay.solve(lineups, None, progress)
        except TooMuchWork:
            del self._attempts[: place + 1]
            self._steps_per_layer = 1.5 * most_steps / self._layers(attempt)
            self.best = self.best._replace(steps=self.best.steps + relay.steps / 2)
            return relay.steps / 2  # it was only looked over
        del self._attempts[place:]
        self._steps_per_layer, self.has_searched = relay.steps / self._layers(attempt), True
        self._weigh(relay, placements, keys)
        is_whole = attempt.width == Width() and relay.search.positions.holds_every_wound
        is_whole &= len(placements) == share_count(self._question.place, len(self._troops))
        if is_whole or self.best.win_chance > 1 - _WORTH_A_RELAY:
            self.best, self._attempts = self.best._replace(exhaustive=True), []
        return relay.steps

    def _weigh(self, relay: Relay, placements: list[tuple[int, ...]], keys: Keys) -> None:
        chances = relay.search.chances[relay.search.rows(keys), 0]
        best, steps = int(chances.argmax()), self.best.steps + relay.steps
        self.best = self.best._replace(steps=steps)
        if chances[best] > self.best.win_chance * (1 + _WORTH_A_RELAY):
            placement = dict(zip(self._troops, placements[best], strict=True))
            start = keys[[best]], np.zeros(1, np.int64)
            self.best = Opening(relay.search, chances.item(best), placement, *start, False, steps)

    def _placements(self, most: int | None) -> Iterator[tuple[int, ...]]:
        """The likeliest first: all on the strongest stack, as for stacks alone, all on another."""
        place, alone = self._question.place, self._plain.placement
        favoured = sorted(alone, key=lambda name: -self._troops[name] - alone[name])
        on_one = [
            tuple(place * (name == chosen) for name in alone)
            for chosen in favoured[:_STACKS_TO_FAVOUR]
        ]
        likely = [on_one[0], tuple(alone.values()), *on_one[1:]]
        others = [] if most else map(tuple, every_share(place, len(alone)).tolist())
        return itertools.islice(dict.fromkeys([*likely, *others]), most)

    def _expected(self, attempt: _Attempt) -> float:
        question, width = self._question, attempt.width
        # Each number of troops that may come to each wound is another battle.
        arrivals = question.most_troops if width.wounded_side_duty else _SURVIVORS
        arrivals = min(arrivals, question.most_troops) if width.detours else 1
        stacks = arrivals if len(question.enemies) > 1 else 1
        battles = sum(
            _wounds(enemy) * stacks * work_to_fight(question.most_troops, enemy.defenders).steps
            for enemy in question.enemies
        )
        return self._steps_per_layer * self._layers(attempt) + battles / question.most_troops

    def _layers(self, attempt: _Attempt) -> float:
        """About how many positions it has for each plain one."""
        place, troops = self._question.place, self._troops.values()
        stacks = min(len(troops), sum(map(bool, troops)) + place)
        placements = min(attempt.placements or math.inf, share_count(place, len(troops)))
        ways_to_wound = np.ones(1)  # by the number of wounds
        for enemy in self._question.enemies:
            ways_to_wound = np.convolve(ways_to_wound, [1, _wounds(enemy) / 4])
        return sum(
            (math.comb(stacks, waiting) if attempt.width.in_any_order else 1)
            * min(placements, share_count(place, waiting + 1))
            * float(ways_to_wound[: min(attempt.width.wounds, stacks - 1 - waiting) + 1].sum())
            for waiting in range(stacks)
        )


def _wounds(enemy: Enemy) -> float:
    """About how many different losses a failed attack may leave it with."""
    return min(enemy.defenders - 1, 12 * math.sqrt(enemy.defenders))
