"""What every call that takes arrays has in common."""

import tracemalloc

import numpy as np
import pytest

from battleodds import InputError, risk
from battleodds.risk._batches import BATCH

from .twins import RULE_SETS, load


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_scattered_battles_agree_with_single_ones(rules):
    attackers, defenders = np.random.default_rng(1).integers(0, 1700, (2, 1500))
    attackers[:200] //= 30
    defenders[100:300] //= 30
    attackers[-20:-5] = defenders[-10:] = 0
    singly = np.array(list(map(load(rules).win_chance, attackers.tolist(), defenders.tolist())))
    at_once = load(rules).win_chance(attackers, defenders)
    assert abs(at_once - singly).max() < 2e-15
    assert np.array_equal(at_once[-20:], singly[-20:])


@pytest.mark.parametrize("balanced", [False, True])
def test_the_troops_needed_agree_with_single_battles(balanced):
    odds, sizes = load(wall=True), np.array([*range(20), 300, 5000, 10**6, 10**9])
    targets = np.array([1e-9, 0.5, 0.9, 1 if balanced else 0.999999])
    for many, one in (
        (odds.attackers_needed, odds.troops_needed),
        (odds.defenders_needed, odds.defenders_needed),
    ):
        singly = [[one(size, target, balanced) for target in targets] for size in sizes]
        assert many(sizes[:, None], targets, balanced).tolist() == singly
        assert type(many(3, 0.5)) is int


def test_a_target_that_is_met_exactly_is_met():
    defenders = np.arange(100, 1000, 7)
    targets = [load().win_chance(count, count) for count in defenders.tolist()]
    assert np.array_equal(load().attackers_needed(defenders, targets), defenders)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("call", ["mean_losses", "sample"])
def test_an_empty_side_means_no_losses_and_answers_come_in_kind(call, balanced):
    ask = getattr(load(), call)
    assert ask(0, 5, balanced) == ask(10**10, 0, balanced) == (0, 0)
    assert not np.any(ask([0, 0, 9, 10**10], [0, 500, 0, 0], balanced))
    assert [losses.shape for losses in ask([[1], [2]], (1, 2, 300), balanced)] == [(2, 3)] * 2
    assert ask(np.zeros((0, 3)), 2, balanced)[0].shape == (0, 3)
    assert type(ask(3.0, np.array(2), balanced)[0]) is (int if call == "sample" else float)


LONG = np.ones(BATCH + 5)


@pytest.mark.parametrize("call", ["mean_losses", "sample"])
@pytest.mark.parametrize(
    "arguments",
    [
        (-1, 2),
        (2, True),
        ([1, 2.5], 2),
        ([1, 2, 3], [1, 2]),
        (3, 2, "no"),
        ([3], 2, None),
        (np.append(LONG, np.nan), 2),
        (np.ma.masked_equal(np.append(LONG, 7), 7), 2),
        ([*[1] * BATCH, [1, 2]], 2),
        (range(-1, 5), 2),
        (np.ones((10**5, 1)), np.ones(10**5)),
    ],
)
def test_bad_input_is_refused_as_by_win_chance(call, arguments):
    refusals = []
    for ask in (load().win_chance, getattr(load(), call)):
        with pytest.raises(InputError) as caught:
            ask(*arguments)
        refusals.append((str(caught.value), caught.value.argument))
    assert refusals[0] == refusals[1]


@pytest.mark.parametrize(
    ("ask", "argument"),
    [
        (lambda odds: odds.sample([3], 2, rng="seed"), "rng"),
        (lambda odds: odds.attackers_needed([3, -1], 0.5), "defenders"),
        (lambda odds: odds.attackers_needed([], 1), "chance"),
        (lambda odds: odds.attackers_needed(3, [0.5, True], True), "chance"),
        (lambda odds: odds.attackers_needed(3, np.array([0.5, np.nan])), "chance"),
        (lambda odds: odds.attackers_needed([1, 2, 3], [0.5, 0.6]), "chance"),
        (lambda odds: odds.defenders_needed([5] * 50 + [10**10], 0.5), "chance"),
    ],
)
def test_other_nonsense_names_its_argument(ask, argument):
    with pytest.raises(InputError) as caught:
        ask(load())
    assert caught.value.argument == argument


@pytest.mark.parametrize("kind", [lambda x: x, list, lambda x: np.array(x, np.float32)[::-1][::-1]])
def test_batches_join_up(kind):
    attackers = range(BATCH + 9, 0, -1)
    lost, _ = load().mean_losses(kind(attackers), 2)
    places = [0, 1, BATCH - 1, BATCH, -1]
    assert lost[places].tolist() == [load().mean_losses(attackers[i], 2)[0] for i in places]


@pytest.mark.parametrize(
    "ask",
    [
        lambda odds, counts: [odds.win_chance(counts[:, None], counts, True)],
        lambda odds, counts: odds.mean_losses(counts[:, None] // 100, counts // 100),
        lambda odds, counts: odds.sample(counts[:, None] // 200, counts // 200),
        lambda odds, counts: [odds.win_chance(np.broadcast_to(counts // 100, (3000, 3000)), 5)],
        lambda odds, counts: odds.battle(9, 9).sample(counts.size**2),
    ],
)
def test_nine_million_battles_take_little_memory_beyond_their_result(ask):
    odds, counts = risk.load(), np.arange(3000, dtype=np.float32)
    tracemalloc.start()
    results = ask(odds, counts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - sum(result.nbytes for result in results) < 100e6
