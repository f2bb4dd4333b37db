"""Slow, obvious versions of the planner's calls."""

import itertools
from collections import Counter
from functools import cache

from tests.risk.twins import computed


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


@cache
def victories(rules, attackers, defenders, balanced):
    """The chance of winning with each number of survivors."""
    if not attackers:
        return {}
    outcomes = computed(rules).battle(attackers, defenders, balanced).outcomes
    return {
        attackers - int(lost): chance
        for lost, killed, chance in zip(*outcomes, strict=True)
        if killed == defenders
    }


def halves(territories):
    for size in range(len(territories) + 1):
        for part in itertools.combinations(territories, size):
            yield frozenset(part), territories - frozenset(part)


def conquest(question, borders):
    """The best chance for the `question` that a plan echoes, by trying everything."""
    defenders = question.targets | question.through
    touching = set(map(frozenset, borders))

    @cache
    def fulfil(source, troops, duty):
        if not duty & question.targets.keys():
            return 1.0
        attacks = [attack(source, troops, t, duty - {t}) for t in duty if {source, t} in touching]
        return max(attacks, default=0.0)

    def attack(source, troops, target, rest):
        rules = question.rules[target]
        wins = victories(rules, troops, defenders[target], question.balanced)
        return sum(p * go_on(source, target, survivors, rest) for survivors, p in wins.items())

    @cache
    def go_on(source, target, survivors, rest):
        least = min(survivors, question.rules[target].attack_dice)
        return max(
            fulfil(target, moved - 1, ahead) * fulfil(source, survivors - moved, behind)
            for moved in range(least, survivors + 1)
            for ahead, behind in halves(rest)
        )

    @cache
    def share_out(stacks, place, duty):
        (name, troops), others = stacks[0], stacks[1:]
        if not others:
            return fulfil(name, troops + place, duty)
        return max(
            fulfil(name, troops + placed, own) * share_out(others, place - placed, rest)
            for placed in range(place + 1)
            for own, rest in halves(duty)
        )

    return share_out(tuple(question.stacks.items()), question.place, frozenset(defenders))


def played_out(plan, borders):
    """Follow a plan on a board through every outcome, checking each order. Gives its chance."""
    defenders = plan.targets | plan.through
    touching = set(map(frozenset, borders))

    @cache
    def play(waiting, taken):
        """`waiting` is (step, territory, free troops) for all that have an attack to make."""
        if not waiting:
            return float(taken >= plan.targets.keys())
        (step, source, troops), later = waiting[0], waiting[1:]
        attack = plan.attacks[step]
        target, rules = attack.target, plan.rules[attack.target]
        assert attack.source == source
        assert {source, target} in touching
        assert target not in taken
        total = 0.0
        wins = victories(rules, troops, defenders[target], plan.balanced)
        for survivors, p in wins.items():
            move = attack.moves[survivors - 1]
            assert move.survivors == survivors
            assert min(survivors, rules.attack_dice) <= move.move_in <= survivors
            sequels = (
                (move.ahead, target, move.move_in - 1),
                (move.behind, source, survivors - move.move_in),
            )
            going_on = tuple(sequel for sequel in sequels if sequel[0] is not None)
            total += p * play(going_on + later, taken | {target})
        return total

    assert sum(plan.placement.values()) == plan.place
    assert min(plan.placement.values()) >= 0
    sources = [plan.attacks[step].source for step in plan.first_attacks]
    assert len(set(sources)) == len(sources)
    troops = [plan.stacks[source] + plan.placement[source] for source in sources]
    return play(tuple(zip(plan.first_attacks, sources, troops, strict=True)), frozenset())
