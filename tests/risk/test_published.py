"""Figures from elsewhere, each with its source."""

import numpy as np
import pytest

import battleodds_generator
from battleodds import risk

from .twins import load


def test_osbornes_table():
    # Osborne 2003, "Markov Chains for the RISK Board Game Revisited", table 3: rows 3 and 10.
    chances = load().win_chance([[3], [10]], np.arange(1, 11)).round(3)
    assert chances.tolist() == [
        [0.916, 0.656, 0.47, 0.315, 0.206, 0.134, 0.084, 0.054, 0.033, 0.021],
        [1.0, 0.994, 0.981, 0.954, 0.916, 0.861, 0.8, 0.724, 0.65, 0.568],
    ]


def test_the_games_own_examples():
    # The README of github.com/smgstudio/risk-dice; its win chance is in single precision.
    assert load(zombie_defender=True).win_chance(300, 800) == pytest.approx(0.8897331, abs=2e-7)
    for balanced, chance in ((False, 0.0222128001707278), (True, 0.0100282888709122)):
        losses = load(capital=True).battle(30, 15, balanced).attacker_losses
        assert losses.pmf(12) == pytest.approx(chance, abs=1e-15)
    assert load().troops_needed(50, 0.8, balanced=True) == 49


def test_a_whole_balanced_battle():
    # Worked by SMG Studio's published v3.3 algorithm.
    battle = load().battle(6, 4, balanced=True)
    attacker = [0.025259807305127842, 0.2594414572297828, 0.3007864055271716, 0.1947080370698103]
    attacker += [0.07617061065757927, 0.019952337635941824, 0.12368134457458642]
    defender = [0, 0, 0.0757229928172317, 0.04795835175735472, 0.8763186554254137]
    assert battle.attacker_losses.pmf(range(7)) == pytest.approx(attacker, abs=1e-14)
    assert battle.defender_losses.pmf(range(5)) == pytest.approx(defender, abs=1e-14)


def test_a_battle_of_a_million():
    # Direct recursion in extended precision.
    battle = load().battle(853_400, 1_000_000)
    assert battle.win_chance == pytest.approx(0.4958367341069607, abs=1e-14)
    assert battle.attacker_losses.mean() == pytest.approx(852829.6782160399, abs=1e-8)
    assert battle.attacker_losses.pmf(852_396) == pytest.approx(0.00022005469233173284, abs=1e-17)


@pytest.mark.parametrize(
    ("rules", "attackers", "defenders", "chance"),
    [
        (risk.Rules(3, 2), 853_399_000, 10**9, 0.368469627478506322),
        (risk.Rules(3, 3), 1_710_323_000, 10**9, 0.369069384557425627),
        (risk.Rules(2, 4), 9_324_184_000, 2 * 10**9, 0.369081641070044706),
    ],
)
def test_battles_of_billions(rules, attackers, defenders, chance):
    # No series: the walk's characteristic function inverted to 40 digits with mpmath, down to 300
    # troops in all, and direct recursion from there.
    assert load(rules).win_chance(attackers, defenders) == pytest.approx(chance, abs=1e-15)


def test_a_battle_just_past_the_table_and_just_past_the_cutoff():
    # Direct recursion in extended precision. An uncorrected Gaussian lands below 95%.
    odds = load(capital=True, zombie_attacker=True)
    assert odds.win_chance(2063, 644) == pytest.approx(0.9500712389419697, abs=1e-14)


@pytest.mark.parametrize(
    ("chance", "stacks"),
    [(0.5, [3, 11, 45, 88]), (0.95, [5, 19, 63, 113]), (0.99, [6, 24, 72, 124])],
)
def test_least_stacks(chance, stacks):
    # github.com/jeroenvanwijgerden/dice-of-war, which counts the troop left behind.
    assert [load().troops_needed(defenders, chance) + 1 for defenders in (1, 10, 50, 100)] == stacks


def test_a_path_with_eight_sided_dice(tmp_path):
    # github.com/sipolac/risk, which counts the troop left behind.
    eight_sided = risk.Rules(defend_faces=8)
    battleodds_generator.build(tmp_path, eight_sided, depth=200)
    odds, territories = risk.load(tables=tmp_path), [3, risk.Territory(2, eight_sided), 1]
    expected = [0.64162289645596, 0.15834186479813744, 0.06507349013892291]
    assert odds.path(4, territories).capture_chances == pytest.approx(expected, abs=1e-14)
    assert odds.troops_needed(territories, 0.95) == 16
    # It prints 0.953038445204023, which is 5e-14 above what exact fractions give.
    assert odds.path(16, territories).win_chance == pytest.approx(0.9530384452039717, abs=1e-15)
