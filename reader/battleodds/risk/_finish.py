"""How one side, the winner, finishes off the other, from the loser's last roll of full dice.

An outcome is *close* if whoever survives has too few troops for all its dice. Close outcomes are
listed as the attacker's, then the defender's, each from most survivors to fewest.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._full_dice import Brink

Chances: TypeAlias = "NDArray[np.float64]"
# The winner's least loss; the chance of winning with each loss from there up, never short of
# dice; and this side's share of the close outcomes, or None if they are out of reach.
Ending: TypeAlias = "tuple[int, Chances, Chances | None]"

NO_CHANCES = np.zeros(0)
NO_ENDING: Ending = (0, NO_CHANCES, None)

_LEAST_BLOCK = 16
# Larger products wake BLAS's threads, which is slower on a busy machine.
_MOST_MULTIPLICATIONS = 200_000


class Finish:
    def __init__(
        self, brink: Brink, roll: Chances, settled: Chances, close: Chances, *, both_short: bool
    ) -> None:
        """`roll` is by the winner's loss; `settled` and `close` are the short loser's caches.

        A roll can leave both sides short. Only the side with `both_short` counts those.
        """
        self._brink, self._settled, self._close = brink, settled, close
        self._per_roll = per_roll = roll.size - 1
        self._loser_dice, tail = settled.shape
        self._winner_dice = winner_dice = close.shape[1] - tail
        # The most that the winner can lose after the brink, in whole rolls.
        self._lead = lead = _round_up(tail + per_roll - 1, per_roll)
        self._block = _round_up(_LEAST_BLOCK, per_roll)

        kernels = _after_last_roll(roll, settled, lead + 1)
        self._toeplitz = _block_toeplitz(kernels, self._block)
        self._blocks_at_once = max(1, _MOST_MULTIPLICATIONS // self._toeplitz.size)

        counted = close.copy()
        if not both_short:
            counted[:, :winner_dice] = 0
        close_from = _after_last_roll(roll, counted, winner_dice + lead + per_roll)
        close_from[:, :winner_dice] = 0  # a short winner is not on the brink
        # For each remainder: [place among the brink's last `lead` states, close outcome]
        last = np.arange(lead)
        self._to_close = [
            close_from[last % per_roll, winner_dice + remainder + last[::-1] + 1 - per_roll]
            for remainder in range(per_roll)
        ]

    def from_short_loser(self, winners: int, losers: int) -> Ending:
        """For a battle that starts in the endgame."""
        close = self._close[losers, winners] if winners < self._close.shape[1] else None
        spare = min(max(winners - self._winner_dice + 1, 0), self._lead)
        return 0, self._settled[losers, :spare], close

    def from_full_dice(self, winners: int, losers: int) -> Ending:
        """Convolve the brink with the settled losses that follow it."""
        per_roll, lead, block = self._per_roll, self._lead, self._block
        spare = losers - self._loser_dice
        most_rolls, remainder = divmod(winners - self._winner_dice + spare, per_roll)
        rolls = self._brink.rolls(spare, most_rolls)
        if not rolls:
            return NO_ENDING

        on_brink = len(rolls) * per_roll
        possible = (most_rolls + 1 - rolls.start) * per_roll
        is_close = possible <= on_brink + lead
        count = possible if is_close else on_brink + lead
        blocks = count // block + 1
        padded = np.zeros(lead + blocks * block)
        self._brink.read(spare, rolls, padded[lead : lead + on_brink])

        windows = _windows(padded, blocks, lead + block, block)
        if blocks <= self._blocks_at_once:
            chances = windows.dot(self._toeplitz).ravel()
        else:
            chances = self._convolve_in_parts(windows)

        least_loss = rolls.start * per_roll - spare
        if not is_close:
            return least_loss, chances[:count], None
        close = padded[count : count + lead].dot(self._to_close[remainder])
        return least_loss, chances[: count - per_roll + remainder + 1], close

    def _convolve_in_parts(self, windows: Chances) -> Chances:
        chances = np.empty((len(windows), self._block))
        for start in range(0, len(windows), self._blocks_at_once):
            part = slice(start, start + self._blocks_at_once)
            windows[part].dot(self._toeplitz, out=chances[part])
        return chances.ravel()


def _after_last_roll(roll: Chances, following: Chances, length: int) -> Chances:
    """Fold the roll that leaves the loser short into what follows it.

    `following` is by [losers, winner's troops, …], and the result by [slot of the brink, the same].
    """
    per_roll, (loser_dice, span, *rest) = roll.size - 1, following.shape
    folded = np.zeros((per_roll, length, *rest))
    for slot in range(per_roll):
        for loss in range(per_roll - slot):
            losers = loser_dice + slot + loss - per_roll
            folded[slot, loss : loss + span] += roll[loss] * following[losers]
    return folded


def _block_toeplitz(kernels: Chances, block: int) -> Chances:
    """[place in a window of the brink, place in its last block]: a convolution as one product.

    Each place of the brink has the kernel of its slot.
    """
    slots, lead = len(kernels), kernels.shape[1] - 1
    places = np.arange(lead + block)[:, None]
    delays = lead + np.arange(block) - places
    in_range = (delays >= 0) & (delays <= lead)
    return np.asarray(kernels[places % slots, delays * in_range] * in_range)


def _windows(flat: Chances, count: int, width: int, step: int) -> Chances:
    """Overlapping windows, as a view. `sliding_window_view` would double a battle's time."""
    return np.ndarray((count, width), flat.dtype, flat, 0, (step * flat.itemsize, flat.itemsize))


def _round_up(number: int, step: int) -> int:
    return -(-number // step) * step
