"""What may be bought, and the purchases that it makes."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Set
from typing import NamedTuple, TypeAlias

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import refusal, whole_number
from battleodds.internal.names import shown

from .._arrays import Counts, Mask, runs
from .._limits import MOST_UNITS
from .._parsing.forces import Piece, parse_force, parse_order
from .._rulesets.model import Ruleset, UnitType
from ..engine import distinct
from .question import naming

Units: TypeAlias = str | Iterable[str] | Mapping[str, int | None]

MOST_BOUGHT = 200


def read_units(units: object, ruleset: Ruleset) -> dict[UnitType, int]:
    """The kinds on offer, with the most of each."""
    offered: list[tuple[Piece, int]] = []
    if isinstance(units, Mapping):
        for name, most in units.items():
            with naming("units", "units"):
                what = f"the most of {shown(name)}"
                count = MOST_BOUGHT if most is None else whole_number(what, most, 0, MOST_UNITS)
            offered += [(piece, count) for piece in parse_force({name: 1}, ruleset, "units")]
    else:
        offered = _listed_units(units, ruleset)
    kinds: dict[UnitType, int] = {}
    for piece, count in offered:
        _check_whole(piece)
        if piece.unit in kinds:
            raise InputError(f"units names {piece.name} twice; give each kind once", "units")
        kinds[piece.unit] = count
    if not kinds:
        raise InputError('units has nothing to buy; name some kinds, such as "inf, tank"', "units")
    return kinds


def _check_whole(piece: Piece) -> None:
    if piece.damage:
        raise InputError(f"units: a {piece.name} cannot be bought", "units")


def _listed_units(units: object, ruleset: Ruleset) -> list[tuple[Piece, int]]:
    """Read "inf, tank, 2 ftr", or a list of such, as an order of loss is read."""
    if isinstance(units, str):
        units = [units]
    if not isinstance(units, Iterable) or isinstance(units, bytes):
        raise refusal("units", units, "a list of kinds, or a mapping of kinds to the most of each")
    offered = []
    for text in sorted(units, key=str) if isinstance(units, Set) else units:
        # An order passes over the units of other editions, which a force does not.
        if isinstance(text, str) and "all" not in text.lower().split():
            for piece in parse_force(text, ruleset, "units"):
                _check_whole(piece)
        for name, number, spared in parse_order(
            text if isinstance(text, str) else [text], ruleset, "units"
        ):
            if spared:
                raise InputError(
                    f'units gives the most of each kind, such as "4 {name}", not "all but"', "units"
                )
            offered.append((Piece(ruleset.units[name]), MOST_BOUGHT if number is None else number))
    return offered


class Offer(NamedTuple):
    """A purchase is a row with a count for each kind."""

    kinds: list[UnitType]
    most_of_each: list[int]
    most_units: int
    free_decks: int | None = None  # if aircraft that are bought need a place on a carrier

    @property
    def costs(self) -> Counts:
        return np.array([unit.cost for unit in self.kinds], np.int64)

    @property
    def in_stock(self) -> list[UnitType]:
        return [unit for unit, most in zip(self.kinds, self.most_of_each, strict=True) if most]

    @property
    def is_bounded(self) -> bool:
        return self.most_units < MOST_BOUGHT or max(self.most_of_each) < MOST_BOUGHT

    def units(self, purchase: Counts) -> dict[str, int]:
        return {unit.name: n for unit, n in zip(self.kinds, purchase.tolist(), strict=True) if n}

    def by_name(self) -> dict[str, int | None]:
        """As `read_units` takes it."""
        pairs = zip(self.kinds, self.most_of_each, strict=True)
        return {unit.name: None if most == MOST_BOUGHT else most for unit, most in pairs}

    def without(self, kinds: Container[UnitType]) -> Offer:
        pairs = zip(self.kinds, self.most_of_each, strict=True)
        return self._replace(most_of_each=[0 if unit in kinds else most for unit, most in pairs])

    def allows(self, purchases: Counts) -> Mask:
        is_stocked = ((purchases >= 0) & (purchases <= self.most_of_each)).all(axis=1)
        wants_decks = [(unit.domain == "air") - unit.carries for unit in self.kinds]
        has_decks = self.free_decks is None or purchases @ wants_decks <= self.free_decks
        return np.asarray(is_stocked & has_decks & (purchases.sum(axis=1) <= self.most_units))

    def every_purchase(self, budget: int | None, most: int) -> Counts | None:
        """All that `budget` pays for, cheapest first; or None if they are more than `most`."""
        purchases = np.zeros((1, 0), np.int64)
        for kind, (unit, on_offer) in enumerate(zip(self.kinds, self.most_of_each, strict=True)):
            affordable = np.minimum(on_offer, self.most_units - purchases.sum(axis=1))
            if unit.cost and budget is not None:
                left = budget - purchases @ self.costs[:kind]
                affordable = np.minimum(affordable, left // unit.cost)
            choices = affordable + 1
            if choices.sum() > most:
                return None
            counts = runs(np.zeros_like(choices), choices)
            purchases = np.column_stack([purchases.repeat(choices, axis=0), counts])
        return self.cheapest_first(purchases)

    def plain_purchases(self) -> Counts:
        """A few for a first look, cheapest first.

        They have one kind; or the same number of every kind; or as many of the cheapest kinds as
        are on offer, and some of the next.
        """
        most = np.array(self.most_of_each, np.int64)
        numbers = np.arange(self.most_units + 1)[:, None]
        alone = [numbers * kind for kind in np.eye(len(most), dtype=np.int64)]
        by_cost = np.argsort(self.costs, kind="stable")
        cheaper = np.empty_like(most)
        cheaper[by_cost] = most[by_cost].cumsum() - most[by_cost]
        wanted = np.vstack([*alone, numbers.repeat(len(most), axis=1), numbers - cheaper])
        purchases = wanted.clip(0, most)
        return self.cheapest_first(distinct(purchases)[0])

    def cheapest_first(self, purchases: Counts) -> Counts:
        """Those that it allows."""
        purchases = purchases[self.allows(purchases)]
        return purchases[np.argsort(purchases @ self.costs, kind="stable")]
