import numpy as np
import pytest

from battleodds import Distribution
from battleodds_frontend.binning import Bin, even_bins, round_step
from battleodds_frontend.report import Histogram


def test_steps_are_round():
    assert [round_step(least) for least in (0.2, 1, 1.1, 3, 6, 11, 501)] == [
        1,
        1,
        2,
        5,
        10,
        20,
        1000,
    ]


def test_a_certain_value_is_one_bar():
    assert even_bins(Distribution([-1200], [1]), 1) == [Bin("-1,200", 1.0, -1200, -1200)]


def test_the_end_bars_take_in_thin_tails_and_say_so():
    spread = Distribution([-90, -3, 0, 4, 90], [1, 3000, 3000, 3998, 1])
    assert [(bar.label, round(bar.chance, 4)) for bar in even_bins(spread, 5)] == [
        ("up to -1", 0.3001),
        ("0 or more", 0.6999),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_each_bar_has_the_chance_of_its_values(seed):
    rng = np.random.default_rng(seed)
    values = np.unique(rng.integers(-500, 500, rng.integers(2, 80)))
    spread = Distribution(values, rng.random(len(values)) ** 8)
    bars = Histogram("", spread, certain=True).bars(12)
    edges = [-1000, *(bar.last for bar in bars[:-1]), 1000]
    assert [bar.figure.value for bar in bars] == pytest.approx(
        np.diff(spread.cdf(edges)), abs=1e-14
    )
    assert [bar.first for bar in bars[1:]] == [bar.last + 1 for bar in bars[:-1]]
    assert len(bars) <= 13


def test_each_side_has_bars_of_its_own_that_count_from_one():
    left = Distribution([-3, -2, -1, 1, 2, 3, 4], [1, 1, 2, 1, 1, 1, 3])
    bars = Histogram("", left, certain=False, sides=("Holds", "Wins")).bars(4)
    assert [(bar.figure.label, bar.figure.text, bar.figure.colour, bar.first) for bar in bars] == [
        ("Holds 3", "10.00%", "defender", -3),
        ("Holds 1 to 2", "30.00%", "defender", -2),
        ("Wins 1 to 2", "20.00%", "attacker", 1),
        ("Wins 3 to 4", "40.00%", "attacker", 3),
    ]
