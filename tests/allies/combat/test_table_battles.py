"""Battles with counted orders, retreat rules and landings, against figures from elsewhere."""

import pytest

import battleodds_allies as allies

FORCES = "4 inf, 2 art, 2 tank, 2 ftr", "4 inf, 2 tank, 2 ftr, 1 aa"
LANDING = {"landed": "2 inf, 1 tank", "bombard": "1 bb"}

# The chance of capturing, and the mean IPC that each side loses.
FROM_AACALC2 = [  # the test suite of version 2.0.25, github.com/mshih01/aacalc2
    ({"retreat_below": 0.3}, (0.2519259263907986, 19.135172810759705, 22.35985652387907)),
    ({"protect_air": 0}, (0.25515561171476353, 19.672525510294577, 22.691640430147125)),
    ({"strafe": 0.05}, (0.004084919792258343, 29.378719356419946, 20.55918135668137)),
    (
        {"strafe": 0.05, "best_retreat": True},
        (0.0027847789220452465, 15.900622162474, 14.150853166347147),
    ),
]
FROM_PLAIN_RECURSION = [
    ({"retreat_air_only": True}, (0.32886293886728746, 35.07984307296638, 34.20072581512227)),
    (
        {"defender_order": "inf, tank, all but 1 ftr, aa, ftr"},
        (0.43165447071131857, 36.43203218983483, 38.94094748307957),
    ),
    ({"retreat_at": 5, **LANDING}, (0.23216058063175166, 25.18167195792217, 28.94021612042158)),
]


@pytest.mark.parametrize(("options", "expected"), FROM_AACALC2 + FROM_PLAIN_RECURSION, ids=str)
def test_known_figures(options, expected):
    result = allies.battle(*FORCES, **options)
    losses = result.attacker_ipc_lost.mean(), result.defender_ipc_lost.mean()
    assert (result.attacker_captures, *losses) == pytest.approx(expected, abs=1e-11)


def test_an_order_may_come_back_to_a_kind():
    result = allies.battle("2 inf, 2 tanks", "3 inf", attacker_order="1 inf, 1 tank, 1 inf")
    assert result.attacker_wins == pytest.approx(0.8198716096816531, abs=1e-11)


def test_aircraft_leave_a_landing_and_the_infantry_fights_on():
    result = allies.battle("2 inf, 2 ftr", "3 inf", bombard="1 bb", rounds=1)
    assert result.attacker_captures == pytest.approx(0.36457382807782956, abs=1e-11)
    assert result.defender_wins == 0  # a fighter outlives the three hits of the first round
    assert result.stalemate == 0


def test_stranded_aircraft_count_as_lost_when_asked():
    forces = "4 sub", "1 cv, 2 ftr"
    carrier_sinks = allies.battle(*forces).stalemate
    result = allies.battle(*forces, stranded_lost=True)
    assert result.attacker_wins == pytest.approx(carrier_sinks, abs=1e-12)
    assert result.defender_ipc_lost.mean() == pytest.approx(carrier_sinks * (14 + 20), abs=1e-11)


def test_aircraft_that_never_had_a_carrier_are_not_stranded():
    result = allies.battle("4 sub", "1 cv, 3 ftr", stranded_lost=True)
    assert result.outcomes[0].defenders == {"fighter": 1}
