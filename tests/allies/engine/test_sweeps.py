"""Battles too large for brute force, solved by each sweep that can take them."""

import pytest

import battleodds_allies as allies
from battleodds_allies.engine import _chain, _rows, _state_space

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


@pytest.mark.parametrize("options", [*RETREATS, {"landed": "5 inf", "retreat_below": 0.4}])
def test_the_row_sweep_agrees_with_the_general_one(options, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(_chain, "Fronts")
        by_rows = allies.battle(*LAND, **options)
    monkeypatch.setattr(_rows.Rows, "suit", lambda space: False)
    assert_same_swing(by_rows, allies.battle(*LAND, **options))


@pytest.mark.parametrize("options", RETREATS)
def test_tabulating_every_state_agrees_with_fighting_the_likely_ones(options, monkeypatch):
    monkeypatch.setattr(_state_space, "_MOST_TABULATED", 10**12)
    tabulated = allies.battle(*SEA, **options)
    assert tabulated.pruned == 0
    monkeypatch.setattr(_state_space, "_MOST_TABULATED", -1)
    assert_same_swing(tabulated, allies.battle(*SEA, **options))


def test_a_limit_of_no_risk_counts_throws_that_pruning_would_drop():
    # After a round, all the attackers hitting is less likely than 1e-40, but would clear the land.
    forces = "150 inf", "100 inf"
    strafed, one_round = allies.battle(*forces, strafe=0), allies.battle(*forces, rounds=1)
    assert strafed.ipc_swing.mean() == pytest.approx(one_round.ipc_swing.mean(), abs=1e-6)
