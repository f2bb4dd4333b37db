"""Battles too large for brute force, solved by each sweep that can take them."""

import pytest

import battleodds_allies as allies
from battleodds_allies.engine import _chain, _rows

LAND = "60 inf, 25 art, 20 tank, 5 ftr, 2 bmb", "90 inf, 10 tank, 6 ftr, 1 aa"


@pytest.mark.parametrize("options", [{}, {"best_retreat": True, "territory_value": 30}])
def test_the_row_sweep_agrees_with_the_general_one(options, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(_chain, "Fronts")
        by_rows = allies.battle(*LAND, **options)
    monkeypatch.setattr(_rows.Rows, "suit", lambda battle: False)
    by_fronts = allies.battle(*LAND, **options)
    swings = by_rows.ipc_swing.values
    assert by_rows.ipc_swing.pmf(swings) == pytest.approx(
        by_fronts.ipc_swing.pmf(swings), abs=1e-11
    )
