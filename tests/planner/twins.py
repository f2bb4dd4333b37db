"""Slow, obvious versions of the planner's calls."""

import itertools
from collections import Counter
from functools import cache


def after_roll(odds, attackers, defenders):
    """The positions that one fair roll of all dice leads to, with their chances."""
    dice = min(attackers, odds.rules.attack_dice), min(defenders, odds.rules.defend_dice)
    roll = odds.roll(*dice)
    for loss in range(min(dice) + 1):
        yield (attackers - loss, defenders - min(dice) + loss), roll.pmf(loss)


def blitz_or_roll(odds, balanced):
    """A function from a position to the chances of a blitz, and of a roll and then best play."""

    @cache
    def options(attackers, defenders):
        if not attackers or not defenders:
            return (float(attackers > 0),) * 2
        rolling = sum(p * max(options(*at)) for at, p in after_roll(odds, attackers, defenders))
        return odds.win_chance(attackers, defenders, balanced), rolling

    return options


@cache
def retreat(odds, attackers, defenders, at):
    """The chance of each (attackers left, defenders left)."""
    if attackers <= at or not defenders:
        return {(attackers, defenders): 1.0}
    endings = Counter()
    for position, chance in after_roll(odds, attackers, defenders):
        for ending, later in retreat(odds, *position, at).items():
            endings[ending] += chance * later
    return endings


@cache
def throws(rules, side, troops):
    """Every throw of the dice, one by one, as it counts in the end."""
    faces = getattr(rules, f"{side}_faces")
    faces = [faces] if isinstance(faces, int) else list(faces)
    extra = getattr(rules, f"{side}_extra_dice")
    faces = (faces + faces[-1:] * 20)[: getattr(rules, f"{side}_dice") + extra]
    sizes = faces[: troops + extra]
    bonuses = [*getattr(rules, f"{side}_bonus"), *[0] * troops]
    counts = Counter()
    for thrown in itertools.product(*(range(1, size + 1) for size in sizes)):
        kept = sorted(thrown, reverse=True)[:troops]
        dice = [die + bonus for die, bonus in zip(kept, bonuses, strict=False)]
        if rules.capped:
            dice = [min(max(die, 1), max(faces)) for die in dice]
        counts[tuple(sorted(dice, reverse=True))] += 1
    return {dice: count / counts.total() for dice, count in counts.items()}


@cache
def losses(rules, roll, dice):
    """The chance of each (attacker's loss, defender's loss) if `dice` answer the attack `roll`."""
    chances = Counter()
    for answer, chance in throws(rules, "defend", dice).items():
        pairs = list(zip(roll, answer, strict=False))
        lost = sum(a < d or (a == d and rules.ties == "defender") for a, d in pairs)
        chances[lost, len(pairs) - lost] += chance
    return chances


def defence(rules, choose=None):
    """A function from a position to the attacker's chance.

    The defender answers with `choose(roll, attackers, defenders)`, or else as well as it can.
    """

    def answered(roll, attackers, defenders, dice):
        chances = losses(rules, roll, dice).items()
        return sum(p * win(attackers - lost, defenders - killed) for (lost, killed), p in chances)

    @cache
    def win(attackers, defenders):
        if not attackers or not defenders:
            return float(attackers > 0)
        total = 0.0
        for roll, chance in throws(rules, "attack", min(attackers, rules.attack_dice)).items():
            allowed = range(1, min(defenders, rules.defend_dice) + 1)
            options = [choose(roll, attackers, defenders)] if choose else allowed
            total += chance * min(answered(roll, attackers, defenders, dice) for dice in options)
        return total

    return win


def best_along(odds, path, balanced):
    """A function from (territory, attackers, defenders) to a blitz's chance and a roll's."""

    def best(place, attackers, defenders):
        if attackers and not defenders:
            return (
                1.0 if place + 1 == len(path) else best(place + 1, attackers - 1, path[place + 1])
            )
        return max(options(place, attackers, defenders)) if attackers else 0.0

    @cache
    def options(place, attackers, defenders):
        ends = zip(*odds.battle(attackers, defenders, balanced).outcomes, strict=True)
        return (
            sum(p * best(place, attackers - int(a), defenders - int(d)) for a, d, p in ends),
            sum(p * best(place, *at) for at, p in after_roll(odds, attackers, defenders)),
        )

    return options


def in_turn(odds, stacks, defenders, balanced):
    """The chance of each (attackers lost, defenders left, victors) for stacks in this order."""
    if not stacks:
        return {(0, defenders, 0): 1.0}
    endings = Counter()
    for lost, killed, p in zip(*odds.battle(stacks[0], defenders, balanced).outcomes, strict=True):
        if killed == defenders:
            endings[lost, 0, stacks[0] - lost] += p
        else:
            for (more, *left), q in in_turn(odds, stacks[1:], defenders - killed, balanced).items():
                endings[(lost + more, *left)] += p * q
    return endings
