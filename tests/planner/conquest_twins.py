"""Slow, obvious conquests. Each takes the question as a plan echoes it."""

import itertools
from functools import cache

from tests.risk.twins import computed


@cache
def endings(rules, attackers, defenders, balanced):
    """Each (attackers left, defenders left, chance)."""
    outcomes = computed(rules).battle(attackers, defenders, balanced).outcomes if attackers else []
    return [
        (attackers - int(lost), defenders - int(killed), float(chance))
        for lost, killed, chance in zip(*outcomes, strict=True)
    ]


def placements(stacks, place):
    """Each way to add `place` troops to the stacks."""
    for chosen in itertools.combinations_with_replacement(stacks, place):
        yield {name: troops + chosen.count(name) for name, troops in stacks.items()}


def halves(territories):
    for size in range(len(territories) + 1):
        for part in itertools.combinations(territories, size):
            yield frozenset(part), territories - frozenset(part)


def alone(question, borders):
    """The best chance if each territory is the duty of one stack."""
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
        ends = endings(rules, troops, defenders[target], question.balanced)
        return sum(p * go_on(source, target, left, rest) for left, _, p in ends if left)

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


def with_entry(pairs, name, count):
    """A set of (name, count), in which a count of 0 is no entry."""
    return frozenset((n, c) for n, c in (dict(pairs) | {name: count}).items() if c)


def relay(question, borders):
    """The best chance if stacks take turns, and troops that split off keep to a duty."""
    touching = set(map(frozenset, borders))

    @cache
    def play(source, troops, waiting, enemies):
        if not dict(enemies).keys() & question.targets.keys():
            return 1.0
        options = [play(*stack, waiting - {stack}, enemies) for stack in waiting]
        for target, defenders in enemies:
            if {source, target} in touching:
                ends = endings(question.rules[target], troops, defenders, question.balanced)
                options.append(
                    sum(
                        p * go_on(source, target, left, waiting, with_entry(enemies, target, held))
                        for left, held, p in ends
                    )
                )
        return max(options, default=0.0)

    @cache
    def go_on(source, target, survivors, waiting, enemies):
        if not survivors:
            return play(None, 0, waiting, enemies)
        least = min(survivors, question.rules[target].attack_dice)
        return max(
            play(*side, frozenset(), own) * play(*main, waiting, rest)
            for moved in range(least, survivors + 1)
            for side, main in itertools.permutations(
                [(target, moved - 1), (source, survivors - moved)]
            )
            for own, rest in halves(enemies)
        )

    enemies = frozenset((question.targets | question.through).items())
    return max(
        play(None, 0, frozenset(stacks.items()), enemies)
        for stacks in placements(question.stacks, question.place)
    )


def unrestricted(question, borders, enough=all):
    """The best chance of taking `all` or `any` of the targets, if any troops may attack next."""
    touching = set(map(frozenset, borders))

    @cache
    def play(stacks, enemies):
        if enough(name not in dict(enemies) for name in question.targets):
            return 1.0
        return max(
            (
                sum(
                    p * go_on(stacks, source, target, left, with_entry(enemies, target, held))
                    for left, held, p in endings(
                        question.rules[target], troops, defenders, question.balanced
                    )
                )
                for (source, troops), (target, defenders) in itertools.product(stacks, enemies)
                if {source, target} in touching
            ),
            default=0.0,
        )

    def go_on(stacks, source, target, survivors, enemies):
        if not survivors:
            return play(with_entry(stacks, source, 0), enemies)
        least = min(survivors, question.rules[target].attack_dice)
        return max(
            play(with_entry(with_entry(stacks, source, survivors - n), target, n - 1), enemies)
            for n in range(least, survivors + 1)
        )

    enemies = frozenset((question.targets | question.through).items())
    return max(
        play(frozenset(stacks.items()), enemies)
        for stacks in placements(question.stacks, question.place)
    )


def played_out(plan, borders):
    """Follow a plan on a board through every outcome, checking each order. Gives its chance."""
    touching = set(map(frozenset, borders))

    @cache
    def play(steps, stacks, enemies):
        steps = tuple(step for step in steps if step is not None)
        if not steps:
            return float(not dict(enemies).keys() & plan.targets.keys())
        attack, later = plan.attacks[steps[0]], steps[1:]
        source, target, rules = attack.source, attack.target, plan.rules[attack.target]
        assert {source, target} in touching
        assert attack.defenders == dict(enemies)[target]
        after_defeat = {defeat.defenders: defeat.then for defeat in attack.defeats}
        total = 0.0
        for left, held, p in endings(rules, dict(stacks)[source], attack.defenders, plan.balanced):
            if held:
                sequels, troops = (after_defeat.get(held),), with_entry(stacks, source, 0)
            else:
                move = attack.moves[left - 1]
                assert move.survivors == left
                assert min(left, rules.attack_dice) <= move.move_in <= left
                sequels = move.ahead, move.behind
                troops = with_entry(stacks, source, left - move.move_in)
                troops = with_entry(troops, target, move.move_in - 1)
            steps = tuple(step for step in sequels + later if step is not None)
            total += p * play(steps, still_needed(troops, steps), with_entry(enemies, target, held))
        return total

    @cache
    def sources(step):
        attack = plan.attacks[step]
        sequels = {sequel for move in attack.moves for sequel in (move.ahead, move.behind)}
        sequels |= {defeat.then for defeat in attack.defeats}
        return {attack.source}.union(*map(sources, sequels - {None}))

    def still_needed(stacks, steps):
        """Forgetting the troops that will never move lets far more boards be the same."""
        return frozenset(s for s in stacks if any(s[0] in sources(step) for step in steps))

    assert sum(plan.placement.values()) == plan.place
    assert min(plan.placement.values()) >= 0
    stacks = {name: troops + plan.placement[name] for name, troops in plan.stacks.items()}
    enemies = plan.targets | plan.through
    return play(plan.first_attacks, frozenset(stacks.items()), frozenset(enemies.items()))
