"""Best losses in battles that follow one another, against minimaxes that call one another."""

from collections import Counter
from functools import cache

import pytest

import battleodds_allies as allies

from ..brute_force import ATTACKER, DEFENDER
from ..comparing import TOLERANCE, seeded
from ..in_a_row import carried
from ..minimax import Minimax
from ..random_battles import random_force

EDITIONS = ["1942", "1940", "revised"]


def followed(rules, attacker, defender, sea, goal, then):
    """The value of a battle, if `then` makes the whole value of each ending and of its own."""

    class Followed(Minimax):
        def reward(self, state):
            return then(self, state, super().reward(state))

    return Followed(rules, attacker, defender, sea, "both", goal).value()


def alone(rules, attacker, defender, goal):
    return Minimax(rules, attacker, defender, False, "both", goal).value()


def armies(rng, ruleset, *roles):
    return [random_force(rng, ruleset, f"land_{role}", 4) for role in roles]


@pytest.mark.parametrize("goal", ["win", "swing"])
@pytest.mark.parametrize("name", EDITIONS)
def test_waves_play_for_them_all(name, goal, request, tmp_path):
    for rng, ruleset in seeded(name, 8, request, tmp_path):
        case = first, second, defender = armies(rng, ruleset, "attack", "attack", "defence")
        rules = ruleset.to_dict()

        joining = armies(rng, ruleset, "defence")[0] if rng.random() < 0.4 else {}
        leaving = dict.fromkeys(rng.sample(list(defender), rng.randint(0, 1)), 1)

        @cache
        def next_wave(men, rules=rules, second=second, joining=joining, leaving=leaving):
            met = carried(men, rules) - Counter(leaving) + Counter(joining)
            return alone(rules, second, met, goal)

        def then(twin, state, value, next_wave=next_wave):
            return value if twin.captures(state) else value + next_wave(state[DEFENDER])

        result = allies.waves(
            [first, allies.Wave(second, joining, leaving)],
            defender,
            ruleset=name,
            best_losses="both",
            goal=goal,
        )
        found = result.ipc_swing.mean() if goal == "swing" else result.attacker_captures
        expected = followed(rules, first, defender, False, goal, then)
        assert found == pytest.approx(expected, rel=0, abs=TOLERANCE), case


@pytest.mark.parametrize("name", EDITIONS)
def test_a_trade_for_ipc_plays_for_both_battles(name, request, tmp_path):
    for rng, ruleset in seeded(name, 10, request, tmp_path):
        case = attacker, defender, counter = armies(rng, ruleset, "attack", "defence", "attack")
        rules = ruleset.to_dict()

        @cache
        def reply(men, rules=rules, counter=counter):
            return alone(rules, counter, carried(men, rules), "swing")

        def then(twin, state, value, reply=reply):
            holders = tuple(man for man in state[ATTACKER] if twin.has(man, "domain") == "land")
            return value - reply(holders) if twin.captures(state) else value

        result = allies.trade(*case, ruleset=name, best_losses="both", goal="swing")
        expected = followed(rules, attacker, defender, False, "swing", then)
        assert result.ipc_swing.mean() == pytest.approx(expected, rel=0, abs=TOLERANCE), case


@pytest.mark.parametrize("name", EDITIONS)
def test_a_purchase_with_a_counterattack_plays_to_take_and_hold(name, request, tmp_path):
    for rng, ruleset in seeded(name, 10, request, tmp_path):
        case = attacker, defender, counter = armies(rng, ruleset, "attack", "defence", "attack")
        rules = ruleset.to_dict()

        def then(twin, state, value, rules=rules, counter=counter):
            holders = tuple(man for man in state[ATTACKER] if twin.has(man, "domain") == "land")
            return value and 1 - alone(rules, counter, carried(holders, rules), "win")

        best = allies.purchase(
            attacker, defender, buyer="attacker", budget=0, counter=counter, ruleset=name
        )
        expected = pytest.approx(
            followed(rules, attacker, defender, False, "win", cache(then)), rel=0, abs=TOLERANCE
        )
        traded = allies.trade(*case, ruleset=name, best_losses="both", goal="hold")
        assert (best.chance, best.result.attacker_holds, traded.attacker_holds) == (
            expected,
        ) * 3, case


@pytest.mark.parametrize("name", EDITIONS)
def test_a_fleet_plays_for_its_landing(name):
    rules, shore = allies.load_ruleset(name).to_dict(), {"infantry": 2, "fighter": 1}
    fleet = {"submarine": 1, "destroyer": 1, "fighter": 1, "transport": 2}
    enemy = {"submarine": 1, "destroyer": 1, "fighter": 1}

    @cache
    def landing(loads):
        return alone(rules, {"infantry": loads, "tank": loads, "bomber": 1}, shore, "win")

    def then(twin, state, value):
        loads = sum(man.name == "transport" for man in state[ATTACKER])
        return landing(loads * (not twin.present(state[DEFENDER])))

    result = allies.invasion(
        fleet, enemy, ["inf, tank"] * 2, shore, "bomber", ruleset=name, best_losses="both"
    )
    expected = followed(rules, fleet, enemy, True, "win", then)
    assert result.attacker_captures == pytest.approx(expected, rel=0, abs=TOLERANCE)
