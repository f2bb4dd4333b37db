"""Purchases that can do no better than another which costs no more.

Take a fight on land, in which any hit can strike any unit. As a rule a side then gains by every
hit that it scores. Exchange one of its units for a *bundle*, such as a tank for two infantry, that
costs no more and is as likely to score a hit. The side can play just as it would have, and give up
one of the bundle when it would have lost the unit. After any losses its dice are then no worse.

A side that follows an order cannot pick that loss. But the same holds if the bundle is lost before
the unit, and nothing in between is worse than the bundle's kind.

At sea, a side that chooses its losses can do likewise among units that fight in the same manner,
where worse units can be trusted to be the better losses.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from operator import attrgetter

import numpy as np

from .._arrays import Counts
from .._combat.choices import is_safe_to_skip
from .._parsing.forces import Pieces
from .._request.attack import Attack
from .._request.offer import Offer
from .._rulesets.model import SupportRule, UnitType
from ..engine import Side
from .valuation import Search

_LARGEST_BUNDLE = 3
_KINDS_IN_BUNDLES = 6  # the cheapest
_MANNER = attrgetter(
    "domain",
    "first_strike",
    "submerges",
    "evades_aircraft",
    "hits_aircraft",
    "detects",
    "lost_last",
)


def outclassing(search: Search, side: Side, forces: Sequence[Pieces], offer: Offer) -> Counts:
    """(exchange, kind): what can be added to a purchase, and leave it no worse and no dearer."""
    return _Comparison(search, side, forces, offer).exchanges()


def worthwhile(
    search: Search, side: Side, forces: Sequence[Pieces], offer: Offer, budget: int | None
) -> tuple[Offer, Counts]:
    """The offer without the kinds that are never needed, and the exchanges among the others."""
    while True:
        exchanges = outclassing(search, side, forces, offer)
        outclassed = [offer.kinds[e.argmin()] for e in exchanges if _always_fits(e, offer, budget)]
        if not outclassed:
            return offer, exchanges
        offer = offer.without(outclassed)


def undominated(purchases: Counts, offer: Offer, exchanges: Counts) -> Counts:
    for exchange in exchanges:
        purchases = purchases[~offer.allows(purchases + exchange)]
    return purchases


def _always_fits(exchange: Counts, offer: Offer, budget: int | None) -> bool:
    """Whether it turns any purchase within the budget into one that is on offer."""

    def most(cost: int) -> float:
        return budget // cost if cost and budget is not None else math.inf

    if offer.free_decks is not None and offer.kinds[exchange.argmin()].carries:
        return False
    if exchange.sum() and most(int(offer.costs.min())) > offer.most_units:
        return False
    return all(
        min(most(offer.kinds[kind].cost), offer.most_units) <= offer.most_of_each[kind]
        for kind in np.flatnonzero(exchange > 0)
    )


class _Comparison:
    """Of the kinds on offer to one side."""

    def __init__(self, search: Search, side: Side, forces: Sequence[Pieces], offer: Offer) -> None:
        self._search, self._side, self._offer = search, side, offer
        self._for_sale = offer.in_stock
        later = search.sequels.waves
        self._attacks = [search.attack(forces[Side.ATTACKER]), *(attack for _, attack in later)]
        attackers = [unit for attack in self._attacks for unit, _ in attack.force]
        defences = [forces[Side.DEFENDER], *(change.joining for change, _ in later)]
        self._units = [attackers, [unit for force in defences for unit, _ in force]]
        self._units[side] += self._for_sale
        self._own = {unit.name: unit for unit in self._units[side]}
        self._rules = [rule for unit in self._own.values() for rule in self._gifts(unit)]

    def exchanges(self) -> Counts:
        kinds = self._offer.kinds
        stand_ins = self._bundles if self._gains_by_every_hit() else self._twins
        found = [
            [bundle.count(kind) - (kind is unit) for kind in kinds]
            for unit in self._for_sale
            for bundle in stand_ins(unit)
        ]
        return np.array(found, np.int64).reshape(-1, len(kinds))

    def _gains_by_every_hit(self) -> bool:
        (setting, (later, reply), goal), first = self._search, self._attacks[0]
        if setting.sea:
            is_alone = not (later or reply or first.may_retreat or first.stranded_lost)
            return (
                is_alone and self._side in first.choosers and is_safe_to_skip(first, *self._units)
            )
        replying = [*reply.attack.force, *reply.reinforcements] if reply else []
        everyone = [*self._units[0], *self._units[1], *(unit for unit, _ in replying)]
        attacks = self._attacks + ([reply.attack] if reply else [])
        # For the swing it can pay to fail: the reply is spared, or a later wave finds more to gain.
        is_richer_later = reply or any(any(change) for change, _ in later)
        is_richer_later = is_richer_later or len({each.territory_value for each in attacks}) > 1
        return (
            not (goal == "swing" and is_richer_later)
            and not (later and reply)  # as a later wave may leave more to hold the place
            and all(each.territory_value >= 0 and self._retreats_simply(each) for each in attacks)
            and all(unit.attack for unit in self._units[Side.ATTACKER])
            and all(map(_fights_in_line, everyone))
        )

    def _retreats_simply(self, attack: Attack) -> bool:
        """Whether the attack leaves only for its goal's sake, or the sooner for being weaker."""
        if not attack.may_retreat:
            return True
        is_alone = not self._search.sequels.attacks
        if self._side is Side.ATTACKER and self._search.setting.has_landing:
            return False  # land units that are bought may not be free to leave, as aircraft are
        if self._search.goal == "swing":
            return is_alone and not replace(attack, best_retreat=False).may_retreat
        is_shy = attack.best_retreat or attack.strafe is not None or attack.protect_air is not None
        return not is_shy and (is_alone or attack.retreat_below is None)

    def _bundles(self, unit: UnitType) -> Iterator[tuple[UnitType, ...]]:
        """The least that outclass a unit."""
        rivals = self._rivals(unit)
        if not (rivals and all(map(self._is_plain, rivals))):
            return
        kinds = [
            k
            for k in self._for_sale
            if k is not unit and self._can_stand_for(k, unit) and self._is_plain(k)
        ]
        kinds.sort(key=lambda kind: kind.cost)
        found: list[set[UnitType]] = []
        for size in range(1, _LARGEST_BUNDLE + 1):
            some = kinds[:_KINDS_IN_BUNDLES] if size > 1 else kinds
            for bundle in itertools.combinations_with_replacement(some, size):
                if (
                    not any(smaller <= set(bundle) for smaller in found)
                    and self._is_cheaper(bundle, unit)
                    and all(self._outclasses(bundle, rival) for rival in rivals)
                    and self._is_lost_in_time(bundle, unit)
                    and self._holds_as_well(bundle, rivals)
                ):
                    found.append(set(bundle))
                    yield bundle

    def _twins(self, unit: UnitType) -> Iterator[tuple[UnitType, ...]]:
        """Whatever the plan, a defence cannot tell apart kinds that fight alike, side by side."""
        prices_matter = self._search.goal == "swing" or any(a.best_retreat for a in self._attacks)
        alike = [
            kind
            for kind in self._own.values()
            if _MANNER(kind) == _MANNER(unit)
            and kind.defence == unit.defence
            and self._is_plain(kind)
            and self._can_stand_for(kind, kind)
            and (kind.cost == unit.cost or not prices_matter)
        ]
        if (
            self._side is Side.DEFENDER
            and unit.domain == "land"
            and unit in alike
            and not self._rules
        ):
            for kind in (each for each in alike if each in self._for_sale and each is not unit):
                if self._is_cheaper((kind,), unit) and self._is_lost_in_time((kind,), unit, alike):
                    yield (kind,)

    def _can_stand_for(self, kind: UnitType, unit: UnitType) -> bool:
        if not self._search.setting.sea:
            leaving = {
                u.name for change, _ in self._search.sequels.waves for u, _ in change.leaving
            }
            return kind.domain == "land" and (
                self._side is Side.ATTACKER or kind.name not in leaving
            )
        return _MANNER(kind) == _MANNER(unit) and not (unit.detects or unit.lost_last)

    def _rivals(self, unit: UnitType) -> list[UnitType]:
        """What a bundle must match. Under anti-air, an aircraft may be lost for any other."""
        has_guns = any(each.anti_air for each in self._units[Side.DEFENDER])
        if self._side is Side.DEFENDER or unit.domain != "air" or not has_guns:
            return [unit]
        if self._search.goal == "swing" or self._attacks[0].low_luck_aa:
            return []
        return [each for each in self._own.values() if each.domain == "air"]

    def _is_plain(self, unit: UnitType) -> bool:
        """With one die and one life, and no part in support unless all takers are alike."""
        dice = unit.defence_dice if self._side else unit.attack_dice
        is_marine = unit.landing_bonus and self._search.setting.has_landing and not self._side
        is_special = unit.anti_air or not unit.takes_hits or is_marine
        is_involved = self._gifts(unit) or any(self._bonuses(unit))
        return (
            dice == unit.hit_points == 1 and not is_special and (self._is_even or not is_involved)
        )

    @cached_property
    def _is_even(self) -> bool:
        """Whether it is all one who gets a bonus: a rule's takers are alike, and get no other."""
        offers = [
            {
                (name, rule.bonus_type, self._value(self._own[name]), bonus)
                for name, bonus in rule.units.items()
                if name in self._own
            }
            for rule in self._rules
        ]
        types = {offer[:2] for each in offers for offer in each}
        are_alike = all(len({offer[2:] for offer in each}) == 1 for each in offers)
        has_marines = self._search.setting.has_landing and any(
            self._own[name].landing_bonus for name, _ in types
        )
        return are_alike and len(types) == len(dict(types)) and not has_marines

    def _is_cheaper(self, bundle: tuple[UnitType, ...], unit: UnitType) -> bool:
        """Of two that are alike, the first stays."""
        saving = unit.cost - sum(each.cost for each in bundle)
        is_ahead = len(bundle) > 1 or self._for_sale.index(bundle[0]) < self._for_sale.index(unit)
        return saving > 0 or (saving == 0 and is_ahead)

    def _outclasses(self, bundle: tuple[UnitType, ...], unit: UnitType) -> bool:
        gifts = self._gifts(unit)
        if gifts and not any(all(gift in self._gifts(each) for gift in gifts) for each in bundle):
            return False
        values = list(map(self._value, bundle))
        if any(
            self._bonuses(each) == self._bonuses(unit) and value >= self._value(unit)
            for each, value in zip(bundle, values, strict=True)
        ):
            return True
        return self._hits_as_often(values, self._value(unit) + max(self._bonuses(unit), default=0))

    def _holds_as_well(self, bundle: tuple[UnitType, ...], rivals: list[UnitType]) -> bool:
        """Against any reply, which an attacker's land units meet, and its aircraft do not."""
        reply = self._search.sequels.reply
        if self._side is Side.DEFENDER or not reply:
            return True
        holders = [*self._own.values(), *(unit for unit, _ in reply.reinforcements)]
        is_even = not any(u.support(Side.DEFENDER) or u.defence_dice > 1 for u in holders)
        return (
            is_even
            and Side.DEFENDER in reply.attack.choosers
            and all(
                rival.domain == "air"
                or self._hits_as_often([u.defence for u in bundle], rival.defence)
                for rival in rivals
            )
        )

    def _hits_as_often(self, values: list[int], value: int) -> bool:
        """Some dice then have as many pips too, for Low Luck."""
        faces = self._attacks[0].ruleset.faces
        return math.prod(Fraction(faces - each, faces) for each in values) <= 1 - Fraction(
            min(value, faces), faces
        )

    def _is_lost_in_time(
        self, bundle: tuple[UnitType, ...], unit: UnitType, twins: Sequence[UnitType] = ()
    ) -> bool:
        attacks = self._attacks if self._side is Side.DEFENDER else self._attacks[:1]
        if all(self._side in attack.choosers for attack in attacks):
            return True
        if attacks[0].ruleset.weakest_first:  # each purchase has its own order
            return False
        orders = {attack.orders[self._side] for attack in attacks}
        is_one_line = len(orders) == 1 and len({self._side in a.choosers for a in attacks}) == 1
        (order, *_), kind = orders, bundle[0]
        is_counted = any(entry.number is not None or entry.spared for entry in order)
        is_kept = attacks[0].keep_land_unit and self._side is Side.ATTACKER
        if not is_one_line or is_counted or is_kept or self._rules or len(set(bundle)) > 1:
            return False
        line = [
            self._own[name] for name in dict.fromkeys(e.name for e in order) if name in self._own
        ]
        between = line[line.index(kind) : line.index(unit)]
        if twins:
            return all(
                each in twins for each in between + line[line.index(unit) : line.index(kind)]
            )
        return bool(between) and all(
            self._is_plain(each)
            and self._value(each) >= self._value(kind)
            and (self._search.goal != "swing" or each.cost >= kind.cost)
            and (self._side is Side.DEFENDER or each.domain == "land")
            for each in between
        )

    def _value(self, unit: UnitType) -> int:
        return unit.defence if self._side else unit.attack

    def _gifts(self, unit: UnitType) -> list[SupportRule]:
        rules = unit.support(self._side).values()
        return [rule for rule in rules if not self._own.keys().isdisjoint(rule.units)]

    def _bonuses(self, unit: UnitType) -> list[int]:
        return [rule.units.get(unit.name, 0) for rule in self._rules]


def _fights_in_line(unit: UnitType) -> bool:
    """Whether it fires with the rest, strikes anything, and can be struck by anything."""
    is_special = unit.first_strike or unit.submerges or unit.evades_aircraft or unit.lost_last
    return unit.hits_aircraft and not is_special
