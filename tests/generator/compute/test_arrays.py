import subprocess
import sys

import pytest

from battleodds import risk
from battleodds_generator.compute.arrays import compute, computed_table

WITHOUT_FILES = """
import sys
sys.modules["h5py"] = sys.modules["joblib"] = None
from battleodds import risk
from battleodds.internal.risk.sources import Setting
from battleodds_generator.compute.arrays import computed_table
odds = risk.Odds(Setting(risk.Rules(1, 1), source=computed_table))
print(round(odds.path(1, [risk.Territory(1, bunker=True)]).win_chance * 36, 9))
"""


def test_odds_can_be_made_in_memory_with_numpy_alone():
    assert subprocess.check_output([sys.executable, "-c", WITHOUT_FILES], text=True) == "10.0\n"


def test_a_computed_table_is_as_deep_as_accuracy_demands():
    assert computed_table(risk.Rules(1, 1)).arrays.depth == 100
    shares = []
    assert computed_table(risk.Rules(1, 4), progress=shares.append).arrays.depth > 100
    assert (sorted(shares), shares[-1]) == (shares, 1)


@pytest.mark.filterwarnings("error")
def test_far_too_shallow_a_table_raises_no_warning():
    computed = compute(risk.Rules(1, 1, "attacker", 20, 2), 1)
    assert 1e-11 < computed.extrapolation_error < float("inf")


@pytest.mark.parametrize(
    ("rules", "depth"),
    [(risk.Rules(1, 6), 400), (risk.Rules(2, 6), 250), (risk.Rules(3, 2, "attacker", 12, 4), 1050)],
)
def test_mean_losses_need_no_deeper_a_table_than_format_1_did(rules, depth):
    assert compute(rules, 30).sufficient_depth == depth
