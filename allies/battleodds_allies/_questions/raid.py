"""`raid`: checking what is asked, flying the steps in the edition's order, and the answer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from battleodds import Distribution, InputError
from battleodds.internal.checks import flag, whole_number

from .._parsing.forces import Force, Pieces, not_modelled, parse_force
from .._results.echo import named
from .._results.losses import distribution
from .._results.record import Record
from .._rulesets.loading import RulesetSource, edition, editions, load_ruleset
from .._rulesets.model import RaidRules, Ruleset, UnitType
from .._rulesets.raid_keys import MOST_CAP
from .._rulesets.technologies import Technologies, equipped, technology_names
from .._solving import raid as steps
from .._solving.raid import Squadron

MOST_AIRCRAFT = 500


@dataclass(frozen=True, kw_only=True)
class RaidResult(Record):
    """The odds of a bombing raid, after the arguments that it was asked with.

    The losses are aircraft, at their cost. `ipc_swing` is the damage and the defender's loss, less
    the attacker's. The survivors are means, by unit.

    >>> print(f"{raid('1 bomber').damage.pmf(0):.1%}")  # it is shot down on a 1
    16.7%
    """

    ruleset: str
    ruleset_file: str | None = field(repr=False, compare=False)
    attacker: dict[str, int]
    interceptors: dict[str, int]
    cap: int | None
    anti_air: bool
    attacker_tech: tuple[str, ...]
    defender_tech: tuple[str, ...]
    damage: Distribution
    attacker_ipc_lost: Distribution
    defender_ipc_lost: Distribution
    ipc_swing: Distribution
    attacker_survivors: dict[str, float] = field(repr=False)
    defender_survivors: dict[str, float] = field(repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)


def raid(
    attacker: Force,
    interceptors: Force | None = None,
    cap: int | None = None,
    ruleset: RulesetSource = "1942",
    anti_air: bool = True,
    attacker_tech: Technologies | None = (),
    defender_tech: Technologies | None = (),
) -> RaidResult:
    """The exact odds of a strategic bombing raid.

    Fighters in `attacker` are escorts, and are lost first. `cap` is the most damage that the target
    can still take, or in Revised that each bomber can do; by default, the edition's. `anti_air` is
    whether the target fires at the raid.

    >>> result = raid("5 bombers", cap=20)
    >>> print(f"{result.damage.mean():.3f} damage for {result.attacker_ipc_lost.mean():.0f} IPC")
    14.329 damage for 10 IPC
    """
    rules = load_ruleset(ruleset)
    attacker_tech = technology_names(rules, attacker_tech, "attacker_tech")
    defender_tech = technology_names(rules, defender_tech, "defender_tech")
    attacking = equipped(rules, attacker_tech, "attacker_tech")
    defending = equipped(rules, defender_tech, "defender_tech")
    attack, defence = _raid_rules(attacking), _raid_rules(defending)
    raiding = _raiders(attacker, attacking)
    intercepting = _interceptors(interceptors, defending)
    cap = attack.cap if cap is None else whole_number("cap", cap, 0, MOST_CAP)
    anti_air = flag("anti_air", anti_air)

    escorts_first = sorted(_kinds(raiding, rules, "land_attack"), key=lambda unit: unit.bombs)
    raiders = Squadron(raiding, escorts_first)
    guards = Squadron(intercepting, _kinds(intercepting, rules, "land_defence"))
    flak = anti_air * defence.anti_air / rules.faces
    states = steps.States(raiders.start, guards.start, np.ones(1))
    if defence.anti_air_first:
        states = steps.anti_air(states, raiders, flak, at_escorts=True)
    if intercepting:
        states = steps.air_battle(states, raiders, guards, rules.faces, attack)
    if not defence.anti_air_first:
        states = steps.anti_air(states, raiders, flak, at_escorts=False)

    attacker_lost = raiders.ipc_lost(states.raiders)
    defender_lost = guards.ipc_lost(states.interceptors)
    balances, groups = np.unique(defender_lost - attacker_lost, return_inverse=True)
    joint = steps.damage_by_group(states, groups, raiders, attack, MOST_CAP if cap is None else cap)
    group, damage = joint.nonzero()
    return RaidResult(
        ruleset=rules.name,
        ruleset_file=rules.file,
        attacker=named(raiding),
        interceptors=named(intercepting),
        cap=cap,
        anti_air=anti_air,
        attacker_tech=attacker_tech,
        defender_tech=defender_tech,
        damage=distribution(damage, joint[group, damage]),
        attacker_ipc_lost=distribution(attacker_lost, states.chances),
        defender_ipc_lost=distribution(defender_lost, states.chances),
        ipc_swing=distribution(balances[group] + damage, joint[group, damage]),
        attacker_survivors=raiders.mean_survivors(states.raiders, states.chances),
        defender_survivors=guards.mean_survivors(states.interceptors, states.chances),
        notes=rules.notes.get("raids", ()),
    )


def _raid_rules(ruleset: Ruleset) -> RaidRules:
    if ruleset.raids is None:
        others = ", ".join(name for name in editions() if edition(name).raids)
        raise InputError(
            f"ruleset {ruleset.name} has no bombing raids; choose from {others}, "
            "or write a ruleset file with a [raids] table",
            "ruleset",
        )
    return ruleset.raids


def _raiders(force: object, ruleset: Ruleset) -> Pieces:
    pieces = _aircraft(force, ruleset, "attacker", "fly in a raid", lambda unit: unit.raids)
    if not any(unit.bombs for unit, _ in pieces):
        raise InputError('the attacker has no bombers; give some, such as "3 bombers"', "attacker")
    return pieces


def _interceptors(force: object, ruleset: Ruleset) -> Pieces:
    force = {} if force is None else force
    return _aircraft(force, ruleset, "interceptors", "intercept", lambda unit: unit.intercepts)


def _aircraft(
    force: object, ruleset: Ruleset, argument: str, task: str, can: Callable[[UnitType], bool]
) -> Pieces:
    pieces = parse_force(force, ruleset, argument)
    for unit, _ in pieces:
        if unit.unmodelled_in_raids:
            problem = not_modelled(unit.name, unit.unmodelled_in_raids)
            raise InputError(f"{argument}: {problem}", argument)
        if not can(unit):
            able = ", ".join(name for name, each in ruleset.units.items() if can(each))
            cure = f"in ruleset {ruleset.name} {f'only {able}' if able else 'no unit'} can"
            if unit.anti_air:
                cure += "; anti_air says whether the target fires"
            raise InputError(f"{argument}: {unit.name} cannot {task}; {cure}", argument)
    if (count := sum(pieces.values())) > MOST_AIRCRAFT:
        raise InputError(
            f"{argument}: {count:,} aircraft are over a raid's limit of {MOST_AIRCRAFT:,} a side",
            argument,
        )
    return pieces


def _kinds(force: Pieces, ruleset: Ruleset, role: str) -> list[UnitType]:
    """The kinds of unit in a force, in their order of loss."""
    kinds = {unit.name: unit for unit, _ in force}
    return [kinds[name] for name in ruleset.order[role] if name in kinds]
