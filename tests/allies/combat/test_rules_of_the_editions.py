"""Rules on which the editions differ, or that are easily got wrong.

Long figures are from plain recursion, written apart from this project; the others are by hand.
"""

import pytest

import battleodds_allies as allies
from battleodds_allies.internal import options_from_here

from ...cli.tools import run
from ..comparing import TOLERANCE


def close(value):
    return pytest.approx(value, rel=0, abs=TOLERANCE)


@pytest.mark.parametrize(
    ("attacker", "defender", "options", "wins"),
    [
        # A submarine that is seen still fires when another sinks it.
        (
            "3 subs",
            "2 subs, dd",
            {"ruleset": "revised", "defender_order": "sub, dd"},
            0.34723714743747136,
        ),
        # With no submarine to tell them apart, aircraft and ships share a pool.
        ("ftr, ca", "dd", {"low_luck": True, "rounds": 1}, 1),
        # Shells do not.
        ("inf", "inf", {"low_luck": True, "bombard": "bb"}, 19 / 36),
        (
            "inf",
            "inf",
            {"ruleset": "revised", "bombard": "dd", "attacker_tech": "combined bombardment"},
            0.625,
        ),
    ],
)
def test_known_chances(attacker, defender, options, wins):
    assert allies.battle(attacker, defender, **options).attacker_wins == close(wins)


def test_an_attacker_that_can_hit_nothing_retreats():
    assert allies.battle("dd, 3 transports", "dd").ipc_swing.mean() == close(0)
    assert allies.battle("dd, 3 transports", "dd", retreat_at=0).ipc_swing.mean() == close(-8.4)
    # It has to sit through one round, in which the fighter hits 4 times in 6.
    assert allies.battle("sub, 2 trn", "ftr").retreated == close(1)
    assert allies.battle("sub, 2 trn", "ftr").attacker_ipc_lost.mean() == close(7 * 4 / 6)


@pytest.mark.parametrize("edition", allies.editions()[:1] + allies.editions()[2:])
def test_a_lone_gun_fires_where_its_edition_says(edition):
    fires, price = edition not in ("1942", "1940"), 12 if edition == "classic" else 10
    for options, does in [({}, fires), ({"lone_aa_fires": not fires}, not fires)]:
        result = allies.battle("inf, 3 ftr", "aa", ruleset=edition, **options)
        assert result.attacker_ipc_lost.mean() == close(price / 2 * does)


def test_low_luck_anti_air_is_one_pool_with_a_random_victim():
    def survivors(force):
        result = allies.battle(force, "aa", ruleset="anniversary", low_luck=True)
        return {tuple(each.attackers.values()): each.chance for each in result.outcomes}

    assert survivors("3 ftr, 3 bombers") == close({(2, 3): 0.5, (3, 2): 0.5})
    assert survivors("7 ftr, 2 bombers") == close({(6, 2): 3 / 6, (5, 2): 1 / 6, (6, 1): 2 / 6})
    # TripleA's own simulation gave about 35.5%.
    battle = allies.battle("3 ftr, 3 bombers", "7 inf, aa", ruleset="anniversary", low_luck=True)
    assert battle.attacker_wins == pytest.approx(0.355, abs=0.015)


def test_a_tank_lifts_a_tactical_bomber_and_a_mechanized_infantry_at_once():
    options = {"ruleset": "1940", "attacker_tech": "improved mechanized", "rounds": 1}
    result = allies.battle("tank, tac, mech", "9 inf", **options)
    assert result.defender_ipc_lost.mean() == close(3 * (3 + 4 + 2) / 6)


def test_marines_and_bonuses_of_two_types_add_up():
    rally = {"units": {"marine": 1}, "bonus_type": "morale"}
    units = {
        "marine": {"based_on": "infantry", "landing_bonus": 1},
        "artillery": {"supports": {"marine": 1}},
        "tank": {"support_rules": {"rally": rally}},
    }
    rounds = allies.by_round(
        "2 marines, art, tank",
        "9 inf",
        landed="1 marine",
        ruleset={"extends": "1942", "units": units},
    )
    assert 9 - rounds[0].defender_units == close((4 + 1 + 2 + 3) / 6)


def test_industrial_technology_takes_one_off_every_price():
    rules = allies.load_ruleset("classic")
    cheaper = rules.technologies["industrial_technology"].units
    assert cheaper == {name: {"cost": unit.cost - 1} for name, unit in rules.units.items()}


def test_a_raids_cap_is_the_editions():
    heavy = allies.raid("4 bombers", ruleset="classic", attacker_tech="heavy bombers")
    assert (heavy.cap, heavy.damage.mean()) == (None, close(35))
    assert allies.raid("3 bombers", ruleset="revised", cap=4).damage.mean() == close(7.5)
    assert allies.raid("9 bombers").cap == 20
    assert "4 damage a bomber" in run(
        "allies", "raid", "3 bmb", "--ruleset", "revised", "--cap", "4"
    )


def test_revised_jets_are_fired_at():
    result = allies.battle("ftr", "aa", ruleset="revised", attacker_tech="jets")
    assert result.attacker_ipc_lost.mean() == close(10 / 6)


def test_1942_online_is_1942():
    assert allies.load_ruleset("1942 Online") is allies.load_ruleset()


def test_the_report_gives_the_swing_with_stranded_aircraft_either_way():
    forces = "3 ftr", "cv, 2 ftr, dd"
    kept, lost = (allies.battle(*forces, ruleset="1940", stranded_lost=it) for it in (False, True))
    assert kept.ipc_swing.mean() + kept.stranded_ipc == close(lost.ipc_swing.mean())
    assert kept.stranded_ipc == close(10 * kept.defender_stranded) == lost.stranded_ipc
    words = " ".join(run("allies", "odds", *forces, "--ruleset", "1940").split())
    assert f"IPC swing if the defender's are lost {lost.ipc_swing.mean():+z.2f}" in words


def test_attacking_aircraft_are_stranded_only_if_they_came_on_a_carrier():
    sunk = 1 - allies.battle("cv, 3 ftr", "sub").attacker_survivors["carrier"]
    assert allies.battle("cv, 3 ftr", "sub").attacker_stranded == close(2 * sunk)
    assert allies.battle("dd, 3 ftr", "sub").attacker_stranded == 0


def test_a_position_keeps_the_facts_of_its_battle():
    left = "2 subs, ftr", "2 ftr"
    now = options_from_here(left, "2 subs, ftr", "cv, 2 ftr", stranded_lost=True)
    assert allies.advise(*left, **now).pressing_on.defender_ipc_lost.mean() == close(20)
    for edition, left, may_leave in [
        ("revised", "tank", False),
        ("classic", "ftr", False),
        ("1942", "tank", True),
    ]:
        now = options_from_here((left, "3 inf"), "inf, tank, ftr", "3 inf", edition, landed="inf")
        assert allies.advise(left, "3 inf", ruleset=edition, **now).retreat == may_leave
