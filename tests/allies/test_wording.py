"""What the command and the page say about Axis & Allies answers."""

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_frontend.allies import echo, retreats, series, wording
from battleodds_frontend.allies.typed import parse_option
from battleodds_frontend.wording import percent


def shown(chances):
    return [percent(chance) for chance in chances.values()]


@pytest.mark.parametrize(
    ("forces", "prune"),
    [
        (("10 inf", "40 inf"), 1e-15),
        (("10 inf", "40 inf"), 0),
        (("1 inf", "100 inf"), 0),  # the attacker's chance is lost beside 1
        (("1 inf", "2000 inf"), 0),  # it is too small for a float
    ],
)
def test_a_near_certainty_is_not_called_certain(forces, prune):
    result = allies.battle(*forces, prune=prune)
    assert shown(wording.possible_verdicts(result))[0] == "<0.01%"
    last = allies.by_round(*forces, prune=prune)[-1]
    in_turn = allies.waves(forces[:1] * 2, forces[1], prune=prune)
    traded = allies.trade(*forces, "inf", prune=prune)
    invaded = allies.invasion("trn", None, forces[:1], forces[1], prune=prune)
    chances = [
        *shown(wording.verdicts(last))[:3],
        *shown(series.wave_chances(in_turn)),
        *shown(series.trade_chances(traded)),
        shown(series.invasion_chances(invaded))[1],
    ]
    assert not {"0%", "100%"} & set(chances)


@pytest.mark.parametrize(
    ("forces", "options"),
    [(("5 ftr", "3 trn"), {}), (("40 tank", "3 inf"), {"low_luck": True}), (("9 ftr", "ss"), {})],
)
def test_a_certainty_is_called_certain(forces, options):
    chances = shown(wording.possible_verdicts(allies.battle(*forces, **options)))
    assert sorted(set(chances)) == ["0%", "100%"]


def test_aircraft_alone_never_capture_however_much_is_pruned():
    result = allies.battle("90 ftr", "90 inf", prune=1e-9)
    assert not result.complete
    assert wording.captures(result, allies.load_ruleset()) == 0


def test_settings_are_those_that_differ_from_the_defaults():
    assert echo.in_words(allies.battle("inf", "inf").options) == []
    options = {"low_luck": True, "low_luck_aa": False, "protect_air": 0, "bombard": "bb"}
    assert echo.in_words(allies.battle("inf", "inf", **options).options) == [
        "protect air: 0%",
        "bombard: 1 battleship",
        "landed: 1 infantry",
        "low luck",
        "no low luck anti-air",
    ]


@pytest.mark.parametrize(
    ("forces", "options", "headline"),
    [
        (("inf, 2 tank", "4 inf"), {}, "Retreat: on average that is 1.91 IPC better."),
        (("tank", "tank"), {"retreat_at": 1}, "Retreat, though both choices are worth about"),
        (("9 tank", "inf"), {"strafe": 0.5}, "Retreat, by your retreat rules, though on average"),
        (("9 tank", "inf"), {}, "Press on: on average"),
        (("inf", "9 inf"), {"landed": "inf"}, "Press on: no unit may leave this landing."),
        (("ss", "ftr"), {}, "There is no choice to make"),
        (("inf", "aa"), {"landed": "inf"}, "There is no choice to make"),
    ],
)
def test_the_headline_of_advice(forces, options, headline):
    assert retreats.headline(allies.advise(*forces, **options)).startswith(headline)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("strafe", "5%", 0.05),
        ("retreat_below", "0.3", 0.3),
        ("protect_air", "0", 0),
        ("territory_value", "-2.5", -2.5),
        ("territory_value", "1,000", 1000),
        ("territory_value", "−1k", -1000),
        ("rounds", "1k", 1000),
    ],
)
def test_typed_options(name, text, value):
    assert parse_option(name, text) == value


@pytest.mark.parametrize(("name", "text"), [("strafe", "1"), ("territory_value", "lots")])
def test_a_mistyped_option_is_named(name, text):
    with pytest.raises(InputError) as raised:
        parse_option(name, text)
    assert raised.value.argument == name
