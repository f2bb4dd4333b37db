"""What each format adds, and that the earlier ones go on meaning what they did."""

import dataclasses
import re
from pathlib import Path

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies._rulesets.schema import KEYS
from battleodds_allies._rulesets.unit_keys import UNIT_KEYS

from ...cli.tools import run

HERE = Path(__file__).parent
OLD = 'extends = "1942"\n'
NEW = 'format = 2\nextends = "1940"\n'


def test_format_2_is_read_whole():
    rules = allies.load_ruleset(HERE / "format_2.toml")
    data, base = rules.to_dict(), allies.load_ruleset("anniversary").units
    assert (rules.shells_strike_first, rules.shell_limit) == (True, False)
    assert (rules.submerge_after_round, rules.anti_air_by_kind) == (True, False)
    assert rules.landing_retreat == "aircraft"
    assert data["raids"] == {
        "anti_air": 2,
        "anti_air_first": False,
        "attackers_first": True,
        "damage_faces": 8,
        "cap": 20,
        "cap_each_bomber": False,
        "all_dice_in_air": False,
    }
    assert rules.units["airship"] == dataclasses.replace(
        base["fighter"],
        name="airship",
        spellings=(),
        nicknames=("z",),
        attack_dice=3,
        defence_dice=2,
        best_die=True,
        supports={"infantry": 1},
        support_count=4,
        first_strike="attack",
        evades_anti_air=True,
        bombs=True,
        bomb_bonus=1,
        air_attack=2,
        air_defence=3,
    )
    assert (rules.units["ferry"].carries, rules.units["ferry"].carries_cargo) == (1, True)
    assert " ".join(rules.order["sea_attack"]) == (
        "submarine destroyer ferry fighter airship bomber carrier battleship transport"
    )
    technologies = data["technologies"]
    assert "radar" not in technologies
    assert "cruiser" not in technologies["improved_shipyards"]["units"]
    assert technologies["heavy_bombers"]["units"]["bomber"] == {"attack_dice": 2, "best_die": False}
    assert technologies["helium"] == {
        "units": {"airship": {"hit_points": 2, "supports": {"tank": 2}}},
        "raids": {"damage_faces": 10},
        "stacks": False,
    }


def test_the_stored_files_have_every_key_between_them():
    text = "".join(path.read_text("utf-8") for path in HERE.glob("format_*.toml"))
    assert {*KEYS, *UNIT_KEYS} <= set(re.findall(r"^\[?(\w+)", text, re.MULTILINE))


def test_format_3_is_read_whole():
    data = allies.load_ruleset(HERE / "format_3.toml").to_dict()
    switches = "always_strike_first", "sails_past", "lone_aa_fires", "low_luck"
    assert [data[key] for key in switches] == [True, "escorted", True, True]
    assert [data["raids"][key] for key in ("cap", "cap_each_bomber", "all_dice_in_air")] == [
        None,
        True,
        True,
    ]
    assert (
        data["low_luck_aa"]
        is data["weakest_first"]
        is data["technologies"]["radios"]["stacks"]
        is True
    )
    assert (data["bystanders"], data["notes"]) == (["oil_well"], {"sea": ["Storms are left out."]})
    assert data["units"]["cruiser"]["unmodelled"] == ["lays mines"]
    assert data["units"]["bomber"]["unmodelled_in_raids"] == ["flies by night"]
    marine = data["units"]["marine"]
    assert (marine["for_sale"], marine["sold_to"]) == (False, ["americans"])
    assert (marine["landing_bonus"], marine["cargo_size"]) == (1, 1)
    assert data["units"]["transport"]["cargo_room"] == 6
    rally = {
        "units": {"marine": 1, "infantry": 2},
        "side": "both",
        "count": "all",
        "bonus_type": "morale",
    }
    assert marine["support_rules"] == {"rally": rally}
    assert data["technologies"]["radios"]["units"]["tank"]["support_rules"] == {
        "escort": {"units": {"marine": 1}, "side": "attack", "count": 1, "bonus_type": ""}
    }
    listed = " ".join(run("allies", "units", "--ruleset", HERE / "format_3.toml").split())
    assert (
        "supports all of marine +1 or infantry +2 in attack and defence, as a bonus of type morale"
        in listed
    )


def test_the_command_lists_every_ability_and_technology():
    listed = " ".join(run("allies", "units", "--ruleset", HERE / "format_2.toml").split())
    for words in [
        "supports infantry +1; strikes first in attack; 3 dice in attack; 2 dice in defence; "
        "only the best die counts; lifts 4 units; evades anti-air; bombs in raids; "
        "1 more damage in a raid; hits interceptors on 2; intercepts at 3",
        "carries 1 aircraft; carries land units",
        "helium airship: takes 2 hits, supports tank +2; damage is rolled on 10-sided dice",
        "Landings only aircraft may retreat",
        "Bombardment any number of ships; its victims do not fire",
    ]:
        assert words in listed


