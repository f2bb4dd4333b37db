"""A turn's battles, and the units that could go to several of them, checked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

from battleodds import InputError
from battleodds.internal.names import advice, shown

from .._parsing.forces import Force, Pieces, parse_force
from .._rulesets.model import Ruleset
from ..engine import Side
from . import assumed_play
from .attack import check_goal
from .options import Options, check_own, given_options
from .question import naming
from .setting import Setting
from .sides import check_place, settle_place

MOST_TARGETS = 30
MOST_POOLS = 100


@dataclass(frozen=True, init=False)
class Target:
    """A battle of a turn. `attacker` goes there in any case, and may be empty.

    The defender adds whichever part of `scramble` is worst for the attacker. The options are those
    of `battle`, and win over those given to `allocate`.

    >>> Target("2 subs", "bb, 2 ca", scramble="3 ftr", goal="sink").options
    {'goal': 'sink'}
    """

    attacker: Force
    defender: Force
    scramble: Force | None
    sea: bool | None
    options: Options

    def __init__(
        self,
        attacker: Force,
        defender: Force,
        scramble: Force | None = None,
        *,
        sea: bool | None = None,
        **options: Unpack[Options],
    ) -> None:
        check_own(options, "target", "allocate")
        vars(self).update(
            attacker=attacker, defender=defender, scramble=scramble, sea=sea, options=options
        )


@dataclass(frozen=True)
class Pool:
    """Some `units`, each of which goes to one of the targets that they `reach`, or stays at home.

    >>> Pool("4 ftr, 2 bombers", reach=["110", "111"]).reach
    ['110', '111']
    """

    units: Force
    reach: Iterable[str]


class Group(NamedTuple):
    """The pools' units of one kind that have the same reach."""

    piece: str
    reach: frozenset[str]


class Front(NamedTuple):
    """A target, checked. `reaching` is all that could be sent to it."""

    setting: Setting
    goal: str
    attacker: Pieces
    defender: Pieces
    scramble: Pieces
    reaching: Pieces
    notes: tuple[str, ...]


def naming_target(name: str) -> Any:
    return naming(f"target {shown(name)}", "targets", ("targets", name))


def ask_turn(
    rules: Ruleset,
    prune: float,
    targets: object,
    pools: object,
    goal: str,
    given: Mapping[str, Any],
) -> tuple[dict[str, Front], Counter[Group]]:
    targets = _checked_targets(targets)
    if isinstance(pools, str | Mapping) or not isinstance(pools, Iterable):
        raise InputError(f"pools must be a list of Pools, not {shown(pools)}", "pools")
    if len(pools := list(pools)) > MOST_POOLS:
        raise InputError(f"there may be {MOST_POOLS} pools, not {len(pools)}", "pools")
    checked = []
    for place, pool in enumerate(pools):
        with _naming_pool(place):
            if not isinstance(pool, Pool):
                raise InputError(f"it must be a Pool, not {shown(pool)}", "units")
            checked.append((parse_force(pool.units, rules, "units"), _reach(pool.reach, targets)))
    groups: Counter[Group] = Counter()
    for units, reach in checked:
        groups.update({Group(piece.name, reach): count for piece, count in units.items()})
    fronts = {}
    for name, target in targets.items():
        reaching = {n: units for n, (units, reach) in enumerate(checked) if name in reach}
        fronts[name] = _front(rules, prune, name, target, reaching, goal, given)
    return fronts, groups


def _naming_pool(place: int) -> Any:
    return naming(f"pool {place + 1}", "pools", ("pools", place))


def _checked_targets(targets: object) -> dict[str, Target]:
    if not isinstance(targets, Mapping):
        raise InputError(f"targets must map names to Targets, not {shown(targets)}", "targets")
    if not 1 <= len(targets) <= MOST_TARGETS:
        raise InputError(
            f"there must be 1 to {MOST_TARGETS} targets, not {len(targets)}", "targets"
        )
    for name, target in targets.items():
        if not isinstance(target, Target):
            problem = f"must be a Target, not {shown(target)}"
            raise InputError(f"target {shown(name)} {problem}", "targets", ("targets", name))
    return dict(targets)


def _reach(reach: object, targets: Mapping[str, Target]) -> frozenset[str]:
    names = [reach] if isinstance(reach, str | int) else reach
    if not isinstance(names, Iterable) or not (names := list(names)):
        raise InputError(
            f"reach must list the targets that it can go to, not {shown(reach)}", "reach"
        )
    known = {str(name).casefold(): name for name in targets} | {str(n): n for n in targets}
    found = [known.get(str(name), known.get(str(name).strip().casefold())) for name in names]
    if None in found:
        unknown = names[found.index(None)]
        cure = advice(str(unknown), list(map(str, targets)))
        raise InputError(f"it reaches {shown(unknown)}, which is not a target; {cure}", "reach")
    return frozenset(name for name in found if name is not None)


def _front(
    rules: Ruleset,
    prune: float,
    name: str,
    target: Target,
    pools: Mapping[int, Pieces],
    goal: str,
    shared: Mapping[str, Any],
) -> Front:
    with naming_target(name):
        given = given_options({**shared, **target.options})
        own_goal = given.get("goal", goal)
        own_goal = "win" if own_goal == "hold" else own_goal  # as nobody strikes back
        if (own_goal == "swing") != (goal == "swing"):
            raise InputError(
                f'the goal cannot be "{own_goal}" in a turn played for "{goal}"', "goal"
            )
        setting = Setting.of(rules, prune, assumed_play.assumed(given, own_goal))
        ours, theirs = map(setting.rules_of, Side)
        attacker = parse_force(target.attacker, ours, "attacker")
        defender = parse_force(target.defender, theirs, "defender")
        scramble = parse_force(
            {} if target.scramble is None else target.scramble, theirs, "scramble"
        )
        sea = _is_at_sea(target.sea, attacker, defender, list(pools.values()))
        check_place(scramble, Side.DEFENDER, sea, "like its target", "scramble")
        check_goal(own_goal, sea=sea)
    reaching: Counter[str] = Counter()
    for place, units in pools.items():
        with _naming_pool(place):
            check_place(units, Side.ATTACKER, sea, f"at {shown(name)}", "units")
        reaching.update({piece.name: count for piece, count in units.items()})
    with naming_target(name):
        sent, setting = parse_force(reaching, ours, "attacker"), setting.at(sea)
        # What is named as landed must be there whatever is sent; ships can cover what is sent.
        is_named = "landed" in given or "landed_units" in given
        setting.attack(attacker if is_named else dict(Counter(attacker) + Counter(sent)))
    notes = assumed_play.notes(given, own_goal)
    return Front(setting, own_goal, attacker, defender, scramble, sent, notes)


def _is_at_sea(sea: object, attacker: Pieces, defender: Pieces, pools: Sequence[Pieces]) -> bool:
    """If the target has aircraft alone, the pools settle it."""
    if sea is None and all(unit.domain == "air" for unit, _ in (*attacker, *defender)):
        sea = any(unit.domain == "sea" for units in pools for unit, _ in units)
    return settle_place(sea, [attacker], defender)
