"""Seeded random rulesets, forces and options."""

import json

import battleodds_allies as allies

ABILITIES = ["first_strike", "submerges", "evades_aircraft", "detects", "lost_last"]


def random_ruleset(rng, folder):
    """Nine units with any mix of abilities, read back from a file."""
    faces = rng.choice([2, 4, 6, 10, 12])
    names = [f"{domain}_{letter}" for domain in ("land", "sea", "air") for letter in "abc"]
    lines = [f"faces = {faces}", f"repairs = {json.dumps(rng.random() < 0.5)}"]
    for name in names:
        unit = {
            "domain": name.split("_")[0],
            "cost": rng.randint(1, 20),
            "attack": rng.randint(0, faces),
            "defence": rng.choice([0, *range(faces + 1)]),
            "hit_points": rng.choice([1, 1, 1, 2, 3]),
            "hits_aircraft": rng.random() < 0.7,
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
    for name in ("attacker_order", "defender_order"):
        options[name] = rng.sample(list(ruleset.units), rng.randint(0, len(ruleset.units)))

    ashore = sum(
        count
        for name, count in attacker.items()
        if ruleset.units[name.replace("damaged_", "")].domain == "land"
    )
    ships = [name for name, unit in ruleset.units.items() if unit.bombard]
    plan = rng.choice(["fight", "rounds", "retreat_at", "both", "best", "best", "landing"])
    if plan in ("rounds", "both"):
        options["rounds"] = rng.randint(1, 3)
    if plan in ("retreat_at", "both"):
        options["retreat_at"] = rng.randint(0, 3)
    if plan == "best":
        options |= {"best_retreat": True, "territory_value": rng.choice([0, 2.5, 20])}
    if plan == "landing" and ships and ashore and not sea:
        options["bombard"] = {name: rng.randint(1, 2) for name in rng.choices(ships, k=2)}
        if rng.random() < 0.5:
            options["landed_units"] = rng.randint(0, ashore)
    return options


def random_battle(rng, ruleset, most):
    """An attacker, a defender, whether they are at sea, and options."""
    sea = rng.random() < 0.55
    place = "sea" if sea else "land"
    attacker = random_force(rng, ruleset, f"{place}_attack", most)
    defender = random_force(rng, ruleset, f"{place}_defence", most)
    return attacker, defender, sea, random_options(rng, ruleset, attacker, sea)
