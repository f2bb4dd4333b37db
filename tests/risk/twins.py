"""Slow, obvious versions of what the reader and the generator do quickly."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np

from battleodds import risk
from battleodds.internal.risk.modifiers import standard_rule_sets
from battleodds.internal.risk.sources import Setting
from battleodds_generator.compute.arrays import computed_table

RULE_SETS = standard_rule_sets()
load = cache(risk.load)


# One of each kind of die, and all kinds at once.
OTHER_DICE = [
    risk.Rules(defend_bonus=[-1], capped=True),
    risk.Rules(attack_faces=[8, 6], defend_faces=8),
    risk.Rules(2, 3, "attacker", [4, 5], 4, defend_extra_dice=1, attack_bonus=[0, 1]),
]


@cache
def computed(rules):
    """Odds from a shallow table that is made in memory."""
    return risk.Odds(Setting(rules, source=computed_table))


def _every_throw(rules, side, troops):
    data = rules.to_dict()
    listed, extra = np.ravel(data[f"{side}_faces"]).tolist(), data[f"{side}_extra_dice"]
    faces = (listed + listed[-1:] * 12)[: data[f"{side}_dice"] + extra]
    for throw in itertools.product(*(range(1, n + 1) for n in faces[: troops + extra])):
        kept = sorted(throw, reverse=True)[:troops]
        dice = [die + n for die, n in zip(kept, data[f"{side}_bonus"] + [0] * 6, strict=False)]
        if rules.capped:
            dice = [min(max(die, 1), max(faces)) for die in dice]
        yield sorted(dice, reverse=True)


@cache
def throws(rules, attack_dice, defend_dice):
    """Every throw, counted by the attacker's loss."""
    counts = [0] * (min(attack_dice, defend_dice) + 1)
    for attack, defence in itertools.product(
        _every_throw(rules, "attack", attack_dice), _every_throw(rules, "defend", defend_dice)
    ):
        pairs = zip(attack, defence, strict=False)
        counts[sum(a < d or (a == d and rules.ties == "defender") for a, d in pairs)] += 1
    return counts


@cache
def survivors(rules, attackers, defenders):
    """The exact chance of each (attackers left, defenders left)."""
    if not attackers or not defenders:
        return {(attackers, defenders): Fraction(1)}
    counts = throws(rules, min(attackers, rules.attack_dice), min(defenders, rules.defend_dice))
    endings = Counter()
    for loss, count in enumerate(counts):
        after = survivors(rules, attackers - loss, defenders - (len(counts) - 1 - loss))
        for ending, chance in after.items():
            endings[ending] += chance * count / sum(counts)
    return endings


def march(attackers, legs, balanced):
    """A path, one stack at a time. Gives the capture chances and the survivors' chances."""
    attacking, captures = {attackers: 1.0}, []
    for odds, defenders in legs:
        victors = Counter()
        for stack, weight in attacking.items():
            outcomes = odds.battle(stack, defenders, balanced).outcomes
            for lost, killed, chance in zip(*outcomes, strict=True):
                if killed == defenders:
                    victors[stack - int(lost)] += weight * chance
        captures.append(sum(victors.values()))
        attacking = {troops - 1: chance for troops, chance in victors.items() if troops > 1}
    return captures, victors


def even_attackers(odds, total):
    """The attackers, of `total` troops, that make a battle about even."""
    roll = odds.roll(odds.rules.attack_dice, odds.rules.defend_dice)
    return round(total * roll.mean() / int(roll.values[-1]))
