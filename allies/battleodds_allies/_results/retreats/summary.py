"""When the attacker retreats, in a few lines that can be followed at the table.

Each likely retreat is widened in every way that a short sentence allows. A sentence that would
retreat where the attacker presses on is dropped, and of the rest those that add most are taken.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ..._arrays import Chances, Indices, Mask
from ..._parsing.words import in_words
from ..record import Record
from .positions import Positions

MOST_LINES = 10
_LEAST_CHANCE = 1e-4  # of a line that is worth reading
_MOST_WIDENED = 200
_MOST_WEIGHED = 2_000

Relation = Literal["or more units", "or fewer units", "at least", "exactly"]


@dataclass(frozen=True)
class SummaryLine(Record):
    """With `attackers`, or with any part of them if `or_less`, retreat from `condition`.

    `chance` is the chance that the attacker retreats by this line, and by none before it.

    >>> from battleodds_allies import battle
    >>> print(battle("3 tanks", "4 inf", best_retreat=True).retreat_summary.lines[0])
    With 3 tanks: retreat from 3 or more units
    """

    attackers: dict[str, int]
    or_less: bool
    condition: str
    chance: float

    def __str__(self) -> str:
        force = in_words(self.attackers) + " or less" * self.or_less
        return f"With {force}: retreat from {self.condition}"


@dataclass(frozen=True)
class RetreatSummary(Record):
    """The likely retreats, strongest force first. No `lines` means never retreat.

    Retreating where a line says so, and only there, is right throughout the share of battles that
    it `covers`.

    >>> from battleodds_allies import battle
    >>> print(battle("9 tanks", "1 inf", best_retreat=True).retreat_summary)
    Never retreat
    """

    lines: tuple[SummaryLine, ...]
    covers: float

    def __str__(self) -> str:
        return "\n".join(map(str, self.lines)) or "Never retreat"


NEVER = RetreatSummary((), 1.0)


class _Sentence(NamedTuple):
    """The retreat at `place` among the positions, widened to all these forces."""

    place: int
    or_less: bool
    relation: Relation
    attackers: Mask
    defenders: Mask

    def covers(self, positions: Positions, among: Indices | slice = slice(None)) -> Mask:
        return self.attackers[positions.leaving[among]] & self.defenders[positions.feared[among]]


def retreat_summary(positions: Positions) -> RetreatSummary:
    likeliest = np.argsort(-positions.chances, kind="stable")[:_MOST_WEIGHED]
    sentences = _true_sentences(positions, likeliest[:_MOST_WIDENED])
    covered = np.array([sentence.covers(positions, likeliest) for sentence in sentences])
    chosen = [sentences[each] for each in _best_cover(covered, positions.chances[likeliest])]
    chosen.sort(
        key=lambda sentence: (
            -positions.attackers.ipc[positions.leaving[sentence.place]],
            -positions.defenders.ipc[positions.feared[sentence.place]],
        )
    )
    lines, left = [], positions.chances.copy()
    for sentence in chosen:
        is_covered = sentence.covers(positions)
        if chance := float(left @ is_covered):
            lines.append(_line(positions, sentence, chance))
        left[is_covered] = 0.0
    return RetreatSummary(tuple(lines), 1 - float(left.sum()))


def _true_sentences(positions: Positions, places: Indices) -> list[_Sentence]:
    """Those that never retreat where the attacker presses on, the plainest kinds first."""
    attackers, defenders = positions.attackers, positions.defenders
    leaving, feared = positions.leaving[places], positions.feared[places]
    against: dict[Relation, Mask] = {
        "or more units": defenders.units >= defenders.units[feared, None],
        "or fewer units": defenders.units <= defenders.units[feared, None],
        "at least": defenders.containing(feared),
        "exactly": np.arange(len(defenders)) == feared[:, None],
    }
    sentences = []
    for or_less in (False, True):
        own = (
            attackers.within(leaving) if or_less else np.arange(len(attackers)) == leaving[:, None]
        )
        faced = own.astype(np.float32) @ positions.pressed > 0
        for relation, enemy in against.items():
            # An order of loss with counts can hide a difference between two positions.
            is_true = ~(faced & enemy).any(axis=1) | (relation == "exactly" and not or_less)
            sentences += [
                _Sentence(places[each], or_less, relation, own[each], enemy[each])
                for each in np.flatnonzero(is_true)
            ]
    return sentences


def _best_cover(covered: Mask, chances: Chances) -> list[int]:
    """Greedily, the rows of `covered` (sentence, retreat) that add most; of equals, the first."""
    chosen: list[int] = []
    weights = covered * chances
    while len(chosen) < MOST_LINES:
        gains = weights.sum(axis=1)
        best = int(gains.argmax())
        if chosen and gains[best] < _LEAST_CHANCE:
            break
        chosen.append(best)
        weights[:, covered[best]] = 0.0
    return chosen


def _line(positions: Positions, sentence: _Sentence, chance: float) -> SummaryLine:
    defenders, feared = positions.defenders, positions.feared[sentence.place]
    if sentence.relation in ("at least", "exactly"):
        condition = f"{sentence.relation} {in_words(defenders.named(feared))}"
    else:
        condition = f"{defenders.units[feared]} {sentence.relation}"
    condition = {"1 or more units": "anything", "1 or fewer units": "1 unit"}.get(
        condition, condition
    )
    attackers = positions.attackers.named(positions.leaving[sentence.place])
    return SummaryLine(attackers, sentence.or_less, condition, chance)
