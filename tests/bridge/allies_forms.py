"""Questions as the Axis & Allies form sends them."""


def typed(force):
    return {unit: str(count) for unit, count in force.items()}


def attack(attacker, name="attacker", **fields):
    scope = "" if name == "attacker" else f"{name}-"
    blank = {"name": name, "scope": scope, "counts": {}, "options": {}}
    return {**blank, "attacker": typed(attacker), **fields}


def wave(attacker, name, **fields):
    return attack(attacker, name, **{"joining": {}, "leaving": {}} | fields)


def form(attacker, defender, **fields):
    blank = {"ruleset": "1940", "sea": False, "bombard": {}, "defender": typed(defender)}
    return attack(attacker, **blank | fields)
