"""The verifier's own count of a roll. It reads the rules afresh, and shares nothing."""

from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from battleodds.risk import Rules

_THROWS_AT_ONCE = 200


def enumerate_roll(rules: Rules, attack_dice: int, defend_dice: int) -> list[int]:
    """Count the throws by the attacker's loss."""
    attack_faces, defend_faces = rules.attack_faces, rules.defend_faces
    extras = (
        rules.attack_extra_dice,
        rules.defend_extra_dice,
        rules.attack_bonus,
        rules.defend_bonus,
    )
    if isinstance(attack_faces, int) and isinstance(defend_faces, int) and not any(extras):
        return _in_sorted_order(attack_dice, attack_faces, defend_dice, defend_faces, rules.ties)
    return _throw_against_throw(rules, attack_dice, defend_dice)


def _throw_against_throw(rules: Rules, attack_dice: int, defend_dice: int) -> list[int]:
    pairs = min(attack_dice, defend_dice)
    attack, attack_ways = _sorted_throws(rules, "attack", attack_dice)
    defence, defence_ways = _sorted_throws(rules, "defend", defend_dice)
    attacker_loses = np.less_equal if rules.ties == "defender" else np.less
    counts = [0] * (pairs + 1)
    for start in range(0, len(attack), _THROWS_AT_ONCE):
        part = slice(start, start + _THROWS_AT_ONCE)
        losses = np.zeros((len(attack[part]), len(defence)), np.int8)
        for place in range(pairs):
            losses += attacker_loses(attack[part, place, None], defence[:, place].copy())
        for loss in range(pairs + 1):
            # One side's ways are few enough to be exact in doubles, which multiply faster.
            met = (losses == loss) @ defence_ways.astype(np.float64)
            counts[loss] += int(attack_ways[part] @ met.astype(np.int64))
    return counts


@lru_cache(maxsize=12)
def _sorted_throws(
    rules: Rules, side: str, kept: int
) -> tuple[NDArray[np.int8], NDArray[np.int64]]:
    """What a side can end up with, highest die first, and in how many ways: one die at a time."""
    data = rules.to_dict()
    listed, extra = np.ravel(data[f"{side}_faces"]).tolist(), data[f"{side}_extra_dice"]
    faces = [listed[min(die, len(listed) - 1)] for die in range(data[f"{side}_dice"] + extra)]
    throws: Counter[tuple[int, ...]] = Counter({(): 1})
    for die in faces[: kept + extra]:
        before, throws = throws, Counter()
        for throw, ways in before.items():
            for shown in range(1, die + 1):
                throws[tuple(sorted((*throw, shown), reverse=True)[:kept])] += ways
    dice = np.array(list(throws), np.int8)
    for place, bonus in enumerate(data[f"{side}_bonus"][:kept]):
        dice[:, place] += bonus
    if rules.capped:
        dice = dice.clip(1, max(faces))
    return np.sort(dice)[:, ::-1], np.array(list(throws.values()), np.int64)


def _in_sorted_order(
    attack_dice: int, attack_faces: int, defend_dice: int, defend_faces: int, ties: str
) -> list[int]:
    """Go through both sides' dice from the highest down. This suits plain dice of any size."""
    pairs = min(attack_dice, defend_dice)
    attack_values = np.arange(attack_faces + 1)[:, None, None, None]
    defend_values = np.arange(defend_faces + 1)[:, None]
    if ties == "defender":
        attacker_loses = attack_values <= defend_values
    else:
        attacker_loses = attack_values < defend_values

    # [loss, the latest attack die, how many show that value, the same two for the defence]
    shape = (pairs + 1, attack_values.size, attack_dice + 1, defend_values.size, defend_dice + 1)
    throws = np.zeros(shape, dtype=np.int64)
    throws[0, -1, 0, -1, 0] = 1  # before the first die: a value above every face
    for place in range(1, max(attack_dice, defend_dice) + 1):
        if place <= attack_dice:
            throws = _next_die(throws.transpose(0, 3, 4, 1, 2), place).transpose(0, 3, 4, 1, 2)
        if place <= defend_dice:
            throws = _next_die(throws, place)
        if place <= pairs:
            throws = np.where(attacker_loses, np.roll(throws, 1, axis=0), throws)
    return [int(count) for count in throws.sum(axis=(1, 2, 3, 4))]


def _next_die(throws: NDArray[np.int64], place: int) -> NDArray[np.int64]:
    """Add a die that is lower than the last or equal to it, counting the orders it allows."""
    after = np.zeros_like(throws)
    for value in range(throws.shape[-2] - 1):
        after[..., value, 1] = place * throws[..., value + 1 :, :].sum(axis=(-2, -1))
        for equal in range(2, throws.shape[-1]):
            after[..., value, equal] = place * throws[..., value, equal - 1] // equal
    return after
