"""`purchase`, against every purchase tried."""

import json
import random

import numpy as np
import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies._solving import outclassed, purchase_search, valuation

from ..random_battles import (
    random_force,
    random_order,
    random_reply,
    random_retreats,
    random_ruleset,
)
from .twins import every_plan, every_purchase, shared_options

ATTACKER, DEFENDER = "9 inf, 4 art, 5 tanks, 3 ftr, 1 bomber", "10 inf, 2 art, tank, ftr, aa"
OFFER = {"infantry": 10, "artillery": 4, "tank": 4, "fighter": 4}


def assert_is_best(attacker, defender, buyer, units, **options):
    every = every_purchase(attacker, defender, buyer, units, **options)
    asked = {"buyer": buyer, "units": units, **options}

    def best_within(budget):
        return max(chance for cost, chance, _ in every if cost <= budget)

    budget = sorted(cost for cost, _, _ in every)[-len(every) // 4]
    found = allies.purchase(attacker, defender, budget=budget, **asked)
    assert 0 < found.tried <= sum(cost <= budget for cost, _, _ in every)
    for price in range(budget + 1):
        rung = [buy for buy in found.ladder if buy.cost <= price][-1]
        assert rung.chance == pytest.approx(best_within(price), abs=1e-11)
        assert (rung.cost, pytest.approx(rung.chance, abs=1e-11), rung.units) in every
    assert found.ladder[-1] == allies.Buy(found.units, found.cost, found.chance)

    if (target := 0.97 * best_within(10**6)) > 1e-9:
        found = allies.purchase(attacker, defender, chance=target, **asked)
        assert found.cost == min(cost for cost, chance, _ in every if chance >= target)
        assert found.chance == pytest.approx(best_within(found.cost), abs=1e-11)


@pytest.mark.parametrize("seed", range(36))
def test_random_purchases(seed, tmp_path):
    rng, editions = random.Random(seed), allies.editions()
    is_custom, sea = seed % 3 == 0, seed % 5 == 0
    ruleset = (
        random_ruleset(rng, tmp_path) if is_custom else allies.load_ruleset(rng.choice(editions))
    )
    roles = [f"{'sea' if sea else 'land'}_{part}" for part in ("attack", "defence")]
    forces = [random_force(rng, ruleset, role, 3 if is_custom or sea else 8) for role in roles]
    kinds = rng.sample(ruleset.order[roles[seed % 2]], 3)
    units = {name: rng.randint(1, 3) for name in kinds}
    options = shared_options(rng, ruleset, sea) | {"most_units": rng.choice([2, 4])}
    for side in rng.sample(["attacker", "defender"], rng.choice([0, 1, 2, 2])):
        del options[f"{side}_order"]
    assert_is_best(*forces, ["attacker", "defender"][seed % 2], units, **options)


def test_small_steps_give_the_same(monkeypatch):
    monkeypatch.setattr(valuation, "MOST_CELLS", 40)
    monkeypatch.setattr(purchase_search, "_FIRST_LOOK_STEP", 1)
    monkeypatch.setattr(purchase_search, "_WORTH_A_SECOND_LOOK", 0)
    units = {"infantry": 3, "artillery": 2, "fighter": 2}
    assert_is_best(
        {"tank": 1, "bomber": 1},
        {"infantry": 3, "aa_gun": 1},
        "attacker",
        units,
        attacker_order=[],
        defender_order=[],
    )


def test_more_units_can_hurt():
    """An attack with an aircraft to protect is called off after a round."""
    asked = {"units": {"infantry": 1, "fighter": 1}, "protect_air": 0, "attacker_order": "ftr"}
    nothing, fighter, infantry, both = every_purchase(
        {"tank": 4}, {"infantry": 4}, "attacker", **asked
    )
    assert max(fighter[1], both[1]) < infantry[1]
    found = allies.purchase("4 tanks", "4 inf", buyer="attacker", budget=13, **asked)
    assert [buy.units for buy in found.ladder] == [nothing[2], infantry[2]]
    found = allies.purchase("4 tanks", "4 inf", buyer="attacker", chance=infantry[1], **asked)
    assert found.units == {"infantry": 1}


@pytest.mark.parametrize(
    ("attacker", "defender", "asked", "cost", "chance"),
    [  # Figures from a separate solver, with every purchase tried.
        (ATTACKER, DEFENDER, {"units": OFFER, "chance": 0.8}, 30, 0.8419496719409985),
        (
            "2 inf, 2 art, tank, ftr, bomber",
            "5 inf, tank, ftr, aa",
            {"buyer": "attacker", "units": "6 inf, 3 art, 3 tanks, 2 ftr", "chance": 0.95},
            18,
            0.9594444081132107,
        ),
        (
            "7 inf, 2 art, 4 tanks, ftr, bomber",
            "5 inf, tank, ftr, aa",
            {"units": "6 inf, 3 art, 3 tanks, 2 ftr", "budget": 23},
            23,
            0.5525755678177893,
        ),
    ],
)
def test_known_purchases(attacker, defender, asked, cost, chance):
    found = allies.purchase(attacker, defender, attacker_order=[], defender_order=[], **asked)
    assert (found.cost, found.chance) == (cost, pytest.approx(chance, abs=1e-11))
    assert found.best_losses is None


def test_the_opponent_is_taken_to_try():
    found = allies.purchase("2 inf, 3 ftr", "4 inf", chance=0.7, units="inf")
    assert (found.cost, found.chance) == (6, pytest.approx(0.714329027340135, abs=1e-11))
    assert (found.best_losses, found.goal, found.exact_play) == ("both", "win", True)
    assert found.ladder[0].chance == pytest.approx(0.1970, abs=5e-5)


def test_a_fleet_holds_only_with_a_surface_ship():
    found = allies.purchase("4 ftr, bomber", "cv, 2 ftr, 2 trn", chance=0.6, units="1 sub, 5 dd")
    assert (found.cost, found.chance) == (24, pytest.approx(0.7455848803674543, abs=1e-11))
    assert found.result.fleet_sunk == pytest.approx(1 - found.chance, abs=1e-11)


def test_a_search_too_large_for_every_choice_is_narrowed_and_says_so(monkeypatch):
    asked = {"budget": 12, "units": "inf, tank"}
    exact = allies.purchase("3 inf, 2 art, 3 ftr, bomber", "4 inf, ftr", **asked)
    monkeypatch.setattr(valuation, "MOST_WORK", 1e4)
    found = allies.purchase("3 inf, 2 art, 3 ftr, bomber", "4 inf, ftr", **asked)
    assert not found.exact_play
    assert "too large to weigh every choice" in found.notes[-1]
    assert found.chance == pytest.approx(exact.chance, abs=0.03)


def test_a_retreat_that_rules_out_best_losses_is_noted():
    found = allies.purchase("3 inf, ftr", "inf", budget=3, rounds=2)
    assert found.best_losses is None
    assert "follow an order of loss" in found.notes[0]


def test_kinds_without_a_most_and_no_kinds_at_all():
    asked = "6 inf, 2 art, 2 ftr", "3 inf"
    capped = allies.purchase(*asked, chance=0.9, units={"inf": 200, "aa": 9, "ftr": 9})
    for units in (["inf", "aa", "ftr"], {"inf", "aa", "ftr"}, {"inf": None, "aa": 9, "ftr": None}):
        found = allies.purchase(*asked, chance=0.9, units=units)
        assert (found.units, found.tried) == (capped.units, capped.tried)
    assert allies.purchase(*asked, chance=0.9).cost <= capped.cost


def test_a_buyer_with_nothing():
    found = allies.purchase("2 inf", "", budget=3)
    assert [(buy.units, buy.cost) for buy in found.ladder] == [({}, 0), ({"infantry": 1}, 3)]
    assert found.ladder[0].chance == 0
    assert found.chance == pytest.approx(1 - allies.battle("2 inf", "inf").attacker_captures)
    assert allies.purchase("", "inf", buyer="attacker", budget=2).chance == 0
    assert allies.purchase("", "dd", buyer="attacker", budget=6).units == {"submarine": 1}


def test_nothing_is_bought_that_does_not_help():
    assert allies.purchase("inf", "9 inf", chance=0.5).units == {}
    assert allies.purchase("3 inf", "inf", budget=30, units="1 inf, aa", rounds=1).cost < 30
    assert allies.purchase("2 ftr", "inf", budget=30).units == {}


def test_the_rest_of_a_budget_goes_to_dearer_units_that_do_as_well():
    *_, below, top = allies.purchase("4 tanks", "3 inf", budget=8, units="inf, art").ladder
    assert (below.units, top.units, top.chance) == ({"infantry": 2}, {"artillery": 2}, below.chance)


def test_a_certainty_can_be_asked_for():
    found = allies.purchase(
        "2 tanks", "inf", buyer="attacker", chance=1, units="inf", low_luck=True
    )
    assert (found.units, found.chance) == ({}, pytest.approx(1))


def test_technologies_set_the_price():
    found = allies.purchase(
        "2 ftr", "trn", budget=7, units="dd", ruleset="1940", defender_tech="improved shipyards"
    )
    assert (found.units, found.cost) == ({"destroyer": 1}, 7)


def test_ships_on_offer_put_aircraft_at_sea():
    assert allies.purchase("2 ftr", "ftr", budget=8, units="dd").sea


def test_a_chance_out_of_reach_says_how_near_the_best_comes():
    best = 1 - allies.battle("9 tanks", "4 inf, tank").attacker_captures
    with pytest.raises(InputError, match="2 infantry, 1 tank for 12 IPC") as caught:
        allies.purchase("9 tanks", "2 inf", chance=0.8, units="2 inf, 1 tank")
    assert caught.value.argument == "chance"
    assert f"{100 * best:.4g}%" in str(caught.value)


def test_progress_and_json():
    shares = []
    found = allies.purchase(ATTACKER, DEFENDER, chance=0.5, units=OFFER, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1
    data = json.loads(json.dumps(found.to_dict()))
    assert data["chance"] == pytest.approx(1 - data["result"]["attacker_captures"], abs=1e-11)
    assert data["ladder"][-1] == {
        key: data[key] for key in ("units", "cost", "chance", "ipc_swing")
    }


@pytest.mark.parametrize("forces", [("20 inf", "9 inf"), ("5 subs, 4 ftr", "2 dd")])
def test_a_search_past_the_limit_is_refused_before_any_battle(forces):
    with pytest.raises(InputError, match=r"too large.*limit") as caught:
        allies.purchase(*forces, budget=500, strafe=0.5, progress=pytest.fail)
    assert caught.value.argument == "budget"


def test_a_chance_past_the_limit_is_refused_after_a_first_look(monkeypatch):
    monkeypatch.setattr(purchase_search, "MOST_BATTLES_SEARCHED", 30)
    monkeypatch.setattr(purchase_search, "_FIRST_LOOK_STEP", 2)
    assert (
        allies.purchase("4 tanks", "3 inf", chance=0.6, units="inf, tank", strafe=0.999).tried <= 30
    )
    with pytest.raises(
        InputError, match=r"up to \d+ IPC .*limit of 30 .* the best is \d+ (infantry|tanks)"
    ) as caught:
        allies.purchase("14 tanks", "3 inf", chance=0.6, units="inf, tank", strafe=0.999)
    assert caught.value.argument == "chance"


@pytest.mark.parametrize(
    ("asked", "argument", "words"),
    [
        ({"budget": None}, "chance", "either chance"),
        ({"chance": 0.5}, "budget", "not both"),
        ({"budget": None, "chance": 80}, "chance", "not 80"),
        ({"budget": None, "chance": 0}, "chance", "above 0"),
        ({"budget": -1}, "budget", "not -1"),
        ({"goal": "swing", "chance": 0.5}, "goal", "no chance"),
        ({"goal": "swing", "budget": None}, "budget", "a budget, or the most"),
        ({"goal": "swing", "budget": None, "units": "2 inf, tank"}, "budget", "the most of each"),
        ({"reinforcements": "inf"}, "reinforcements", "needs counter"),
        ({"goal": "sink"}, "goal", "at sea"),
        ({"buyer": "me"}, "buyer", '"attacker" or "defender"'),
        ({"units": []}, "units", "nothing to buy"),
        ({"units": ["dd"]}, "units", "destroyer is a sea unit"),
        ({"units": ["aa"], "buyer": "attacker"}, "units", "cannot attack"),
        ({"units": ["inf", "mech"]}, "units", "1940"),
        ({"units": "2 inf, inf"}, "units", "twice"),
        ({"units": "all but 1 inf"}, "units", "all but"),
        ({"units": {"inf": -1}}, "units", "not -1"),
        ({"units": {"damaged bb": 1}}, "units", "cannot be bought"),
        ({"units": ["damaged bb"]}, "units", "cannot be bought"),
        ({"units": 3}, "units", "not 3"),
        ({"most_units": 1.5}, "most_units", "not 1.5"),
    ],
)
def test_bad_input(asked, argument, words):
    with pytest.raises(InputError, match=words) as caught:
        allies.purchase("3 inf", "2 inf", **{"budget": 9} | asked)
    assert caught.value.argument == argument


def test_ships_may_cover_a_landing_that_is_yet_to_be_bought():
    found = allies.purchase("", "inf", buyer="attacker", budget=12, bombard="bb")
    assert found.chance == pytest.approx(
        allies.battle(found.units, "inf", bombard="bb").attacker_captures
    )
    assert [buy.units for buy in found.ladder[:2]] == [{}, {"infantry": 1}]


def random_editions_rules(rng):
    """An edition, with some values and prices shuffled."""
    edition = allies.load_ruleset(rng.choice(allies.editions()))
    armed = [name for name, unit in edition.units.items() if unit.attack]
    changes = {
        name: {"cost": rng.randint(3, 9), rng.choice(["attack", "defence"]): rng.randint(1, 4)}
        for name in rng.sample(armed, rng.choice([0, 3]))
    }
    if rng.random() < 0.3:
        giver, *takers = rng.choices(armed, k=3)
        rule = {
            "units": dict.fromkeys(takers, 1),
            "side": "both",
            "bonus_type": rng.choice(["", "other"]),
        }
        changes.setdefault(giver, {})["support_rules"] = {"rally": rule}
    return allies.load_ruleset({"extends": edition.name, "units": changes})


def test_outclassed_purchases_are_not_missed(monkeypatch):
    spared = 0
    for seed in range(80):
        rng = random.Random(seed)
        ruleset, place = random_editions_rules(rng), "sea" if seed % 8 == 0 else "land"
        forces = [
            random_force(rng, ruleset, f"{place}_{part}", 6) for part in ("attack", "defence")
        ]
        if place == "land" and rng.random() < 0.25:
            joining, leaving = (
                rng.choice([None, forces[1]]),
                rng.choice([None, "2 ftr", "inf, tank"]),
            )
            forces[0] = [forces[0], allies.Wave(forces[0], joining, leaving)]
        options = {"ruleset": ruleset, "sea": place == "sea", "budget": rng.choice([14, 20])}
        options |= {
            "buyer": rng.choice(["attacker", "defender"]),
            "most_units": rng.choice([None, 3]),
        }
        options |= {"low_luck": rng.random() < 0.2, "goal": rng.choice([None, None, "swing"])}
        for side in rng.sample(["attacker", "defender"], rng.choice([0, 0, 1, 2])):
            options[f"{side}_order"] = rng.choice([[], random_order(rng, ruleset)])
        if rng.random() < 0.4:
            options |= random_retreats(rng)
        if place == "land" and rng.random() < 0.3:
            options["counter"] = random_force(rng, ruleset, "land_attack", 4)
        quick = allies.purchase(*forces, **options)
        with monkeypatch.context() as patch:
            for method in ("_bundles", "_twins"):
                patch.setattr(outclassed._Comparison, method, lambda self, unit: ())
            whole = allies.purchase(*forces, **options)
        for price in range(options["budget"] + 1):
            ours, theirs = (
                [b for b in each.ladder if b.cost <= price][-1] for each in (quick, whole)
            )
            found, expected = (
                b.chance if b.ipc_swing is None else b.ipc_swing for b in (ours, theirs)
            )
            assert found == pytest.approx(expected, rel=0, abs=1e-9), (seed, price)
        spared += quick.tried < whole.tried
    assert spared > 25


def test_for_the_swing_it_can_pay_not_to_capture_before_defenders_join():
    force, defence = "2 tanks, 3 ftr", "inf, 2 ftr"
    waves = [force, allies.Wave(force, joining=defence)]
    asked = {"buyer": "attacker", "goal": "swing", "budget": 10, "low_luck": True}
    assert allies.purchase(waves, defence, **asked).units == {"fighter": 1}


def test_it_can_pay_to_leave_the_capture_to_a_later_wave():
    rules = {
        "extends": "1942",
        "units": {"artillery": {"cost": 7, "defence": 3}, "tank": {"cost": 7}},
    }
    force, asked = (
        "inf, art, tank, ftr, 2 bombers",
        {"buyer": "attacker", "budget": 16, "most_units": 3},
    )
    found = allies.purchase([force, force], "3 tanks, 2 art", counter="art", ruleset=rules, **asked)
    assert found.units == {"infantry": 2, "fighter": 1}


def test_only_infantry_and_guns_are_weighed_for_an_ordinary_defence():
    found = allies.purchase("9 inf, 5 tanks, 2 ftr", "9 inf", budget=30, ruleset="1940")
    assert found.tried == sum(3 * inf + 5 * aa <= 30 for inf, aa in np.ndindex(11, 7))


@pytest.mark.parametrize("seed", range(24))
def test_purchases_against_plans(seed, tmp_path):
    rng, sea, buyer = random.Random(seed), seed % 3 == 0, ["attacker", "defender"][seed % 2]
    ruleset = allies.load_ruleset(rng.choice(allies.editions()))
    attack, defence = (f"{'sea' if sea else 'land'}_{part}" for part in ("attack", "defence"))
    first, second, defender, joining = (
        random_force(rng, ruleset, role, 4) for role in (attack, attack, defence, defence)
    )
    later = [allies.Wave(second, joining, next(iter(defender)))][: rng.randint(0, 1)]
    options = shared_options(rng, ruleset, sea)
    if not later or rng.random() < 0.5:
        options |= dict(
            zip(
                ["counter", "reinforcements", "counter_options"],
                random_reply(rng, ruleset, sea),
                strict=True,
            )
        )
    kinds = [
        n
        for n in ruleset.order[[attack, defence][seed % 2]]
        if not sea or ruleset.units[n].domain == "sea"
    ]
    units = dict.fromkeys(rng.sample(kinds, 2), 2)
    every = every_plan([first, *later], defender, buyer, units, **options)
    for goal, budget in [("win", 1_000), ("swing", None)]:
        attacker = [first, *later] if later else first
        found = allies.purchase(
            attacker, defender, buyer=buyer, goal=goal, budget=budget, units=units, **options
        )
        best = max(figures[goal] for figures in every)
        own = (
            found.chance if goal == "win" else found.ipc_swing * (1 if buyer == "attacker" else -1)
        )
        assert own == pytest.approx(best, rel=0, abs=1e-9), (goal, options)


def test_a_known_purchase_against_waves():
    """From plain recursion, written apart from this project."""
    waves = ["4 inf, art, 2 tanks, ftr", "4 inf, 2 art, 3 tanks, ftr"]
    orders = {"attacker_order": [], "defender_order": []}
    found = allies.purchase(
        waves, "7 inf, tank, 2 ftr", budget=15, units="4 inf, 2 tanks", **orders
    )
    assert found.chance == pytest.approx(0.7107732928424277, abs=1e-11)
    assert found.result.attacker_captures == pytest.approx(1 - found.chance, abs=1e-11)


def test_a_purchase_holds_all_that_it_takes_to_ask_again():
    waves = ["5 inf", allies.Wave("5 tanks", joining="ftr", rounds=2)]
    reply = {"counter": "3 tanks", "reinforcements": "2 inf", "counter_options": {"rounds": 1}}
    found = allies.purchase(waves, "4 inf", budget=6, **reply)
    again = [found.attacker, *(allies.Wave(**wave) for wave in found.later_waves)]
    assert found == allies.purchase(
        again, found.defender, **{n: getattr(found, n) for n in reply}, **found.options
    )
    assert any(note.startswith("In the counterattack") for note in found.notes)
    with pytest.raises(InputError, match="wave 2 cannot play for"):
        allies.purchase(["inf", allies.Wave("inf", goal="swing")], "inf", budget=3)


def test_the_best_swing_comes_with_its_chance():
    found = allies.purchase("4 inf, 2 tanks, ftr", "3 inf", goal="swing", units="2 inf, 1 tank")
    assert found.units == {"infantry": 2, "tank": 1}
    assert found.ipc_swing == pytest.approx(found.result.ipc_swing.mean(), abs=1e-11)
    assert found.chance == pytest.approx(1 - found.result.attacker_captures, abs=1e-11)


def test_a_defender_at_sea_buys_only_aircraft_that_have_a_deck():
    assert allies.purchase("3 dd", "cv, ftr", budget=30, units="ftr").units == {"fighter": 1}
    assert allies.purchase("3 dd", "dd, 2 ftr", budget=30, units="ftr").units == {}
    together = allies.purchase("3 dd", "dd", budget=34, units="ftr, cv")
    assert together.units == {"fighter": 2, "carrier": 1}


def test_aircraft_alone_are_told_that_they_cannot_capture():
    with pytest.raises(InputError, match="aircraft cannot capture"):
        allies.purchase("3 ftr", "3 inf", buyer="attacker", units="ftr, bomber", chance=0.5)
