"""A raid flown die by die. An aircraft is (unit, hits that it can take)."""

import itertools
from collections import Counter, defaultdict


def raid_endings(attacking, defending, raiders, interceptors, cap, anti_air):
    """{(damage, attacker's loss, defender's loss): chance}, for lists of names in order of loss."""
    rules, faces = defending.raids, defending.faces
    flak = rules.anti_air / faces if anti_air else 0
    start = _fresh(attacking, raiders), _fresh(defending, interceptors)
    states = {start: 1.0}
    if rules.anti_air_first:
        states = _then(states, lambda ours, theirs: _flak(ours, theirs, flak, at_escorts=True))
    own = attacking.raids
    states = _then(states, lambda ours, theirs: _air_battle(ours, theirs, faces, own))
    if not rules.anti_air_first:
        states = _then(states, lambda ours, theirs: _flak(ours, theirs, flak, at_escorts=False))

    endings = defaultdict(float)
    for (ours, theirs), chance in states.items():
        losses = _cost(start[0]) - _cost(ours), _cost(start[1]) - _cost(theirs)
        for damage, likelihood in _bombs(ours, own.damage_faces, cap).items():
            endings[damage if own.cap_each_bomber else min(damage, cap), *losses] += (
                chance * likelihood
            )
    return endings


def _fresh(rules, names):
    return tuple((rules.units[name], rules.units[name].hit_points) for name in names)


def _cost(aircraft):
    return sum(unit.cost for unit, _ in aircraft)


def _then(states, step):
    after = defaultdict(float)
    for state, chance in states.items():
        for following, likelihood in step(*state):
            after[following] += chance * likelihood
    return after


def _throws(chances):
    """Every way for some dice to hit or miss, and its chance."""
    ways = [((), 1.0)]
    for p in chances:
        ways = [((*hits, hit), c * (p if hit else 1 - p)) for hits, c in ways for hit in (0, 1)]
    return [way for way in ways if way[1]]


def _flak(ours, theirs, chance, at_escorts):
    aimed = [(at_escorts or unit.bombs) and not unit.evades_anti_air for unit, _ in ours]
    for hits, likelihood in _throws([chance * is_aimed for is_aimed in aimed]):
        left = [(unit, life - hit) for (unit, life), hit in zip(ours, hits, strict=True)]
        yield (tuple(each for each in left if each[1]), theirs), likelihood


def _air_battle(ours, theirs, faces, rules):
    def shots(aircraft, side):
        for unit, _ in aircraft:
            dice = getattr(unit, f"{side}_dice") if rules.all_dice_in_air else 1
            hit = getattr(unit, f"air_{side}") / faces
            yield from [1 - (1 - hit) ** dice] if unit.best_die else [hit] * dice

    for hits, chance in _throws(shots(ours, "attack")):
        left = _lose(theirs, sum(hits))
        firing = left if rules.attackers_first else theirs
        for replies, likelihood in _throws(shots(firing, "defence")):
            yield (_lose(ours, sum(replies)), left), chance * likelihood


def _lose(aircraft, hits):
    """The soundest of the first kind with a hit to spare takes it; failing that, the first dies."""
    aircraft = list(aircraft)
    for _ in range(hits):
        if sturdy := [unit for unit, life in aircraft if life > 1]:
            most = max(life for unit, life in aircraft if unit == sturdy[0])
            aircraft[aircraft.index((sturdy[0], most))] = sturdy[0], most - 1
        else:
            aircraft = aircraft[1:]
    return tuple(aircraft)


def _bombs(aircraft, faces, cap):
    totals = {0: 1.0}
    for unit, _ in aircraft:
        if unit.bombs:
            rolls = list(itertools.product(range(1, faces + 1), repeat=unit.attack_dice))
            loads = Counter((max if unit.best_die else sum)(roll) for roll in rolls)
            before, totals = totals, defaultdict(float)
            for (total, chance), (load, ways) in itertools.product(before.items(), loads.items()):
                totals[total + min(load + unit.bomb_bonus, cap)] += chance * ways / len(rolls)
    return totals
