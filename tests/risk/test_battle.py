import itertools
import json
import pickle
from collections import Counter

import numpy as np
import pytest

from battleodds import risk
from battleodds_generator.verification.reference import Reference, balanced_line

from .twins import RULE_SETS, even_attackers, load, survivors, throws


def as_line(battle):
    """Chances from the attacker's best outcome to its worst, as the reference lists them."""
    line = np.zeros(battle.attackers + battle.defenders)
    lost, killed, chances = battle.outcomes
    line[np.where(killed == battle.defenders, lost, line.size - 1 - killed)] = chances
    return line


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_small_battles_equal_exact_fractions(rules):
    for attackers, defenders in itertools.product(range(1, 10), repeat=2):
        battle = load(rules).battle(attackers, defenders)
        found = {
            (attackers - a, defenders - d): p for a, d, p in zip(*battle.outcomes, strict=True)
        }
        exact = {end: float(p) for end, p in survivors(rules, attackers, defenders).items()}
        assert found == pytest.approx(exact, abs=1e-15)
        wins = sum(chance for (left, _), chance in exact.items() if left)
        assert (battle.win_chance, battle.loss_chance) == pytest.approx((wins, 1 - wins), abs=1e-15)


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_lopsided_battles_and_the_end_of_the_table_equal_direct_recursion(rules):
    odds, reference = load(rules), Reference(rules)
    end = 1000 * min(rules.attack_dice, rules.defend_dice)
    even = [(a := even_attackers(odds, n), n - a) for n in (end + 5, end + 40, end + 200)]
    for attackers, defenders in [(1, 700), (700, 1), (2, 90), (90, 3), (900, 40), (9, 4000), *even]:
        battle, line = odds.battle(attackers, defenders), reference.line(attackers, defenders)
        assert abs(as_line(battle) - line).max() < 1e-14
        assert battle.win_chance == pytest.approx(line[:attackers].sum(), abs=1e-14)


@pytest.mark.parametrize(
    "balance",
    [
        risk.Balance(),
        risk.Balance(0, 1, 0, 1),
        risk.Balance(0.3, 2, 0.02, 1.2),
        risk.Balance(0.01, 1.1, 0.45, 20),
    ],
    ids=str,
)
def test_balanced_battles_equal_the_published_steps(balance):
    odds = load(capital=True)
    sizes = [(a, d) for a in (1, 2, 3, 7, 12, 30) for d in (1, 2, 4, 9, 15)] + [(520, 300)]
    for attackers, defenders in sizes:
        expected = balanced_line(as_line(odds.battle(attackers, defenders)), attackers, balance)
        battle = odds.battle(attackers, defenders, balance)
        assert abs(as_line(battle) - expected).max() < 1e-13
        assert np.array_equal(as_line(battle) > 0, expected > 0)
        assert battle.win_chance == odds.win_chance(attackers, defenders, balance)


@pytest.mark.parametrize("size", [5, 10**6])
def test_extreme_powers_neither_overflow_nor_vanish(size):
    battle = load().battle(size * 854 // 1000, size, risk.Balance(0, 1e6, 0, 1e6))
    assert battle.outcomes.chances.sum() == pytest.approx(1, abs=1e-14)


def test_a_stop_holds_troops_back_but_a_garrison_rolls():
    stopped, smaller = load().battle(11, 5, stop_until=7), load().battle(4, 5)
    assert stopped.attacker_losses == smaller.attacker_losses
    assert stopped.win_chance == pytest.approx(0.3586, abs=5e-5)
    assert load().battle(11, 5).win_chance_keeping(8) == pytest.approx(0.5071, abs=5e-5)


@pytest.mark.parametrize("held_back", [0, 3])
def test_keeping_a_garrison_counts_held_back_troops(held_back):
    battle = load().battle(9, 4, stop_until=held_back)
    endings = survivors(risk.Rules(), 9 - held_back, 4)
    for kept in range(12):
        exact = sum(p for (left, _), p in endings.items() if left and left + held_back >= kept)
        assert battle.win_chance_keeping(kept) == pytest.approx(float(exact), abs=1e-15)


def test_a_small_loss_chance_keeps_its_digits():
    exact = sum(p for (left, _), p in survivors(risk.Rules(), 30, 2).items() if not left)
    assert load().battle(30, 2).loss_chance == pytest.approx(float(exact), rel=1e-6, abs=0)


def test_memory_follows_the_spread_and_not_the_army():
    assert load().battle(10**10, 3).attacker_losses.values.size < 1000
    assert load().battle(3, 10**10).attacker_losses.values.tolist() == [3]


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_single_rolls(rules):
    for dice in itertools.product(range(1, rules.attack_dice + 1), range(1, rules.defend_dice + 1)):
        counts = throws(rules, *dice)
        assert load(rules).roll(*dice).chances.tolist() == [n / sum(counts) for n in counts]


@pytest.mark.parametrize("balanced", [False, True])
def test_samples_follow_the_joint_distribution(balanced):
    battle, draws = load().battle(12, 9, balanced, stop_until=2), 200_000
    seen = Counter(zip(*battle.sample(draws, rng=7), strict=True))
    expected = {(a, d): draws * p for a, d, p in zip(*battle.outcomes, strict=True)}
    assert seen.keys() <= expected.keys()
    chi_square = sum((seen[outcome] - n) ** 2 / n for outcome, n in expected.items())
    assert chi_square < 2.5 * len(expected)


@pytest.mark.parametrize("armies", [(30, 30), (853_000, 1_000_000)])
def test_a_sample_costs_one_random_number(armies):
    battle, rng = load().battle(*armies), np.random.default_rng(5)
    singly = [battle.sample(rng=rng) for _ in range(3000)]
    assert singly == list(zip(*battle.sample(3000, rng=5), strict=True))
    assert rng.random() == np.random.default_rng(5).random(3001)[-1]
    assert type(singly[0][0]) is int


def test_a_battle_is_plain_json_and_pickles():
    battle = load(wall=True).battle(np.int16(8), 3.0, risk.Balance(win_power=2), np.uint8(1))
    data = json.loads(json.dumps(battle.to_dict()))
    assert data == pickle.loads(pickle.dumps(battle)).to_dict()
    assert (data["attackers"], data["stop_until"], data["balanced"]["win_power"]) == (8, 1, 2)
    assert all(hasattr(battle, key) for key in data)


def test_a_battle_and_a_path_show_themselves_in_a_notebook():
    for result in (load().battle(10, 6), load().path(10, [3, 4])):
        shown = result._repr_html_()
        assert f"{result.win_chance:.2%}" in shown
        assert [name for name in result.to_dict() if name not in shown] == []
