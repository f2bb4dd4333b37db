import pytest

from battleodds import risk
from battleodds_frontend.risk import ladder

from ...risk.twins import load


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("territories", [[7], [risk.Territory(7, wall=True)], [3, 7, 2]])
def test_a_ladder_is_its_rungs_asked_singly(territories, balanced):
    rungs = ladder.ladder_to_take(load(), territories, balanced, idle=2)
    assert [rung.chance for rung in rungs] == ladder.targets(balanced)
    for chance, troops, reached in rungs:
        singly = ladder.rung_to_take(load(), territories, chance, balanced)
        assert (troops - 2, reached) == pytest.approx(singly[1:], abs=1e-14)
        assert reached == pytest.approx(load().path(troops - 2, territories, balanced).win_chance)


def test_a_rung_past_the_limit_leaves_the_others_standing():
    attackers = load().troops_needed(10**10, 0.3)
    rungs = ladder.ladder_to_hold(load(), attackers, False)
    assert [rung.troops is None for rung in rungs][::7] == [False, True]
