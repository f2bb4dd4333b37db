import itertools
import json
from functools import partial

import pytest

import battleodds_planner as planner
from battleodds import risk

from . import twins
from .tools import exactly, refused

BALANCES = [True, False, risk.Balance(0.2, 2.0, 0.0, 1.0), risk.Balance(0.0, 1.5, 0.0, 1.0)]


# From a plain recursion written apart from this project.
@pytest.mark.parametrize(
    ("capital", "attackers", "defenders", "best", "rolling"),
    [
        (False, 5, 10, 0.13424987607205513, 0.11827532206922102),
        (False, 15, 20, 0.3766350380567278, 0.3225126780450766),
        (True, 20, 15, 0.35899398477421585, 0.3141798463108146),
    ],
)
def test_known_battles(capital, attackers, defenders, best, rolling):
    advice = planner.blitz_or_roll(risk.load(capital=capital), attackers, defenders)
    assert (advice.win_chance, advice.rolling_chance) == exactly((best, rolling))
    assert not advice.blitz_now


@pytest.mark.parametrize("balanced", BALANCES)
def test_every_position_is_played_as_by_plain_recursion(any_odds, balanced):
    options = twins.blitz_or_roll(any_odds, balanced)
    advice = planner.blitz_or_roll(any_odds, 14, 9, balanced)
    assert advice.win_chance == exactly(max(options(14, 9)))
    assert advice.blitzing_chance == exactly(options(14, 9)[0])
    for attackers in range(1, 15):
        for defenders in range(1, 10):
            blitzing, rolling = options(attackers, defenders)
            fewest = advice.blitz_from[defenders]
            blitzes = fewest is not None and attackers >= fewest
            blitzes &= (attackers, defenders) not in advice.exceptions
            assert blitzes == (blitzing > 0 and blitzing > rolling - 1e-13)
    assert advice.blitz_now == blitzes


def test_a_large_battle_agrees_with_plain_recursion(odds):
    best = max(twins.blitz_or_roll(odds, True)(75, 90))
    assert planner.blitz_or_roll(odds, 75, 90).win_chance == exactly(best)


def test_when_to_blitz_does_not_depend_on_the_troops_at_hand(odds):
    few, many = (planner.blitz_or_roll(odds, attackers, 10).blitz_from for attackers in (1, 50))
    assert few == many == (0, 2, 3, 4, 5, 7, 8, 9, 10, 12, 13)


def test_a_tie_is_a_blitz_unless_hopeless(odds):
    assert planner.blitz_or_roll(odds, 100, 3).blitz_now
    hopeless = planner.blitz_or_roll(odds, 1, 1500)
    assert (hopeless.win_chance, hopeless.blitz_now) == (0, False)


def test_commit_is_the_certain_army_that_loses_least(odds):
    losses = {
        army: odds.battle(army, 20, True).attacker_losses.mean()
        for army in range(1, 101)
        if odds.win_chance(army, 20, True) == 1
    }
    assert planner.blitz_or_roll(odds, 100, 20).commit == min(losses, key=losses.get) == 25
    assert planner.blitz_or_roll(odds, 22, 20).commit == 22
    assert planner.blitz_or_roll(odds, 500, 20, balanced=False).commit == 500


# From a plain recursion written apart from this project.
@pytest.mark.parametrize(
    ("attackers", "path", "best"),
    [(12, [5, 5, 3], 0.6031266836211379), (9, [2, 1, 1, 3], 0.8292222898610097)],
)
def test_known_paths(odds, attackers, path, best):
    advice = planner.blitz_or_roll(odds, attackers, path)
    assert advice.win_chance == exactly(best)
    assert advice.blitzing_chance == odds.path(attackers, path, True).win_chance
    assert advice.rolling_chance == odds.path(attackers, path).win_chance


@pytest.mark.parametrize("balanced", BALANCES[::2])
def test_a_path_is_played_as_by_plain_recursion(any_odds, balanced):
    path = [4, 2, 3]
    options = twins.best_along(any_odds, path, balanced)
    advice = planner.blitz_or_roll(any_odds, 14, path, balanced)
    assert advice.win_chance == exactly(max(options(0, 14, 4)))
    for place, battle in enumerate([advice, *advice.onward]):
        for position in itertools.product(range(1, 15), range(1, path[place] + 1)):
            fewest = battle.blitz_from[position[1]]
            blitzes = fewest and position[0] >= fewest and position not in battle.exceptions
            blitzing, rolling = options(place, *position)
            assert (blitzing if blitzes else rolling) == exactly(max(blitzing, rolling))


def test_a_path_of_one_is_a_battle_and_a_territory_has_its_own_dice(odds):
    capital = risk.Territory(7, capital=True)
    battle = planner.blitz_or_roll(risk.load(capital=True), 12, 7)
    assert planner.blitz_or_roll(odds, 12, capital) == battle
    assert planner.blitz_or_roll(odds, 12, [capital]) == battle
    assert planner.blitz_or_roll(odds, 14, [1, capital]).onward[0].blitz_from == battle.blitz_from


@pytest.mark.parametrize(
    ("path", "words"),
    [([], "from 1 to 200"), ([3, 0], "not 0"), ([5001, 1], "5,000"), ([201, 1], "1,000,000")],
)
def test_a_wrong_path_is_refused_at_once(odds, path, words):
    call = partial(planner.blitz_or_roll, odds, 5000, path, progress=pytest.fail)
    assert words in refused("defenders", call)


def test_data_is_plain(odds):
    advice = planner.blitz_or_roll(odds, 3, 3, risk.Balance(win_power=2))
    data = json.loads(json.dumps(advice.to_dict()))
    assert data == advice.to_dict()
    assert data["balanced"]["win_power"] == 2
    assert data["blitz_from"] == list(advice.blitz_from)


def test_wrong_dice_are_refused(odds):
    assert "Balance" in refused("balanced", planner.blitz_or_roll, odds, 3, 3, "no")
