"""An answer as plain data, which the terminal, the pictures and the page only draw.

Every word and every rounding is settled here. web/src/ui/report.tsx has the same shapes.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from battleodds import Distribution

from .binning import HISTOGRAM_TAIL, Bin, even_bins, likely_span, round_step
from .wording import percent

Colour = Literal["attacker", "faint", "defender", "neutral", "mixed", "line"]


@dataclass(frozen=True)
class Figure:
    """A number, and the `text` that it is shown as. Its `name` is its own within a report."""

    name: str
    value: float
    text: str
    label: str = ""
    note: str = ""
    colour: Colour = "neutral"


def chance(
    name: str, value: float, label: str = "", colour: Colour = "neutral", *, certain: bool = True
) -> Figure:
    """Unless it can be `certain`, even a value of 0 or 1 is taken for a rounding."""
    return Figure(name, value, percent(value, certain_possible=certain), label, colour=colour)


def number(
    name: str,
    value: float,
    label: str = "",
    style: str = ",.2f",
    note: str = "",
    colour: Colour = "neutral",
) -> Figure:
    return Figure(name, value, format(value, style), label, note, colour)


@dataclass(frozen=True)
class Text:
    """Sentences, after a `lead` that stands out. An `aside` is small print.

    If they send the reader to another question, `command` is how a terminal asks that.
    """

    text: str = ""
    lead: str = ""
    aside: bool = False
    command: str = ""


@dataclass(frozen=True)
class Facts:
    """A few figures, each with its label."""

    figures: Sequence[Figure]


@dataclass(frozen=True)
class Odds:
    """Chances that add up to 1: the attacker's aim first, and the defender's last."""

    figures: Sequence[Figure]


@dataclass(frozen=True)
class Table:
    """`aligns` has a `<` for each column of words, and a `>` for each of numbers.

    As a `chart` it is a bar for each row's last chance, a stack of each row's chances, or a line
    for each column. A `caption` tells it from other tables that have the same headings.
    """

    aligns: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Figure]]
    chart: Literal["", "bars", "stacks", "lines"] = ""
    caption: str = ""


@dataclass(frozen=True)
class Bar:
    """A chance, labelled with the values from `first` to `last` that it is the chance of."""

    figure: Figure
    first: int
    last: int


@dataclass(frozen=True)
class Histogram:
    """A distribution, for each drawing to cut into as many bars as it has room for.

    Without a `colour`, values above 0 are the attacker's and those below the defender's. With
    `sides` the sign says only whose they are, and these words stand for it: the defender's first.
    All its chances add up to `weight`.
    """

    axis: str
    distribution: Distribution
    certain: bool
    colour: Colour | None = None
    sides: tuple[str, str] | None = None
    weight: float = 1.0

    def bars(self, most: int) -> list[Bar]:
        """About `most` of them. The end ones take in the thin tails."""
        whole = self.distribution
        width = round_step(len(likely_span(whole)) / most)
        if not self.sides:
            return [self._bar(each, self.weight) for each in even_bins(whole, width)]
        bars = []
        for sign, words in zip((-1, 1), self.sides, strict=True):
            own = sign * whole.values > 0
            if (share := float(whole.chances[own].sum())) >= HISTOGRAM_TAIL:
                side = Distribution(sign * whole.values[own][::sign], whole.chances[own][::sign])
                for each in even_bins(side, width, origin=1)[::sign]:
                    ends = sorted((sign * each.first, sign * each.last))
                    bars.append(self._bar(Bin(f"{words} {each.label}", each.chance, *ends), share))
        return bars

    def _bar(self, each: Bin, weight: float) -> Bar:
        favours: Colour = "defender" if each.last <= 0 and each.first < 0 else "neutral"
        favours = "attacker" if each.first >= 0 and each.last > 0 else favours
        certain = self.certain and (not each.chance or len(self.distribution.values) == 1)
        shown = chance(
            "", each.chance * weight, each.label, self.colour or favours, certain=certain
        )
        return Bar(shown, each.first, each.last)


@dataclass(frozen=True)
class Grid:
    """The attacker's chance, for each number of attackers and of defenders."""

    attackers: range
    defenders: range
    chances: NDArray[np.float64]  # [attackers, defenders]
    certain: NDArray[np.bool_]  # likewise: where a 0 or 1 is more than a rounding


Part = Text | Facts | Odds | Table | Histogram | Grid


@dataclass(frozen=True)
class Section:
    """If a question has several battles, `battle` names the one that this is about.

    In one that `is_reply`, the attacker is the player who was the defender at first.
    """

    title: str
    parts: Sequence[Part]
    battle: str = ""
    is_reply: bool = False


@dataclass(frozen=True)
class Report:
    title: str
    """The question, in a line."""
    headline: Sequence[Part]
    """The answer: what a player who reads nothing else must see."""
    sections: Sequence[Section] = ()
    notes: Sequence[str] = ()
    """What is amiss with the question, such as an option that has no effect."""
    given: Mapping[str, str] = field(default_factory=dict)
    """With the title, all that it takes to ask again. The page has its form for that."""
    abridged: bool = False
    """Whether the same report, asked for in `full`, has more."""
