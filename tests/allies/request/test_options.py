"""The options of a battle, alone and together."""

import pickle

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies.internal import OPTIONS, options_from_here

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


CLASH = {"rounds": 1, "best_retreat": True}


@pytest.mark.parametrize(
    ("ask", "argument", "path"),
    [
        (lambda: allies.battle(*FORCES, **CLASH), "best_retreat", ("best_retreat",)),
        (
            lambda: allies.waves(["inf", "inf", allies.Wave("inf", **CLASH)], "inf"),
            "best_retreat",
            ("attackers", 2, "best_retreat"),
        ),
        (
            lambda: allies.waves(["inf", "nonesuch"], "inf"),
            "attacker",
            ("attackers", 1, "attacker"),
        ),
        (
            lambda: allies.trade(*FORCES, "inf", None, {"rounds": 0}),
            "counter_options",
            ("counter_options", "rounds"),
        ),
        (
            lambda: allies.invasion("trn", "dd", ["inf"], "inf", None, CLASH),
            "sea_options",
            ("sea_options", "best_retreat"),
        ),
    ],
)
def test_an_error_has_the_path_to_what_is_wrong(ask, argument, path):
    with pytest.raises(InputError) as raised:
        ask()
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.argument, error.path) == (argument, path)


@pytest.mark.parametrize(
    ("order", "left", "lost_next"),
    [
        ("2 inf, tank", "3 inf, 2 tank", "1 inf, tank"),
        ("2 inf, tank", "2 inf, 1 tank", "tank, inf"),
        ("1 inf, 1 tank, 2 inf, tank", "2 inf, 1 tank", "1 inf, tank, inf"),
        ("all but 1 inf, tank", "3 inf, 2 tank", "2 inf, tank"),
        ("2 inf, tank", "4 inf, 1 tank", "2 inf, tank"),  # the player lost another unit instead
    ],
)
def test_an_order_goes_on_from_the_losses_so_far(order, left, lost_next):
    now = options_from_here([left, "3 inf"], "4 inf, 2 tank", "3 inf", attacker_order=order)
    assert allies.advise(left, "3 inf", **now) == allies.advise(
        left, "3 inf", attacker_order=lost_next
    )
