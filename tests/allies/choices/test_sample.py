"""`sample`, against the outcomes of `battle`."""

import json
import pickle
from collections import Counter

import numpy as np
import pandas
import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies._solving import batches

DRAWS = 40_000


def assert_draws_follow(result, left, battle):
    columns = [(side, name) for side in ("attackers", "defenders") for name in getattr(left, side)]
    drawn = Counter(
        zip(*(getattr(left, side)[name][:, battle].tolist() for side, name in columns), strict=True)
    )
    right = {
        tuple(getattr(outcome, side).get(name, 0) for side, name in columns): outcome.chance
        for outcome in result.outcomes
    }
    assert drawn.keys() <= right.keys()
    for ending, chance in right.items():
        assert abs(drawn[ending] - DRAWS * chance) < 5 * (DRAWS * chance) ** 0.5 + 2
    assert left.attacker_captures[:, battle].mean() == pytest.approx(
        result.attacker_captures, abs=0.012
    )


@pytest.mark.parametrize("options", [{}, {"rounds": 1}, {"best_retreat": True}])
@pytest.mark.parametrize("most_hit_points", [1, 1000])
def test_each_battle_is_drawn_with_its_own_chances(options, most_hit_points, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_HIT_POINTS", most_hit_points)
    attackers = ["3 inf, ftr", "sub, bb, ftr", "inf", "3 inf, ftr", "tank"]
    defenders = ["2 inf, aa", "dd, bb, trn", "2 tanks", "2 inf, aa", ""]
    left = allies.sample(attackers, defenders, DRAWS, rng=3, **options)
    assert "damaged_battleship" in left.attackers
    for battle, forces in enumerate(zip(attackers, defenders, strict=True)):
        assert_draws_follow(allies.battle(*forces, **options), left, battle)
    equal_battles = left.attackers["infantry"][:, [0, 3]].T
    assert abs(np.corrcoef(equal_battles)[0, 1]) < 0.03


def test_shapes_and_types():
    one = allies.sample("2 inf", "inf")
    assert (one.attackers["infantry"].shape, one.attackers["infantry"].dtype) == ((), np.int64)
    assert one.attacker_captures.dtype == np.bool_
    grid = {"inf": [[1], [2]]}, {"inf": [1, 2, 3]}
    for size, shape in ((None, (2, 3)), (4, (4, 2, 3)), (0, (0, 2, 3)), ((1, 5), (1, 5, 2, 3))):
        assert allies.sample(*grid, size).defenders["infantry"].shape == shape
    assert allies.sample([], "inf", 3).attacker_captures.shape == (3, 0)


def test_a_seed_repeats_and_a_generator_moves_on():
    frame, rng = pandas.DataFrame({"inf": [5, 6]}), np.random.default_rng(7)
    first, second = (allies.sample(frame, "4 inf", 50, rng) for _ in range(2))
    assert first == allies.sample({"inf": [5, 6]}, "4 inf", size=50, rng=7) != second
    assert pickle.loads(pickle.dumps(first)) == first
    data = json.loads(json.dumps(first.to_dict()))
    assert data["attackers"] == {"infantry": first.attackers["infantry"].tolist()}


@pytest.mark.parametrize(
    ("asked", "argument"),
    [
        ({"size": -1}, "size"),
        ({"size": 1.5}, "size"),
        ({"size": 6_000_000}, "size"),
        ({"rng": "7"}, "rng"),
    ],
)
def test_bad_input(asked, argument):
    with pytest.raises(InputError) as caught:
        allies.sample({"inf": [1, 2]}, "inf", **asked)
    assert caught.value.argument == argument
