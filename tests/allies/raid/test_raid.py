"""Bombing raids: known answers, the plain twin, refusals and the command."""

import json
import random

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies._rulesets.technologies import equipped

from ...cli.tools import run, run_json
from ..comparing import as_dict, assert_same, totals
from .twin import raid_endings

HEAVY = {"attacker_tech": ["heavy_bombers"]}
JETS = {"attacker_tech": "jet fighters", "defender_tech": "jet fighters"}


@pytest.mark.parametrize(
    ("forces", "options", "damage", "attacker_lost", "defender_lost"),
    [
        # From the test suite of aacalc2 2.0.25.
        (["5 bombers"], {}, 14.329007261845033, 10, 0),
        # From a separate plain recursion.
        (
            ["4 bmb, 2 ftr", "4 ftr"],
            {"cap": 6, "ruleset": "1940"},
            *(5.978420067443989, 44 / 3, 9.993141289437586),
        ),
        (
            ["4 bmb"],
            {"ruleset": "anniversary", "defender_tech": ["radar"], **HEAVY},
            *(11.861874601319812, 16, 0),
        ),
        # By hand. The interceptor must live to fire, and then hits on 2: 5/6 * 2/6.
        (["bmb", "ftr"], {}, 13 / 18 * 5 / 6 * 3.5, 12 * (1 - 13 / 18 * 5 / 6), 10 / 6),
        # The gun fires at the escort too, and a bomber does not fire in the air.
        (["bmb, ftr"], {"ruleset": "anniversary"}, 5 / 6 * 3.5, 22 / 6, 0),
        (["bmb", "ftr"], {"ruleset": "anniversary", "anti_air": False}, 4 / 6 * 3.5, 4, 0),
        (["bmb, ftr", "ftr"], {"ruleset": "AA50", "anti_air": False, **JETS}, 3.5, 10 / 3, 10 / 3),
        (["bmb, ftr", "ftr"], {"ruleset": "1940", "anti_air": False, **JETS}, 5.5, 10 / 3, 40 / 9),
        (["bmb, tac, ftr"], {"ruleset": "1940"}, 5 / 6 * 9, 23 / 6, 0),
        (["bmb"], {"ruleset": "1940", "anti_air": False, **HEAVY}, 161 / 36 + 2, 0, 0),
        (["bmb"], {"ruleset": "revised", **HEAVY}, 5 / 6 * 7, 2.5, 0),
        (["bmb"], {"ruleset": "classic", **HEAVY}, 5 / 6 * 10.5, 2.5, 0),
        (["3 bmb"], {"cap": 0}, 0, 6, 0),
        (["500 bmb"], {"cap": 10**9}, 500 * 5 / 6 * 3.5, 1000, 0),
    ],
)
def test_known_raids(forces, options, damage, attacker_lost, defender_lost):
    result = allies.raid(*forces, **options)
    parts = result.damage, result.attacker_ipc_lost, result.defender_ipc_lost, result.ipc_swing
    expected = damage, attacker_lost, defender_lost, damage + defender_lost - attacker_lost
    assert [part.mean() for part in parts] == pytest.approx(expected, rel=1e-13, abs=1e-11)


def random_rules(rng, write):
    def flag():
        return rng.choice(["true", "false"])

    lines = [
        'format = 2\nextends = "1940"',
        f"raids = {{ anti_air = {rng.randint(0, 6)}, damage_faces = {rng.randint(1, 4)}, "
        f"anti_air_first = {flag()}, attackers_first = {flag()} }}",
    ]
    lines += [
        f'[units.plane{number}]\nbased_on = "fighter"\ncost = {rng.randint(0, 20)}\n'
        f"hit_points = {rng.randint(1, 3)}\nattack_dice = {rng.randint(1, 3)}\n"
        f"air_attack = {rng.randint(0, 6)}\nair_defence = {rng.randint(0, 6)}\n"
        f"bombs = {flag()}\nbomb_bonus = {rng.randint(0, 2)}\n"
        f"best_die = {flag()}\nevades_anti_air = {flag()}"
        for number in range(4)
    ]
    return allies.load_ruleset(write("\n".join(lines)))