@pytest.mark.parametrize(
    ("start", "order"),
    [
        ("format = 2\n", "aa_gun tower infantry artillery tank bomber fighter"),
        ("format = 1\n", "aa_gun infantry artillery tower tank bomber fighter"),
        ("", "aa_gun infantry artillery tower tank bomber fighter"),
    ],
)
def test_a_copy_takes_its_originals_place_only_in_format_2(start, order, write):
    rules = allies.load_ruleset(write(f'{start}{OLD}[units.tower]\nbased_on = "aa_gun"'))
    assert " ".join(rules.order["land_defence"]) == order


def test_an_unchanged_copy_changes_no_odds(write):
    rules = write(f'format = 2\n{OLD}[units.tower]\nbased_on = "aa_gun"')
    copied, plain = (
        allies.battle("6 inf, 2 ftr", f"4 inf, 2 {gun}", ruleset=rules) for gun in ("tower", "aa")
    )
    assert copied.attacker_wins == pytest.approx(plain.attacker_wins, abs=1e-14)


@pytest.mark.parametrize(
    ("lines", "order"),
    [
        ('p.based_on = "tank"\nq.based_on = "tank"\nr.based_on = "p"', "infantry tank p r q"),
        ('p.based_on = "infantry"\n[order]\nland_attack = ["tank", "infantry"]', "tank infantry p"),
        ('p.based_on = "tank"\n[order]\nland_attack = ["p"]', "p infantry tank"),
        ('infantry.based_on = "tank"', "tank infantry"),
        ('infantry.based_on = "tank"\ntank.based_on = "infantry"', "tank infantry"),
        # A gun has no place in attack, so its copy goes by cost.
        ('p = { based_on = "aa_gun", can_attack = true }', "infantry p tank"),
    ],
)
def test_where_copies_go(lines, order, write):
    start = f'format = 2\n{OLD}remove = ["artillery", "fighter", "bomber"]\n[units]\n'
    assert " ".join(allies.load_ruleset(write(start + lines)).order["land_attack"]) == order


@pytest.mark.parametrize("start", ["", "format = 1\n"])
@pytest.mark.parametrize(
    "line",
    [
        "shell_limit = false",
        "raids.cap = 8",
        "technologies.steel.units.tank.attack = 4",
        "units.tank.landing_bonus = 1",
        "units.tank.attack_dice = 2",
        "units.tank.Defense_Dice = 2",
        'units.tank.first_strike = "attack"',
    ],
)
def test_any_key_may_be_in_any_file(start, line, write):
    with_it, newest = (
        allies.load_ruleset(write(head + OLD + line)) for head in (start, "format = 3\n")
    )
    assert with_it == newest != allies.load_ruleset(write(start + OLD))


def test_an_old_file_keeps_what_still_fits_of_its_edition(write):
    trimmed = allies.load_ruleset(
        write('extends = "1940"\nremove = ["artillery", "aa_gun", "mechanized_infantry"]')
    )
    kept = "heavy_bombers jet_fighters radar super_submarines improved_shipyards"
    assert " ".join(trimmed.technologies) == kept
    raid = allies.raid("bmb", ruleset=trimmed, defender_tech="radar")
    assert raid.damage.pmf(0) == pytest.approx(2 / 6)
    other_dice = allies.load_ruleset(write('extends = "1940"\nfaces = 12'))
    assert (other_dice.raids, other_dice.technologies) == (None, {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("units.tank.attack_dice = 0", r"tank\.attack_dice must be a whole number from 1 to 10"),
        ("units.tank.support_count = true", "support_count must be a whole number"),
        ("units.carrier.carries = -1", "carries must be a whole number from 0"),
        ("units.fighter.air_attack = 7", "6 faces"),
        ('units.tank.first_strike = "defence"', 'true or false, without quotes, or "attack"'),
        ('units.tank.nicknames = ["2"]', "a letter and then"),
        ('landing_retreat = "all"', 'one of "overland", "aircraft", "none"'),
        ("shell_limit = 2", "true or false"),
        ("raids = 1", "raids must be a table"),
        ("raids.antiair = 1", "did you mean anti_air"),
        ("raids.anti_air = 7", "6 faces"),
        ('remove = ["radr"]', "not a unit or a technology; did you mean radar"),
        ("technologies = 1", r"a table such as \[technologies.radar\]"),
        ("[technologies.lasers]", "lasers changes nothing"),
        ("technologies.lasers.tank.attack = 4", "write units.tank"),
        ("technologies.lasers.units.tnak.attack = 4", r"lasers\.units\.tnak .* did you mean tank"),
        ("technologies.lasers.units.tank.attack = 7", "6 faces"),
        ('technologies.lasers.units.tank.domain = "air"', "cannot be changed by a technology"),
        ("technologies.heavybombers.units.tank.attack = 4", "spelled like heavy_bombers"),
        (
            "units.aa_gun.takes_hits = false\ntechnologies.radar.units.aa_gun.defence = 1",
            "gives a defence to aa_gun",
        ),
        (
            "".join(f"technologies.t{number}.units.tank.attack = 4\n" for number in range(200)),
            "has over 200",
        ),
        (f"remove = {list(allies.load_ruleset('1940').units)}", "remove takes away every unit"),
    ],
    ids=lambda value: value[:40],
)
def test_a_wrong_value_names_the_key_and_the_cure(text, message, write):
    with pytest.raises(InputError, match=message) as raised:
        allies.load_ruleset(write(NEW + text))
    assert raised.value.argument == "ruleset"
