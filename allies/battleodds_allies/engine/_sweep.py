"""What it takes to solve a battle without a loop over rounds."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, TypeAlias

from battleodds.internal.progress import Progress

from .._arrays import Chances, Indices, Mask

Policy: TypeAlias = Callable[[Indices, Chances, Chances], Mask]
"""Which of some states to retreat from, given the values (measure, state) of pressing on and of
retreating."""


class Sweep(Protocol):
    """A way to visit each state once. All arrays have an entry, or a column, for each state."""

    def forward(self, chances: Chances, stops: Mask, progress: Progress) -> tuple[Mask, float]:
        """Move the `chances` into `stops`, in place. Gives the states fought, and the pruned.

        Each other state that is fought is left holding the mean number of rounds that start in it.
        """

    def backward(self, values: Chances, fought: Mask, policy: Policy, progress: Progress) -> Mask:
        """Give the states that `policy` retreats from.

        `values[measure]` come in as those of stopping, and are left as those under the policy.
        """
