import json
import pickle
import tracemalloc
from xml.etree import ElementTree

import numpy as np
import pytest

from battleodds import Distribution, InputError
from battleodds.internal.distributions import Deferred

LOSSES = Distribution([-2, 0, 1, 5, 9], [0.0, 0.5, 0.25, 0.25, 0.0])


def test_chances_at_below_and_above_a_value():
    points = np.arange(-4, 12)
    held = dict(zip(LOSSES.values, LOSSES.chances, strict=True))
    assert LOSSES.pmf(points).tolist() == [held.get(k, 0) for k in points]
    assert LOSSES.cdf(points).tolist() == [sum(held[v] for v in held if v <= k) for k in points]
    assert LOSSES.sf(points).tolist() == [sum(held[v] for v in held if v > k) for k in points]
    assert type(LOSSES.pmf(1)) is type(LOSSES.cdf(1)) is type(LOSSES.sf(1)) is float


def test_a_small_upper_tail_keeps_its_digits():
    assert Distribution([0, 1], [1.0, 1e-30]).sf(0) == 1e-30


def test_moments_keep_their_digits_far_from_zero():
    far = Distribution([10**10, 10**10 + 2], [0.5, 0.5])
    assert (far.mean(), far.std()) == (10**10 + 1, 1)


def test_quantiles_and_support_ignore_impossible_values():
    assert LOSSES.support() == (0, 5)
    assert LOSSES.quantile([0, 0.5, 0.51, 0.75, 0.76, 1]).tolist() == [0, 0, 1, 1, 5, 5]
    assert type(LOSSES.quantile(0.5)) is int


@pytest.mark.parametrize("weight", [0.25, 0.5, 2, 1e-300])
def test_any_total_counts_as_one(weight):
    coin = Distribution([0, 1], [weight, weight])
    assert coin == Distribution([0, 1], [0.5, 0.5])
    assert (coin.pmf(0), coin.cdf(0), coin.sf(0), coin.cdf(1), coin.mean()) == (0.5,) * 3 + (1, 0.5)
    assert coin.quantile([0.5, 0.9]).tolist() == [0, 1]
    assert coin.sample(10_000, rng=1).mean() == pytest.approx(0.5, abs=0.02)


def test_quantile_undoes_cdf():
    spread = Distribution(np.arange(200), np.random.default_rng(1).random(200))
    assert np.array_equal(spread.quantile(spread.cdf(spread.values)), spread.values)
    assert pickle.loads(pickle.dumps(spread)) == spread


def test_a_deferred_one_is_worked_out_once_and_not_for_its_mean():
    calls = []
    deferred = Deferred(1.5, lambda: calls.append(1) or LOSSES)
    assert (deferred.mean(), calls) == (1.5, [])
    assert deferred.to_dict() == LOSSES.to_dict()
    assert pickle.loads(pickle.dumps(deferred)) == LOSSES
    assert calls == [1]


def test_samples_are_reproducible_and_possible():
    drawn = LOSSES.sample((50, 4), rng=3)
    assert drawn.shape == (50, 4)
    assert set(drawn.ravel()) == {0, 1, 5}
    assert np.array_equal(drawn, LOSSES.sample((50, 4), np.random.default_rng(3)))
    assert type(LOSSES.sample()) is int


@pytest.mark.parametrize("method", ["pmf", "cdf", "sf"])
def test_a_large_array_takes_little_memory_beyond_its_result(method):
    points = np.broadcast_to(np.arange(-4, 12, dtype=np.int8), (500_000, 16))
    tracemalloc.start()
    chances = getattr(LOSSES, method)(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (chances == getattr(LOSSES, method)(points[0])).all()
    assert peak < chances.nbytes + 20e6


def test_it_cannot_be_changed():
    chances = np.array([0.5, 0.5])
    coin = pickle.loads(pickle.dumps(Distribution([0, 1], chances)))
    chances[0] = 9
    assert coin == Distribution([0, 1], [0.5, 0.5])
    for array in (coin.values, coin.chances):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    with pytest.raises(AttributeError):
        coin.chances = chances


def test_it_is_plain_json():
    assert json.loads(json.dumps(LOSSES.to_dict()))["mean"] == 1.5


@pytest.mark.parametrize(
    ("ask", "argument"),
    [
        (lambda: Distribution([1, 1], [0.5, 0.5]), "values"),
        (lambda: Distribution([], []), "values"),
        (lambda: Distribution([0, 1], [1.0]), "chances"),
        (lambda: Distribution([0, 1], [1.5, -0.5]), "chances"),
        (lambda: Distribution([0], [np.nan]), "chances"),
        (lambda: LOSSES.pmf(0.5), "k"),
        (lambda: LOSSES.quantile(1.5), "q"),
        (lambda: LOSSES.quantile(np.nan), "q"),
        (lambda: LOSSES.sample(-1), "size"),
        (lambda: LOSSES.sample((10**6, 10**6)), "size"),
        (lambda: LOSSES.sample(rng="lucky"), "rng"),
    ],
)
def test_nonsense_is_refused(ask, argument):
    with pytest.raises(InputError) as caught:
        ask()
    assert caught.value.argument == argument


@pytest.mark.parametrize("gap", [1, 7, 10**12])
def test_two_distributions_add_as_independent_quantities(gap):
    rng = np.random.default_rng(gap)
    one, other = (
        Distribution(np.sort(rng.choice(40, size, replace=False)) * gap - 9, rng.random(size))
        for size in (12, 5)
    )
    right = {}
    for value, chance in zip(one.values.tolist(), one.chances, strict=True):
        for more, its_chance in zip(other.values.tolist(), other.chances, strict=True):
            right[value + more] = right.get(value + more, 0) + chance * its_chance
    total = one + other
    assert total.values.tolist() == sorted(right)
    assert total.chances == pytest.approx([right[value] for value in sorted(right)], abs=1e-15)


def test_sums_that_cannot_be_made_are_refused():
    wide = Distribution(np.arange(200_000), np.ones(200_000))
    with pytest.raises(InputError, match="too wide to add"):
        wide + wide
    with pytest.raises(TypeError):
        wide + "1"


def test_a_notebook_shows_a_bar_for_each_value_and_the_mean():
    shown = Distribution([-1, 0, 2], [2, 1, 1])._repr_html_()
    bars = ElementTree.fromstring(shown[shown.index("<svg") : shown.index("</svg>") + 6])
    assert [float(bar.get("height")) for bar in bars] == [1, 0.5, 0, 0.5]
    assert "mean 0; 9 in 10 are from -1 to 2" in shown
    assert Distribution([0, 10**12], [1, 1])._repr_html_().count("<rect") == 60
