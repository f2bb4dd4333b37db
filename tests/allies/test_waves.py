"""Attackers in turn. Their odds are also compared with brute force."""

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies._solving import solution, totals
from battleodds_allies.engine import _fighting


def test_one_wave_is_a_battle():
    forces = "4 inf, art, 2 ftr", "5 inf, aa"
    result, alone = allies.waves([forces[0]], forces[1]), allies.battle(*forces)
    assert result.waves == (alone,)
    assert result.defender_survivors == pytest.approx(alone.defender_survivors)
    assert result.defender_destroyed == pytest.approx(alone.attacker_wins + alone.both_destroyed)


# From plain recursion, written apart from this project.
@pytest.mark.parametrize(
    ("change", "counter", "figures"),
    [
        ({"joining": "inf, ftr"}, None, (-9.468892884697945, 0.6918799020929474, None)),
        ({"leaving": "ftr"}, None, (-8.358602866736597, 0.9825372170426913, None)),
        (
            {"joining": "tank"},
            "2 inf, tank",
            (-2.3245806325943326, 0.8357842777777884, 0.6919069596872658),
        ),
    ],
)
def test_known_plans(change, counter, figures):
    attackers = ["4 inf, art, 2 tanks, ftr", allies.Wave("4 inf, 2 art, 3 tanks, ftr", **change)]
    result = allies.waves(attackers, "7 inf, tank, 2 ftr", counter)
    found = result.ipc_swing.mean(), result.attacker_captures, result.attacker_holds
    assert found == pytest.approx(figures, abs=1e-11)


def test_the_defence_can_change_before_the_first_wave_too():
    first = allies.Wave("3 inf", joining="tank", leaving="9 ftr")
    assert allies.waves([first], "inf, ftr").waves == (allies.battle("3 inf", "inf, tank"),)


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


def test_stranded_aircraft_do_not_defend_again_but_scrambled_ones_do():
    result = allies.waves(["4 sub", "2 dd"], "1 cv, 2 ftr")
    assert result.defender_destroyed > 0.999
    assert result.defender_survivors["fighter"] > 1.99
    lost = allies.waves(["4 sub", "2 dd"], "1 cv, 2 ftr", stranded_lost=True)
    assert lost.defender_ipc_lost.mean() > 33.9
    scrambled = allies.waves(["4 sub", "2 dd"], "1 cv, 3 ftr")
    assert scrambled.fought[1] == pytest.approx(1)
    assert scrambled.waves[1].attacker_wins == pytest.approx(
        allies.battle("2 dd", "ftr").attacker_wins, abs=0.01
    )


def test_aircraft_that_join_a_carrier_need_it():
    attackers = [allies.Wave("sub", rounds=1), allies.Wave("6 subs", joining="2 ftr")]
    assert allies.waves(attackers, "cv").defender_destroyed > 0.9999
    assert allies.waves(attackers, "cv", scrambled=2).defender_destroyed == pytest.approx(1 / 3)
    held = allies.trade("bb, 2 cv", "trn", "6 subs", "4 ftr", {"stranded_lost": True})
    alone = allies.battle("6 subs", "bb, 2 cv, 4 ftr", stranded_lost=True)
    assert held.attacker_ipc_lost.mean() == pytest.approx(alone.defender_ipc_lost.mean())


def test_means_take_one_fight_a_wave_and_distributions_wait(monkeypatch):
    fights, fight = [], solution.fight

    def counted(layout, starts, *others):
        fights.extend(starts.firsts[1:])
        return fight(layout, starts, *others)

    for module in (solution, _fighting):
        monkeypatch.setattr(module, "fight", counted)
    result = allies.waves(["3 inf", "3 inf"], "9 inf", rounds=1)
    for each in (result, *result.waves):
        lost, killed = each.attacker_ipc_lost.mean(), each.defender_ipc_lost.mean()
        assert each.ipc_swing.mean() == pytest.approx(killed - lost)
    assert len(fights) == 2
    result.to_dict()
    assert len(fights) == 2 + 4  # the first wave kills 0 to 3


def test_distributions_are_the_same_at_once_and_in_small_steps(monkeypatch):
    forces = ["6 inf, 2 ftr", "5 tank", "4 art"], "12 inf, aa"
    expected = allies.waves(*forces, retreat_at=2).ipc_swing.to_dict()
    monkeypatch.setattr(totals, "_MOST_UNMERGED", 50)
    found = allies.waves(*forces, retreat_at=2, distributions=True).ipc_swing
    assert found.values.tolist() == expected["values"]
    assert found.chances == pytest.approx(expected["chances"], abs=1e-15)


def test_each_wave_may_have_its_own_technologies():
    heavy = allies.Wave("bmb", attacker_tech="heavy bombers")
    result = allies.waves(["bmb", heavy], "ss, trn, ca", ruleset="1940", rounds=1)
    assert [wave.options["attacker_tech"] for wave in result.waves] == [[], ["heavy_bombers"]]
    with pytest.raises(InputError, match="wave 2: defender_tech is the same"):
        allies.waves(["bmb", allies.Wave("bmb", defender_tech="radar")], "inf", ruleset="1940")


def test_an_order_given_as_an_iterator_serves_every_wave():
    result = allies.waves(["inf, tank"] * 2, "9 inf", attacker_order=iter(["tank"]))
    assert [wave.options["attacker_order"][0] for wave in result.waves] == ["tank", "tank"]


@pytest.mark.parametrize(
    ("attackers", "defender", "message"),
    [
        (["1000 inf, 58 ftr", "1000 inf, 1000 ftr"], "20 aa, 380 inf", "wave 2: this battle is"),
        (["1000 inf, 5 ftr"] * 20, "1000 inf, 3 aa", "wave 17: the waves up to this one are"),
    ],
)
def test_too_much_is_refused_before_any_wave_is_fought(attackers, defender, message, monkeypatch):
    monkeypatch.delattr(solution, "fight")
    with pytest.raises(InputError, match=f"{message} too large"):
        allies.waves(attackers, defender, rounds=1, defender_order="inf")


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
        (
            lambda: allies.waves(["inf", allies.Wave("inf", "dd")], "inf"),
            "wave 2: joining: destroyer is a sea",
        ),
        (lambda: allies.waves(["inf"], "inf", reinforcements="inf"), "needs counter"),
        (
            lambda: allies.waves(
                ["ss", allies.Wave("ss", attacker_tech="super subs")], "dd", "dd", ruleset="1940"
            ),
            "technologies differ for a submarine",
        ),
        (lambda: allies.Wave("inf", round=1), "did you mean rounds"),
    ],
)
def test_bad_waves_are_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
