"""An attack and the counterattack, and advice on a position with or without one."""

from collections import defaultdict
from functools import partial

import pytest

import battleodds_allies as allies
from battleodds import InputError

from .brute_force import DEFENDER, BruteForce, then
from .comparing import RULESETS, TOLERANCE, seeded
from .in_a_row import BruteTrade, assert_losses, losses
from .random_battles import random_battle, random_reply

TRADE = "4 inf, 2 art, 2 tanks, 2 ftr", "4 inf, 1 tank", "5 inf, 2 tanks, 1 ftr"


@pytest.mark.parametrize("name", RULESETS)
def test_trades_against_brute_force(name, request, tmp_path):
    for rng, ruleset in seeded(name, 25, request, tmp_path):
        attacker, defender, sea, options = random_battle(rng, ruleset, 4)
        if "rounds" not in options and rng.random() < 0.4:
            options["best_retreat"] = True
        reply = random_reply(rng, ruleset, sea)
        case = attacker, defender, sea, reply, options
        result = allies.trade(attacker, defender, *reply, ruleset=ruleset, sea=sea, **options)
        twin = BruteTrade(ruleset.to_dict(), attacker, defender, sea, reply, **options)

        captures, holds, chances = 0.0, 0.0, defaultdict(float)
        for (state, _), chance in twin.solve().items():
            held, replies = twin.counterattack(twin.holders(state))
            captures += chance * (twin.holders(state) is not None)
            holds += chance * held
            lost, killed = losses(twin, state)
            for (ours, theirs), more in replies.items():
                chances[lost + ours, killed + theirs] += chance * more
        found = result.attacker_captures, result.attacker_holds
        assert found == pytest.approx((captures, holds), abs=TOLERANCE), case
        assert_losses(result, chances, case)


@pytest.mark.parametrize("name", RULESETS)
def test_advice_against_brute_force(name, request, tmp_path):
    answers = set()
    for rng, ruleset in seeded(name, 25, request, tmp_path):
        attacker, defender, sea, options = random_battle(rng, ruleset, 4)
        options.pop("rounds", None)
        options["best_retreat"] = rng.random() < 0.5 or not options.get("retreat_at")
        reply = random_reply(rng, ruleset, sea) if rng.random() < 0.5 else ()
        case, rules = (attacker, defender, sea, reply, options), ruleset.to_dict()
        advice = allies.advise(attacker, defender, *reply, ruleset=ruleset, sea=sea, **options)
        if reply:
            twin = BruteTrade(rules, attacker, defender, sea, reply, **options)
        else:
            twin = BruteForce(rules, attacker, defender, sea, **options)
        now = twin.start
        if twin.ending(now):
            assert (advice.retreat, advice.retreating_worth) == (False, None), case
            continue

        def worth(endings, twin=twin, now=now):
            mean = sum(chance * twin.worth(last) for (last, _), chance in endings.items())
            return pytest.approx(mean - twin.ipc(now[0]) + twin.ipc(now[1]), abs=1e-10)

        assert advice.retreat == twin.retreats(now), case
        pressed = then(twin.round(now), partial(twin.press_on, rounds=None))
        assert advice.pressing_worth == worth(pressed), case
        leaving = worth(twin.retreated(now)) if twin.can_retreat(now) else None
        assert advice.retreating_worth == leaving, case
        wipes_out = twin.risk(now, lambda later, twin=twin: not twin.alive(later[DEFENDER]))
        assert advice.next_round_wipes_out == pytest.approx(wipes_out, abs=TOLERANCE), case
        answers.add(advice.retreat)
    assert answers == {False, True}


# From plain recursion, written apart from this project.
@pytest.mark.parametrize(
    ("options", "captures", "holds", "swing"),
    [
        ({}, 0.9973447521902092, 0.2429600154071215, 4.740730834582269),
        ({"best_retreat": True}, 0.553855183913112, 0.19863088187318292, 6.303871902087994),
        ({"reinforcements": "2 inf, aa"}, 0.9973447521902092, 0.741561424163179, 19.39059298279894),
    ],
)
def test_known_trades(options, captures, holds, swing):
    result = allies.trade(*TRADE, **options)
    found = result.attacker_captures, result.attacker_holds, result.ipc_swing.mean()
    assert found == pytest.approx((captures, holds, swing), abs=TOLERANCE)


def test_no_counterattack_follows_an_attack_that_cannot_capture():
    result = allies.trade("2 ftr", "inf", "9 tanks", "inf", best_retreat=True)
    assert (result.attacker_holds, result.counterattack) == (0, None)
    assert result.ipc_swing == result.attack.ipc_swing


def test_each_side_keeps_its_technologies():
    tech = {"attacker_tech": "radar", "defender_tech": "heavy bombers", "ruleset": "1940"}
    result = allies.trade("inf", "aa", "bmb", "aa", **tech)
    alone = allies.battle(
        "bmb", "inf, aa", attacker_tech="heavy bombers", defender_tech="radar", ruleset="1940"
    )
    assert result.counterattack == alone


def test_guns_do_not_fire_again_in_a_position():
    advice = allies.advise("ftr", "inf, aa", defender_order="inf")
    assert advice.next_round_costs_aircraft == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("arguments", "argument", "message"),
    [
        ({"counter": ""}, "counter", "the counterattack has no units"),
        ({"counter": "dd"}, "counter", "destroyer is a sea unit"),
        ({"counter": "aa"}, "counter", "aa_gun cannot attack"),
        ({"counter": "1000 inf, 1000 ftr", "reinforcements": "99 aa"}, "counter", "too large"),
        ({"reinforcements": "bb"}, "reinforcements", "battleship is a sea unit"),
        ({"counter_options": "rounds"}, "counter_options", "must be a mapping"),
        ({"counter_options": {"round": 1}}, "counter_options", "did you mean rounds"),
        ({"counter_options": {"ruleset": "1940"}}, "counter_options", "ruleset cannot differ"),
        ({"counter_options": {"landed": "tank"}}, "counter_options", "landed has 1 tank"),
        (
            {
                "attacker": "900 inf",
                "counter": "900 inf",
                "best_retreat": True,
                "counter_options": {"rounds": 9},
            },
            "counter",
            "weigh",
        ),
    ],
)
@pytest.mark.parametrize("call", [allies.trade, allies.advise])
def test_a_bad_reply_is_refused_before_any_work(call, arguments, argument, message):
    shares = []
    plain = {"attacker": "inf", "defender": "inf", "counter": "inf", "progress": shares.append}
    with pytest.raises(InputError, match=message) as raised:
        call(**plain | arguments)
    assert raised.value.argument == argument
    assert not any(shares)


@pytest.mark.parametrize("name", ["rounds", "reinforcements", "counter_options"])
def test_advice_refuses_what_it_cannot_use(name):
    value = {"rounds": 1, "reinforcements": "inf", "counter_options": {"rounds": 1}}[name]
    with pytest.raises(InputError) as raised:
        allies.advise("inf", "inf", **{name: value})
    assert raised.value.argument == name
