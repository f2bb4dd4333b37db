import math
import pickle
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from battleodds import risk

from .twins import OTHER_DICE, computed, even_attackers, load


def misfit(battle, lost, killed):
    """Chi-square's distance above its mean, in standard deviations, over bins of equal chance."""
    outcomes = battle.outcomes
    line = outcomes.attacker_losses - outcomes.defender_losses
    places = line.searchsorted(lost - killed)
    assert np.array_equal(outcomes.attacker_losses[places], lost)
    assert np.array_equal(outcomes.defender_losses[places], killed)
    _, bins = np.unique((outcomes.chances.cumsum() * 39.99).astype(int), return_inverse=True)
    expected = np.bincount(bins, outcomes.chances) * lost.size
    chi_square = (
        (np.bincount(bins[places], minlength=expected.size) - expected) ** 2 / expected
    ).sum()
    return (chi_square - expected.size) / math.sqrt(2 * expected.size)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize(
    "rules", [risk.Rules(), risk.Rules(2, 4), risk.Rules(1, 1), *OTHER_DICE[::2]], ids=str
)
def test_draws_follow_the_exact_distribution_at_every_size(rules, balanced):
    odds, draws = computed(rules), 10_000
    even = [(a := even_attackers(odds, n), n - a) for n in (9, 60, 140, 1500, 10**7)]
    battles = np.array([*even, (1, 1), (64, 64), (65, 64), (200, 1), (2, 70)])
    lost, killed = odds.sample(np.tile(battles[:, 0], (draws, 1)), battles[:, 1], balanced, rng=11)
    for column, armies in enumerate(battles):
        assert misfit(odds.battle(*armies, balanced), lost[:, column], killed[:, column]) < 4


@pytest.mark.parametrize(
    "balanced",
    [True, risk.Balance(0.001, 1, 0, 1), risk.Balance(0.01, 2, 0.45, 9), risk.Balance(0)],
)
@pytest.mark.parametrize("rules", [risk.Rules(), risk.Rules(2, 4)], ids=str)
def test_blitzes_of_a_few_hundred_follow_the_exact_distribution(rules, balanced):
    odds, sizes = computed(rules), (100, 300, 600)
    battles = np.array(
        [((a := even_attackers(odds, n) + more), n - a) for n in sizes for more in (-6, 0, 7)]
        + [(512, 512), (512, 1), (1, 512), (3, 65)]
    )
    lost, killed = odds.sample(np.tile(battles[:, 0], (8000, 1)), battles[:, 1], balanced, rng=3)
    for column, armies in enumerate(battles):
        assert misfit(odds.battle(*armies, balanced), lost[:, column], killed[:, column]) < 4


def test_the_measure_of_fit_notices_one_troop_too_many():
    lost, killed = load().sample(np.full(10_000, 101), 110, rng=1)
    assert (
        misfit(load().battle(100, 110), np.minimum(lost, 100), np.where(lost == 100, 109, killed))
        > 4
    )


def test_draws_at_the_limit_have_the_right_mean():
    attackers, draws = even_attackers(load(), 18 * 10**9), 2000
    armies = attackers, 18 * 10**9 - attackers
    drawn = load().sample(np.full(draws, armies[0]), armies[1], rng=2)
    for losses, mean in zip(drawn, load().mean_losses(*armies), strict=True):
        assert abs(losses.mean() - mean) < 4 * losses.std() / math.sqrt(draws) < 10**4


@pytest.mark.parametrize("balanced", [False, True])
def test_a_small_battle_costs_the_one_random_number_that_its_battle_uses(balanced):
    attackers, defenders = np.random.default_rng(1).integers(1, 65, (2, 300))
    rng = np.random.default_rng(5)
    singly = [load().sample(a, d, balanced, rng) for a, d in zip(attackers, defenders, strict=True)]
    assert singly == list(zip(*load().sample(attackers, defenders, balanced, rng=5), strict=True))
    assert [type(loss) for loss in singly[0]] == [int, int]


def test_a_seed_repeats_and_a_generator_moves_on():
    armies, rng = np.arange(1, 400), np.random.default_rng(7)
    first, again, later = (load().sample(armies, armies, rng=each) for each in (7, rng, rng))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, later)


def test_threads_fill_the_stores_together_and_the_pickle_stays_small():
    def ask(odds, seed):
        armies = np.random.default_rng(seed).integers(1, 16, (2, 100))
        balance = risk.Balance(win_power=1 + seed % 6)
        return np.array([*odds.sample(*armies, balance, seed), *odds.mean_losses(*armies, balance)])

    shared = risk.load()
    with ThreadPoolExecutor(6) as threads:
        together = list(threads.map(lambda seed: ask(shared, seed), range(12)))
    assert np.array_equal(together, [ask(load(), seed) for seed in range(12)])
    assert len(shared._fights._stores) <= 4
    assert len(pickle.dumps(shared)) < 1000


def test_a_kept_battle_answers_only_its_own_question():
    odds = risk.load()
    asked = [(False, 0), (True, 0), (False, 2), (risk.Balance(), 0)] * 2
    battles = [odds.battle(9, 7, *question) for question in asked]
    assert [(battle.balanced, battle.stop_until) for battle in battles] == asked
    with pytest.raises(ValueError, match="read-only"):
        battles[0].attacker_losses.chances[0] = 1


def test_the_example_of_a_thousand_games():
    example = runpy.run_path(Path(__file__).parents[2] / "examples/thousand_games.py")
    even, timid = (example["shares_won"]((p, 0.5), np.random.default_rng(1)) for p in (0.5, 0.99))
    assert even == pytest.approx([0.5, 0.5], abs=0.05)
    assert timid[0] < timid[1] - 0.1
