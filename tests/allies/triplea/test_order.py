"""The weakest unit is lost first."""

from collections import Counter

import numpy as np
import pytest

import battleodds_allies as allies

from ...cli.tools import run
from .games import EXAMPLE

RULES = allies.load_ruleset(EXAMPLE)
KINDS = ("infantry", "artillery", "mech_inf", "marine", "bomber")  # cheapest, then slowest


def power(force):
    lifted = min(force["artillery"], force["infantry"] + force["mech_inf"])
    return lifted + sum(RULES.units[name].attack * count for name, count in force.items())


def unit_by_unit(force):
    left, order = +Counter(force), []
    while left:
        lost = max(filter(left.get, KINDS), key=lambda name: power(left - Counter([name])))
        left -= Counter([lost])
        order.append(f"1 {lost}")
    return order


def test_every_battle_follows_the_order_of_its_own_force():
    counts = np.random.default_rng(28).integers(0, 4, (len(KINDS), 25)) + np.eye(5, 1, -1, int)
    armies, defender = dict(zip(KINDS, counts, strict=True)), "5 inf, bomber"
    together = allies.many(armies, defender, ruleset=RULES).ipc_swing
    for battle, swing in enumerate(together):
        force = {name: int(each[battle]) for name, each in armies.items()}
        orders = {"attacker_order": unit_by_unit(force), "defender_order": "bomber, inf"}
        right = allies.battle(force, defender, ruleset=RULES, **orders).ipc_swing.mean()
        alone = allies.battle(force, defender, ruleset=RULES)
        assert [alone.ipc_swing.mean(), swing] == pytest.approx([right] * 2, abs=1e-11)
        assert not alone.notes


def test_triplea_s_own_figure():
    """TripleA 1.9 simulated 80.4% of 1,500 battles, so within 2%; the edition's order gives 63%."""
    rules = allies.load_ruleset({"extends": "1940", "weakest_first": True})
    result = allies.battle("dd, ca, cv, 2 ftr, tac, bomber", "bb, ca, trn, 3 ftr", ruleset=rules)
    assert result.attacker_wins == pytest.approx(0.804, abs=0.02)
    assert result.options["attacker_order"][0] == "carrier"
    assert result.options["defender_order"][-1] == "transport"


def test_what_a_given_order_leaves_is_worked_out():
    result = allies.battle("inf", "2 inf, art, 2 bombers", ruleset=RULES, defender_order="1 art")
    assert result.options["defender_order"] == ["1 artillery", "bomber", "infantry"]


def test_a_marine_that_lands_outlasts_one_that_walks():
    dearer = allies.load_ruleset({"extends": str(EXAMPLE), "order": {"land_attack": ["marine"]}})
    orders = [
        allies.battle("marine, mech", "inf", ruleset=dearer, landed=landed).options[
            "attacker_order"
        ]
        for landed in ("mech", "marine")
    ]
    assert orders == [["marine", "mech_inf"], ["mech_inf", "marine"]]


def test_the_other_questions_follow_it_too():
    force, defender = "3 mech, 2 art, marine", "4 inf, bomber"
    first = unit_by_unit({"mech_inf": 3, "artillery": 2, "marine": 1})
    orders = {"attacker_order": first, "defender_order": "bomber, inf"}
    for ask in (
        lambda **given: allies.waves([force, force], defender, **given).ipc_swing.mean(),
        lambda **given: allies.advise(force, defender, **given).pressing_worth,
        lambda **given: allies.best_order(force, defender, **given).default_ipc_swing,
    ):
        assert ask(ruleset=RULES) == pytest.approx(ask(ruleset=RULES, **orders), abs=1e-11)
    buy = allies.purchase(force, defender, buyer="attacker", budget=8, rounds=2, ruleset=RULES)
    joined = Counter(buy.attacker) + Counter(buy.units)
    alone = allies.battle(joined, defender, rounds=2, ruleset=RULES)
    assert buy.chance == pytest.approx(alone.attacker_captures, abs=1e-11)
    best = allies.battle(force, defender, ruleset=RULES, best_losses="attacker")
    assert best.attacker_captures >= allies.battle(force, defender, ruleset=RULES).attacker_captures


def test_the_report_names_kinds_that_take_turns_once():
    shown = run("allies", "odds", "inf, 3 mech, 3 art, bomber", "3 inf", "--ruleset", EXAMPLE)
    assert "order of loss: infantry, mech_inf and artillery by turns, bomber" in " ".join(
        shown.split()
    )
