"""Slow, obvious versions of what the reader and the generator do quickly."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache

from battleodds import risk
from battleodds.internal.risk.modifiers import standard_rule_sets

RULE_SETS = standard_rule_sets()
load = cache(risk.load)


@cache
def throws(rules, attack_dice, defend_dice):
    """Every throw, counted by the attacker's loss."""
    counts = [0] * (min(attack_dice, defend_dice) + 1)
    for attack in itertools.product(range(rules.attack_faces), repeat=attack_dice):
        for defence in itertools.product(range(rules.defend_faces), repeat=defend_dice):
            pairs = zip(sorted(attack)[::-1], sorted(defence)[::-1], strict=False)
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
