"""The win chance of every small battle, by direct recursion."""

from battleodds.risk import Rules

from .dice import counts_with
from .fixed_point import ONE, mix


def win_diagonals(rules: Rules, count: int) -> list[list[int]]:
    """Fixed-point win chances, as [troops in all][attackers], for fewer than `count` troops."""
    by_dice = [
        [counts_with(rules, attack, defence) for defence in range(rules.defend_dice + 1)]
        for attack in range(rules.attack_dice + 1)
    ]
    diagonals = [[0]]
    for total in range(1, count):
        diagonal = [0]
        for attackers in range(1, total):
            defenders = total - attackers
            counts = by_dice[min(attackers, rules.attack_dice)][min(defenders, rules.defend_dice)]
            pairs = len(counts) - 1
            following = diagonals[total - pairs][attackers - pairs : attackers + 1]
            diagonal.append(mix(counts, following[::-1]))
        diagonals.append([*diagonal, ONE])
    return diagonals
