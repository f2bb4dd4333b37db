"""An attack: its force, and its options checked against each other and against that force."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

from battleodds import InputError

from .._parsing.forces import OrderEntry, Pieces, by_kind, parse_order
from .._rulesets.model import Ruleset, role
from .._rulesets.technologies import equipped, technology_names
from ..engine import Side
from .landing import LANDING_OPTIONS, settle_landing
from .options import OPTIONS

# The options that an `Attack` holds just as they are given, under the same names.
PLAIN_OPTIONS = tuple(
    name
    for name, option in OPTIONS.items()
    if option.kind not in ("order", "technologies")
    and name not in LANDING_OPTIONS
    and not name.endswith("_submerge")
)
_NO_RETREAT: dict[str, Any] = {
    "rounds": None,
    "retreat_air_only": False,
    "retreat_below": None,
    "strafe": None,
    "protect_air": None,
    "best_retreat": False,
}
# With these, what is best would depend on the round, or on what the choices themselves make likely.
NOT_WITH_BEST_LOSSES = ("rounds", "retreat_below", "strafe", "protect_air")
_RETREAT_OPTIONS, _NEVER = attrgetter(*_NO_RETREAT), tuple(_NO_RETREAT.values())
_CHOOSERS = {
    None: (),
    "attacker": (Side.ATTACKER,),
    "defender": (Side.DEFENDER,),
    "both": (Side.ATTACKER, Side.DEFENDER),
}
_LEAVING_A_LANDING = {"overland": ("air", "land"), "aircraft": ("air",), "none": ()}


@dataclass(frozen=True, kw_only=True)
class Attack:
    """An attacking force with all its options settled. Pairs are indexed by `Side`."""

    ruleset: Ruleset
    sea: bool
    force: Pieces
    orders: tuple[tuple[OrderEntry, ...], tuple[OrderEntry, ...]]  # each ends with every kind
    technologies: tuple[tuple[str, ...], tuple[str, ...]] = (), ()
    submerge: tuple[bool, bool] = False, False
    keep_land_unit: bool = False
    best_losses: str | None = None
    goal: str | None = None  # with best losses, never None
    quick_play: bool = False
    rounds: int | None = None
    retreat_at: int | None = None  # None: when nothing that is left can hit
    retreat_air_only: bool = False
    retreat_below: float | None = None
    strafe: float | None = None
    protect_air: float | None = None
    best_retreat: bool = False
    territory_value: float = 0.0
    landed: Pieces = field(default_factory=dict)  # the part of `force` that came by sea
    bombard: Pieces = field(default_factory=dict)
    shells: tuple[int, ...] = ()  # the value of each ship of those that may fire
    amphibious: bool = False
    stranded_lost: bool = False
    scrambled: int | None = None
    low_luck: bool = False
    low_luck_aa: bool = False
    lone_aa_fires: bool = False
    under_way: bool = False  # a round has been fought, so anti-air guns and ships have fired

    @property
    def may_retreat(self) -> bool:
        """Whether any retreat option is set."""
        return bool(_RETREAT_OPTIONS(self) != _NEVER or self.retreat_at)

    @property
    def is_landing(self) -> bool:
        return bool(self.landed) or (self.amphibious and not self.sea)

    @property
    def marines(self) -> tuple[tuple[str, int], ...]:
        """The landed kinds that have a bonus for it, each with its units that came overland."""
        if not (kinds := sorted({unit.name for unit, _ in self.landed if unit.landing_bonus})):
            return ()
        overland = by_kind(self.force) - by_kind(self.landed)
        return tuple((kind, overland[kind]) for kind in kinds)

    @property
    def choosers(self) -> tuple[Side, ...]:
        """The sides that choose their losses."""
        return _CHOOSERS[self.best_losses]

    @property
    def free_to_retreat(self) -> Pieces:
        """The pieces that a retreat takes away: all of them, unless this is a landing."""
        if not self.is_landing:
            return self.force
        domains = _LEAVING_A_LANDING[self.ruleset.landing_retreat]
        return {
            piece: free
            for piece, count in self.force.items()
            if piece.unit.domain in domains and (free := count - self.landed.get(piece, 0))
        }

    def left_behind(self) -> Attack:
        """The part of a landing that fights on alone after a retreat."""
        stays = dict(Counter(self.force) - Counter(self.free_to_retreat))
        return replace(self, force=stays, retreat_at=0, **_NO_RETREAT)

    def rules_of(self, side: Side) -> Ruleset:
        """The ruleset with that side's technologies."""
        return equipped(self.ruleset, self.technologies[side], f"{side.name.lower()}_tech")


@lru_cache(maxsize=64)
def _whole_kinds(names: tuple[str, ...]) -> tuple[OrderEntry, ...]:
    return tuple(map(OrderEntry, names))


def _goal(sea: bool, given: Mapping[str, Any]) -> str:
    """For best losses, if the other options allow them."""
    for name in NOT_WITH_BEST_LOSSES:
        if name in given:
            raise InputError(
                f"{name} cannot go with best_losses; retreat_at, retreat_air_only and "
                "best_retreat can",
                name,
            )
    goal: str = given.get("goal", "swing" if given.get("best_retreat") else "win")
    if given.get("best_retreat") and goal != "swing":
        raise InputError(
            f'best_retreat seeks the best swing, so with best_losses the goal must be "swing", '
            f'not "{goal}"',
            "goal",
        )
    check_goal(goal, sea=sea)
    return goal


def check_goal(goal: str, *, sea: bool) -> None:
    if goal == "sink" and not sea:
        raise InputError('the goal "sink" is for battles at sea, and this one is on land', "goal")


def settle_attack(ruleset: Ruleset, sea: bool, force: Pieces, given: Mapping[str, Any]) -> Attack:
    """`given` is from `given_options`, and `force` has the attacker's technologies."""

    def order(side: Side, name: str) -> tuple[OrderEntry, ...]:
        first = parse_order(given[name], ruleset, name) if name in given else ()
        return (*first, *_whole_kinds(ruleset.order[role(side, sea)]))

    def technologies(name: str) -> tuple[str, ...]:
        return technology_names(ruleset, given.get(name), name)

    for name in ("best_retreat", "retreat_below"):
        if "rounds" in given and given.get(name, False) is not False:
            raise InputError(
                f"{name} looks ahead to the end of the battle, so it cannot go with rounds", name
            )
    orders = order(Side.ATTACKER, "attacker_order"), order(Side.DEFENDER, "defender_order")
    tech = technologies("attacker_tech"), technologies("defender_tech")
    own_rules = equipped(ruleset, tech[Side.ATTACKER], "attacker_tech")
    plain = {name: given[name] for name in PLAIN_OPTIONS if name in given}
    plain.setdefault("lone_aa_fires", ruleset.lone_aa_fires)
    plain.setdefault(
        "low_luck_aa", plain.setdefault("low_luck", ruleset.low_luck) or ruleset.low_luck_aa
    )
    if "best_losses" in given:
        plain["goal"] = _goal(sea, given)
    return Attack(
        ruleset=ruleset,
        sea=sea,
        force=force,
        orders=orders,
        technologies=tech,
        submerge=(given.get("attacker_submerge", False), given.get("defender_submerge", False)),
        **settle_landing(own_rules, sea, force, orders[Side.ATTACKER], given)._asdict(),
        **plain,
    )
