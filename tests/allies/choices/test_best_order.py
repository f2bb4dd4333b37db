"""`best_order`, against every order tried."""

import json
import random

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies._solving import order_search

from ..random_battles import random_force, random_ruleset
from .twins import chance_of, every_order, shared_options


def score(found):
    if found.goal == "win":
        return found.chance
    result = found.result
    swing = found.ipc_swing + result.options["territory_value"] * result.attacker_captures
    return swing if found.side == "attacker" else -swing


@pytest.mark.parametrize("seed", range(40))
def test_random_battles(seed, tmp_path):
    rng, editions = random.Random(seed), allies.editions()
    is_custom, sea = seed % 3 == 0, seed % 5 == 0
    ruleset = (
        random_ruleset(rng, tmp_path) if is_custom else allies.load_ruleset(rng.choice(editions))
    )
    roles = [f"{'sea' if sea else 'land'}_{part}" for part in ("attack", "defence")]
    forces = [random_force(rng, ruleset, role, 4) for role in roles]
    if not (is_custom or sea):
        forces = [{name: n + rng.randint(0, 2) for name, n in force.items()} for force in forces]
    side, goal = rng.choice(["attacker", "defender"]), rng.choice(["win", "swing"])
    options = shared_options(rng, ruleset, sea)
    del options[f"{side}_order"]

    found = allies.best_order(*forces, side=side, goal=goal, **options)
    best = max(every_order(*forces, side, goal, **options).values())
    assert found.exhaustive
    is_split = any(entry[0].isdigit() or "all but" in entry for entry in found.order)
    assert score(found) > best if is_split else score(found) == pytest.approx(best, abs=1e-10)
    again = allies.battle(*forces, **options, **{f"{side}_order": found.order})
    assert found.chance == pytest.approx(chance_of(side, again), abs=1e-12)
    usual = allies.battle(*forces, **options)
    assert found.default_chance == pytest.approx(chance_of(side, usual), abs=1e-12)


def test_an_opening_of_1940():
    shares = []
    found = allies.best_order(
        "dd, ca, cv, 2 ftr, tac, bomber",
        "bb, ca, trn, 3 ftr",
        ruleset="1940",
        progress=shares.append,
    )
    # From a separate solver, with every order of whole kinds tried.
    assert found.chance == pytest.approx(0.8075383419624135, abs=1e-11)
    assert found.default_chance == pytest.approx(0.630, abs=5e-4)
    assert found.exhaustive
    assert found.tried >= 720
    assert shares == sorted(shares)
    assert 0 < shares[0] < 0.5
    assert shares[-1] == 1
    assert json.loads(json.dumps(found.to_dict()))["result"]["attacker_wins"] == found.chance


def test_a_kind_may_be_split():
    found = allies.best_order("3 inf, 2 ftr, bomber", "4 inf")
    assert found.order == ("all but 1 infantry", "fighter", "bomber", "infantry")
    assert found.chance == pytest.approx(0.9584, abs=5e-5)


def test_the_users_own_order_is_the_one_to_beat(monkeypatch):
    monkeypatch.setattr(order_search, "MOST_KINDS_FOR_EVERY_ORDER", 0)
    monkeypatch.setattr(order_search, "MOST_ORDERS_CLIMBED", 1)
    own = ["1 inf", "1 ftr", "1 inf", "ftr", "bomber"]
    found = allies.best_order("3 inf, 2 ftr, bomber", "4 inf", attacker_order=own)
    theirs = allies.battle("3 inf, 2 ftr, bomber", "4 inf", attacker_order=own).attacker_captures
    assert found.chance >= found.default_chance == pytest.approx(theirs, abs=1e-12)


def test_seven_kinds_are_searched_by_moves():
    found = allies.best_order(
        "3 inf, ftr, 2 tanks, 2 art",
        "inf, art, mech, tank, bomber, ftr, aa",
        side="defender",
        ruleset="1940",
    )
    assert not found.exhaustive
    assert found.tried < 1000
    assert found.chance > found.default_chance


def test_moves_find_the_best_of_a_known_battle(monkeypatch):
    asked = "3 inf, 2 art, tank, ftr, bomber", "6 inf, aa"
    best = allies.best_order(*asked)
    monkeypatch.setattr(order_search, "MOST_KINDS_FOR_EVERY_ORDER", 4)
    climbed = allies.best_order(*asked)
    assert (climbed.exhaustive, climbed.chance) == (False, pytest.approx(best.chance))
    monkeypatch.setattr(order_search, "MOST_ORDERS_CLIMBED", 9)
    assert allies.best_order(*asked).tried <= 9


def test_units_with_no_place_to_choose_are_not_moved():
    found = allies.best_order("2 ca", "trn, dd, cv", side="defender")
    assert (found.order[-1], found.tried) == ("transport", 2)
    found = allies.best_order("2 inf", "aa", side="defender", ruleset="anniversary")
    assert (found.order, found.chance) == ((), 0)


def test_the_default_order_wins_a_tie():
    found = allies.best_order("2 ftr, bomber", "inf")
    assert (found.order, found.chance) == (("fighter", "bomber"), 0)


@pytest.mark.parametrize(
    ("attacker", "defender", "asked", "argument", "words"),
    [
        ("inf", "inf", {"side": "both"}, "side", '"attacker" or "defender"'),
        ("inf", "inf", {"goal": "ipc"}, "goal", '"win" or .* or "swing"'),
        ("inf", "inf", {"best_losses": "both"}, "best_losses", "follows no order"),
        (
            "cv",
            "dd",
            {"attacker_order": "damaged cv", "ruleset": "1940"},
            "attacker_order",
            "apart",
        ),
        ("", "inf", {}, "attacker", "no units"),
        ("9 sub, 9 dd, 9 ca, 9 cv, 9 ftr, 9 bb", "20 sub, 9 cv, 18 ftr", {}, "attacker", "limit"),
    ],
)
def test_bad_input(attacker, defender, asked, argument, words):
    with pytest.raises(InputError, match=words) as caught:
        allies.best_order(attacker, defender, progress=pytest.fail, **asked)
    assert caught.value.argument == argument
