"""Forces and options that players get wrong."""

import pytest

import battleodds_allies as allies
from battleodds import InputError


@pytest.mark.parametrize(
    ("attacker", "defender", "options", "argument", "cause"),
    [
        ("3 infantri", "inf", {}, "attacker", "did you mean infantry"),
        ("inf", "2 xyz", {}, "defender", "choose from infantry, artillery"),
        ("2 mech", "inf", {}, "attacker", "ruleset 1940 has it"),
        ("2 art", "inf", {"ruleset": "1941"}, "attacker", "not a unit of ruleset 1941"),
        ("-1 inf", "inf", {}, "attacker", "negative"),
        ("2 inf −1 tank", "inf", {}, "attacker", "negative"),
        ("1.5 inf", "inf", {}, "attacker", "fraction"),
        ("1½ inf", "inf", {}, "attacker", "fraction"),
        ("1/2 inf", "inf", {}, "attacker", "fraction"),
        ("2,5 inf", "inf", {}, "attacker", "has no unit"),
        ("3 inf 2", "inf", {}, "attacker", "has no unit"),
        ("2 inf x3", "inf", {}, "attacker", "has no unit"),
        ("3 inf \x1b", "inf", {}, "attacker", r"'\\x1b' in .* is not part of a force"),
        ("9" * 5000 + " inf", "inf", {}, "attacker", "too large"),
        ("1500 inf, 501 tanks", "inf", {}, "attacker", "the limit is 2,000"),
        ("inf " * 9000, "inf", {}, "attacker", "20,000 characters"),
        ({"inf": -1}, "inf", {}, "attacker", "whole number"),
        ({"inf": 1.5}, "inf", {}, "attacker", "whole number"),
        ({"inf": True}, "inf", {}, "attacker", "whole number"),
        ({3: 1}, "inf", {}, "attacker", "must be text"),
        (None, "inf", {}, "attacker", "must be text"),
        (" , ", "inf", {}, "attacker", "no units"),
        ({"inf": 0}, "inf", {}, "attacker", "no units"),
        ("damaged tank", "inf", {}, "attacker", "destroyed by one hit"),
        ("inf, aa", "inf", {}, "attacker", "aa_gun cannot attack"),
        ("inf", "dd", {}, "attacker", "land unit, but this battle is at sea"),
        ("inf, bb", "inf", {}, "attacker", "go in bombard"),
        ("ftr", "inf", {"sea": True}, "defender", "at sea, as asked"),
        ("dd", "dd, bmb", {}, "defender", "bomber cannot defend at sea"),
        ("dd", "dd", {"bombard": "bb"}, "bombard", "at sea"),
        ("dd", "dd", {"landed_units": 1}, "landed_units", "at sea"),
        ("inf", "inf", {"bombard": "dd"}, "bombard", "only cruiser, battleship can"),
        ("inf", "inf", {"bombard": "bb", "ruleset": "1941"}, "bombard", "no unit can"),
        ("ftr", "inf", {"bombard": "bb"}, "bombard", "needs an attacking land unit"),
        ("inf", "inf", {"landed_units": 2}, "landed_units", "only 1 on land"),
        ("inf", "inf", {"best_retreat": True, "rounds": 2}, "best_retreat", "with rounds"),
        ("inf", "inf", {"rounds": 0}, "rounds", "from 1"),
        ("inf", "inf", {"retreat_at": -1}, "retreat_at", "from 0"),
        ("inf", "inf", {"territory_value": float("nan")}, "territory_value", "a number"),
        ("inf", "inf", {"prune": 0.5}, "prune", "from 0 to 0.001"),
        ("inf", "inf", {"low_luck": "no"}, "low_luck", "True or False"),
        ("inf", "inf", {"attacker_order": "tnak"}, "attacker_order", "did you mean tank"),
        ("inf", "inf", {"attacker_order": "inf, 2"}, "attacker_order", "has no unit"),
        ("inf", "inf", {"defender_order": {"inf"}}, "defender_order", "a list of units"),
        ("inf", "inf", {"lowluck": True}, "lowluck", "did you mean low_luck"),
        ("inf", "inf", {"progress": 1}, "progress", "a function"),
        ("inf", "inf", {"ruleset": "aniversary"}, "ruleset", "did you mean anniversary"),
        ("inf", "inf", {"ruleset": None}, "ruleset", "an edition's name"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_is_refused_with_its_cause(attacker, defender, options, argument, cause):
    with pytest.raises(InputError, match=cause) as raised:
        allies.battle(attacker, defender, **options)
    assert raised.value.argument == argument


def test_harmless_options_change_nothing():
    harmless = {
        "attacker_order": "trn > mech > inf > bb > inf",
        "attacker_submerge": True,
        "keep_land_unit": True,
        "territory_value": 5,
        "bombard": "",
        "landed_units": 0,
        "retreat_at": None,
        "rounds": None,
    }
    assert allies.battle("dd, trn", "ca", **harmless) == allies.battle("dd, trn", "ca")


def test_aircraft_alone_fight_on_land_unless_told():
    assert not allies.battle("ftr", "ftr").sea
    assert allies.battle("ftr", "ftr", sea=True).sea
