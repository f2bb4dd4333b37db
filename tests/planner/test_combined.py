import itertools
from collections import Counter

import pytest

import battleodds_planner as planner
from battleodds import risk

from . import twins
from .tools import exactly, refused


# From a plain recursion written apart from this project.
@pytest.mark.parametrize(
    ("stacks", "defenders", "balanced", "chance"),
    [
        ([12, 12], 18, False, 0.8593339779950064),
        ([12, 12], 18, True, 0.9533293616207162),
        ([9, 9, 9], 20, True, 0.9254950505015426),
    ],
)
def test_known_attacks(odds, stacks, defenders, balanced, chance):
    assert planner.combined(odds, stacks, defenders, balanced).win_chance == exactly(chance)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("counter", [None, 3])
def test_the_order_is_the_best_and_every_figure_follows_from_it(any_odds, balanced, counter):
    def kept(endings):
        return sum(
            p * (1 - any_odds.win_chance(counter or 0, victors, balanced))
            for (_, _, victors), p in endings.items()
            if victors
        )

    stacks = [2, 6, 3, 2]
    by_order = {
        order: twins.in_turn(any_odds, order, 8, balanced)
        for order in set(itertools.permutations(stacks))
    }
    attack = planner.combined(any_odds, stacks, 8, balanced, counter=counter)
    endings = by_order[attack.order]
    assert kept(endings) == exactly(max(map(kept, by_order.values())))
    assert (attack.hold_chance if counter else attack.win_chance) == exactly(kept(endings))
    lost, killed = Counter(), Counter()
    for (fallen, left, _), p in endings.items():
        lost[fallen] += p
        killed[8 - left] += p
    assert attack.attacker_losses.pmf(list(lost)).tolist() == exactly(list(lost.values()))
    assert attack.defender_losses.pmf(list(killed)).tolist() == exactly(list(killed.values()))
    assert attack.win_chance == exactly(killed[8]) == sum(attack.capture_chances)
    assert attack.loss_chance == exactly(1 - killed[8])


@pytest.mark.parametrize("armies", [(1, 30), (30, 1), (900, 1000), (10**10, 10**9)])
def test_one_stack_is_a_battle(odds, armies):
    attack, battle = planner.combined(odds, *armies), odds.battle(*armies)
    assert attack.win_chance == exactly(battle.win_chance)
    assert attack.attacker_losses.mean() == pytest.approx(battle.attacker_losses.mean())


def test_large_stacks_agree_with_a_conquest(odds):
    plan = planner.conquest(odds, {"Brazil": 150, "Egypt": 110}, {"North Africa": 300})
    assert planner.combined(odds, [150, 110], 300).win_chance == exactly(plan.win_chance)


def test_certainty_is_exact(odds):
    assert planner.combined(odds, [30, 30], 20, True).win_chance == 1
    assert planner.combined(odds, [3, 3], 40, True).win_chance == 0


def test_equal_dice_may_differ_after_a_capture(odds):
    loose = risk.Rules(ties="attacker")
    by_rule, by_zombies = risk.Territory(3, loose), risk.Territory(3, zombie_defender=True)
    assert odds.against(by_rule).after_capture().rules == loose
    assert odds.against(by_zombies).after_capture().rules == risk.Rules()


def test_a_counterattack_meets_the_territorys_dice_but_not_the_old_defenders():
    odds = risk.load(capital=True, zombie_defender=True)
    held = sum(
        p * (1 - risk.load(capital=True).win_chance(9, victors))
        for (_, _, victors), p in twins.in_turn(odds, (15,), 8, False).items()
        if victors
    )
    assert planner.combined(odds, 15, 8, counter=9).hold_chance == exactly(held)
    assert risk.load(zombie_attacker=True).after_capture().rules == risk.Rules(ties="attacker")


@pytest.mark.parametrize(
    ("chance", "balanced"), [(0.01, False), (0.5, False), (0.99, False), (0.9, True), (1, True)]
)
def test_the_stack_needed_is_the_smallest_that_is_enough(odds, chance, balanced):
    def wins(troops):
        return planner.combined(odds, filter(None, [7, 4, troops]), 16, balanced).win_chance

    fewest = next(troops for troops in itertools.count() if wins(troops) >= chance)
    assert planner.troops_needed(odds, 16, chance, [7, 4], balanced) == fewest


@pytest.mark.parametrize(
    ("stacks", "words"),
    [
        ([], "1 to 6 stacks"),
        ([2] * 7, "1 to 6"),
        ([5, 0], "not 0"),
        ([5, 5001], "5,000"),
        ("55", "a list"),
    ],
)
def test_wrong_stacks_are_refused(odds, stacks, words):
    assert words in refused("attackers", planner.combined, odds, stacks, 5)


def test_other_wrong_arguments_are_refused(odds):
    assert "5,000" in refused("defenders", planner.combined, odds, [5, 5], 5001)
    assert "-1" in refused("counter", planner.combined, odds, 5, 5, counter=-1)
    assert "1 to 5 stacks" in refused("beside", planner.troops_needed, odds, 5, 0.5, [2] * 6)
    assert "fair dice" in refused("chance", planner.troops_needed, odds, 5, 1, 3)
    capital = risk.load(capital=True)
    assert "5,000" in refused("chance", planner.troops_needed, capital, 5000, 0.5, 1, True)
