"""Exact counts of the ways in which one roll can fall."""

from collections import Counter
from functools import lru_cache
from math import comb, prod

import numpy as np

from battleodds import InputError
from battleodds.internal.risk.hands import hands, losses_against
from battleodds.internal.risk.rules import Dice, Rules, dice_of

MOST_HANDS = 10_000
_MOST_THROWS = 2**63 - 1


def refuse_uncountable(rules: Rules) -> None:
    """Plain dice are counted without hands, and so are never too many."""
    attack, defence = dice_of(rules)
    if attack.is_plain and defence.is_plain:
        return
    for side, dice in (("attacker", attack), ("defender", defence)):
        if (count := _hand_count(dice)) > MOST_HANDS:
            raise InputError(
                f"the {side}'s dice in {rules} can fall in {count:,} ways once sorted. With mixed "
                f"faces, extra dice or a bonus the limit is {MOST_HANDS:,}, which allows 4d20, "
                "5d12 or 6d10: use fewer dice or fewer faces",
                "rules",
            )
    if prod(attack.faces + defence.faces) > _MOST_THROWS:
        raise InputError(
            f"a roll of {rules} can fall in over {_MOST_THROWS:.0e} ways, which is more than a "
            "table can count: use fewer extra dice or fewer faces",
            "rules",
        )


def _hand_count(dice: Dice) -> int:
    by_last_die = np.zeros(max(dice.faces), np.int64)
    by_last_die[-1] = 1
    for faces in sorted(dice.faces, reverse=True)[: dice.most]:
        by_last_die = by_last_die[::-1].cumsum()[::-1][:faces]
    return int(by_last_die.sum())


@lru_cache(maxsize=1024)
def roll_counts(rules: Rules, attack_dice: int, defend_dice: int) -> tuple[int, ...]:
    """In how many of the equally likely throws the attacker loses 0, 1, … troops."""
    is_plain = all(dice.is_plain for dice in dice_of(rules))
    return (_counts_by_dealing if is_plain else _counts_by_hands)(rules, attack_dice, defend_dice)


def _counts_by_hands(rules: Rules, attack_dice: int, defend_dice: int) -> tuple[int, ...]:
    attack, defence = map(hands, dice_of(rules), (attack_dice, defend_dice))
    attack, defence = attack.highest(defend_dice), defence.highest(attack_dice)
    return tuple((attack.ways @ losses_against(attack.faces, defence, rules.ties)).tolist())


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
