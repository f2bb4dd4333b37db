"""What the slow twins of waves, trades and invasions share."""

from collections import Counter

import pytest

from .brute_force import ATTACKER, DEFENDER, named
from .comparing import as_dict, assert_same, totals


def losses(battle, state):
    """The IPC that the attacker and the defender have lost."""
    return [battle.ipc(battle.start[who]) - battle.ipc(state[who]) for who in (ATTACKER, DEFENDER)]


def carried(men, rules):
    """Some survivors as a force for the next battle."""
    return Counter(man.name for man in men) if rules["repairs"] else named(men, rules)


def mean_swing(chances):
    """`chances` are those of each (attacker's loss, defender's loss)."""
    return sum(chance * (killed - lost) for (lost, killed), chance in chances.items())


def assert_losses(result, chances, case):
    """Both the quick means and the whole distributions."""
    for found, value in [
        (result.attacker_ipc_lost, lambda lost, killed: lost),
        (result.defender_ipc_lost, lambda lost, killed: killed),
        (result.ipc_swing, lambda lost, killed: killed - lost),
    ]:
        expected = totals((value(*pair), chance) for pair, chance in chances.items())
        mean = sum(each * chance for each, chance in expected.items())
        assert found.mean() == pytest.approx(mean, abs=1e-10), case
        assert_same(as_dict(found), expected, case)
