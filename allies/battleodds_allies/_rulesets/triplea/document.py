"""A whole game as the keys of a ruleset file, which are then checked as any file's are."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from battleodds.internal.names import letters

from ..model import ORDERS, UnitType
from ..schema import FORMAT, MOST_FACES
from ..unit_keys import MOST_SPELLINGS
from .files import Fault
from .game import Game
from .notes import Notes
from .support import Support, supports
from .technologies import Technologies, raid_anti_air
from .units import Units, within

_LONGEST_SHORTHAND = 4  # a game's `gun` or `bomb` need not be what ours stands for


def document_of(game: Game, familiar: Collection[UnitType]) -> dict[str, Any]:
    """A unit that is one of the `familiar` ones answers to that one's names too."""
    if not 2 <= game.faces <= MOST_FACES:
        raise Fault(f"has dice of {game.faces} sides, and the limits are 2 and {MOST_FACES}")
    reader, rules = Units(game), supports(game)
    units = _fighting(game, reader, {rule.giver for rule in rules if rule.is_on})
    rules = _given(game, rules, units)
    technologies = Technologies(game, reader, units, rules)
    names = _other_names(game, units, familiar)
    return {
        "format": FORMAT,
        "title": game.title,
        "faces": game.faces,
        **_switches(game, units),
        "units": {game.keys[name]: keys | names.get(name, {}) for name, keys in units.items()},
        "bystanders": [key for name, key in game.keys.items() if name not in units],
        "weakest_first": True,
        "order": {role: _ties(game, units, role) for role in ORDERS},
        "raids": _raids(game, reader),
        "technologies": technologies.tables(),
        "notes": Notes(game, units).table(reader, rules, technologies),
    }


def _fighting(game: Game, reader: Units, givers: Collection[str]) -> dict[str, dict[str, Any]]:
    """The keys of each unit that can be in a battle or a raid, by the file's name for it."""
    units = {}
    for name, unit in game.units.items():
        keys = reader.keys(unit)
        keys["unmodelled"] = list(reader.unmodelled(unit))
        keys["unmodelled_in_raids"] = list(reader.unmodelled_in_raids(unit))
        if name in givers and not keys["takes_hits"]:
            keys["unmodelled"].append("gives support but takes no hits (isInfrastructure)")
        if unit.options and any(map(keys.get, ("takes_hits", "anti_air", "bombs", "unmodelled"))):
            units[name] = keys
    if not units:
        raise Fault("has no unit that fights")
    return units


def _given(game: Game, rules: list[Support], units: dict[str, dict[str, Any]]) -> list[Support]:
    """Give the `units` the rules that are on. Return all that are between units that fight."""
    by_key = {game.keys[name]: keys for name, keys in units.items()}
    for rule in rules:
        side = "defence" if rule.keys["side"] == "defence" else "attack"
        takers = [pair for pair in rule.keys["units"].items() if pair[0] in by_key]
        # TripleA serves the strongest first.
        rule.keys["units"] = dict(sorted(takers, key=lambda pair: -by_key[pair[0]][side]))
    rules = [rule for rule in rules if rule.keys["units"] and rule.giver in units]
    for rule in (each for each in rules if each.is_on):
        giver = units[rule.giver]
        giver["unmodelled"] = list(dict.fromkeys([*giver["unmodelled"], *rule.unmodelled()]))
        if not any(rule.unmodelled()):
            giver.setdefault("support_rules", {})[rule.name] = rule.keys
    return rules


def _switches(game: Game, units: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    leaving = "aircraft" if game.has("WW2V2", "Attacker Retreat Planes") else "none"
    passing = (
        "escorted" if game.has("Submarines Prevent Unescorted Amphibious Assaults") else "always"
    )
    can_pass = game.has("Ignore Sub In Movement") and game.has("Ignore Transport In Movement")
    return {
        "low_luck": game.has("Low Luck"),
        "low_luck_aa": game.has("Low Luck for AntiAircraft") and not game.has("Low Luck"),
        "repairs": game.has("Units Repair Hits End Turn", "Units Repair Hits Start Turn")
        and not game.has("Two HitPoint Units Require Repair Facilities"),
        "always_strike_first": game.has("WW2V2"),
        "submerge_after_round": not game.has("Sub Retreat Before Battle"),
        "shells_strike_first": not game.has("Naval Bombard Casualties Return Fire"),
        "shell_limit": game.has("Shore Bombard Per Ground Unit Restricted"),
        "anti_air_by_kind": not game.has("Choose AA Casualties"),
        "lone_aa_fires": any(u.get("anti_air") and not u["takes_hits"] for u in units.values()),
        "landing_retreat": "overland" if game.has("Partial Amphibious Retreat") else leaving,
        "sails_past": passing if can_pass else "never",
    }


def _raids(game: Game, reader: Units) -> dict[str, Any] | bool:
    if not game.having("isStrategicBomber"):
        return False
    # A target that has no limit of its own takes twice its territory's value, which we do not know.
    targets = [game.units[name] for name in game.having("canBeDamaged")]
    limits = [unit.number("maxDamage") for unit in targets if unit.number("canProduceXUnits") > 0]
    is_kept = game.has("Damage From Bombing Done To Units Instead Of Territories")
    values = [each.number("production") for each in game.attachments("Territory")]
    cap = max(limits, default=0) or 2 * max(values, default=0)
    return {
        "anti_air": raid_anti_air(game),
        "damage_faces": within(reader.damage_faces, 1, MOST_FACES),
        "cap": within(cap, 1, 10**6) if is_kept and cap > 0 else False,
        "cap_each_bomber": game.has("WW2V2", "Limit SBR Damage To Factory Production"),
        "all_dice_in_air": True,
    }


def _ties(game: Game, units: Mapping[str, Mapping[str, Any]], role: str) -> list[str]:
    """Which of two units that are as strong goes first, as in TripleA's `UnitBattleComparator`."""
    other = "defence" if role.endswith("attack") else "attack"
    repairs = game.has("Units Repair Hits End Turn", "Units Repair Hits Start Turn")

    def place(name: str) -> tuple[int, ...]:
        unit = units[name]
        hunts = bool(unit["first_strike"] or unit["submerges"] or unit["detects"])
        mends = repairs and unit["hit_points"] > 1
        carries = bool(unit["domain"] == "air" or unit.get("carries") or unit.get("carries_cargo"))
        strength = 8 * unit[other] * unit[f"{other}_dice"] + 4 * hunts + mends + carries
        return unit["cost"], strength, mends, game.units[name].number("movement")

    return [game.keys[name] for name in sorted(units, key=place)]


def _other_names(
    game: Game, units: Mapping[str, Mapping[str, Any]], familiar: Collection[UnitType]
) -> dict[str, dict[str, list[str]]]:
    """So that `armour` is a `tank` too, unless the game has one of those as well."""
    own = {letters(key): name for name, key in game.keys.items()}
    found = {}
    for unit in familiar:
        spellings = [unit.name, *unit.spellings]
        telling = [unit.name, *(each for each in spellings if len(each) > _LONGEST_SHORTHAND)]
        matches = {own[word] for word in map(letters, telling) if word in own} & units.keys()
        alike = [name for name in matches if units[name]["domain"] == unit.domain]
        if len(alike) == 1:
            free = [each for each in spellings if letters(each) not in own]
            found[alike[0]] = {"spellings": free[:MOST_SPELLINGS], "nicknames": [*unit.nicknames]}
    return found