@pytest.mark.parametrize("name", ["1942", "anniversary", "1940", "revised", "classic", "custom"])
def test_raids_agree_with_the_twin(name, write):
    for seed in range(40 if name == "custom" else 10):
        rng = random.Random(f"{name} {seed}")
        rules = random_rules(rng, write) if name == "custom" else allies.load_ruleset(name)
        techs = [[each for each in rules.technologies if rng.random() < 0.5] for _ in range(2)]
        fliers = [name for name, unit in rules.units.items() if unit.raids]
        bombers = [name for name in fliers if rules.units[name].bombs]
        guards = [name for name, unit in rules.units.items() if unit.intercepts]
        raiders = sorted(
            [rng.choice(bombers), *rng.choices(fliers, k=rng.randint(0, 3))],
            key=lambda name: (name in bombers, rules.order["land_attack"].index(name)),
        )
        interceptors = rng.choices(guards, k=rng.randint(0, 3) if guards else 0)
        interceptors.sort(key=rules.order["land_defence"].index)
        cap, anti_air = rng.choice([1, 6, 12, 100]), rng.random() < 0.8

        result = allies.raid(
            ",".join(raiders), ",".join(interceptors), cap, rules, anti_air, *techs
        )
        sides = [equipped(rules, tech, "tech") for tech in techs]
        endings = raid_endings(*sides, raiders, interceptors, cap, anti_air).items()
        for found, value in [
            (result.damage, lambda damage, lost, downed: damage),
            (result.attacker_ipc_lost, lambda damage, lost, downed: lost),
            (result.defender_ipc_lost, lambda damage, lost, downed: downed),
            (result.ipc_swing, lambda damage, lost, downed: damage + downed - lost),
        ]:
            assert_same(as_dict(found), totals((value(*key), p) for key, p in endings), seed)


def test_escorts_are_lost_first():
    result = allies.raid("2 bmb, ftr", "ftr", anti_air=False, ruleset="1940")
    assert result.attacker_survivors == pytest.approx({"fighter": 5 / 6, "bomber": 2})
    assert result.defender_survivors == pytest.approx({"fighter": (5 / 6) ** 3})


@pytest.mark.parametrize(
    ("forces", "options", "argument", "cause"),
    [
        (["bmb"], {"ruleset": "1941"}, "ruleset", "1941 has no bombing raids; choose from 1942"),
        (["2 ftr"], {}, "attacker", "no bombers"),
        ([""], {}, "attacker", "no bombers"),
        (["bmb, tank"], {}, "attacker", "tank cannot fly in a raid.*only fighter, bomber can"),
        (["bmb, ftr"], {"ruleset": "revised"}, "attacker", "fighter cannot fly in a raid"),
        (["bmb", "ftr"], {"ruleset": "classic"}, "interceptors", "no unit can"),
        (["bmb", "bmb"], {}, "interceptors", "bomber cannot intercept"),
        (["bmb", "aa"], {}, "interceptors", "anti_air says whether"),
        (["bmb", 3], {}, "interceptors", "must be text"),
        (["501 bmb"], {}, "attacker", "limit of 500"),
        (["250 bmb, 250 ftr", "500 ftr"], {"ruleset": "AA50"}, "attacker", "too large"),
        (["bmb"], {"cap": -1}, "cap", "whole number"),
        (["bmb"], {"cap": 2.5}, "cap", "whole number"),
        (["bmb"], {"anti_air": "no"}, "anti_air", "True or False"),
        (["bmb"], HEAVY, "attacker_tech", "ruleset 1942, which has none"),
        (["bmb"], {"ruleset": "classic", "defender_tech": "radar"}, "defender_tech", "has heavy_b"),
    ],
)
def test_a_raid_that_cannot_be_flown_is_refused(forces, options, argument, cause):
    with pytest.raises(InputError, match=cause) as raised:
        allies.raid(*forces, **options)
    assert raised.value.argument == argument


def test_the_command_has_a_flag_for_each_keyword_and_its_json_repeats_the_raid():
    data = run_json(
        *("allies", "raid", "3 bmb, ftr", "--interceptors", "2 ftr", "--cap", "6", "--no-anti-air"),
        *("--ruleset", "G40", "--attacker-tech", "jet fighters, heavy bombers"),
        *("--defender-tech", "radar"),
    )
    asked = {
        "attacker": {"bomber": 3, "fighter": 1},
        "interceptors": {"fighter": 2},
        "cap": 6,
        "ruleset": "1940",
        "anti_air": False,
        "attacker_tech": ["heavy_bombers", "jet_fighters"],
        "defender_tech": ["radar"],
    }
    assert {key: data[key] for key in asked} == asked
    assert data == json.loads(json.dumps(allies.raid(**asked).to_dict()))


def test_the_command_takes_the_interceptors_once():
    assert "2 fighter" in run("allies", "raid", "bmb", "2 ftr")
    assert "twice" in run("allies", "raid", "bmb", "ftr", "--interceptors", "ftr", status=2)


def test_the_report_calls_only_a_sure_thing_certain():
    assert "100%" not in run("allies", "raid", "40 bmb", "--cap", "6")
    assert "100%" in run("allies", "raid", "6 bmb", "--cap", "6", "--no-anti-air")


def test_the_picture_shows_the_damage_and_the_swing(tmp_path):
    run("allies", "raid", "5 bombers", "--plot", tmp_path / "raid.svg")
    picture = (tmp_path / "raid.svg").read_text("utf-8")
    assert "mean 14.33" in picture
    assert "mean 4.33" in picture
