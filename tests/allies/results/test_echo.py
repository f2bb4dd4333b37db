"""A result holds its question, and says what in it has no effect."""

import json

import pytest

import battleodds_allies as allies
from battleodds_allies.internal import OPTIONS

from ..comparing import RULESETS, seeded
from ..random_battles import random_battle


@pytest.mark.parametrize("name", RULESETS)
def test_a_result_can_be_repeated_from_its_json(name, request, tmp_path):
    for rng, ruleset in seeded(name, 25, request, tmp_path):
        attacker, defender, sea, options = random_battle(rng, ruleset, 6)
        for side in ("attacker_tech", "defender_tech"):
            options[side] = [each for each in ruleset.technologies if rng.random() < 0.3]
        result = allies.battle(attacker, defender, ruleset=ruleset, sea=sea, prune=1e-9, **options)
        data = json.loads(json.dumps(result.to_dict()))
        assert list(data["options"]) == [*OPTIONS, "prune"]
        again = allies.battle(
            data["attacker"], data["defender"], ruleset=ruleset, sea=data["sea"], **data["options"]
        )
        case = attacker, defender, options
        assert again.options == result.options, case
        assert again.attacker_survivors == pytest.approx(result.attacker_survivors), case
        assert again.defender_survivors == pytest.approx(result.defender_survivors), case


def test_orders_are_written_out_for_the_units_in_the_battle():
    result = allies.battle(
        "2 ss, 2 dd, bb, trn",
        "2 ftr, cv",
        attacker_order="trn, 1 dd",
        defender_order="all but 1 ftr",
    )
    attacker = ["1 destroyer", "submarine", "destroyer", "battleship", "transport"]
    assert result.options["attacker_order"] == attacker
    assert result.options["defender_order"] == ["all but 1 fighter", "carrier", "fighter"]


@pytest.mark.parametrize(
    ("forces", "options", "note"),
    [
        (("2 inf, tank", "inf"), {"attacker_order": "inf, tank, inf"}, "earlier entry takes every"),
        (("2 inf, tank", "inf"), {"attacker_order": "2 inf, tank, 1 inf"}, "no infantry left"),
        (("inf", "ftr, inf"), {"defender_order": "all but 1 ftr"}, "no fighter left"),
        (("inf", "inf"), {"defender_order": "tank, ftr"}, "names tank, fighter, of which it has"),
        (("dd", "dd, trn"), {"defender_order": "trn"}, "transport is always lost last"),
        (("inf", "inf, aa"), {"defender_order": "aa", "ruleset": "revised"}, "takes no hits"),
        (("inf", "inf"), {"territory_value": 3}, "without best retreat"),
        (("dd", "dd"), {"territory_value": 3, "best_retreat": True}, "no effect at sea"),
        (("2 trn", "dd"), {}, "do not let transports attack"),
        (("inf", "inf"), {"bombard": "3 bb"}, "2 ships do not bombard"),
        (("inf", "inf"), {"bombard": "bb", "rounds": 1}, "no unit may leave"),
    ],
)
def test_a_part_with_no_effect_is_named(forces, options, note):
    result = allies.battle(*forces, **options)
    (found,) = result.notes
    assert note in found


def test_nothing_is_noted_where_everything_counts():
    options = {"attacker_order": "1 dd, ss, dd, trn", "defender_order": "all but 1 ftr, cv"}
    assert allies.battle("ss, 2 dd, trn", "2 ftr, cv", **options).notes == ()


def test_house_rules_are_echoed_by_their_path(tmp_path):
    """Their name alone could be taken for an edition's."""
    path = tmp_path / "1940.toml"
    path.write_text('extends = "1942"', "utf-8")
    answers = [
        allies.battle("inf", "inf", ruleset=path),
        allies.raid("bomber", ruleset=path),
        allies.invasion("trn", None, ["inf"], "inf", ruleset=path),
        allies.purchase("inf", "", budget=0, ruleset=path),
    ]
    assert {answer.to_dict()["ruleset_file"] for answer in answers} == {str(path)}
    assert allies.battle("inf", "inf", ruleset="G40").ruleset_file is None


def test_an_invasion_can_be_repeated_from_its_json():
    forces = "sub, dd, 2 trn", "dd, ftr", ["inf, tank", "2 inf"], "2 inf", "ftr"
    at_sea = {"best_retreat": True, "attacker_order": iter(["dd"])}
    options = {"attacker_order": "1 inf, tank", "attacker_tech": {"jets"}, "territory_value": 9}
    result = allies.invasion(*forces, at_sea, ruleset="AA50", **options)
    data = json.loads(json.dumps(result.to_dict()))
    names = "fleet", "enemy_fleet", "cargo", "defender", "overland", "sea_options", "ruleset"
    assert allies.invasion(**{name: data[name] for name in names}, **data["options"]) == result


@pytest.mark.parametrize("asked", [{"chance": 0.7}, {"budget": 9, "units": "inf, 1 tank"}])
def test_a_purchase_can_be_repeated_from_its_json(asked):
    options = {"attacker_order": "tank, 1 inf", "bombard": "bb", "most_units": 3, **asked}
    best = allies.purchase("2 inf, ftr", "3 inf", buyer="attacker", **options)
    data = json.loads(json.dumps(best.to_dict()))
    names = "attacker", "defender", "buyer", "ruleset", "sea"
    assert allies.purchase(**{name: data[name] for name in names}, **data["options"]) == best
