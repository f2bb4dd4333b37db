import json

import pytest

import battleodds_planner as planner
from battleodds import risk

from . import twins
from .tools import exactly, refused


def by_rule(defence, exceptions=()):
    """A defender who plays from what is published."""
    rules = defence.rules

    def choose(roll, attackers, defenders):
        most = min(defenders, rules.defend_dice)
        for each in exceptions:
            in_range = each.fewest_attackers <= attackers <= each.most_attackers
            if in_range and (each.roll, each.defenders) == (roll[:most], defenders):
                return each.dice
        return defence.rule[len(roll), most][roll[:most]]

    return choose


# From a plain recursion written apart from this project.
@pytest.mark.parametrize(
    ("capital", "attackers", "chance"),
    [
        (False, 10, 0.45292442621541823),
        (False, 5, 0.06802957085595915),
        (True, 10, 0.08670851301508196),
    ],
)
def test_known_battles(capital, attackers, chance):
    defence = planner.best_defence(risk.load(capital=capital), attackers, 10)
    assert defence.win_chance == exactly(chance)


def test_chances_are_those_of_plain_recursion(any_odds):
    rules, defence = any_odds.rules, planner.best_defence(any_odds, 7, 6)
    all_dice = twins.defence(rules, lambda roll, a, d: min(d, rules.defend_dice))
    assert defence.win_chance == exactly(twins.defence(rules)(7, 6))
    assert defence.rule_chance == exactly(twins.defence(rules, by_rule(defence))(7, 6))
    assert defence.all_dice_chance == exactly(all_dice(7, 6))


def test_the_rule_with_its_exceptions_is_the_best_defence(any_odds):
    defence = planner.best_defence(any_odds, 7, 6)
    played = twins.defence(any_odds.rules, by_rule(defence, defence.exceptions))
    assert played(7, 6) == exactly(defence.win_chance)


def test_asking_roll_by_roll_is_the_best_defence(odds):
    defence = planner.best_defence(odds, 5, 4)
    played = twins.defence(odds.rules, lambda roll, *armies: defence.dice(roll[::-1], *armies))
    assert played(5, 4) == exactly(defence.win_chance)
    assert defence.win_chance < defence.rule_chance


def test_the_classic_rule_goes_by_the_second_die(odds):
    rule = planner.best_defence(odds, 10, 10).rule[3, 2]
    assert len(rule) == 21
    assert all(dice == (1 if second >= 4 else 2) for (_, second), dice in rule.items())


@pytest.mark.parametrize("roll", [[6, 5], [7, 1, 1], [6, 5, 0], 6, [[6, 5, 1]], "651"])
def test_a_roll_that_cannot_be_is_refused(odds, roll):
    refused("roll", planner.best_defence(odds, 5, 4).dice, roll)


def test_a_position_outside_the_battle_is_refused(odds):
    refused("attackers", planner.best_defence(odds, 5, 4).dice, [1, 1, 1], attackers=6)


def test_data_is_plain(odds):
    data = planner.best_defence(odds, 3, 3).to_dict()
    assert json.loads(json.dumps(data)) == data
    assert {"attack_dice": 3, "defend_dice": 2, "roll": [6, 4], "dice": 1} in data["rule"]
    assert data["exceptions"][0]["roll"] == [6, 3]
