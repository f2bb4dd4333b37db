"""Exact counts of the ways in which one roll can fall."""

from collections import Counter
from functools import lru_cache
from math import comb

from battleodds.internal.risk.rules import Rules, dice_of

from .hands import counts_by_hands


@lru_cache(maxsize=1024)
def roll_counts(rules: Rules, attack_dice: int, defend_dice: int) -> tuple[int, ...]:
    """In how many of the equally likely throws the attacker loses 0, 1, … troops."""
    is_plain = all(dice.is_plain for dice in dice_of(rules))
    return (_counts_by_dealing if is_plain else counts_by_hands)(rules, attack_dice, defend_dice)


def _counts_by_dealing(rules: Rules, attack_dice: int, defend_dice: int) -> tuple[int, ...]:
    """Deal out the faces from the highest down, the winner of ties first.

    A side wins its n-th pair by getting its n-th die before the other side does, so only the
    numbers dealt matter, and plain dice may be as many and as large as the rules allow.
    """
    pairs = min(attack_dice, defend_dice)
    turns = ("defender", "attacker") if rules.ties == "defender" else ("attacker", "defender")
    attack_faces, defend_faces = (dice.faces[0] for dice in dice_of(rules))
    ways = Counter({(0, 0, 0): 1})  # by (attack dice dealt, defence dice dealt, attacker's loss)
    for face in range(max(attack_faces, defend_faces), 0, -1):
        for side in turns:
            if face > (attack_faces if side == "attacker" else defend_faces):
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
