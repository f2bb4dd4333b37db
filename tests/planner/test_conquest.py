import itertools
import json
import random

import pytest

import battleodds_planner as planner
from battleodds import risk

from . import conquest_twins as twins
from .tools import exactly

CLASSIC = planner.CLASSIC_BORDERS
EUROPE = planner.CLASSIC_CONTINENTS["Europe"]


def pairs(text):
    return [tuple(pair) for pair in text.split()]


def random_question(seed):
    """Up to three stacks and five enemies, on a tree with a few more borders."""
    rng = random.Random(seed)
    own, enemies = "ABC"[: rng.randint(1, 3)], "vwxyz"[: rng.randint(1, 5)]
    borders = [(rng.choice(own + enemies[:i]), enemy) for i, enemy in enumerate(enemies)]
    borders += [pair for pair in itertools.combinations(own + enemies, 2) if rng.random() < 0.2]
    borders += [(name, "elsewhere") for name in own]
    defenders = {
        name: risk.Territory(2, capital=True) if rng.random() < 0.1 else rng.randint(1, 3)
        for name in enemies
    }
    through = {name: defenders.pop(name) for name in enemies[:-1] if rng.random() < 0.25}
    return {
        "stacks": {name: rng.randint(0, 15 // len(own)) for name in own},
        "targets": defenders,
        "borders": borders,
        "place": rng.choice([0, 2, 4]),
        "through": through,
        "balanced": rng.choice([False, False, True, risk.Balance(0.01, 1.1, 0.3, 3)]),
    }


# From a plain recursion written apart from this project.
@pytest.mark.parametrize(
    ("troops", "defenders", "borders", "balanced", "chance"),
    [
        (21, [2, 2, 4, 5, 3, 1], "ab ac cd be bf ag", False, 0.18776802713826227),
        (25, [1, 5, 5, 3, 1, 4], "ab bc bd ce bf cg", True, 0.7276427228362496),
    ],
)
def test_known_trees(odds, troops, defenders, borders, balanced, chance):
    targets = dict(zip("bcdefg", defenders, strict=True))
    plan = planner.conquest(odds, {"a": troops}, targets, pairs(borders), balanced=balanced)
    assert plan.win_chance == exactly(chance)
    assert twins.played_out(plan, pairs(borders)) == exactly(chance)


def test_europe_from_two_sides(odds):
    """The figure, for stacks alone, is from a plain recursion written apart from this project."""
    targets = dict(zip(EUROPE, [4, 4, 5, 5, 2, 3, 1], strict=True))
    plan = planner.conquest(odds, {"North Africa": 11, "Greenland": 6}, targets, place=11)
    assert plan.exhaustive
    assert plan.win_chance > 0.4140548300468272 + 0.15
    assert twins.played_out(plan, CLASSIC) == exactly(plan.win_chance)


@pytest.mark.parametrize("seed", range(60))
def test_plans_are_the_best_and_score_what_they_claim(odds, seed):
    question = random_question(seed)
    plan = planner.conquest(odds, **question)
    assert plan.win_chance == exactly(twins.relay(plan, question["borders"]))
    assert plan.win_chance == exactly(twins.played_out(plan, question["borders"]))
    assert bool(plan.attacks) == (plan.win_chance > 0)


@pytest.mark.parametrize("balanced", [False, True])
def test_any_dice(any_odds, balanced):
    borders = pairs("Ax xy xz Bz Bw Bx")
    targets = {"w": 1, "x": 2, "y": 1, "z": 2}
    plan = planner.conquest(any_odds, {"A": 8, "B": 5}, targets, borders, 1, None, balanced)
    assert plan.win_chance > 0.01
    assert plan.win_chance == exactly(twins.relay(plan, borders))
    assert plan.win_chance == exactly(twins.played_out(plan, borders))


def test_asia_from_three_stacks_scores_what_it_claims(odds):
    targets = dict(zip(planner.CLASSIC_CONTINENTS["Asia"], itertools.cycle([3, 1, 4, 2])))
    stacks = {"Ukraine": 15, "Alaska": 15, "Indonesia": 10}
    plan = planner.conquest(odds, stacks, targets, place=8, balanced=True)
    assert 0.3 < plan.win_chance < 1
    assert twins.played_out(plan, CLASSIC) == exactly(plan.win_chance)


def test_a_row_is_a_path_even_with_the_most_targets(odds):
    names = ["home", *"abcdefghijklmnop"]
    targets = dict.fromkeys(names[1:], 19)
    plan = planner.conquest(odds, {"home": 300}, targets, list(itertools.pairwise(names)))
    assert plan.win_chance == exactly(odds.path(300, [19] * 16).win_chance)
    assert [plan.attacks[step].target for step in plan.main_line] == names[1:]


def test_a_fork_is_harder_than_a_path(odds):
    plan = planner.conquest(odds, {"a": 14}, dict.fromkeys("bcd", 3), pairs("ab bc bd"))
    assert plan.win_chance < odds.path(14, [3, 3, 3]).win_chance - 0.1


def test_what_need_not_be_taken_is_attacked_only_on_the_way(odds):
    stacks, through = {"Peru": 60}, {"Brazil": 1, "Argentina": 1, "Venezuela": 1}
    plan = planner.conquest(odds, stacks, {"North Africa": 2}, through=through, balanced=True)
    assert [attack.target for attack in plan.attacks] == ["Brazil", "North Africa"]
    by_name = planner.conquest(
        odds, stacks, {"North Africa": 2, **through}, through=list(through), balanced=True
    )
    assert by_name == plan


def test_a_territory_has_its_own_rules():
    odds = risk.load(wall=True, zombie_attacker=True)
    targets = {"Brazil": risk.Territory(3, zombie_defender=True), "North Africa": 2}
    plan = planner.conquest(odds, {"Peru": 9}, targets)
    path = odds.path(9, list(targets.values()))
    assert tuple(plan.rules.values()) == path.rules
    assert plan.win_chance == exactly(path.win_chance)


def test_troops_go_where_they_are_needed(odds):
    stacks = {"Japan": 30, "Argentina": 0, "Iceland": 40}
    plan = planner.conquest(odds, stacks, {"Peru": 2, "Ukraine": 1}, place=20,
                            through={"Scandinavia": 1}, balanced=True)  # fmt: skip
    assert plan.placement == {"Japan": 0, "Argentina": 20, "Iceland": 0}
    assert plan.win_chance == 1


def test_shares_follow_every_success(odds):
    targets = dict(zip("bcdefg", [2, 2, 4, 5, 3, 1], strict=True))
    plan = planner.conquest(odds, {"a": 40}, targets, pairs("ab ac cd be bf ag bc"))
    for name in targets:
        attacks = [attack for attack in plan.attacks if attack.target == name]
        assert sum(attack.share for attack in attacks) == exactly(1)
        assert sum(move.share for attack in attacks for move in attack.moves) == exactly(1)
    assert sorted(plan.attacks[step].target for step in plan.main_line) == sorted(targets)


def test_data_is_plain(odds):
    data = planner.conquest(odds, {"peru": 4}, {"bra": 1, "n af": 1}).to_dict()
    assert json.loads(json.dumps(data)) == data
    first = data["attacks"][data["first_attacks"][0]]
    assert (first["source"], first["target"]) == ("Peru", "Brazil")
    assert [(move["move_in"], move["ahead"]) for move in first["moves"]] == [
        (1, None), (2, 1), (3, 1), (4, 1),
    ]  # fmt: skip
