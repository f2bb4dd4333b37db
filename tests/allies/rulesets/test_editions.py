"""The editions' names, their technologies, and battles in which their own rules tell."""

import pickle
from pathlib import Path

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies._rulesets.technologies import equipped, technology_names

NAMES = {
    "1942": ["1942.2", 1942.2, "1942 SE", "Axis & Allies 1942, 2nd ed."],
    "1941": [1941, "A&A 1941"],
    "anniversary": ["AA50", "aa-50", "Axis and Allies: 50th Anniversary Edition"],
    "1940": ["G40", "Global 1940", "Europe 1940 Second Edition"],
    "revised": ["Revised Edition", "AAR"],
    "classic": ["CLASSIC", "Milton Bradley"],
}


@pytest.mark.parametrize("edition", allies.editions())
def test_editions_as_people_name_them(edition, write):
    rules = allies.load_ruleset(edition)
    for name in [*NAMES[edition], rules.title]:
        assert allies.load_ruleset(name) is rules
    assert allies.load_ruleset(write(f'extends = "{NAMES[edition][0]}"')).units == rules.units


def test_every_edition_file_is_listed():
    files = (Path(allies.__file__).parent / "editions").iterdir()
    assert {path.stem for path in files} == set(allies.editions())


@pytest.mark.parametrize("name", ["1914", "1942.1", "Spring 1942"])
def test_another_game_is_not_taken_for_an_edition(name):
    with pytest.raises(InputError, match="choose from 1942, 1941"):
        allies.load_ruleset(name)


def test_an_old_file_with_a_later_editions_name_is_still_found(write):
    write('extends = "1942"\nunits.tank.cost = 9', "classic")
    assert allies.load_ruleset(write('extends = "classic"')).units["tank"].cost == 9


@pytest.mark.parametrize(
    ("edition", "technology", "unit", "values"),
    [
        ("anniversary", "jet_fighters", "fighter", {"attack": 4, "air_attack": 2}),
        ("1940", "jet_fighters", "fighter", {"attack": 4, "air_attack": 2, "air_defence": 2}),
        ("revised", "jet_fighters", "fighter", {"defence": 5}),
        ("revised", "combined_bombardment", "destroyer", {"bombard": 3}),
        ("classic", "jet_fighters", "fighter", {"defence": 5}),
        *[
            (edition, "super_submarines", "submarine", {"attack": 3})
            for edition in ("anniversary", "1940", "revised", "classic")
        ],
    ],
)
def test_a_technology_changes_just_these_values(edition, technology, unit, values):
    rules = allies.load_ruleset(edition)
    expected = rules.to_dict()
    expected["units"][unit] |= values
    assert equipped(rules, [technology], "attacker_tech").to_dict() == expected


@pytest.mark.parametrize(
    ("edition", "costs"), [("anniversary", [5, 7, 10, 11, 17, 6]), ("1940", [5, 7, 9, 13, 17, 6])]
)
def test_improved_shipyards(edition, costs):
    units = equipped(allies.load_ruleset(edition), "improved_shipyards", "tech").units
    assert [unit.cost for unit in units.values() if unit.domain == "sea"] == costs


@pytest.mark.parametrize(
    "names",
    [
        ["radar", "heavy_bombers"],
        {"Radar", "Heavy Bomber"},
        "radar, heavy-bombers and RADAR",
        "Heavy, rad",
    ],
)
def test_technologies_may_be_named_in_many_ways(names):
    rules = allies.load_ruleset("1940")
    assert technology_names(rules, names, "tech") == ("heavy_bombers", "radar")
    assert equipped(rules, names, "tech") is equipped(rules, "heavy_bombers,radar", "tech")
    assert equipped(rules, "", "tech") is rules
    assert pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize(
    ("edition", "names", "cause"),
    [
        ("1942", ["radar"], "'radar' is not a technology of ruleset 1942, which has none"),
        ("classic", ["radar"], "which has heavy_bombers, jet_fighters, super_submarines, indus"),
        ("1940", "raddar", "did you mean radar"),
        ("1940", "improved", "not a technology"),
        ("1940", "heavy artillery", "not a technology"),
        ("1940", [1], "must be text"),
        ("1940", True, "must be a list"),
        ("1940", {"radar": False}, "must be a list"),
    ],
)
def test_a_technology_that_the_edition_lacks_is_refused(edition, names, cause):
    with pytest.raises(InputError, match=cause) as raised:
        equipped(allies.load_ruleset(edition), names, "defender_tech")
    assert raised.value.argument == "defender_tech"


@pytest.mark.parametrize(
    ("attacker", "defender", "options", "wins"),
    [
        # The shell kills 4 times in 6; failing that, one infantry beats another 1 time in 4.
        ("inf", "inf", {"ruleset": "revised", "bombard": "bb"}, 4 / 6 + 2 / 6 / 4),
        # A defending submarine fires with the rest, and the battleship takes one hit.
        ("bb", "sub", {"ruleset": "classic"}, 4 / 7),
        # An attacking one strikes first: 2/6, against 4/6 * 4/6 for the battleship.
        ("sub", "bb", {"ruleset": "classic"}, 3 / 7),
        # Aircraft need no destroyer, and a transport fires back: 3/6 * 5/6 of 1 - 3/6 * 5/6.
        ("ftr", "sub", {"ruleset": "revised"}, 1),
        ("ftr", "trn", {"ruleset": "revised"}, 5 / 7),
    ],
)
def test_battles_worked_by_hand(attacker, defender, options, wins):
    result = allies.battle(attacker, defender, **options)
    assert result.attacker_wins == pytest.approx(wins, abs=1e-12)


def test_a_unit_that_lifts_two(write):
    rules = write(
        'format = 2\nextends = "1942"\n[units.artillery]\nhit_points = 2\nsupport_count = 2'
    )
    assert f"{allies.battle('art, 2 inf', '3 inf', ruleset=rules).attacker_wins:.4%}" == "71.2958%"


@pytest.mark.parametrize(
    ("options", "captures", "attacker_lost"),
    [  # from a separate plain recursion
        ({"attacker_tech": ["heavy_bombers"]}, 0.09094670078652009, 43.683642572703974),
        ({"attacker_tech": ["advanced_artillery"]}, 0.07176821571688516, 45.37375571992205),
        ({"defender_tech": ["radar"]}, 0.052036443275851066, 47.735325886316474),
    ],
)
def test_a_battle_with_a_technology(options, captures, attacker_lost):
    forces = "2 inf, 2 art, tank, 2 ftr, bmb", "5 inf, 2 tanks, ftr, aa"
    result = allies.battle(*forces, ruleset="1940", **options)
    found = result.attacker_captures, result.attacker_ipc_lost.mean()
    assert found == pytest.approx((captures, attacker_lost), abs=1e-11)


def test_a_technology_helps_only_its_own_side():
    result = allies.battle("dd", "dd", ruleset="1940", defender_tech="improved shipyards")
    assert (result.attacker_ipc_lost.support(), result.defender_ipc_lost.support()) == (
        (0, 8),
        (0, 7),
    )


def test_a_house_rules_own_technology(write):
    rules = write('format = 2\nextends = "1942"\ntechnologies.tigers.units.tank.attack = 6')
    assert allies.battle("tank", "inf", ruleset=rules, attacker_tech="Tigers").defender_wins == 0
