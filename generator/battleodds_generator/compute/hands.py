"""Counting a roll of mixed dice, extra dice or dice with a bonus.

A *hand* is what a side compares: its dice once dropped, changed and sorted, the highest first.
"""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from battleodds import InputError
from battleodds.internal.risk.rules import MOST_DICE, Dice, Rules, dice_of

MOST_HANDS = 10_000
_MOST_THROWS = 2**63 - 1

Hand = tuple[int, ...]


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
    if math.prod(attack.faces + defence.faces) > _MOST_THROWS:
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


def counts_by_hands(rules: Rules, attack_dice: int, defend_dice: int) -> tuple[int, ...]:
    """The throws by the attacker's loss.

    One pair of dice is settled at a time. What is carried along is the start of the defender's
    hand, which has been compared, and the rest of the attacker's, which has not.
    """
    pairs, (attack, defence) = min(attack_dice, defend_dice), dice_of(rules)
    attack_hands = _highest(_hands(attack, attack_dice), pairs)
    defence_hands = _highest(_hands(defence, defend_dice), pairs)
    starts: dict[Hand, int] = {(): 0}
    rests = _numbered(attack_hands)
    ways = np.array([[list(attack_hands.values())]], np.int64)  # [loss, start, rest]
    for place in range(1, pairs + 1):
        longer = _numbered(hand[:place] for hand in defence_hands)
        shorter = _numbered(rest[1:] for rest in rests)
        parents = [starts[start[:-1]] for start in longer]
        last_dice = np.array([start[-1] for start in longer])
        after = np.zeros((place + 1, len(shorter), len(longer)), np.int64)
        for rest, column in rests.items():
            loses = rest[0] <= last_dice if rules.ties == "defender" else rest[0] < last_dice
            carried = ways[:, parents, column]
            after[1:, shorter[rest[1:]]] += carried * loses
            after[:-1, shorter[rest[1:]]] += carried * ~loses
        ways, starts, rests = after.swapaxes(1, 2), longer, shorter
    return tuple((ways[:, :, 0] @ list(defence_hands.values())).tolist())


def _numbered(hands: Iterable[Hand]) -> dict[Hand, int]:
    return {hand: number for number, hand in enumerate(dict.fromkeys(hands))}


def _highest(hands: Counter[Hand], count: int) -> Counter[Hand]:
    merged: Counter[Hand] = Counter()
    for hand, ways in hands.items():
        merged[hand[:count]] += ways
    return merged


@lru_cache(maxsize=2 * MOST_DICE)
def _hands(dice: Dice, troops: int) -> Counter[Hand]:
    """The throws that give each hand. Faces are dealt from the highest, to dice that have them."""
    thrown = dice.thrown(troops)
    dealing: Counter[tuple[Hand, int]] = Counter({((), 0): 1})  # by (dice kept, dice dealt)
    for face in range(max(thrown), 0, -1):
        able = sum(faces >= face for faces in thrown)
        before, dealing = dealing, Counter()
        for (kept, dealt), ways in before.items():
            for more in range(able - dealt + 1):
                state = (kept + (face,) * more)[:troops], dealt + more
                dealing[state] += ways * math.comb(able - dealt, more)

    hands: Counter[Hand] = Counter()
    for (kept, dealt), ways in dealing.items():
        if dealt == len(thrown):
            changed = [die + n for die, n in zip(kept, dice.bonus + (0,) * troops, strict=False)]
            if dice.capped:
                changed = [min(max(die, 1), max(dice.faces)) for die in changed]
            hands[tuple(sorted(changed, reverse=True))] += ways
    return hands
