"""Attackers in turn. Their odds are also compared with brute force."""

import pytest

import battleodds_allies as allies
from battleodds import InputError


def test_one_wave_is_a_battle():
    forces = "4 inf, art, 2 ftr", "5 inf, aa"
    result, alone = allies.waves([forces[0]], forces[1]), allies.battle(*forces)
    assert result.waves == (alone,)
    assert result.defender_survivors == pytest.approx(alone.defender_survivors)
    assert result.defender_destroyed == pytest.approx(alone.attacker_wins + alone.both_destroyed)


def test_a_land_unit_walks_into_an_emptied_territory():
    result = allies.waves(["ftr", "bmb", "inf", "tank"], "aa")
    assert result.fought == (1, 1, 1, 0)
    assert result.attacker_captures == result.waves[2].attacker_captures == 1
    assert result.waves[3] is None
    assert result.attacker_ipc_lost.support() == (0, 0)
    assert result.to_dict()["waves"][3] is None


def test_no_wave_follows_into_a_cleared_sea_zone():
    result = allies.waves(["dd", "dd"], "dd")
    assert result.fought == pytest.approx((1, 0.4))
    assert result.defender_destroyed == pytest.approx(1 - 0.4**2)
    assert result.attacker_captures == 0


def test_anti_air_fires_at_each_wave():
    result = allies.waves(["ftr", "ftr"], "aa", ruleset="anniversary", lone_aa_fires=True)
    assert result.attacker_ipc_lost.pmf(20) == pytest.approx(1 / 36)


@pytest.mark.parametrize(("ruleset", "sunk"), [("1942", 0), ("1940", 4 / 9)])
def test_damage_lasts_as_the_edition_says(ruleset, sunk):
    result = allies.waves(["bmb", "bmb"], "bb", ruleset=ruleset, rounds=1)
    assert result.defender_destroyed == pytest.approx(sunk)


def test_shared_options_give_way_to_a_waves_own_and_only_the_first_wave_lands():
    result = allies.waves(["inf", allies.Wave("inf", rounds=None)], "3 inf", rounds=1)
    assert result.waves[0].retreated > 0 == result.waves[1].retreated
    landing = allies.waves(["inf", "inf"], "inf", bombard="bb")
    assert [wave.attacker_wins for wave in landing.waves] == pytest.approx(
        [19 / 36, 1 / 4 + 3 / 4 * 19 / 34]
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: allies.waves("3 inf", "inf"), "must be a list"),
        (lambda: allies.waves({"infantry": 3}, "inf"), "must be a list"),
        (lambda: allies.waves([], "inf"), "1 to 20 waves, not 0"),
        (lambda: allies.waves(["inf"] * 21, "inf"), "1 to 20 waves, not 21"),
        (lambda: allies.waves(["inf", ""], "inf"), "no units"),
        (lambda: allies.waves(["inf", "dd"], "ftr"), "infantry is a land unit"),
        (lambda: allies.Wave("inf", ruleset="1940"), "same for every wave"),
        (lambda: allies.Wave("inf", round=1), "did you mean rounds"),
    ],
)
def test_bad_waves_are_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
