"""Exact counts of the ways in which one roll can fall."""

from collections import Counter
from functools import cache
from math import comb

from battleodds.risk import Rules


@cache
def roll_counts(rules: Rules, attack_dice: int, defend_dice: int) -> tuple[int, ...]:
    """In how many of the equally likely throws the attacker loses 0, 1, … troops.

    Deal out the faces from the highest down, the winner of ties first. A side wins its n-th pair
    by getting its n-th die before the other side does, so only the numbers dealt matter.
    """
    pairs = min(attack_dice, defend_dice)
    turns = ("defender", "attacker") if rules.ties == "defender" else ("attacker", "defender")
    ways = Counter({(0, 0, 0): 1})  # by (attack dice dealt, defence dice dealt, attacker's loss)
    for face in range(max(rules.attack_faces, rules.defend_faces), 0, -1):
        for side in turns:
            if face > (rules.attack_faces if side == "attacker" else rules.defend_faces):
                continue
            before, ways = ways, Counter()
            for (attack, defence, loss), count in before.items():
                left = attack_dice - attack if side == "attacker" else defend_dice - defence
                for dealt in range(left + 1):
                    if side == "attacker":
                        state = (attack + dealt, defence, loss)
                    else:
                        won = max(0, min(defence + dealt, pairs) - max(defence, attack))
                        state = (attack, defence + dealt, loss + won)
                    ways[state] += count * comb(left, dealt)
    return tuple(ways[attack_dice, defend_dice, loss] for loss in range(pairs + 1))


def counts_with(rules: Rules, attackers: int, defenders: int) -> tuple[int, ...]:
    """`roll_counts` for the dice that so many troops throw."""
    return roll_counts(rules, min(attackers, rules.attack_dice), min(defenders, rules.defend_dice))
