"""The stretch of a battle in which both sides roll all their dice."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..internal.risk.gaussian import Gaussian

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ..internal.risk.datasets import Arrays

# Few enough numbers for the series' temporaries to stay in the processor's cache.
_CHUNK = 6000


class FullDice:
    """The attacker's loss after each number of rolls: stored up to `depth`, extrapolated after."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.per_roll, self.depth = arrays.per_roll, arrays.depth
        self.chances = arrays.full_dice_chances
        self.starts = arrays.full_dice_starts[:-1]
        self.widths = np.diff(arrays.full_dice_starts) - self.per_roll
        self.first_losses = arrays.full_dice_first_losses

    @cached_property
    def gaussian(self) -> Gaussian:
        return Gaussian(self.arrays)


class Brink:
    """The states from which one roll can leave a given side, the loser, short of dice.

    A loser that can `spare` some troops and still roll all its dice is on the brink when it has
    lost `spare − slot` of them, for a slot in range(per_roll). After `rolls` rolls the winner has
    then lost `rolls × per_roll + slot − spare`. So the brink is `per_roll` neighbours in each row
    of the table, and read row after row it has one chance for each loss of the winner.
    """

    def __init__(self, full_dice: FullDice, *, of_attacker: bool) -> None:
        self._full_dice = full_dice
        self._of_attacker = of_attacker
        self._per_roll = per_roll = full_dice.per_roll
        all_lost = per_roll * np.arange(full_dice.depth + 1, dtype=np.int64)
        least = full_dice.first_losses
        most = least + full_dice.widths - 1
        origins = full_dice.starts - least
        slots = np.arange(per_roll)
        if of_attacker:
            places = origins[:, None] - slots
        else:
            places = (origins + all_lost)[:, None] + slots
            least, most = all_lost - most, all_lost - least
        self._places = places.ravel().astype(np.intp)  # for a loser with nothing to spare
        self._least_lost: list[int] = least.tolist()
        self._most_lost: list[int] = most.tolist()

    def rolls(self, spare: int, most_rolls: int) -> range:
        """After how many rolls, up to `most_rolls`, the loser can be on the brink."""
        full_dice, least_lost = self._full_dice, spare - self._per_roll + 1
        start = bisect_left(self._most_lost, least_lost)
        stop = bisect_right(self._least_lost, spare)
        if stop > full_dice.depth < most_rolls:
            gaussian = full_dice.gaussian
            mean = gaussian.mean if self._of_attacker else self._per_roll - gaussian.mean
            beyond = gaussian.rolls_to_lose(least_lost, spare, mean)
            if start > full_dice.depth:
                start = max(start, beyond.start)
            stop = max(stop, beyond.stop)
        return range(start, stop if stop <= most_rolls else most_rolls + 1)

    def read(self, spare: int, rolls: range, out: NDArray[np.float64]) -> None:
        """Fill `out`, a flat [rolls, slot] array, with the chance of passing through each state."""
        start, stop = rolls.start * self._per_roll, rolls.stop * self._per_roll
        if stop > self._places.size:
            stop = max(start, self._places.size)
            for done in range(stop - start, out.size, _CHUNK):
                chunk = out[done : done + _CHUNK]
                chunk[:] = self._extrapolate(spare, start + done, chunk.size)
            if stop == start:
                return
            out = out[: stop - start]
        # "clip" only spares `take` a copy: the zeros between rows keep every place in range.
        chances, places = self._full_dice.chances, self._places[start:stop]
        if self._of_attacker:
            chances[spare:].take(places, None, out, "clip")
        else:
            chances.take(places - spare, None, out, "clip")

    def _extrapolate(self, spare: int, start: int, count: int) -> NDArray[np.float64]:
        position = np.arange(start, start + count, dtype=np.float64)
        rolls = np.floor(position / self._per_roll)
        winner_losses = position - float(spare)
        losses = rolls * self._per_roll - winner_losses if self._of_attacker else winner_losses
        return self._full_dice.gaussian.chances(losses, rolls)
