"""The slow and obvious ways: a loop over `battle`, every purchase tried, every order tried."""

import itertools
from collections import Counter

import battleodds_allies as allies

from ..random_battles import LANDINGS, random_options, random_order

CHANCES = ["attacker_wins", "defender_wins", "both_destroyed", "unresolved", "attacker_captures"]
MEANS = ["attacker_ipc_lost", "defender_ipc_lost", "ipc_swing"]


def looped(attackers, defenders, **options):
    results = [allies.battle(*pair, **options) for pair in zip(attackers, defenders, strict=True)]
    figures = {name: [getattr(result, name) for result in results] for name in CHANCES}
    for side in ("attacker_survivors", "defender_survivors"):
        for unit in {unit for result in results for unit in getattr(result, side)}:
            figures[side, unit] = [getattr(result, side).get(unit, 0) for result in results]
    return figures | {name: [getattr(result, name).mean() for result in results] for name in MEANS}


def chance_of(side, result):
    success = result.attacker_wins if result.sea else result.attacker_captures
    return success if side == "attacker" else 1 - success


def every_purchase(attacker, defender, buyer, units, most_units=99, **options):
    """(cost, chance, units) of each."""
    rules = allies.load_ruleset(options.get("ruleset", "1942"))
    purchases = []
    for counts in itertools.product(*(range(most + 1) for most in units.values())):
        if sum(counts) <= most_units:
            bought = +Counter(dict(zip(units, counts, strict=True)))
            forces = {"attacker": Counter(attacker), "defender": Counter(defender)}
            forces[buyer] += bought
            cost = sum(rules.units[name].cost * count for name, count in bought.items())
            purchases.append((cost, chance_of(buyer, allies.battle(**forces, **options)), bought))
    return purchases


def every_order(attacker, defender, side, goal, **options):
    """The score of each order of the side's kinds."""
    force = attacker if side == "attacker" else defender
    scores = {}
    for order in itertools.permutations({name.replace("damaged_", "") for name in force}):
        result = allies.battle(attacker, defender, **options, **{f"{side}_order": order})
        swing = result.ipc_swing.mean() * (1 if side == "attacker" else -1)
        scores[order] = swing if goal == "swing" else chance_of(side, result)
    return scores


def shared_options(rng, ruleset, sea):
    """Options that go with any forces. Most often they are for a fight to the end."""
    if rng.random() < 0.4:
        options = random_options(rng, ruleset, {}, sea)
        options = {name: value for name, value in options.items() if name not in LANDINGS}
    else:
        switches = ["keep_land_unit", "low_luck", "low_luck_aa", "lone_aa_fires"]
        options = {name: rng.random() < 0.6 for name in switches if rng.random() < 0.4}
        options |= {
            f"{side}_order": random_order(rng, ruleset) for side in ("attacker", "defender")
        }
    return options | {"ruleset": ruleset, "sea": sea}
