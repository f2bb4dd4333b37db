"""Battles too large for brute force, in which the kernel's short cuts come into play."""

import _thread
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import battleodds_allies as allies
from battleodds_allies.engine import _fighting, _graph

LAND = "40 inf, 15 art, 10 tank, 3 ftr, 1 bmb", "55 inf, 6 tank, 4 ftr, 1 aa"
SEA = "4 ss, dd, ca, cv, 3 ftr, bb, trn", "3 ss, 2 dd, ca, cv, 2 ftr, bb, 2 trn"
RETREATS = [
    {},
    {"best_retreat": True, "territory_value": 30},
    {"retreat_below": 0.3, "protect_air": 0.2, "best_retreat": True},
]


def assert_same_swing(one, other):
    swings = one.ipc_swing.values
    assert one.ipc_swing.pmf(swings) == pytest.approx(other.ipc_swing.pmf(swings), abs=1e-11)


def round_by_round(attack, defence):
    """(attackers left, defenders left): the chances, given the values of the units in order."""

    def moves(values, enemies):
        """(own units, enemies before, enemies after)"""
        hits, table = np.ones(1), np.zeros((len(values) + 1, enemies + 1, enemies + 1))
        for units in range(len(values) + 1):
            for before in range(enemies + 1):
                np.add.at(table[units, before], np.maximum(before - np.arange(len(hits)), 0), hits)
            hits = (
                np.convolve(hits, [1 - values[~units] / 6, values[~units] / 6])
                if units < len(values)
                else hits
            )
        return table

    on_defender, on_attacker = moves(attack, len(defence)), moves(defence, len(attack))
    chances = np.zeros((len(attack) + 1, len(defence) + 1))
    chances[-1, -1] = 1
    while chances[1:, 1:].sum() > 1e-14:
        rows = (chances[:, :, None] * on_attacker.transpose(1, 0, 2)).reshape(chances.size, -1)
        chances = rows.T @ on_defender.reshape(chances.size, -1)
    return chances


def test_a_long_battle_agrees_with_fighting_it_round_by_round():
    right = round_by_round([1] * 50 + [3] * 30, [2] * 60 + [4] * 10)
    found = np.zeros_like(right)
    result = allies.battle("50 inf, 30 tanks", "60 inf, 10 ftr")
    for outcome in result.outcomes:
        found[sum(outcome.attackers.values()), sum(outcome.defenders.values())] = outcome.chance
    assert 0 < result.pruned < 1e-11
    assert found == pytest.approx(right, abs=1e-12)


@pytest.mark.parametrize("options", [*RETREATS[1:], {"landed": "5 inf", "retreat_below": 0.4}])
def test_weighing_the_likely_states_agrees_with_weighing_them_all(options, monkeypatch):
    every = allies.battle(*LAND, prune=0, **options)
    monkeypatch.setattr(_fighting, "_MOST_UNEXPLORED", 0)
    assert_same_swing(every, allies.battle(*LAND, **options))


@pytest.mark.parametrize("forces", [LAND, SEA])
@pytest.mark.parametrize("options", RETREATS)
def test_the_kernel_s_order_of_loss_stands_in_for_the_game_s(forces, options, monkeypatch):
    usual, make = allies.battle(*forces, **options), _graph.ForceGraph.__init__
    monkeypatch.setattr(_graph.ForceGraph, "__init__", lambda *given: make(*given[:-1], False))
    monkeypatch.delattr(_graph.ForceGraph, "_by_kernel")
    assert_same_swing(usual, allies.battle(*forces, prune=0, **options))


def test_a_limit_of_no_risk_counts_throws_that_pruning_would_drop():
    # After a round, all the attackers hitting is less likely than 1e-40, but would clear the land.
    forces = "150 inf", "100 inf"
    strafed, one_round = allies.battle(*forces, strafe=0), allies.battle(*forces, rounds=1)
    assert strafed.ipc_swing.mean() == pytest.approx(one_round.ipc_swing.mean(), abs=1e-6)


@pytest.mark.parametrize(
    "forces", [("30 ss, 30 ftr", "30 ss, 30 ftr"), ("330 inf, 100 tank, 40 ftr", "400 inf, 4 aa")]
)
def test_the_default_prune_drops_under_a_billionth(forces):
    result = allies.battle(*forces)
    assert 0 < result.pruned < 1e-9
    assert sum(result.outcomes._chances) + result.pruned == pytest.approx(1, abs=1e-12)


def test_threads_do_not_disturb_each_other():
    questions = [(forces, options) for forces in (LAND, SEA) for options in RETREATS] * 4

    def ask(question):
        return allies.battle(*question[0], **question[1])

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(ask, questions)) == list(map(ask, questions))


def test_ctrl_c_ends_a_battle_that_nobody_watches(request):
    """It would take many minutes. The interrupt comes from a thread, which needs the GIL."""
    # A shell's background job starts with Ctrl+C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        allies.battle("2000 inf", "2000 inf", prune=0)
