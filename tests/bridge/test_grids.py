"""The grids that stand in for the bridge while Python starts."""

import json
from functools import partial

import numpy as np

from battleodds import risk
from battleodds_frontend.wording import percent
from battleodds_generator import grids


def test_every_grid_shows_what_the_reader_would(tmp_path):
    grids.export(tmp_path)
    index = json.loads((tmp_path / "index.json").read_text())
    assert (len(index["files"]), len(set(index["files"].values()))) == (32, 24)
    battles = np.random.default_rng(1).integers(1, 101, (300, 2)).tolist()
    for switches, name in index["files"].items():
        on = dict.fromkeys(filter(None, switches.split(",")), True)
        balanced = on.pop("balanced", False)
        odds = risk.load(**on)
        grid = np.fromfile(tmp_path / name, "<u2").reshape(100, 100) / index["scale"]
        for attackers, defenders in [*battles, (100, 1), (1, 100)]:
            exact = odds.win_chance(attackers, defenders, balanced)
            shown = partial(percent, certain_possible=balanced)
            assert shown(grid[attackers - 1, defenders - 1]) == shown(exact)
