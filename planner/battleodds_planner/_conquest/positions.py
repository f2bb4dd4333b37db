"""The positions of a conquest, and the ways from one to the next, for many at a time.

Stacks take turns. A position is the *holder* whose troops are attacking, the territories left to
it and to the stacks that are yet to move, those stacks, and the *wounds*: what failed attacks have
cost the defenders. It is packed into one integer, its *key*. The holder's troops are no part of it,
as chances are worked out for every number of them.
"""

import copy
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._positions import Counts
from ..limits import MOST_TARGETS
from .duties import IMPOSSIBLE, Holders, subsets
from .lineups import LINEUP_BITS, Lineups
from .question import Question

Keys: TypeAlias = NDArray[np.int64]

_HOLDER_BITS = 6
_TARGET_BITS = 4  # are left free, to pair a position with the territory that it attacks


class Width(NamedTuple):
    """Which plans a search weighs, while a stack is yet to move or a wound is open."""

    in_any_order: bool = True
    """If not, the stacks move in the order of their line-up."""
    wounds: int = MOST_TARGETS
    """A defeat that would leave more territories wounded is the end."""
    side_duty: int = MOST_TARGETS
    """The most territories that troops may split off to take alone."""
    wounded_side_duty: int = MOST_TARGETS
    """The same while a wound is open."""
    detours: bool = True
    """If not, troops that border a wounded territory must attack it."""


class Attacks(NamedTuple):
    whole: Counts
    """Which of some positions attacks. Ascending."""
    key: Keys
    target: Counts
    defenders: Counts


class Divisions(NamedTuple):
    """Ways to go on after some wins: from the territory taken, and from the one behind it."""

    whole: Counts
    ahead: Keys
    behind: Keys


