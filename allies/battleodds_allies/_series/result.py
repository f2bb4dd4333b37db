"""What every answer about battles in a row has."""

from __future__ import annotations

from dataclasses import dataclass, field

from battleodds import Distribution

from .._results.record import Record


@dataclass(frozen=True, kw_only=True)
class SeriesResult(Record):
    attacker_captures: float
    pruned: float
    complete: bool = field(default=False, repr=False)
    attacker_ipc_lost: Distribution
    defender_ipc_lost: Distribution
    ipc_swing: Distribution
