"""A ruleset in words: what its units can do, its technologies, and its own rules."""

from collections.abc import Iterator, Mapping
from typing import Any

import battleodds_allies as allies
from battleodds.internal.names import listed
from battleodds_allies.internal import MOST_CARGO

from ..report import Report, Section, Table

# What each key of a unit means, with its value in place of the braces.
_NUMBERS = {
    "cost": "costs {}",
    "attack": "attacks at {}",
    "defence": "defends at {}",
    "attack_dice": "{} dice in attack",
    "defence_dice": "{} dice in defence",
    "hit_points": "takes {} hits",
    "support_count": "lifts {} units",
    "bombard": "bombards at {}",
    "anti_air": "anti-air at {}",
    "anti_air_shots": "{} anti-air dice",
    "carries": "carries {} aircraft",
    "bomb_bonus": "{} more damage in a raid",
    "air_attack": "hits interceptors on {}",
    "air_defence": "intercepts at {}",
    "landing_bonus": "+{} in attack if it came by sea",
    "cargo_room": "has room for {}",
    "cargo_size": "takes room for {} as cargo",
}
_SPECIAL = {
    ("attack_dice", 1): "one die in attack",
    ("defence_dice", 1): "one die in defence",
    ("hit_points", 1): "takes one hit",
    ("support_count", 1): "lifts one unit",
    ("anti_air_shots", 1): "one anti-air die",
    ("anti_air_shots", "each"): "a die at each aircraft",
    ("cargo_size", MOST_CARGO): "cannot be carried",
    ("first_strike", "attack"): "strikes first in attack",
}
_FLAGS = {  # (if true, if false)
    "best_die": ("only the best die counts", "every die counts"),
    "first_strike": ("strikes first", "does not strike first"),
    "submerges": ("submerges", "cannot submerge"),
    "evades_aircraft": ("evades aircraft", "does not evade aircraft"),
    "evades_anti_air": ("evades anti-air", "does not evade anti-air"),
    "hits_aircraft": ("can hit aircraft", "cannot hit aircraft"),
    "detects": ("detects submarines", "does not detect submarines"),
    "lost_last": ("lost last", "lost in its turn"),
    "takes_hits": ("takes hits", "takes no hits"),
    "defends_at_sea": ("defends at sea", "cannot defend at sea"),
    "carries_cargo": ("carries land units", "carries no land units"),
    "bombs": ("bombs in raids", "does not bomb"),
    "for_sale": ("for sale", "not for sale"),
}
_SUPPORTS = {"supports": "", "supports_in_defence": " in defence"}
_FEW_NATIONS = 3
_FOR_RAIDS = ("bombs", "bomb_bonus", "air_attack", "air_defence")
_RAID_FLAGS = {
    "anti_air_first": (
        "anti-air fires first, at every aircraft",
        "anti-air fires after any air battle, at bombers",
    ),
    "attackers_first": (
        "raiders fire before interceptors",
        "raiders and interceptors fire at once",
    ),
    "cap_each_bomber": ("a cap holds for each bomber", "a cap holds for the raid"),
    "all_dice_in_air": ("aircraft throw all their dice in the air", "one die each in the air"),
}
_RAID_NUMBERS = {
    "anti_air": "a raid's target hits on {}",
    "damage_faces": "damage is rolled on {}-sided dice",
    "cap": "the cap is {} unless given",
}
_SAILING_PAST = {
    "always": "transports may ignore submarines and transports",
    "escorted": "transports may ignore transports and, with a warship, submarines",
    "never": "any enemy ship must be fought",
}
_SIDES = {"attack": "", "defence": " in defence", "both": " in attack and defence"}
_LANDING_RETREATS = {
    "overland": "aircraft and overland units may retreat",
    "aircraft": "only aircraft may retreat",
    "none": "nobody may retreat",
}


def units_report(rules: allies.Ruleset) -> Report:
    """Units go by the names that they are typed with."""
    every = [unit for unit in rules.units.values() if not unit.unmodelled]
    values = [
        (
            unit.name,
            unit.domain,
            *map(str, (unit.cost, unit.attack if unit.can_attack else "-", unit.defence)),
            "; ".join(_abilities(unit, rules)),
        )
        for unit in every
    ]
    research = {name: "; ".join(effects) for name, effects in technologies(rules).items()}
    others = {unit.name: (*unit.spellings, *unit.nicknames) for unit in every}
    lists = {
        "Not modelled: a battle with one of these units is refused": _refused(rules),
        "Not modelled: noted in each result": _noted(rules),
        "Rules": _general_rules(rules),
        "Technologies": research or {"none": ""},
        "Other spellings (any letter case, singular or plural)": {
            name: ", ".join(words) for name, words in others.items() if words
        },
        "Ties in the order of loss" if rules.weakest_first else "Default orders of loss": {
            role.replace("_", " "): ", ".join(order) for role, order in rules.order.items()
        },
    }
    return Report(
        f"{rules.title}: a {rules.faces}-sided die hits on a unit's value or less",
        [Table("<<>>><", ["Unit", "Kind", "Cost", "Attack", "Defence", "Abilities"], values)],
        [
            Section(title, [Table("<<", (), [*rows.items()])])
            for title, rows in lists.items()
            if rows
        ],
    )