class Positions:
    def __init__(self, question: Question) -> None:
        self.holders = Holders(question)
        self.lineups, self._width = Lineups(self.holders), Width()
        self._region = self.holders.region
        # The widths are spelt out, as on the page NumPy's usual integers have 32 bits.
        self._enemies = np.arange(len(question.enemies), dtype=np.int64)
        self._defenders = np.array([enemy.defenders for enemy in question.enemies], np.int64)

        room = 63 - _TARGET_BITS - LINEUP_BITS - _HOLDER_BITS - self._enemies.size
        needed = [(enemy.defenders - 1).bit_length() for enemy in question.enemies]
        bits = np.zeros_like(self._enemies)
        for enemy in np.argsort(-self._defenders, kind="stable").tolist():
            bits[enemy] = needed[enemy] if bits.sum() + needed[enemy] <= room else 0
        self.holds_every_wound = bits.tolist() == needed
        self._shifts = bits.cumsum() - bits
        self._fields = (1 << bits) - 1 << self._shifts
        self._fields_of = np.zeros(1, np.int64)  # for every set
        for field in self._fields.tolist():
            self._fields_of = np.append(self._fields_of, self._fields_of | field)
        self._wound_bits = int(bits.sum())
        self.failed, self.done = self.key(self.holders.nobody, np.array([self._region.targets, 0]))

    def within(self, width: Width) -> "Positions":
        """The same for another search, which numbers its own line-ups."""
        other = copy.copy(self)
        other.lineups, other._width = Lineups(self.holders), width
        return other

    def key(self, holder: Counts | int, duty: Counts, lineup: Counts | int = 0) -> Keys:
        """Without wounds."""
        place = (np.asarray(lineup, np.int64) << _HOLDER_BITS | holder) << self._enemies.size | duty
        keys: Keys = place << self._wound_bits
        return keys

    def holder(self, keys: Keys) -> Counts:
        return keys >> self._wound_bits + self._enemies.size & (1 << _HOLDER_BITS) - 1

    def duty(self, keys: Keys) -> Counts:
        duty: Counts = keys >> self._wound_bits & self._region.everything
        return duty

    def lineup(self, keys: Keys) -> Counts:
        return keys >> self._wound_bits + self._enemies.size + _HOLDER_BITS

    def wounds(self, keys: Keys) -> Counts:
        return keys & (1 << self._wound_bits) - 1

    def wounds_of(self, fallen: Counts) -> Counts:
        """For defenders fallen by [position, enemy]."""
        wounds: Counts = (fallen << self._shifts).sum(axis=1)
        return wounds

    def has_holder(self, keys: Keys) -> NDArray[np.bool_]:
        has_holder: NDArray[np.bool_] = self.holder(keys) != self.holders.nobody
        return has_holder

    def is_plain(self, keys: Keys) -> NDArray[np.bool_]:
        """Whether troops act alone there, against defenders that are all still at their posts."""
        is_plain: NDArray[np.bool_] = self.lineup(keys) | self.wounds(keys) == 0
        return is_plain

    def stage(self, keys: Keys) -> Counts:
        """Every way leads to a lower stage. At an even one, the next stack is to be chosen."""
        left = np.bitwise_count(self.duty(keys)).astype(np.int64) << _HOLDER_BITS + 1
        waiting = self.lineups.sizes.take(self.lineup(keys))
        stages: Counts = left + 2 * waiting + self.has_holder(keys)
        return stages

    def tidy(self, holder: Counts, duty: Counts, lineup: Counts, wounds: Counts | int = 0) -> Keys:
        """The key of a position, without any territory or troops that can no longer matter."""
        holders, targets = self.holders, self._region.targets
        kept = holders.sets.take(holders.rows[holder, duty]).astype(np.int64)
        lineup = lineup.copy()
        if (joint := np.flatnonzero(lineup)).size:
            front = holders.beside.take(holder[joint]) | self.lineups.beside.take(lineup[joint])
            kept[joint] = self._region.reached(duty[joint], front)
            lineup[joint] = self.lineups.touching(lineup[joint], kept[joint])
        holder = np.where(holders.beside.take(holder) & kept, holder, holders.nobody)
        keys = self.key(holder, kept, lineup) | wounds & self._fields_of.take(kept)
        keys[duty & ~kept & targets > 0] = self.failed
        keys[duty & targets == 0] = self.done
        return keys

    def attacks(self, keys: Keys) -> Attacks:
        open_to = self.duty(keys) & self.holders.beside.take(self.holder(keys))
        is_open = open_to[:, None] >> self._enemies & 1 > 0
        if not self._width.detours:
            is_wounded = is_open & (keys[:, None] & self._fields > 0)
            is_open &= is_wounded | ~is_wounded.any(axis=1, keepdims=True)
        whole, target = np.nonzero(is_open)
        fallen = (keys[whole] & self._fields[target]) >> self._shifts[target]
        return Attacks(whole, keys[whole], target, self._defenders[target] - fallen)

    def giving_way(self, keys: Keys) -> Keys:
        """Once the holder has stopped."""
        nobody = np.full_like(keys, self.holders.nobody)
        return self.tidy(nobody, self.duty(keys), self.lineup(keys), self.wounds(keys))

    def next_stacks(self, keys: Keys) -> tuple[Counts, Keys, Counts]:
        """For positions without a holder: whose choice each is, where it leads, and the troops."""
        lineups, inverse = np.unique(self.lineup(keys), return_inverse=True)
        options = [
            self.lineups.next_stacks(each, self._width.in_any_order) for each in lineups.tolist()
        ]
        whole, place = _joined(inverse, np.array(list(map(len, options))))
        holder, troops, rest = np.concatenate(options)[place].T
        keys = keys[whole]
        return whole, self.tidy(holder, self.duty(keys), rest, self.wounds(keys)), troops

    def defeats(self, keys: Keys, target: Counts, holding: Counts) -> Keys:
        """By [attack, defenders left]."""
        field, fallen = self._fields[target, None], self._defenders[target, None] - holding
        others = self.giving_way(keys)[:, None] & ~field
        open_wounds = np.count_nonzero(others & self._fields, axis=1, keepdims=True)
        after = others | fallen << self._shifts[target, None] & field
        matters = self.duty(others) >> target[:, None] & 1 > 0
        goes_on = (self.lineup(others) > 0) & (
            (fallen == 0) | ~matters | (field > 0) & (open_wounds < self._width.wounds)
        )
        defeats: Keys = np.where(goes_on, np.where(matters, after, others), self.failed)
        return defeats

    def wins(self, keys: Keys, target: Counts) -> tuple[Keys, Counts, Counts]:
        """The different wins of some attacks, as (position, target), and the win of each."""
        won = keys & ~(self.key(0, 1 << target) | self._fields[target])
        pairs, inverse = np.unique(won << _TARGET_BITS | target, return_inverse=True)
        return pairs >> _TARGET_BITS, pairs & (1 << _TARGET_BITS) - 1, inverse

    def all_moving_in(self, won: Keys, target: Counts) -> Keys:
        return self.tidy(target, self.duty(won), self.lineup(won), self.wounds(won))

    def divisions(self, won: Keys, target: Counts) -> Divisions:
        """After wins with equally many territories left.

        Some troops may split off with a side duty of their own. The others carry on, and it is
        from them that the next stack takes over.
        """
        wounds = self.wounds(won)
        # The map alone decides how a duty can be divided, so wounds are added afterwards.
        alike = (won ^ wounds | (wounds > 0)) << _TARGET_BITS | target
        _, sample, inverse = np.unique(alike, return_index=True, return_inverse=True)
        kind, side, main, side_is_ahead = self._side_duties(won[sample], target[sample])
        whole, place = _joined(inverse, np.bincount(kind, minlength=sample.size))
        ahead, behind = np.where(side_is_ahead, side, main), np.where(side_is_ahead, main, side)
        if not wounds.any():
            return Divisions(whole, ahead[place], behind[place])
        ahead_wounds, behind_wounds = (
            wounds[whole] & self._fields_of.take(self.duty(keys)).take(place)
            for keys in (ahead, behind)
        )
        # With no stack left to come, the two parties are alike, and one of each pair will do.
        is_twin = self.lineup(won[sample][kind]) == 0
        is_wrong_way = np.where(
            side_is_ahead[place], ahead_wounds > behind_wounds, behind_wounds > ahead_wounds
        )
        kept = ~(is_twin[place] & is_wrong_way)
        return Divisions(
            whole[kept], (ahead[place] | ahead_wounds)[kept], (behind[place] | behind_wounds)[kept]
        )

    def side_duty_limits(self, won: Keys) -> Counts:
        unwounded = np.where(self.lineup(won), self._width.side_duty, MOST_TARGETS)
        return np.where(self.wounds(won), self._width.wounded_side_duty, unwounded)

    def _side_duties(
        self, won: Keys, target: Counts
    ) -> tuple[Counts, Keys, Keys, NDArray[np.bool_]]:
        """Whose each is, its position and the main party's, and whether it lies ahead."""
        source, rest, lineup = self.holder(won), self.duty(won), self.lineup(won)
        limits, holders = self.side_duty_limits(won), self.holders
        found: list[Counts] = []
        for limit in np.unique(limits).tolist():
            for is_ahead, side in ((False, source), (True, target)):
                chosen = np.flatnonzero((limits == limit) & (is_ahead | ~self.is_plain(won)))
                parts = subsets(rest[chosen], limit)
                starts = (side[chosen, None] << self._enemies.size).astype(np.int32)
                row, column = np.nonzero(holders.exact_rows.take(parts + starts) != IMPOSSIBLE)
                found.append(
                    np.array([chosen[row], parts[row, column], np.full(row.size, is_ahead)])
                )
        whole, part, is_ahead = np.hstack(found).astype(np.int64)
        side, other = np.where(is_ahead, target[whole], source[whole]), source + target
        main = self.tidy(other[whole] - side, rest[whole] ^ part, lineup[whole])

        # A side duty is pointless if the others only give way: its troops could carry on instead.
        useful = (main != self.failed) & ((part == 0) | self.has_holder(main) | (main == self.done))
        # What need not be taken is attacked only to get past it, or to wound it for another.
        stops_there = np.where(is_ahead, part == 0, main == self.done)
        is_optional = self._region.targets >> target[whole] & 1 == 0
        useful &= ~(stops_there & is_optional & (lineup[whole] == 0))
        kept = np.flatnonzero(useful)
        # The plainest come first: those that leave the least behind.
        behind = np.where(is_ahead, rest[whole] ^ part, part)
        kept = kept[np.argsort((whole << MOST_TARGETS | behind)[kept], kind="stable")]
        side_keys = np.where(part[kept], self.key(side[kept], part[kept]), self.done)
        return whole[kept], side_keys, main[kept], is_ahead[kept] > 0


def _joined(kinds: Counts, counts: Counts) -> tuple[Counts, Counts]:
    """Pair each of `kinds` with every entry of its kind, in a list that has `counts` of each."""
    each = counts[kinds]
    whole = np.repeat(np.arange(kinds.size), each)
    return whole, np.arange(whole.size) + (counts.cumsum()[kinds] - each.cumsum())[whole]
