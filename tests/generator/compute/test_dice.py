import random

import pytest

from battleodds import InputError, risk
from battleodds_generator.compute.arrays import compute
from battleodds_generator.compute.dice import roll_counts
from battleodds_generator.verification.throws import enumerate_roll

from ...risk.twins import throws


@pytest.mark.parametrize("ties", ["attacker", "defender"])
@pytest.mark.parametrize(
    "dice", [(1, 1, 20, 2), (3, 2, 6, 8), (2, 3, 9, 4), (6, 4, 2, 3), (6, 6, 2, 2), (1, 5, 7, 3)]
)
def test_both_ways_of_counting_a_roll_equal_throwing_every_die(dice, ties):
    attack, defence, *faces = dice
    rules = risk.Rules(attack, defence, ties, *faces)
    expected = throws(rules, attack, defence)
    assert list(roll_counts(rules, attack, defence)) == expected
    assert enumerate_roll(rules, attack, defence) == expected


def random_dice(rng):
    sides = {}
    for side in ("attack", "defend"):
        sides[f"{side}_dice"] = dice = rng.randint(1, 3)
        sides[f"{side}_extra_dice"] = rng.randint(0, 4 - dice) // 2 + (rng.random() < 0.2)
        sides[f"{side}_faces"] = [rng.randint(2, 4) for _ in range(rng.randint(1, 4))]
        sides[f"{side}_bonus"] = [rng.randint(-2, 2) for _ in range(rng.randint(0, 3))]
    return risk.Rules(ties=rng.choice(["attacker", "defender"]), capped=rng.random() < 0.5, **sides)


@pytest.mark.parametrize("seed", range(40))
def test_so_they_do_for_mixed_faces_extra_dice_bonuses_and_caps(seed):
    rules = random_dice(random.Random(seed))
    for attack in range(1, rules.attack_dice + 1):
        for defence in range(1, rules.defend_dice + 1):
            expected = throws(rules, attack, defence)
            assert list(roll_counts(rules, attack, defence)) == expected
            assert enumerate_roll(rules, attack, defence) == expected


def test_they_agree_at_the_limit():
    rules = risk.Rules(6, 6, "defender", 10, 10, attack_bonus=[-4, 2, -1], defend_bonus=[1, -3])
    counts = roll_counts(rules, 6, 6)
    assert (list(counts), sum(counts)) == (enumerate_roll(rules, 6, 6), 10**12)


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        # boardgames.stackexchange.com/questions/5858, twice, and then questions/5840
        (risk.Rules(defend_bonus=[1], capped=True), (1860, 3176, 2740)),
        (risk.Rules(defend_bonus=[1, 1], capped=True), (1470, 2436, 3870)),
        (risk.Rules(defend_extra_dice=1), (10767, 13671, 22218)),
    ],
)
def test_published_rolls(rules, counts):
    assert roll_counts(rules, 3, 2) == counts


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (risk.Rules(5, 2, attack_faces=20, defend_bonus=[1]), "42,504 ways .* limit is 10,000"),
        (
            risk.Rules(3, 3, "defender", 20, 20, attack_extra_dice=6, defend_extra_dice=3),
            "can count",
        ),
        (risk.Rules(1, 1, attack_bonus=[6]), "too little to chance"),
        (risk.Rules(attack_bonus=[6]), "attacker can kill over 1,500"),
    ],
)
def test_dice_that_make_no_table_are_refused(rules, message):
    with pytest.raises(InputError, match=message):
        compute(rules, 100)