def _refused(rules: allies.Ruleset) -> dict[str, str]:
    refused = {}
    for name, unit in rules.units.items():
        if unit.unmodelled:
            refused[name] = "; ".join(unit.unmodelled)
        elif unit.unmodelled_in_raids:
            refused[f"{name}, in a raid"] = "; ".join(unit.unmodelled_in_raids)
    return refused


def _noted(rules: allies.Ruleset) -> dict[str, str]:
    """The notes, by the places that they hold for."""
    noted: dict[str, list[str]] = {}
    for note in dict.fromkeys(note for notes in rules.notes.values() for note in notes):
        places = [place for place, notes in rules.notes.items() if note in notes]
        noted.setdefault(", ".join(places).capitalize(), []).append(note)
    return {places: " ".join(notes) for places, notes in noted.items()}


def _abilities(unit: allies.UnitType, ruleset: allies.Ruleset) -> list[str]:
    """How a unit differs from a plain one with the same values."""
    plain = allies.UnitType(
        name=unit.name, domain=unit.domain, cost=unit.cost, attack=unit.attack, defence=unit.defence
    )
    unusual = {key for key in vars(plain) if getattr(unit, key) != getattr(plain, key)}
    unusual = unusual | {"anti_air_shots"} if unit.anti_air else unusual - {"anti_air_shots"}
    if not ruleset.raids:
        unusual -= set(_FOR_RAIDS)
    return list(_described({key: getattr(unit, key) for key in vars(plain) if key in unusual}))


def technologies(ruleset: allies.Ruleset) -> dict[str, list[str]]:
    """What each technology does, a line for each unit that it changes."""
    return {
        name: [
            *(f"{unit}: {', '.join(_described(new))}" for unit, new in technology.units.items()),
            *(_raid_rule(key, value) for key, value in technology.raids.items() if ruleset.raids),
        ]
        for name, technology in ruleset.technologies.items()
    }


def _general_rules(ruleset: allies.Ruleset) -> dict[str, str]:
    """The rules that differ between editions and are no unit's own, where they apply."""
    units = ruleset.units.values()
    rules = {"Landings": _LANDING_RETREATS[ruleset.landing_retreat]}
    if any(unit.carries_cargo for unit in units):
        rules["Before a landing"] = _SAILING_PAST[ruleset.sails_past]
    if ruleset.low_luck:
        rules["Dice"] = "Low Luck, unless it is switched off"
    elif ruleset.low_luck_aa:
        rules["Dice"] = "Low Luck for anti-air, unless it is switched off"
    if ruleset.weakest_first:
        rules["Order of loss"] = "the unit that adds least to its side's fire, support included"
    if ruleset.bystanders:
        rules["Passed over"] = ", ".join(ruleset.bystanders)
    if ruleset.always_strike_first and any(unit.first_strike for unit in units):
        rules["Striking first"] = "always; detection only lets the victims fire"
    if any(unit.anti_air for unit in units):
        rules["Guns alone"] = "fire" if ruleset.lone_aa_fires else "do not fire"
    if any(unit.bombard for unit in units):
        ships = "a ship for each unit landed" if ruleset.shell_limit else "any number of ships"
        victims = "do not fire" if ruleset.shells_strike_first else "fire back"
        rules["Bombardment"] = f"{ships}; its victims {victims}"
    if any(unit.submerges for unit in units):
        rules["Submerging"] = f"{'after' if ruleset.submerge_after_round else 'before'} a round"
    if any(unit.anti_air and unit.anti_air_shots == "each" for unit in units):
        by_kind = ruleset.anti_air_by_kind
        rules["Anti-air"] = "kind by kind" if by_kind else "the attacker picks the losses"
    if any(unit.hit_points > 1 for unit in units):
        rules["Damaged units"] = f"{'are' if ruleset.repairs else 'are not'} repaired between waves"
    raids = dict(vars(ruleset.raids)) if ruleset.raids else {}
    if not any(unit.intercepts for unit in units):
        raids.pop("attackers_first", None)
        raids.pop("all_dice_in_air", None)
    rules["Raids"] = "; ".join(_raid_rule(key, value) for key, value in raids.items()) or "none"
    return rules


def _described(values: Mapping[str, Any]) -> Iterator[str]:
    for key, value in values.items():
        if key in _SUPPORTS:
            bonuses = " or ".join(f"{name} +{bonus}" for name, bonus in value.items())
            yield f"supports {bonuses or 'nothing more'}{_SUPPORTS[key]}"
        elif key == "sold_to" and len(value) <= _FEW_NATIONS:
            yield f"sold to {listed(value) or 'all'}"
        elif key == "support_rules":
            yield from map(_support_rule, value.values())
        elif key in _NUMBERS or key in _FLAGS:
            usual = _NUMBERS[key].format(value) if key in _NUMBERS else _FLAGS[key][not value]
            yield _SPECIAL.get((key, value), usual)


def _support_rule(rule: Any) -> str:
    bonuses = " or ".join(f"{name} +{bonus}" for name, bonus in rule.units.items())
    count = "" if rule.count == 1 else f"{rule.count} of "
    stacks = f", as a bonus of type {rule.bonus_type}" if rule.bonus_type else ""
    return f"supports {count}{bonuses}{_SIDES[rule.side]}{stacks}"


def _raid_rule(key: str, value: int | None) -> str:
    if value is None:
        return "there is no cap unless given"
    return _RAID_NUMBERS[key].format(value) if key in _RAID_NUMBERS else _RAID_FLAGS[key][not value]
