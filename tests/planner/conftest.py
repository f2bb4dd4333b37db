import os

import pytest

import battleodds_generator
from battleodds import risk

PACKAGED = {
    "classic": risk.Rules(),
    "capital": risk.Rules(defend_dice=3),
    "zombies": risk.Rules(attack_dice=2, defend_dice=4, ties="attacker"),
}
BUILT = {
    "duel": risk.Rules(attack_dice=1, defend_dice=1, attack_faces=8),
}


@pytest.fixture(scope="session")
def odds():
    return risk.load()


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    """A folder of its own, as other tests count on the user's folder being empty."""
    return os.fspath(tmp_path_factory.mktemp("planner_tables"))


@pytest.fixture(scope="session", params=[*PACKAGED, *BUILT])
def any_odds(request, tables):
    if request.param in PACKAGED:
        return risk.load(PACKAGED[request.param])
    battleodds_generator.build(tables, [BUILT[request.param]], depth=100, jobs=1)
    return risk.load(BUILT[request.param], tables=tables)
