import json

import pytest

import battleodds_planner as planner

from . import twins
from .tools import exactly, refused


def test_a_known_battle(odds):
    """From a plain recursion written apart from this project."""
    ending = planner.retreat(odds, 10, 10, at=2)
    found = ending.win_chance, ending.attacker_losses.mean(), ending.defender_losses.mean()
    assert found == exactly((0.4785248066348595, 6.545554443432019, 7.795088033863046))


@pytest.mark.parametrize(
    ("attackers", "defenders", "at"), [(1, 1, 0), (2, 7, 1), (9, 1, 4), (12, 9, 1), (12, 9, 11)]
)
def test_outcomes_are_those_of_plain_recursion(any_odds, attackers, defenders, at):
    ending = planner.retreat(any_odds, attackers, defenders, at)
    lost, killed, chances = (array.tolist() for array in ending.outcomes)
    found = {
        (attackers - a, defenders - d): p for a, d, p in zip(lost, killed, chances, strict=True)
    }
    right = twins.retreat(any_odds, attackers, defenders, at)
    assert found == exactly({left: chance for left, chance in right.items() if chance})
    assert ending.loss_chance == exactly(sum(p for (_, d), p in right.items() if d))
    for left in range(attackers + 1):
        chance = sum(p for (a, _), p in right.items() if a == left)
        assert ending.attacker_losses.pmf(attackers - left) == exactly(chance)


def test_never_retreating_is_the_plain_battle(odds):
    ending, battle = planner.retreat(odds, 430, 500, at=0), odds.battle(430, 500)
    assert ending.win_chance == exactly(battle.win_chance)
    counts = list(range(501))
    assert ending.attacker_losses.pmf(counts) == exactly(battle.attacker_losses.pmf(counts))
    for name in ("defender_losses", "attacker_losses_if_won", "defender_losses_if_held"):
        assert getattr(ending, name).pmf(counts) == exactly(getattr(battle, name).pmf(counts))


def test_the_chance_is_that_of_keeping_more_but_the_losses_are_fewer(odds):
    ending, battle = planner.retreat(odds, 30, 25, at=9), odds.battle(30, 25)
    assert ending.win_chance == exactly(battle.win_chance_keeping(10))
    assert ending.win_chance_keeping(14) == exactly(battle.win_chance_keeping(14))
    assert ending.attacker_losses.support() == (0, 22)


def test_data_is_plain(odds):
    data = planner.retreat(odds, 4, 2, at=1).to_dict()
    assert json.loads(json.dumps(data)) == data
    assert data["at"] == 1


@pytest.mark.parametrize("at", [10, -1, 1.5, None])
def test_there_must_be_a_first_roll(odds, at):
    refused("at", planner.retreat, odds, 10, 10, at)
