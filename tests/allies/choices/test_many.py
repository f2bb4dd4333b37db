"""`many`, against a loop over `battle`."""

import json
import pickle
import random
import tracemalloc

import numpy as np
import pandas
import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies._request import force_arrays
from battleodds_allies._solving import batches

from ..random_battles import LANDINGS, random_force, random_options, random_ruleset
from .twins import CHANCES, looped, shared_options


def assert_agrees(attackers, defenders, **options):
    found = allies.many(attackers, defenders, **options)
    for name, right in looped(attackers, defenders, **options).items():
        figure = getattr(found, name) if isinstance(name, str) else getattr(found, name[0])[name[1]]
        np.testing.assert_allclose(figure, right, rtol=0, atol=1e-11, err_msg=str(name))


def random_sides(rng, ruleset, sea, most, battles):
    roles = [f"{'sea' if sea else 'land'}_{part}" for part in ("attack", "defence")]
    return [[random_force(rng, ruleset, role, most) for _ in range(battles)] for role in roles]


@pytest.fixture
def fought(monkeypatch):
    """How many battles each layout served."""
    sizes, fight = [], batches.fight

    def counted(layout, starts, *others):
        sizes.append(len(starts.chances))
        return fight(layout, starts, *others)

    monkeypatch.setattr(batches, "fight", counted)
    return sizes


@pytest.mark.parametrize("edition", allies.editions())
@pytest.mark.parametrize("seed", range(5))
def test_editions(edition, seed):
    rng, ruleset, sea = random.Random(f"{edition} {seed}"), allies.load_ruleset(edition), seed == 0
    options = shared_options(rng, ruleset, sea)
    for side in ("attacker", "defender"):
        options[f"{side}_tech"] = [name for name in ruleset.technologies if rng.random() < 0.4]
    assert_agrees(*random_sides(rng, ruleset, sea, 3 if sea else 9, 20), **options)


@pytest.mark.parametrize("seed", range(25))
def test_house_rules(seed, tmp_path):
    rng = random.Random(seed)
    ruleset, sea = random_ruleset(rng, tmp_path), seed % 4 == 0
    attackers, defenders = random_sides(rng, ruleset, sea, 3, 6)
    doubled = [{name: 2 * count for name, count in force.items()} for force in attackers]
    assert_agrees(attackers + doubled, defenders * 2, **shared_options(rng, ruleset, sea))


def test_land_battles_with_guns_support_and_counted_orders_share_a_layout(fought):
    found = allies.many(
        ["2 inf, 2 tanks", "3 inf, 2 art, 1 ftr"],
        ["3 inf", "5 inf, 1 aa"],
        attacker_order="1 inf, 1 tank, 1 inf",
        best_retreat=False,
    )
    assert found.attacker_wins[0] == pytest.approx(0.8199, abs=5e-5)
    assert fought == [2]


def test_small_parts_give_the_same(monkeypatch):
    monkeypatch.setattr(batches, "_MOST_HIT_POINTS", 50)
    monkeypatch.setattr(batches, "MOST_CELLS", 150)
    monkeypatch.setattr(force_arrays, "_BATTLES_AT_A_TIME", 7)
    ruleset = allies.load_ruleset("anniversary")
    assert_agrees(*random_sides(random.Random(1), ruleset, False, 8, 20), ruleset=ruleset)


def test_land_sea_air_large_and_endless_battles_in_one_call():
    attackers = ["3 inf", "2 subs, dd", "2 ftr", "70 inf", "trn", "bb, ca", "40 inf, 3 ftr"]
    defenders = ["2 inf", "cv, ftr", "bomber", "50 inf", "trn", "dd, 2 trn", "30 inf, aa"]
    assert_agrees(attackers, defenders)


def test_a_landing():
    assert_agrees(["2 inf, ftr", "1 inf"], ["2 inf", "1 inf, aa"], bombard="2 bb", rounds=1)


@pytest.mark.parametrize("seed", range(30))
def test_landings_with_any_retreat(seed):
    rng = random.Random(seed)
    ruleset = allies.load_ruleset(rng.choice(allies.editions()))
    attackers, defenders = random_sides(rng, ruleset, False, 6, 15)
    attackers = [force | {"infantry": force.get("infantry", 0) + 1} for force in attackers]
    options = {
        name: value
        for name, value in random_options(rng, ruleset, {}, False).items()
        if name not in LANDINGS
    }
    landing = [{"landed": "1 inf"}, {"landed_units": 1}, {"landed_units": 0}, {}][seed % 4]
    ships = {"bombard": "3 bb"} if ruleset.units["battleship"].bombard else {}
    assert_agrees(attackers, defenders, ruleset=ruleset, **options, **landing, **ships)


@pytest.mark.parametrize("seed", range(30))
def test_fleets_with_any_option(seed):
    rng = random.Random(seed)
    ruleset = allies.load_ruleset(rng.choice(allies.editions()))
    options = random_options(rng, ruleset, {}, True) | {"stranded_lost": seed % 2 == 0}
    assert_agrees(*random_sides(rng, ruleset, True, 6, 15), ruleset=ruleset, sea=True, **options)


@pytest.mark.parametrize(
    ("attacker", "defender", "options"),
    [
        ({"sub": [1, 2, 3, 2, 1], "ftr": 2}, "sub, dd, trn", {"attacker_submerge": True}),
        ({"inf": [1, 2, 3, 2, 1], "ftr": 2}, "3 inf, aa", {"best_retreat": True, "bombard": "bb"}),
    ],
)
def test_equal_battles_are_solved_once_and_the_rest_together(attacker, defender, options, fought):
    found = allies.many(attacker, defender, **options).ipc_swing
    assert fought == [3]
    assert found.tolist() == found[::-1].tolist()


