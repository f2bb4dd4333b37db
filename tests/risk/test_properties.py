"""What must hold at every size, far beyond the reach of direct recursion."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from .twins import RULE_SETS, even_attackers, load, throws

ROUNDING = 5e-15


@st.composite
def battles(draw, most_digits=9.9):
    """Mostly battles in doubt, at sizes spread evenly over the orders of magnitude."""
    odds = load(draw(st.sampled_from(RULE_SETS)))
    total = draw(st.one_of(st.floats(0.4, most_digits).map(lambda e: 10**e), st.floats(1950, 3300)))
    lead = draw(st.one_of(st.floats(-2, 2), st.floats(-12, 12))) * math.sqrt(total)
    attackers = min(max(1, even_attackers(odds, total) + round(lead)), int(total) - 1)
    return odds, attackers, int(total) - attackers


@settings(max_examples=400)
@given(battles(), st.booleans())
def test_more_troops_never_hurt(battle, balanced):
    odds, attackers, defenders = battle
    chance = odds.win_chance(attackers, defenders, balanced)
    assert 0 <= chance <= 1
    assert odds.win_chance(attackers + 1, defenders, balanced) >= chance - ROUNDING
    assert odds.win_chance(attackers, defenders + 1, balanced) <= chance + ROUNDING


@settings(max_examples=400)
@given(battles())
def test_one_step_of_the_recursion_holds(battle):
    odds, attackers, defenders = battle
    rules = odds.rules
    counts = throws(rules, min(attackers, rules.attack_dice), min(defenders, rules.defend_dice))
    after = [
        odds.win_chance(attackers - loss, defenders - (len(counts) - 1 - loss))
        for loss in range(len(counts))
    ]
    expected = np.average(after, weights=counts)
    assert odds.win_chance(attackers, defenders) == pytest.approx(expected, abs=ROUNDING)


@given(battles(), st.booleans(), st.sampled_from([3, 25]))
def test_arrays_agree_with_scalars(battle, balanced, side):
    odds, attackers, defenders = battle
    rows = [0, *range(attackers, attackers + side)]
    columns = [0, *range(defenders, defenders + side)]
    singly = [[odds.win_chance(a, d, balanced) for d in columns] for a in rows]
    at_once = odds.win_chance(np.array(rows)[:, None], columns, balanced)
    assert abs(at_once - singly).max() <= ROUNDING


@given(battles(), st.booleans())
def test_the_distributions_agree_with_the_win_chance(battle, balanced):
    odds, attackers, defenders = battle
    result = odds.battle(attackers, defenders, balanced)
    assert result.win_chance == odds.win_chance(attackers, defenders, balanced)
    for losses, troops, chance in (
        (result.attacker_losses, attackers, result.win_chance),
        (result.defender_losses, defenders, result.loss_chance),
    ):
        assert losses.chances[losses.values < troops].sum() == pytest.approx(chance, abs=1e-14)
        assert losses.chances.sum() == pytest.approx(1, abs=1e-14)
        assert losses.chances.min() >= 0
        assert 0 <= losses.values[0] <= losses.values[-1] <= troops
