"""The options of a battle, alone and together."""

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies.internal import OPTIONS

FORCES = "3 inf, 2 tank, ftr", "3 inf"
WRONG = {
    "switch": ["yes", 1],
    "count": [-1, 1.5, "2", True],
    "chance": [-0.1, 30, float("nan"), "30%", True],
    "ipc": [float("inf"), 2e6, -2e6, "5"],
    "force": [3, "3 nonesuch"],
    "order": [3, "nonesuch"],
    "technologies": [3, ["radar"]],
}


@pytest.mark.parametrize("name", OPTIONS)
def test_a_wrong_value_is_refused_by_name(name):
    for value in WRONG[OPTIONS[name].kind]:
        with pytest.raises(InputError, match=name) as raised:
            allies.battle(*FORCES, **{name: value})
        assert raised.value.argument == name


def test_none_is_the_default():
    assert allies.battle(*FORCES, **dict.fromkeys(OPTIONS)) == allies.battle(*FORCES)


@pytest.mark.parametrize(
    ("options", "argument", "message"),
    [
        ({"rounds": 2, "best_retreat": True}, "best_retreat", "cannot go with rounds"),
        ({"rounds": 2, "retreat_below": 0.1}, "retreat_below", "cannot go with rounds"),
        ({"landed": "4 inf"}, "landed", "landed has 4 infantry, but the attacker has only 3"),
        ({"landed": "art"}, "landed", "the attacker has none"),
        ({"landed": "ftr"}, "landed", "fighter is not one"),
        ({"landed": "2 inf", "landed_units": 3}, "landed_units", "but landed has 2"),
        ({"landed": "0 inf", "bombard": "bb"}, "landed", "landed has none"),
    ],
)
def test_contradictions_are_refused(options, argument, message):
    with pytest.raises(InputError, match=message) as raised:
        allies.battle(*FORCES, **options)
    assert raised.value.argument == argument


def test_nothing_lands_at_sea():
    with pytest.raises(InputError, match="landed is for land battles"):
        allies.battle("dd", "dd", landed="inf")


@pytest.mark.parametrize(
    ("options", "landed"),
    [
        ({"bombard": "bb"}, {"infantry": 3, "tank": 2}),
        ({"landed_units": 4}, {"infantry": 3, "tank": 1}),
        ({"landed_units": 2, "attacker_order": "ftr, 1 inf, tank"}, {"infantry": 1, "tank": 1}),
        ({"landed": "tank", "landed_units": 1, "bombard": "bb"}, {"tank": 1}),
        ({"landed_units": 0, "bombard": "bb"}, None),
    ],
)
def test_which_units_came_by_sea(options, landed):
    assert allies.battle(*FORCES, **options).options["landed"] == landed
