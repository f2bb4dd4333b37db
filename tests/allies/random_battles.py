"""Seeded random rulesets, forces and options."""

import json

import battleodds_allies as allies

ABILITIES = ["submerges", "evades_aircraft", "detects", "lost_last", "best_die", "evades_anti_air"]
LANDINGS = {"bombard", "landed", "landed_units"}
SWITCHES = [
    "repairs",
    "shells_strike_first",
    "shell_limit",
    "submerge_after_round",
    "anti_air_by_kind",
    "always_strike_first",
]


def random_ruleset(rng, folder):
    """Nine units with any mix of abilities, read back from a file."""
    faces = rng.choice([2, 4, 6, 10, 12])
    names = [f"{domain}_{letter}" for domain in ("land", "sea", "air") for letter in "abc"]
    lines = ["format = 3", f"faces = {faces}"]
    lines += [f"{key} = {json.dumps(rng.random() < 0.5)}" for key in SWITCHES]
    lines += [f'landing_retreat = "{rng.choice(["overland", "overland", "aircraft", "none"])}"']
    for name in names:
        unit = {
            "domain": name.split("_")[0],
            "cost": rng.randint(1, 20),
            "attack": rng.randint(0, faces),
            "defence": rng.choice([0, *range(faces + 1)]),
            "hit_points": rng.choice([1, 1, 1, 2, 3]),
            "hits_aircraft": rng.random() < 0.7,
            "attack_dice": rng.choice([1, 1, 1, 2, 3]),
            "defence_dice": rng.choice([1, 1, 1, 1, 2]),
            "support_count": rng.choice([1, 1, 2, 3]),
            "first_strike": rng.choice([True, "attack", *[False] * 5]),
            "carries": rng.choice([0, 1, 2]) if name.startswith("sea") else 0,
            "landing_bonus": rng.choice([0, 1, 2]),
            "bombard": rng.randint(1, faces),
            **{ability: rng.random() < 0.25 for ability in ABILITIES},
        }
        if rng.random() < 0.25:
            unit |= {
                "anti_air": rng.randint(1, faces),
                "anti_air_shots": rng.choice([1, 2, "each"]),
            }
        if name.endswith("c") and rng.random() < 0.2:
            unit |= {"takes_hits": False, "defence": 0}
        lines += [
            f"[units.{name}]",
            *(f"{key} = {json.dumps(value)}" for key, value in unit.items()),
        ]
        for key in ("supports", "supports_in_defence"):
            takers = rng.sample(names, rng.choice([0, 0, 2, 4]))
            lines += [f"{key}.{taker} = {rng.randint(1, 2)}" for taker in takers]
        for rule in ["one", "two"][: rng.choice([0, 0, 1, 2])]:
            keys = {f"units.{taker}": rng.randint(1, 2) for taker in rng.sample(names, 3)}
            keys["side"] = rng.choice(["attack", "defence", "both"])
            keys |= {"count": rng.choice([1, 2, "all"]), "bonus_type": rng.choice(["", "x", "y"])}
            lines += [f"support_rules.{rule}.{key} = {json.dumps(keys[key])}" for key in keys]
    path = folder / "random.toml"
    path.write_text("\n".join(lines))
    return allies.load_ruleset(path)


def random_force(rng, ruleset, role, most):
    force = {}
    for name in rng.choices(ruleset.order[role], k=rng.randint(1, most)):
        damage = rng.randrange(ruleset.units[name].hit_points) if rng.random() < 0.3 else 0
        piece = "damaged_" * damage + name
        force[piece] = force.get(piece, 0) + 1
    return force


def random_options(rng, ruleset, attacker, sea):
    options = {
        name: True
        for name in (
            "keep_land_unit",
            "attacker_submerge",
            "defender_submerge",
            "low_luck",
            "lone_aa_fires",
        )
        if rng.random() < 0.25
    }
    if rng.random() < 0.2:
        options["low_luck_aa"] = rng.random() < 0.5
    if rng.random() < 0.1:
        options["lone_aa_fires"] = False
    if sea and rng.random() < 0.3:
        options["stranded_lost"] = True
    for name in ("attacker_order", "defender_order"):
        options[name] = random_order(rng, ruleset)
    if not sea and rng.random() < 0.4:
        options |= random_landing(rng, ruleset, attacker)
    may_retreat = ruleset.landing_retreat != "none" or not LANDINGS & options.keys()
    return options | random_retreats(rng) if may_retreat else options


def random_order(rng, ruleset):
    names = rng.sample(list(ruleset.units), rng.randint(0, len(ruleset.units)))
    if rng.random() < 0.6:
        return names
    counts = ["1", "1", "2", "all but 1", "all but 2"]
    counted = [f"{rng.choice(counts)} {name}" for name in rng.choices(list(ruleset.units), k=8)]
    return counted + names


def random_landing(rng, ruleset, attacker):
    ashore = {
        name: count
        for name, count in attacker.items()
        if ruleset.units[name.replace("damaged_", "")].domain == "land"
    }
    ships = [name for name, unit in ruleset.units.items() if unit.bombard]
    options = {}
    if ashore and ships and rng.random() < 0.7:
        options["bombard"] = {name: rng.randint(1, 2) for name in rng.choices(ships, k=2)}
    way = rng.choice(["landed", "landed", "landed_units", "all"]) if ashore else "all"
    if way == "landed":
        options["landed"] = {name: rng.randint(0, count) for name, count in ashore.items()}
        options["landed"] |= {rng.choice(list(ashore)): 1}
    if way == "landed_units":
        options["landed_units"] = rng.randint(1, sum(ashore.values()))
    return options


def random_retreats(rng):
    rules = {
        "retreat_at": rng.randint(0, 3),
        "retreat_air_only": True,
        "strafe": rng.choice([0, 0.05, 0.25, 0.6]),
        "protect_air": rng.choice([0, 0.1, 0.5]),
    }
    if rng.random() < 0.3:
        rules["rounds"] = rng.randint(1, 3)
        first = ["rounds"]
    else:
        rules |= {"retreat_below": rng.choice([0.1, 0.3, 0.5, 0.8]), "best_retreat": True}
        first = ["best_retreat"] * (rng.random() < 0.35)
    options = {
        name: rules[name] for name in first + rng.sample(list(rules), rng.choice([0, 0, 1, 1, 2]))
    }
    if "best_retreat" in options:
        options["territory_value"] = rng.choice([0, 2.5, 20, -8])
    return options


def random_battle(rng, ruleset, most):
    """An attacker, a defender, whether they are at sea, and options."""
    sea = rng.random() < 0.55
    place = "sea" if sea else "land"
    attacker = random_force(rng, ruleset, f"{place}_attack", most)
    defender = random_force(rng, ruleset, f"{place}_defence", most)
    return attacker, defender, sea, random_options(rng, ruleset, attacker, sea)


def random_reply(rng, ruleset, sea):
    place = "sea" if sea else "land"
    counter = random_force(rng, ruleset, f"{place}_attack", 3)
    joining = random_force(rng, ruleset, f"{place}_defence", 2) if rng.random() < 0.4 else {}
    options = random_options(rng, ruleset, counter, sea) if rng.random() < 0.6 else {}
    return counter, joining, options