def test_data_frames_are_taken_as_mappings_are():
    attackers, defenders = (
        {"inf": [1, 2, 0], "tank": [2, 0, 0], "ftr": [0, 0, 0]},
        {"inf": [2, 1, 1]},
    )
    frames = (
        pandas.DataFrame(attackers, index=list("xyz")),
        pandas.DataFrame(defenders, dtype="Int64"),
    )
    found = allies.many(*frames)
    assert found == allies.many(attackers, defenders)
    assert list(found.attacker_survivors) == ["infantry", "tank", "fighter"]
    assert allies.many(pandas.Series(["inf", "tank"]), "inf") == allies.many(["inf", "tank"], "inf")
    with pytest.raises(InputError, match=r"a count of 'tank' must be a whole number .* not nan"):
        allies.many(pandas.DataFrame([{"inf": 1, "tank": 1}, {"inf": 2}]), "inf")


def test_a_battle_that_is_too_large_is_named():
    huge = "50 ss, 50 dd, 50 ftr, 50 bb"
    with pytest.raises(InputError, match=r"^50 submarine.* against 50 .*too large"):
        allies.many(["sub", huge, "dd"], ["dd", huge, "sub"])


def test_counts_broadcast():
    found = allies.many({"inf": np.arange(1, 4)[:, None], "tank": 2}, {"inf": [2, 5], "aa": 0})
    assert found.ipc_swing.shape == (3, 2)
    right = allies.battle("3 inf, 2 tanks", "5 inf").attacker_wins
    assert found.attacker_wins[2, 1] == pytest.approx(right, abs=1e-12)
    assert json.loads(json.dumps(found.to_dict()))["attacker_wins"] == found.attacker_wins.tolist()
    assert allies.many("2 inf", {"inf": 1}).attacker_wins.shape == ()
    assert allies.many([], "1 inf").attacker_wins.shape == (0,)
    assert allies.many({"inf": []}, {}).attacker_wins.shape == (0,)


def test_two_names_for_a_unit_add_up():
    found = allies.many({"inf": [1], "infantry": [1], "mech": [0]}, "1 inf")
    assert found.attacker_wins == pytest.approx([allies.battle("2 inf", "1 inf").attacker_wins])


def test_an_empty_side_loses_nothing():
    found = allies.many(["inf", "ftr", "", {}], [{}, "", "aa", {"inf": 0}], ruleset="anniversary")
    assert [getattr(found, name).tolist() for name in CHANCES] == [
        [1, 1, 0, 0],
        [0, 0, 1, 0],
        [0, 0, 0, 1],
        [0, 0, 0, 0],
        [1, 0, 0, 0],
    ]
    assert not found.attacker_ipc_lost.any()
    assert not found.defender_ipc_lost.any()


def test_progress_rises_to_one():
    shares = []
    allies.many(
        ["2 subs", "3 inf, ftr", "", "sub"], ["dd", "inf, aa", "inf", "ca"], progress=shares.append
    )
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


def test_memory_does_not_grow_with_the_battles():
    def peak(battles):
        infantry = np.broadcast_to(np.arange(1, 5, dtype=np.int8), (battles // 4, 4))
        tracemalloc.start()
        allies.many({"inf": infantry, "ftr": 1}, "2 inf")
        taken = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return taken - battles * (8 * (10 + 3) + 1)  # the answer

    assert peak(200_000) < 1.1 * peak(70_000) < 100e6


@pytest.mark.parametrize(
    ("attacker", "defender", "options", "argument", "words"),
    [
        ({"inf": [1, -1]}, "inf", {}, "attacker", "a count of 'inf' must be a whole number"),
        ("inf", {"inf": [1.5]}, {}, "defender", "not 1.5"),
        ({"inf": [True]}, "inf", {}, "attacker", "not True"),
        ({"infantri": [1]}, "inf", {}, "attacker", "infantry"),
        ({"inf": [1, 2], "art": [1, 2, 3]}, "inf", {}, "attacker", "do not broadcast"),
        (["inf"] * 2, ["inf"] * 3, {}, "defender", r"\(2,\) and \(3,\)"),
        (["inf", "2 blimps"], "inf", {}, "attacker", "battle 1: "),
        (["inf", "inf"], ["inf", "dd"], {}, "attacker", "battle 1: infantry is a land unit"),
        ({"aa": [[0, 0], [0, 1]]}, "inf", {}, "attacker", "battle 1, 1: aa_gun cannot attack"),
        ({"inf": [1, 1500], "art": 600}, "inf", {}, "attacker", "battle 1: .*too large"),
        (
            {"inf": np.ones((4000, 1))},
            {"inf": np.ones(4000)},
            {},
            "defender",
            "limit of 10,000,000",
        ),
        (3, "inf", {}, "attacker", "a list of forces"),
        ([], [], {"round": 1}, "round", "rounds"),
        ([], [], {"attacker_order": "blimp"}, "attacker_order", "blimp"),
        (["inf", "ftr"], "inf", {"bombard": "bb"}, "bombard", "1 fighter against 1 infantry"),
    ],
)
def test_bad_input(attacker, defender, options, argument, words):
    with pytest.raises(InputError, match=words) as caught:
        allies.many(attacker, defender, **options)
    assert caught.value.argument == argument


def test_answers_compare_by_their_figures():
    odds = allies.many({"inf": [1, 2]}, "inf")
    assert pickle.loads(pickle.dumps(odds)) == odds != allies.many({"inf": [1, 3]}, "inf")
