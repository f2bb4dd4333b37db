"""The slow and obvious ways: a loop over `battle`, every purchase tried, every order tried."""

import itertools
from collections import Counter

import battleodds_allies as allies
from battleodds_allies.internal import NOT_WITH_BEST_LOSSES, kind_of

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


def chance_of(side, result, goal="win"):
    at_sea = result.fleet_sunk if goal == "sink" else result.attacker_wins
    success = at_sea if result.sea else result.attacker_captures
    return success if side == "attacker" else 1 - success


def _deckless(force, rules):
    aircraft = sum(n for k, n in force.items() if rules.units[kind_of(k)].domain == "air")
    return max(
        0, aircraft - sum(rules.units[k].carries * force[k] for k in force if k in rules.units)
    )


def every_purchase(attacker, defender, buyer, units, most_units=99, **options):
    """(cost, chance, units) of each."""
    rules = allies.load_ruleset(options.get("ruleset", "1942"))
    goal = "sink" if buyer == "defender" and options.get("sea") else "win"
    ordered = {side for side in ("attacker", "defender") if f"{side}_order" in options}
    ordered |= {"attacker"} if options.get("keep_land_unit") else set()
    free = [side for side in ("attacker", "defender") if side not in ordered]
    if free and options.keys().isdisjoint([*NOT_WITH_BEST_LOSSES, "best_retreat"]):
        options |= {"best_losses": "both" if len(free) > 1 else free[0], "goal": goal}
    purchases = []
    for counts in itertools.product(*(range(most + 1) for most in units.values())):
        if sum(counts) <= most_units:
            bought = +Counter(dict(zip(units, counts, strict=True)))
            forces = {"attacker": Counter(attacker), "defender": Counter(defender)}
            forces[buyer] += bought
            if goal == "sink" and _deckless(forces[buyer], rules) > _deckless(defender, rules):
                continue
            cost = sum(rules.units[name].cost * count for name, count in bought.items())
            result = allies.battle(**forces, **options)
            purchases.append((cost, chance_of(buyer, result, goal), bought))
    return purchases


def every_plan(attackers, defender, buyer, units, **options):
    """The buyer's figure for each goal, after each purchase."""
    found = []
    for counts in itertools.product(*(range(most + 1) for most in units.values())):
        forces = {"attacker": Counter(attackers[0]), "defender": Counter(defender)}
        forces[buyer] += Counter(dict(zip(units, counts, strict=True)))
        result = allies.waves([forces["attacker"], *attackers[1:]], forces["defender"], **options)
        won = sum(result.won) if result.attacker_holds is None else result.attacker_holds
        pairs = zip(result.fought, result.waves, strict=True)
        prizes = sum(p * w.attacker_captures * w.options["territory_value"] for p, w in pairs if w)
        swing = result.ipc_swing.mean() + prizes
        found.append(
            {"win": won, "swing": swing}
            if buyer == "attacker"
            else {"win": 1 - won, "swing": -swing}
        )
    return found


def every_order(attacker, defender, side, goal, **options):
    """The score of each order of the side's kinds."""
    force = attacker if side == "attacker" else defender
    scores = {}
    for order in itertools.permutations({name.replace("damaged_", "") for name in force}):
        result = allies.battle(attacker, defender, **options, **{f"{side}_order": order})
        swing = (
            result.ipc_swing.mean() + options.get("territory_value", 0) * result.attacker_captures
        )
        swing *= 1 if side == "attacker" else -1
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
